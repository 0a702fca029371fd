from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from accounts import personal_data
        from accounts.signals import kept_guests_requested, name_replaced, outdated_keys_requested
        from clubs import (
            club_tables,
            club_tournaments,
            daily_table,
            moderating,
            queries,
            succession,
        )
        from clubs.honours import trophies_panel
        from clubs.personal_data import (
            describe_keeping,
            drop_kept_names,
            erase_from_clubs,
            export_clubs,
            hand_over_memberships,
            members_to_keep,
        )
        from clubs.play_now_alerts import outdated_calls
        from clubs.views.home import clubs_panel
        from clubs.views.pad import offline_pad
        from frontend.home_screen.signals import offline_page_requested
        from games.challenges.signals import groups_requested
        from games.lobby.signals import acquaintances_requested
        from games.matches.signals import match_finalized, profile_panels_requested, voiding_changed
        from games.moderation.signals import take_down_undone
        from games.tables.signals import (
            changed_to_days,
            circle_requested,
            home_panels_requested,
            rematch_opened,
            table_opened,
        )
        from tournaments.signals import (
            club_heir_requested,
            club_link_requested,
            club_roles_requested,
            heat_scored,
        )

        table_opened.connect(club_tables.adopt_table)
        changed_to_days.connect(club_tables.call_absent_members)
        rematch_opened.connect(club_tables.adopt_rematch)
        circle_requested.connect(club_tables.circle_of_table)
        match_finalized.connect(club_tables.count_match)
        voiding_changed.connect(club_tables.follow_voiding)
        club_roles_requested.connect(club_tournaments.roles_of)
        heat_scored.connect(club_tournaments.count_heat)
        club_link_requested.connect(queries.link_to)
        club_heir_requested.connect(succession.heir_of)
        name_replaced.connect(drop_kept_names)
        take_down_undone.connect(moderating.put_back)
        acquaintances_requested.connect(club_tables.fellow_members)
        groups_requested.connect(daily_table.clubs_as_groups)
        home_panels_requested.connect(clubs_panel)
        profile_panels_requested.connect(trophies_panel)
        offline_page_requested.connect(offline_pad)
        kept_guests_requested.connect(members_to_keep)
        outdated_keys_requested.connect(outdated_calls)
        personal_data.register(
            "clubs",
            export_clubs,
            erase_from_clubs,
            describe_keeping,
            hand_over=hand_over_memberships,
        )
