"""The game that players run: window, screens, rendering and prediction."""
