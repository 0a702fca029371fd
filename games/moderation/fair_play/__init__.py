"""Signs of unfair play, for a person to judge. Nothing here punishes anyone."""
