"""Music and sound effects. `engine.Audio` is the way in, and `match_sounds` says what a match sounds like."""
