"""The map editor.

Each part imports only those after it: `screen` (the window's events), `bars`, `commands`, `editor` (what a command
acts on), `filing` and `tools`, `dialogs`, `workbench` (the open map, and what is set for drawing on it).
"""
