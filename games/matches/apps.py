from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "games.matches"

    def ready(self) -> None:
        from accounts.personal_data import register
        from games.matches.personal_data import export_matches
        from games.matches.queries import opening_game
        from games.ratings.signals import opening_game_requested

        register("matches", export_matches)
        opening_game_requested.connect(opening_game)
