"""Arenas: the model, the file format, the checks and the bundled maps."""
