"""The room: everyone's wizard, and what its leader chooses for the next match."""
