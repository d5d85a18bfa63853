version: 1
kind: windows
window: { type: tumbling, size: 60s }
events:
  - { id: phone 1, key: votes, time: 10s }
  - { id: app 1, key: votes, time: 20s }
  - { id: phone 2, key: votes, time: 70s }
  - { id: app 2, key: votes, time: 80s }
  - { id: phone 3, key: votes, time: 130s }
  - { id: app 3, key: votes, time: 140s }
