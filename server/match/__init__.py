"""The rules of a match. Nothing here touches a socket or a clock, and all chance comes from one seeded generator."""
