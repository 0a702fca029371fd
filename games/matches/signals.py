"""How the apps above take part in finished matches and profiles."""

from django.dispatch import Signal

# Sent with `match` and its unsaved `players`, in the transaction that stores a match with places.
match_finalized = Signal()
# Sent with `match_id`, in the transaction that voids or restores the match.
voiding_changed = Signal()
# Sent with `request` and `player`. Each answer is the HTML of a panel for the player's profile.
profile_panels_requested = Signal()
# Sent with `match` and a `seat`. The answer lists moves to mark in the replay: `seq`, `text`, and
# the `url` at which the move can be tried again.
replay_marks_requested = Signal()
