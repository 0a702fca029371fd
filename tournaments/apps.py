from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from accounts import personal_data
        from accounts.signals import name_replaced, outdated_keys_requested
        from games.lobby.signals import bulletins_requested, subscriptions_requested
        from games.matches.signals import profile_panels_requested, voiding_changed
        from games.moderation.signals import take_down_undone, upcoming_tournaments_requested
        from games.tables.signals import (
            circle_requested,
            clock_stepped_back,
            page_context_requested,
            special_terms_requested,
            staying_seats_requested,
        )
        from tournaments import receivers
        from tournaments.moderating import follow_voiding, put_back
        from tournaments.personal_data import (
            erase_from_tournaments,
            export_tournaments,
            hand_over_entries,
            tournaments_kept_by,
        )
        from tournaments.running.names import replace_name
        from tournaments.running.round_alerts import outdated_rounds
        from tournaments.running.schedule import move_breaks_back
        from tournaments.running.table_terms import terms_of_table
        from tournaments.views.live.hub import watch_tournament

        special_terms_requested.connect(terms_of_table)
        circle_requested.connect(receivers.circle_of_table)
        page_context_requested.connect(receivers.table_page_context)
        profile_panels_requested.connect(receivers.trophies_panel)
        bulletins_requested.connect(receivers.bulletins_for)
        subscriptions_requested.connect(watch_tournament)
        upcoming_tournaments_requested.connect(receivers.upcoming_tournaments)
        staying_seats_requested.connect(tournaments_kept_by)
        clock_stepped_back.connect(move_breaks_back)
        name_replaced.connect(replace_name)
        outdated_keys_requested.connect(outdated_rounds)
        take_down_undone.connect(put_back)
        voiding_changed.connect(follow_voiding)
        personal_data.register(
            "tournaments", export_tournaments, erase_from_tournaments, hand_over=hand_over_entries
        )
