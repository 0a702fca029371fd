from django.apps import AppConfig
from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save


class TablesConfig(AppConfig):
    name = "games.tables"

    def ready(self) -> None:
        from accounts.personal_data import register
        from games.tables import leaving, personal_data

        user_logged_out.connect(leaving.record_log_out)
        post_save.connect(personal_data.show_new_name_or_face, sender=settings.AUTH_USER_MODEL)
        register(
            "open_tables",
            personal_data.export_tables,
            personal_data.leave_all_tables,
            hand_over=personal_data.hand_over_seats,
        )
