"""The REST routes of finished matches, of the players who played them, and of their sums."""

from django.urls import path

from games.matches.api import matches, players, records, stats

urlpatterns = [
    path("matches/", matches.match_list),
    path("matches/<str:match_id>/", matches.match),
    path("matches/<str:match_id>/states/", matches.states),
    path("matches/<str:match_id>/record/", records.record),
    path("records/", records.record_lines),
    # The operator can make a name with a slash in it.
    path("players/<path:name>/matches/", players.matches),
    path("players/<path:name>/rating-history/", players.rating_history),
    path("players/<path:name>/head-to-head/", players.head_to_head),
    path("players/<path:name>/", players.player),
    path("stats/<str:game>/", stats.stats),
]
