from django.urls import path

from frontend import views
from frontend.home_screen import worker

urlpatterns = [
    path("rules/<slug:game_key>/", views.rules, name="rules"),
    path("sw.js", worker.service_worker, name="service-worker"),
]
