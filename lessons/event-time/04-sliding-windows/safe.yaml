version: 1
kind: windows
window: { type: tumbling, size: 60s }
# Long enough that no window fires: this lesson is only about which events share one.
maxDelay: 10m
events:
  - { id: '1234', key: safe, time: 75s }
  - { id: '0000', key: safe, time: 85s }
  - { id: '1066', key: safe, time: 95s }
