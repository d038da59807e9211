"""Builds the download for this system. `scripts/package` runs it."""
