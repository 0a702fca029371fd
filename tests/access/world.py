"""A site with one of each role, and one of each thing that a route can name."""

from datetime import timedelta

from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.utils import timezone

from accounts.notifications.digest import unsubscribe_key
from accounts.tokens import issue_token
from clubs.leading import make_member_link
from games.challenges.making import daily_challenge
from games.engine.seal import hash_of
from games.lobby.invitations import invite
from games.lobby.quick_match import start_seeking
from games.moderation import people
from games.moderation.models import Action, Signal
from games.moderation.reporting import report
from games.tables import seating
from games.tables.seat_links import make_seat_link
from tests.challenges.playing import Sitting, shortened
from tests.clubs.family import Family
from tests.matches.results import beat
from tests.moderation.cast import account, guest, said, table_of
from tests.tables.playing import Evening
from tournaments.creating import create_tournament
from tournaments.entering import join_tournament
from tournaments.organising import start_now


def make_world(clock):
    """Returns the users by role, and the values for the routes' arguments by name."""
    challenge, player = shortened(daily_challenge("fox"), deals=2), account("player")
    deal = Sitting(clock, challenge, player).finish("random")
    running = Evening(clock)
    host, reported = running.users
    users = {
        "stranger": None,
        "guest": guest("Nils"),
        "host": host,
        "player": player,
        "banned": account("banned", is_organiser=True),
        "organiser": account("organiser", is_organiser=True),
        "moderator": account("moderator", is_staff=True),
        "administrator": account("administrator", is_staff=True, is_superuser=True),
    }
    for user in filter(None, users.values()):
        if user.is_account:
            user.password = "a hash that no password fits"
            user.save()
    TOTP.activate(users["player"], "A" * 32)
    RecoveryCodes.activate(users["player"])
    room, line = table_of(host, free=2), said(running.table, reported, "you stink")
    made, finished = report(host, "abuse", line=line), beat(host, reported, rated=False)
    figures = {"count": 9, "of": 20}
    issue_token(host)
    start_seeking(users["player"], "fox")
    terms = {"name": "Cup", "game": "fox", "co_organiser": "moderator"}
    cup = create_tournament(users["organiser"], starts_at=timezone.now(), **terms)
    for entrant in (account("Anna"), account("Bertil")):
        join_tournament(cup.id, entrant)
    start_now(cup.id, users["organiser"])
    club = Family(host, users["guest"], "Farfar")
    terms = {"name": "Kväll", "game": "fox", "club": club.id, "real_cards": True}
    evening = create_tournament(host, starts_at=timezone.now() + timedelta(days=1), **terms)
    return users, {
        "challenge_id": challenge.id,
        "played_deal": deal.id,
        "open_deal": Sitting(clock, challenge, host).id,
        "club_event": evening.id,
        "club_id": club.id,
        "invite": club.invite,
        "member_id": club.members[2],
        "member_link": make_member_link(club.id, host, club.members[2])[1],
        "result_id": club.play(0, 1).pk,
        "tournament_id": cup.id,
        "entry_id": cup.entries.first().pk,
        "heat": cup.heats.get().table_id,
        "table_id": running.id,
        "room": room.id,
        "hash": hash_of(room.secret),
        "solo": seating.create_table(host, "fox", 2, bots=["easy"]).id,
        "finished": finished,
        "match_id": finished,
        "seat": 1,
        "number": 1,
        "seat_link": make_seat_link(running.id, host, 1),
        "game": "fox",
        "game_key": "fox",
        "name": reported.name,
        "reported": reported.pk,
        "invitation_id": invite(room.id, host, "player").pk,
        "unsubscribe": unsubscribe_key(host),
        "token": host.tokens.get().pk,
        "key": "made-up",
        "uidb36": "1",
        "line": line.pk,
        "report": made.pk,
        "case": made.case_id,
        "ban": people.sanction(users["moderator"], users["banned"], Action.BAN, "Threats").pk,
        "signal": Signal.objects.create(
            user=reported, kind="leaving", figures=figures, seen_at=timezone.now()
        ).pk,
    }
