from django.apps import AppConfig
from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save


class TablesConfig(AppConfig):
    name = "games.tables"

    def ready(self) -> None:
        from accounts.personal_data import register
        from accounts.signals import guest_renaming, name_replaced, outdated_keys_requested
        from games.tables import leaving, personal_data
        from games.tables.start_alerts import outdated_starts
        from games.tables.store.names import replace_kept_names
        from games.tables.turns import alerts, holidays

        guest_renaming.connect(personal_data.follow_guest_name)
        name_replaced.connect(replace_kept_names)
        outdated_keys_requested.connect(alerts.outdated_alerts)
        outdated_keys_requested.connect(outdated_starts)
        user_logged_out.connect(leaving.record_log_out)
        post_save.connect(personal_data.show_new_name_or_face, sender=settings.AUTH_USER_MODEL)
        register("seat_names", personal_data.export_seat_names)
        register(
            "open_tables",
            personal_data.export_tables,
            personal_data.leave_all_tables,
            hand_over=personal_data.hand_over_seats,
        )
        register(
            "holidays",
            holidays.export_holidays,
            holidays.erase_holidays,
            hand_over=holidays.hand_over_holidays,
        )
