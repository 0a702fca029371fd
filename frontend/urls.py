from django.urls import path

from frontend import views
from frontend.home_screen import installing, worker

urlpatterns = [
    path("rules/<slug:game_key>/", views.rules, name="rules"),
    path("sw.js", worker.service_worker, name="service-worker"),
    path("offline.json", worker.offline_pages, name="offline-pages"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("home-screen/", installing.how_to_install, name="home-screen"),
    path("start/", installing.first_start, name="first-start"),
]
