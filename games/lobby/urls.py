from django.urls import path

from games.lobby.views import lobby
from games.lobby.views.bot_account import bot_account_page
from games.lobby.views.invitations import invite

urlpatterns = [
    path("settings/bot/", bot_account_page, name="bot-account"),
    path("lobby/", lobby.lobby, name="lobby"),
    path("lobby/quick-match/", lobby.quick_match, name="quick-match"),
    path("lobby/new/<slug:game_key>/", lobby.new_table, name="new-table"),
    path("t/<table_id>/invite/", invite, name="table-invite"),
]
