from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class TablesConfig(AppConfig):
    name = "games.tables"

    def ready(self) -> None:
        from games.tables.changes import show_new_name

        post_save.connect(show_new_name, sender=settings.AUTH_USER_MODEL)
