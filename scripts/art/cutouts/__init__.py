"""The wizards' drawings, and what makes them ready for the game."""
