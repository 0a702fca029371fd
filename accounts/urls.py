from django.urls import include, path, re_path

from accounts.views import (
    blocking,
    faces,
    legal_pages,
    notifications,
    personal_data,
    preferences,
    tokens,
)
from accounts.views.legal_pages import TITLES

urlpatterns = [
    path("accounts/", include("accounts.entrance.urls")),
    path("language/", preferences.set_language, name="set_language"),
    path("settings/", preferences.settings_page, name="settings"),
    path("settings/face/", faces.face_page, name="face"),
    path("settings/sound/", preferences.set_sound, name="set-sound"),
    path("settings/notifications/", notifications.settings_page, name="notification-settings"),
    path("unsubscribe/<str:key>/", notifications.unsubscribe, name="unsubscribe"),
    path("settings/tokens/", tokens.tokens, name="tokens"),
    re_path(r"^settings/tokens/(?P<pk>[0-9]{1,18})/revoke/$", tokens.revoke, name="revoke-token"),
    path("settings/download/", personal_data.download, name="download-data"),
    path("settings/delete/", personal_data.delete, name="delete-account"),
    path("block/", blocking.block, name="block"),
    path("unblock/", blocking.unblock, name="unblock"),
    *(path(f"{page}/", legal_pages.show, {"page": page}, name=page) for page in TITLES),
    *(
        path(f"{page}/edit/", legal_pages.edit, {"page": page}, name=f"{page}-edit")
        for page in TITLES
    ),
]
