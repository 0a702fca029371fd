from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts.notifications import retention
        from accounts.personal_data import register

        register(
            "notifications",
            retention.export,
            retention.erase,
            retention.retention_note,
            retention.hand_over,
        )
