from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "games.ratings"

    def ready(self) -> None:
        from accounts.personal_data import register
        from games.ratings.personal_data import export_ratings, leave_leaderboards

        register("ratings", export_ratings, leave_leaderboards)
