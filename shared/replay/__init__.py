"""Replays: what was seen of a match, and the file that keeps it. docs/replays.md describes the format."""
