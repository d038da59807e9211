"""The match as this player should see it: prediction and interpolation. No window is needed here."""
