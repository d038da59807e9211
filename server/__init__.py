"""The authoritative server: match rules, bots, rooms and sockets."""
