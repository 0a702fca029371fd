from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "games.matches"

    def ready(self) -> None:
        from accounts.personal_data import register
        from accounts.signals import guest_renaming, name_replaced
        from games.matches.personal_data import copy_seat_names, export_matches, hand_over_results
        from games.matches.queries import opening_game
        from games.matches.views.finished_panel import finished_panel
        from games.ratings.signals import opening_game_requested
        from games.tables.signals import home_panels_requested

        # After the receivers of `games.tables`, which name the seats.
        guest_renaming.connect(copy_seat_names)
        name_replaced.connect(copy_seat_names)
        register("matches", export_matches, hand_over=hand_over_results)
        opening_game_requested.connect(opening_game)
        home_panels_requested.connect(finished_panel)
