"""Bots. They see the world, and answer with the same inputs as people."""
