from django.urls import path

from games.matches import profile

urlpatterns = [
    path("matches/<match_id>/", profile.own_matches, name="match"),
    path("matches/", profile.own_matches, name="own-matches"),
    path("players/<path:name>/", profile.profile, name="profile"),
]
