"""A table in the database: queries, the move log, locking and presence."""
