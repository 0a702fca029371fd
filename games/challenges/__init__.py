"""Challenges and the daily deal: the same few deals for everyone, against the same bots."""
