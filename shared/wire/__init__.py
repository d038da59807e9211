"""The protocol, described in docs/protocol.md. Bytes and the time come in as arguments: there is no socket here."""
