from django.urls import path

from games.matches.views import bot_record, profile, stats
from games.matches.views.replay import replay_page

urlpatterns = [
    path("stats/", stats.stats_page, name="stats"),
    path("stats/<slug:game_key>/", stats.stats_page, name="game-stats"),
    path("matches/<match_id>/", replay_page, name="match"),
    path("matches/<match_id>/aftermath/", bot_record.aftermath),
    path("matches/", profile.own_matches, name="own-matches"),
    path("players/<path:name>/", profile.profile, name="profile"),
]
