"""What the lobby's routes take and answer."""

from rest_framework import serializers as fields

from common.api import Shape, texts
from common.paging import Paging
from frontend.catalogue import game_field
from games.tables.api.serializers import TableTerms
from games.tables.models import LIVE, Status


class TableFilter(Paging):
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


class Invitation(Shape):
    id = fields.CharField()
    from_guest = fields.BooleanField()
    from_bot = fields.BooleanField()
    table = fields.CharField()
    game = game_field()
    title = fields.CharField()
    pace = fields.CharField()
    rated = fields.BooleanField()


# The key is a keyword in Python.
Invitation._declared_fields["from"] = fields.CharField()


class Seek(Shape):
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
    tables = texts(help_text="Those where you have a seat, and that are open or in play.")
