"""What the client and the server both run: the simulation, the wire format and the connection."""
