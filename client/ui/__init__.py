"""An immediate-mode kit: a screen describes its widgets in `build`, and reads what the user did from their results."""
