"""A minute of practice for newcomers: an ordinary warm-up against a dummy, with a coach."""
