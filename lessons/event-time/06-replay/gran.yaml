version: 1
kind: windows
window: { type: tumbling, size: 60s }
partitions: 2
events:
  - { id: phone 1, key: votes, time: 10s, partition: 0 }
  - { id: app 1, key: votes, time: 20s, partition: 1 }
  - { id: phone 2, key: votes, time: 70s, partition: 0 }
  - { id: app 2, key: votes, time: 80s, partition: 1 }
  - { id: Gran, key: votes, time: 50s, partition: 0 }
