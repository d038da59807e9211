"""The bars around the map, and the widgets in them."""
