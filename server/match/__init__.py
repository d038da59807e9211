"""The rules of a match. Nothing here touches a socket or a clock, and all chance comes from one seeded generator.

The one exception is a map's script, which is timed so that a runaway can be stopped.
"""
