"""How the app that holds finished matches, which lies above this one, takes part in its pages."""

from django.dispatch import Signal

# Sent with `user_id`, which is None for a visitor. The answer is the key of a game to show first.
opening_game_requested = Signal()
