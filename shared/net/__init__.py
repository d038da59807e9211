"""The asyncio side of a connection to a server: a thin adapter between sockets and `shared.wire`."""
