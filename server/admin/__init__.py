"""`spellbrink-server admin`: the command, the loopback channel to the running server, and what the orders do."""
