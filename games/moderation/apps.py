from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "games.moderation"

    def ready(self) -> None:
        from accounts import personal_data
        from games.lobby.notices import MAILBOXES
        from games.moderation import keeping
        from games.moderation.telling import with_unread_messages

        personal_data.register("moderation", keeping.export, keeping.erase, keeping.time_kept)
        MAILBOXES.append(with_unread_messages)
