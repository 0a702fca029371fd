from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "games.moderation"

    def ready(self) -> None:
        from accounts.personal_data import register
        from games.lobby.signals import unread_requested
        from games.moderation import retention
        from games.moderation.notifying import with_unread_messages
        from games.moderation.operating import backups
        from games.moderation.personal_data import hand_over_records

        register(
            "moderation",
            retention.export,
            retention.erase,
            retention.retention_note,
            hand_over_records,
        )
        register("backups", kept=backups.retention_note)
        unread_requested.connect(with_unread_messages)
