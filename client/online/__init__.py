"""Getting into a match: the network thread, the local server, and which servers are trusted."""
