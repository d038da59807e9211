# Keeps room for 64 more rooms, on two to twenty servers of 64 each.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: spellbrink
spec:
  fleetName: spellbrink
  policy:
    type: Counter
    counter:
      key: rooms
      bufferSize: 64
      minCapacity: 128
      maxCapacity: 1280
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 15
