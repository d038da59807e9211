"""Runs the Lua script in a stranger's map, where it can reach nothing but the island and cannot hold up the server."""
