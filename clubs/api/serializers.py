"""What the routes of clubs take and answer."""

from rest_framework import serializers as fields

from clubs.models import KEY_LENGTH
from clubs.results import MOST_DAYS_LATE
from common.api import BoundedListField, Serializer, StrictIntegerField, integer_list
from frontend.catalogue import game_field
from games.engine.real_cards import ROUND_TYPES
from games.tables.api.serializers import MOST_SEATS
from tournaments.api.serializers import CorrectedRoundsSerializer, RoundsSerializer

# Requests


class NameSerializer(Serializer):
    name = fields.CharField()


class InviteSerializer(Serializer):
    invite = fields.CharField(allow_blank=True)


class PlayedSerializer(RoundsSerializer):
    game = fields.ChoiceField(list(ROUND_TYPES))
    members = BoundedListField(
        child=StrictIntegerField(allow_null=True),
        max_length=MOST_SEATS,
        help_text="By seat. Null for a player who is no member.",
    )
    options = fields.DictField(default=dict)
    played_on = fields.DateField(
        required=False, help_text=f"Today, or up to {MOST_DAYS_LATE} days before."
    )


class CorrectedClubResultSerializer(PlayedSerializer, CorrectedRoundsSerializer):
    pass


class NewClubResultSerializer(PlayedSerializer):
    key = fields.CharField(max_length=KEY_LENGTH, help_text="Your own. It is stored only once.")


class StandingsQuerySerializer(Serializer):
    game = game_field(default="", allow_blank=True, help_text="All games, if it is left out.")
    season = fields.DateField(required=False, help_text="Its first day. Else the present one.")


# Answers


class MembershipSerializer(Serializer):
    member = fields.IntegerField(source="pk")


class NewClubSerializer(MembershipSerializer):
    id = fields.CharField(source="club.id")
    invite = fields.CharField(source="club.invite")


class ClubMemberSerializer(Serializer):
    member = fields.IntegerField()
    name = fields.CharField()
    leader = fields.BooleanField()


class ClubSerializer(Serializer):
    id = fields.CharField()
    name = fields.CharField()
    members = ClubMemberSerializer(many=True)


class ClubResultSerializer(Serializer):
    id = fields.IntegerField()
    totals = integer_list()
    places = integer_list()
    rounds = fields.ListField(child=fields.DictField(), help_text="As they are stored.")
    played_on = fields.DateField()
    version = fields.CharField()


class ClubStandingSerializer(Serializer):
    member = fields.IntegerField(source="member.pk")
    name = fields.CharField()
    place = fields.IntegerField()
    points = fields.FloatField()
    matches = fields.IntegerField()
    wins = fields.IntegerField()
    average = fields.FloatField()
    form = integer_list(help_text="The places in the last five matches, oldest first.")
