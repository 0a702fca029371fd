from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from accounts import personal_data
        from accounts.guests import guest_logged_in
        from games.lobby.live.notices import BULLETIN_SOURCES
        from games.matches.voiding import voiding_changed
        from games.moderation.overview import COMING_TOURNAMENTS
        from games.moderation.undoing import take_down_undone
        from tournaments.entering import hand_over_entries
        from tournaments.moderating import follow_voiding, put_back
        from tournaments.personal_data import erase_from_tournaments, export_tournaments
        from tournaments.receivers import bulletins_for, upcoming_tournaments

        BULLETIN_SOURCES.append(bulletins_for)
        COMING_TOURNAMENTS.append(upcoming_tournaments)
        guest_logged_in.connect(hand_over_entries)
        take_down_undone.connect(put_back)
        voiding_changed.connect(follow_voiding)
        personal_data.register("tournaments", export_tournaments, erase_from_tournaments)
