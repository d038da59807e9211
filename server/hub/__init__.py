"""All the links and rooms of one server, and who is seated where."""
