"""Families and clubs: their members, seasons and results, and the score pad for real cards."""
