from django.urls import path

from games.matches import profile, replays, stats_page

urlpatterns = [
    path("stats/", stats_page.stats_page, name="stats"),
    path("stats/<slug:game_key>/", stats_page.stats_page, name="game-stats"),
    path("matches/<match_id>/", replays.replay_page, name="match"),
    path("matches/", profile.own_matches, name="own-matches"),
    path("players/<path:name>/", profile.profile, name="profile"),
]
