from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "games.matches"

    def ready(self) -> None:
        from accounts.personal_data import register
        from accounts.signals import guest_renaming, name_replaced
        from games.matches.personal_data import copy_seat_names, export_matches, hand_over_results

        # After the receivers of `games.tables`, which name the seats.
        guest_renaming.connect(copy_seat_names)
        name_replaced.connect(copy_seat_names)
        register("matches", export_matches, hand_over=hand_over_results)
