version: 1
kind: windows
engine: kafka-streams
window: { type: anchored, size: 60s }
allowedLateness: 10m
events:
  - { id: '1234', key: safe, time: 85s }
  - { id: '0000', key: safe, time: 105s }
  - { id: '1066', key: safe, time: 144s }
