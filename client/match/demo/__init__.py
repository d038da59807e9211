"""Shows what a spell or a charm does, by playing a short scene through the real simulation."""
