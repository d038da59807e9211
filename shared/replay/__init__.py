"""Replays: what was seen of a match, and the file that keeps it. docs/replay-format.md describes the format."""
