"""What the lobby's routes take and answer."""

from rest_framework import serializers as fields

from common.api import Shape, string_list
from common.paging import PageQuery
from common.times import iso_time
from frontend.catalogue import game_field
from games.engine import GAMES
from games.engine.game import Json
from games.lobby.models import Invitation, Seek
from games.lobby.quick_match import offers_bots
from games.tables.api.serializers import TableTerms
from games.tables.models import LIVE, Status


class TableFilter(PageQuery):
    status = fields.ChoiceField([str(status) for status in LIVE], default=Status.OPEN.value)
    game = game_field(required=False)


class NewSeek(Shape):
    game = game_field()


class NewInvitation(Shape):
    table = fields.CharField()
    name = fields.CharField()


class ListedSeat(Shape):
    seat = fields.IntegerField()
    name = fields.CharField()
    bot = fields.CharField(allow_null=True)
    bot_account = fields.BooleanField()
    guest = fields.BooleanField()
    rating = fields.IntegerField(allow_null=True)
    provisional = fields.BooleanField(allow_null=True)


class ListedTable(TableTerms):
    yours = fields.BooleanField()
    eligible = fields.BooleanField(help_text="Whether you meet its terms.")
    seats = ListedSeat(many=True)


class InvitationSerializer(Shape):
    id = fields.CharField()
    from_guest = fields.BooleanField()
    from_bot = fields.BooleanField()
    table = fields.CharField()
    game = game_field()
    title = fields.CharField()
    pace = fields.CharField()
    rated = fields.BooleanField()


# The key is a keyword in Python.
InvitationSerializer._declared_fields["from"] = fields.CharField()


class SeekSerializer(Shape):
    game = game_field()
    title = fields.CharField()
    rated = fields.BooleanField()
    since = fields.DateTimeField()
    offers_bots = fields.BooleanField()
    table = fields.CharField(allow_null=True, help_text="Null until you are paired.")


class Account(Shape):
    username = fields.CharField()
    bot = fields.BooleanField()
    shut_out = fields.BooleanField(help_text="Whether you are suspended or banned.")
    tables = string_list(help_text="Those where you have a seat, and that are open or in play.")


def describe_invitation(invitation: Invitation) -> Json:
    table = invitation.table
    return {
        "id": str(invitation.pk),
        "from": invitation.sender.name,
        "from_guest": invitation.sender.is_guest,
        "from_bot": invitation.sender.is_bot,
        "table": table.id,
        **_game(table.game),
        "pace": table.pace,
        "rated": table.rated,
    }


def describe_seek(seek: Seek) -> Json:
    return {
        **_game(seek.game),
        "rated": seek.table.rated if seek.table else seek.rated,
        "since": iso_time(seek.since.timestamp()),
        "offers_bots": offers_bots(seek),
        "table": seek.table_id,
    }


def _game(key: str) -> Json:
    return {"game": key, "title": GAMES[key].title}
