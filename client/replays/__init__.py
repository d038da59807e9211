"""Replays on screen: recording as you play, the last kill, the list, the viewer and clips."""
