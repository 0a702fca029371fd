"""A club in the test's own process."""

import itertools

from clubs import joining, leading
from clubs.models import Club
from clubs.results import enter_result
from tests.moderation.cast import browser_of

_keys = itertools.count()


class Family:
    """Its leader, and then its other members: users, or the names of those with no device."""

    def __init__(self, leader, *others, name="Rävarna"):
        leader.is_verified = True
        leader.save()
        first = leading.create_club(leader, name)
        self.leader, self.id, self.invite = leader, first.club_id, first.club.invite
        self.members = [first.pk, *(self.add(one).pk for one in others)]

    @property
    def club(self):
        return Club.objects.get(id=self.id)

    def add(self, one):
        if isinstance(one, str):
            return leading.add_member(self.id, self.leader, one)
        return joining.join_club(self.id, one, self.invite)

    def body(self, *order, **changes):
        """A match of Svälta räv that these members, by index, end in this order."""
        return {
            "key": f"match-{next(_keys)}",
            "game": "svalta_rav",
            "members": [None if one is None else self.members[one] for one in order],
            "options": {"max_rounds": 1},
            "rounds": [{"cards_left": list(range(len(order)))}],
        } | changes

    def play(self, *order, by=None, **changes):
        return enter_result(self.id, by or self.leader, **self.body(*order, **changes))[0]

    def call(self, method, route, by=None, **body):
        send = getattr(browser_of(by or self.leader), method)
        return send(f"/api/v1/clubs/{self.id}/{route}", body, content_type="application/json")

    def table(self, query=""):
        rows = browser_of(self.leader).get(f"/api/v1/clubs/{self.id}/standings/{query}").json()
        return [(row["name"], row["points"], row["matches"], row["wins"]) for row in rows]

    def page(self, route="", by=None):
        return browser_of(by or self.leader).get(f"/clubs/{self.id}/{route}")

    def post(self, route, by=None, **fields):
        return browser_of(by or self.leader).post(f"/clubs/{self.id}/{route}", fields)
