"""A table as values and pure functions, with no query and no clock of their own."""
