"""What the leaderboards' routes take and answer."""

from rest_framework import serializers as fields

from common.api import Shape
from common.paging import PageQuery
from games.engine.game import Json
from games.ratings import elo


class BoardQuery(PageQuery):
    bots = fields.BooleanField(default=False, help_text="The bot accounts' own leaderboard.")


class Standing(Shape):
    rating = fields.FloatField()
    matches = fields.IntegerField()
    provisional = fields.BooleanField()


class Ranked(Standing):
    rank = fields.IntegerField()
    username = fields.CharField()


def describe_standing(standing: elo.Standing) -> Json:
    return standing._asdict() | {"provisional": standing.provisional}
