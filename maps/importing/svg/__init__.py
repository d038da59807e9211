"""Inkscape's drawings."""
