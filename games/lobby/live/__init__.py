"""The socket that every page holds to the lobby."""
