from django.urls import path

from games.matches import profile, replays

urlpatterns = [
    path("matches/<match_id>/", replays.replay_page, name="match"),
    path("matches/", profile.own_matches, name="own-matches"),
    path("players/<path:name>/", profile.profile, name="profile"),
]
