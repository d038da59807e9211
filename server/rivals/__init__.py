"""The named bots, as data. `server.bots` plays them, and a mode may call for them by name."""
