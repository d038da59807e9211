"""Apart from the messages, so that the tunnel's process can read addresses without loading the game's rules."""

DEFAULT_PORT = 28777
