"""`spellbrink-server admin`: the command, the loopback desk that it talks to, and what the orders do."""
