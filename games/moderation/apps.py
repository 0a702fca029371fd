from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "games.moderation"

    def ready(self) -> None:
        from accounts import personal_data
        from games.lobby.signals import unread_requested
        from games.moderation import retention
        from games.moderation.notifying import with_unread_messages

        personal_data.register(
            "moderation", retention.export, retention.erase, retention.retention_note
        )
        unread_requested.connect(with_unread_messages)
