from django.urls import path

from games.ratings.views import leaderboard_page

urlpatterns = [
    path("leaderboards/", leaderboard_page, name="leaderboards"),
    path("leaderboards/<slug:game_key>/", leaderboard_page, name="leaderboard"),
]
