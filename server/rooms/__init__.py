"""A room: one match, who sits in it, and what each of them is told."""
