version: 1
kind: windows
window: { type: sliding, size: 60s, step: 30s }
maxDelay: 10m
events:
  - { id: '1234', key: safe, time: 85s }
  - { id: '0000', key: safe, time: 105s }
  - { id: '1066', key: safe, time: 130s }
