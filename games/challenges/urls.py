from django.urls import path

from games.challenges.views import challenge, daily

urlpatterns = [
    path("daily/", daily.daily_page, name="daily"),
    path("daily/<slug:game_key>/", daily.go_to_daily, name="daily-game"),
    path("challenges/new/", challenge.new_challenge, name="new-challenge"),
    path("c/<challenge_id>/", challenge.challenge_page, name="challenge"),
    path("c/<challenge_id>/send/", challenge.send, name="challenge-send"),
    path("c/<challenge_id>/decline/", challenge.decline, name="challenge-decline"),
]
