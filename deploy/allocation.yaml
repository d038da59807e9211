# `kubectl create -f deploy/allocation.yaml -o yaml` gives an address and a port with space for one more room.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  selectors:
    # A server that is in use is filled before a fresh one is taken.
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: spellbrink
      counters:
        rooms:
          # 400 players are 50 rooms of 8, so a server with fewer than 15 of its 64 left may be full.
          minAvailable: 15
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: spellbrink
  counters:
    rooms:
      action: Increment
      amount: 1
