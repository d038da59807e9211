"""Keeping a dedicated server running unattended: logs, metrics, health, its map folder and Agones."""
