"""The map editor. What it does to a map is in `maps.editing`; here are its tools, panels and dialogs."""
