from django.apps import AppConfig


class ChatConfig(AppConfig):
    name = "games.tables.chat"

    def ready(self) -> None:
        from accounts import personal_data
        from games.tables.chat.retention import (
            erase_lines_of,
            export_lines_of,
            hand_over_lines,
            retention_note,
        )

        personal_data.register(
            "chat", export_lines_of, erase_lines_of, retention_note, hand_over_lines
        )
