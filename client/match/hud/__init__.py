"""What lies over the fight. Each file is one panel, drawn by a function or a small class from the `Game`."""
