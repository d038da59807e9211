"""Maps that a room's leader brings: taken in here, checked in a process of their own, and kept by that room alone."""
