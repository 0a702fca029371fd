"""Playing with real cards: the score pad."""
