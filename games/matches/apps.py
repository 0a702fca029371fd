from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "games.matches"

    def ready(self) -> None:
        from accounts.personal_data import register
        from games.matches.personal_data import export_matches

        register("matches", export_matches)
