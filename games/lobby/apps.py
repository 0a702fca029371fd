from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "games.lobby"

    def ready(self) -> None:
        from accounts import personal_data
        from accounts.signals import outdated_keys_requested
        from games.lobby.invitations import (
            erase_invitations_of,
            export_invitations_of,
            invite_to_rematch,
            outdated_invitations,
        )
        from games.lobby.personal_data import hand_over_invitations, hand_over_seek
        from games.lobby.quick_match import move_seeks_back, stop_seeking
        from games.lobby.views.invitations import invite_panel
        from games.tables.signals import (
            clock_stepped_back,
            rematch_opened,
            waiting_room_panels_requested,
        )

        waiting_room_panels_requested.connect(invite_panel)
        rematch_opened.connect(invite_to_rematch)
        clock_stepped_back.connect(move_seeks_back)
        outdated_keys_requested.connect(outdated_invitations)
        personal_data.register(
            "invitations",
            export_invitations_of,
            erase_invitations_of,
            hand_over=hand_over_invitations,
        )
        personal_data.register("quick_match", erase=stop_seeking, hand_over=hand_over_seek)
