"""How the app that holds tournaments, which lies above this one, takes part in moderation."""

from django.dispatch import Signal

# Sent with the `entry` that took a tournament down.
take_down_undone = Signal()
# Each answer is a list of `UpcomingTournament`, for the overview.
upcoming_tournaments_requested = Signal()
