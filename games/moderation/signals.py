"""How the apps of tournaments and clubs, which lie above this one, take part in moderation."""

from django.dispatch import Signal

# Sent with the `entry` that took a tournament or a club down.
take_down_undone = Signal()
# Each answer is a list of `UpcomingTournament`, for the overview.
upcoming_tournaments_requested = Signal()
