from django.urls import path

from games.lobby import pages
from games.lobby.bot_accounts import bot_account_page

urlpatterns = [
    path("settings/bot/", bot_account_page, name="bot-account"),
    path("lobby/", pages.lobby, name="lobby"),
    path("lobby/quick-match/", pages.quick_match, name="quick-match"),
    path("lobby/new/<slug:game_key>/", pages.new_table, name="new-table"),
    path("t/<table_id>/invite/", pages.invite, name="table-invite"),
]
