"""Making and joining a table, and playing at it."""
