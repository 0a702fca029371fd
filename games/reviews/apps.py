from django.apps import AppConfig


class ReviewsConfig(AppConfig):
    name = "games.reviews"

    def ready(self) -> None:
        from games.matches.signals import profile_panels_requested, replay_marks_requested
        from games.reviews.views.progress import profile_panel
        from games.reviews.views.review import replay_marks

        profile_panels_requested.connect(profile_panel)
        replay_marks_requested.connect(replay_marks)
