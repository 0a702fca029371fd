from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "games.moderation"

    def ready(self) -> None:
        from accounts.personal_data import register
        from accounts.signals import outdated_keys_requested
        from games.lobby.signals import unread_requested
        from games.moderation import retention
        from games.moderation.notifying import outdated_messages, with_unread_messages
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
        outdated_keys_requested.connect(outdated_messages)
