"""The server's sockets: the TCP listener, the UDP socket and the TLS certificate."""
