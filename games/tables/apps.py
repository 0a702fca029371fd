from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class TablesConfig(AppConfig):
    name = "games.tables"

    def ready(self) -> None:
        from accounts.guests import guest_logged_in
        from accounts.personal_data import register
        from games.tables.personal_data import (
            export_tables,
            hand_over_seats,
            leave_all_tables,
            show_new_name,
        )

        guest_logged_in.connect(hand_over_seats)
        post_save.connect(show_new_name, sender=settings.AUTH_USER_MODEL)
        register("open_tables", export_tables, leave_all_tables)
