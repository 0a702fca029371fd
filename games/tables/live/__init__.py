"""The sockets of one server process, and what it does for their tables."""
