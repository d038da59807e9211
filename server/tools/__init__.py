"""Subcommands that measure a server or the game."""
