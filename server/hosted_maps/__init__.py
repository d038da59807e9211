"""Maps made ready for play, and the worker process that prepares them."""
