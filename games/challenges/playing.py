"""Playing a challenge: opening each deal's table, who may see it, and counting its score."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from accounts.models import User
from accounts.switches import require_welcome
from common.queues import INSTANT, enqueue
from common.rate_limits import check_rate_limit
from common.refusals import Refusal
from games.challenges.deals import SEATS, score_of
from games.challenges.making import OPEN_FOR, find_challenge
from games.challenges.models import Attempt, Challenge, Deal, ScoreCount
from games.challenges.sending import tell_maker
from games.matches.finalizing import finalize_match
from games.matches.models import FinishedMatch, Player
from games.tables.managing import start_tables
from games.tables.models import Status, Table
from games.tables.state.special_terms import Circle
from games.tables.terms import require_offered


def play_challenge(challenge_id: str, user: User) -> str:
    """Return the id of the user's unfinished deal's table, or else open their next."""
    challenge = find_challenge(challenge_id)
    require_welcome(user)
    count_ended_deal(challenge, user)
    with transaction.atomic():
        attempt, _ = Attempt.objects.select_for_update(no_key=True).get_or_create(
            challenge=challenge, user=user, defaults={"is_practice": challenge.has_ended}
        )
        if (number := len(attempt.scores)) == challenge.deals:
            raise Refusal("all_played", gettext_noop("You have played all of these deals."))
        if (begun := attempt.deals.filter(number=number).select_related("table").first()) is None:
            return _open_deal(challenge, attempt, number)
        if begun.table.status == Status.CLOSED:
            message = gettext_noop("A moderator has ended this deal, so the challenge is over.")
            raise Refusal("called_off", message)
        return begun.table_id


def count_ended_deal(challenge: Challenge, user: User | None) -> None:
    """Store the score of a deal that the user has just finished, before a worker comes to it."""
    if user:
        own = Deal.objects.filter(attempt__challenge=challenge, attempt__user=user)
        for deal in own.filter(table__status=Status.OVER):
            finalize_match(deal.table_id)


def _open_deal(challenge: Challenge, attempt: Attempt, number: int) -> str:
    require_offered(challenge.game)
    check_rate_limit("tables", attempt.user_id)
    if challenge.is_closed:
        attempt.is_practice = True
        attempt.save()
    terms = challenge.terms_of(number)
    table = Table(
        game=terms.game,
        rules_version=terms.rules_version,
        options=terms.options,
        secret=terms.secret,
        pace="brisk",
        private=True,
        preset=True,
        cap_at=timezone.now() + OPEN_FOR if attempt.is_practice else challenge.closes_at,
    )
    start_tables([(table, [attempt.user_id, *[None] * (SEATS - 1)])])
    Deal.objects.create(table=table, attempt=attempt, number=number)
    challenge.sendings.filter(recipient=attempt.user_id).delete()
    return table.id


def count_deal(match: FinishedMatch, players: Sequence[Player], **_: Any) -> None:
    """Add a finished deal's score to its attempt, and a finished attempt to the results."""
    if not match.table.preset:
        return
    attempt = _lock_attempt_at(match.pk)
    attempt.scores.append(score_of([player.total for player in players]))
    if len(attempt.scores) == attempt.challenge.deals:
        attempt.score, attempt.finished_at = sum(attempt.scores), match.ended_at
    attempt.save()
    if attempt.is_counted:
        add_to_field(attempt, 1)
        tell_maker(attempt)
    ask_for_bot_scores(attempt.challenge)


def follow_voiding(match_id: str, **_: Any) -> None:
    """Keep an attempt out of the results for as long as one of its deals is voided."""
    if not Deal.objects.filter(table=match_id).exists():
        return
    attempt = _lock_attempt_at(match_id)
    was_counted = attempt.is_counted
    attempt.is_voided = attempt.deals.filter(table__match__voided=True).exists()
    attempt.save()
    add_to_field(attempt, attempt.is_counted - was_counted)


def _lock_attempt_at(table_id: str) -> Attempt:
    attempt_id = Deal.objects.get(table=table_id).attempt_id
    return Attempt.objects.select_for_update(no_key=True).get(pk=attempt_id)


def add_to_field(attempt: Attempt, players: int) -> None:
    if players:
        row = {"challenge_id": attempt.challenge_id, "score": attempt.score}
        ScoreCount.objects.bulk_create([ScoreCount(**row)], ignore_conflicts=True)
        ScoreCount.objects.filter(**row).update(players=F("players") + players)


def ask_for_bot_scores(challenge: Challenge) -> None:
    """Have a worker play the bots' part, unless one has. A task that is lost is asked for again."""
    if challenge.bot_scores is None:
        transaction.on_commit(lambda: enqueue("challenges.score_bots", [challenge.id], INSTANT))


def circle_of_deal(table: Table, user: User | None, **_: Any) -> Circle | None:
    """Keep a deal of an open challenge for those who have finished it."""
    if not table.preset or (deal := _deal_at(table)).attempt.challenge.is_closed:
        return None
    return Circle(includes_user=user is not None and _has_finished(user, deal))


def _has_finished(user: User, deal: Deal) -> bool:
    """Whether the user has played these cards to the end. Their score may not be stored yet."""
    own = Deal.objects.filter(
        attempt__challenge=deal.attempt.challenge_id, attempt__user=user, number=deal.number
    )
    ended = own.filter(table__ended_at__isnull=False).values_list("table__result", flat=True)
    return any(result is None or result["places"] for result in ended)


def deal_page_context(table: Table, **_: Any) -> dict[str, str] | None:
    if not table.preset:
        return None
    deal = _deal_at(table)
    challenge = deal.attempt.challenge
    numbers = {"number": deal.number + 1, "deals": challenge.deals}
    return {
        "title": gettext("Deal %(number)d of %(deals)d") % numbers,
        "onward_url": challenge.get_absolute_url(),
        "back_url": challenge.get_absolute_url(),
        "back_label": gettext("The daily deal") if challenge.day else gettext("The challenge"),
    }


def _deal_at(table: Table) -> Deal:
    return Deal.objects.select_related("attempt__challenge").get(table=table)
