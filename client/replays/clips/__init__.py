"""A stretch of a replay as an animated picture. A process of its own draws it, so the game goes on."""
