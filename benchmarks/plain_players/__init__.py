"""Simple opponents to measure `hard` against. Each game has a module that exports PLAYERS."""
