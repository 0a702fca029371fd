from django.urls import path

from frontend import views

urlpatterns = [path("rules/<slug:game_key>/", views.rules, name="rules")]
