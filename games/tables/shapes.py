"""What the table routes answer, for the OpenAPI document."""

from rest_framework import serializers as fields

from common.api import Shape, numbers, texts
from frontend.catalogue import game_field


class Result(Shape):
    reason = fields.CharField()
    places = numbers(allow_null=True, help_text="Null if the match was called off.")
    forfeited = numbers()


class TableSeat(Shape):
    seat = fields.IntegerField()
    name = fields.CharField()
    bot = fields.CharField(allow_null=True, help_text="A house bot's level.")
    bot_account = fields.BooleanField()
    by_token = fields.BooleanField(help_text="At a rated table: a person plays through a token.")
    stand_in = fields.BooleanField(help_text="A bot holds this person's seat.")
    resigned = fields.BooleanField()
    rating = fields.IntegerField(allow_null=True)
    provisional = fields.BooleanField(allow_null=True)
    present = fields.BooleanField()
    tapped = fields.BooleanField()


class TableSeal(Shape):
    hash = fields.CharField()
    values = fields.ListField(child=fields.CharField(allow_null=True))


class Rematch(Shape):
    id = fields.CharField()
    names = texts()


class TableTerms(Shape):
    id = fields.CharField()
    game = game_field()
    status = fields.ChoiceField(["open", "playing", "over", "closed"])
    size = fields.IntegerField()
    options = fields.DictField()
    pace = fields.CharField()
    rated = fields.BooleanField()
    min_rating = fields.IntegerField(allow_null=True)
    max_rating = fields.IntegerField(allow_null=True)
    allow_bot_accounts = fields.BooleanField()


class Table(TableTerms):
    private = fields.BooleanField()
    tournament = fields.CharField(allow_null=True)
    cap_at = fields.DateTimeField(allow_null=True, help_text="The time cap of its round.")
    last_deal = fields.BooleanField(help_text="The cap has been reached.")
    seal = TableSeal()
    started = fields.BooleanField()
    hints = fields.BooleanField()
    paused = fields.BooleanField()
    host = fields.IntegerField(allow_null=True)
    spectators = fields.IntegerField()
    seats = TableSeat(many=True)
    deadline = fields.DateTimeField(allow_null=True)
    clock_seconds = fields.FloatField(allow_null=True)
    now = fields.DateTimeField()
    rematch = Rematch(allow_null=True)
    result = Result(allow_null=True)


class Hint(Shape):
    seq = fields.IntegerField()
    move = fields.DictField()
    why = fields.CharField()


class SeatLink(Shape):
    url = fields.CharField()
    qr = fields.CharField(help_text="The link's QR code, as a data: URL.")
