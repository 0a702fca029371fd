"""Finished matches: their results and records."""
