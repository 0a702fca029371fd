from django.urls import path

from games.lessons.views import lesson_page

urlpatterns = [path("learn/<slug:game_key>/", lesson_page, name="lesson")]
