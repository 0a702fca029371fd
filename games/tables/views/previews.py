"""What a chat app shows for a table's link. It may keep that for days, so no seats are counted."""

from django.http import HttpRequest
from django.utils.translation import gettext

from accounts.models import User
from accounts.names import translated_name
from common.database import fetch
from frontend.previews import Preview, senders_language
from games.engine import GAMES
from games.tables.models import Status, Table
from games.tables.terms import may_see


def room_preview(request: HttpRequest, table: Table) -> Preview:
    host = next(iter(fetch(User, "id", [table.host_id])), None) if table.host_id else None
    names = {"title": GAMES[table.game].title, "name": translated_name(host.name) if host else ""}
    with senders_language(request, host):
        if host and may_see(table, None):
            title = gettext("%(name)s invites you to %(title)s") % names
        else:
            title = gettext("A table for %(title)s") % names
        if table.rated:
            line = gettext("A rated match, right in the browser. You need an account to play.")
        else:
            line = gettext("Open the link and sit down. You play right in the browser.")
    return Preview(title, line, table.game)


def match_preview(table: Table) -> Preview:
    title = gettext("A match of %(title)s") % {"title": GAMES[table.game].title}
    if table.status == Status.PLAYING:
        return Preview(title, gettext("The match has begun."), table.game)
    return Preview(title, gettext("The match is over."), table.game)


def seat_link_preview(table: Table) -> Preview:
    line = gettext("This link moves your seat to another device. It works once.")
    return Preview(gettext("Your seat"), line, table.game)
