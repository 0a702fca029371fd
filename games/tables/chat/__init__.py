"""Talk at a table. It has its own rows, thread and messages, and never touches a move."""
