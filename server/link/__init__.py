"""The server's end of one client's connection. It is given bytes and the time, and touches no socket."""
