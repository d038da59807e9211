"""Changing a map, with no window. An edit is a function from one arena to the next, and `History` keeps the steps."""
