from django.apps import AppConfig


class ChallengesConfig(AppConfig):
    name = "games.challenges"

    def ready(self) -> None:
        from accounts.personal_data import register
        from accounts.signals import guest_renaming, name_replaced, outdated_keys_requested
        from games.challenges import personal_data, playing
        from games.challenges.sending import outdated_sendings
        from games.challenges.views import daily
        from games.matches.signals import match_finalized, profile_panels_requested, voiding_changed
        from games.tables.signals import (
            circle_requested,
            home_panels_requested,
            page_context_requested,
        )

        circle_requested.connect(playing.circle_of_deal)
        page_context_requested.connect(playing.deal_page_context)
        match_finalized.connect(playing.count_deal)
        voiding_changed.connect(playing.follow_voiding)
        outdated_keys_requested.connect(outdated_sendings)
        guest_renaming.connect(personal_data.keep_guest_name)
        name_replaced.connect(personal_data.drop_kept_names)
        home_panels_requested.connect(daily.home_panel)
        profile_panels_requested.connect(daily.profile_panel)
        register(
            "challenges",
            personal_data.export_challenges,
            personal_data.erase_from_challenges,
            personal_data.describe_keeping,
            hand_over=personal_data.hand_over_challenges,
        )
