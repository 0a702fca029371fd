"""What the leaderboards' routes take and answer."""

from rest_framework import serializers as fields

from common.api import Serializer
from common.paging import PageQuery


class BoardQuery(PageQuery):
    bots = fields.BooleanField(default=False, help_text="The bot accounts' own leaderboard.")


class StandingSerializer(Serializer):
    rating = fields.FloatField()
    matches = fields.IntegerField()
    provisional = fields.BooleanField()


class RankedSerializer(Serializer):
    rank = fields.IntegerField()
    username = fields.CharField(source="row.user.username")
    rating = fields.FloatField(source="row.rating")
    matches = fields.IntegerField(source="row.matches")
    provisional = fields.BooleanField(source="row.standing.provisional")
