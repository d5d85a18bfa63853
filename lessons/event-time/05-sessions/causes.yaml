version: 1
kind: windows
window: { type: session, gap: 5s }
maxDelay: 10m
events:
  - { id: post 1, key: Biscuit, time: 5s }
  - { id: post 2, key: Biscuit, time: 13s }
  - { id: cat 1, key: Biscuit, time: 50s }
  - { id: cat 2, key: Biscuit, time: 54s }
  - { id: cat 3, key: Biscuit, time: 68s }
  - { id: van 1, key: Biscuit, time: 92s }
  - { id: van 2, key: Biscuit, time: 102s }
