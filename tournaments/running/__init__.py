"""A tournament running itself: its schedule, its rounds and their tables."""
