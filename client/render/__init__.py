"""Draws the world. It knows maps, but nothing of the rules or the network."""
