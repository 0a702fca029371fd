"""Running a table: the one way to commit a move, and the work that comes due."""
