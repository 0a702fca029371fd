"""Taking a match out of ratings, careers and statistics, and putting it back. Its record stays."""

from django.db import transaction
from django.utils.translation import gettext_noop

from common.refusals import Refusal
from games.matches.models import FinishedMatch
from games.matches.queries import find_match
from games.matches.signals import voiding_changed
from games.matches.statistics import add_to_careers, add_to_statistics
from games.ratings.ledger import amend_match
from games.ratings.models import Reason


@transaction.atomic
def void_match(match_id: str) -> FinishedMatch:
    """Take a match out of ratings and sums. Later matches keep their rating changes."""
    match = _locked(match_id)
    if match.voided:
        raise Refusal("already_voided", gettext_noop("That match has already been voided."))
    if not match.counts:
        raise Refusal("called_off", gettext_noop("That match was called off, and never counted."))
    return _set_voided(match, Reason.VOIDED)


@transaction.atomic
def restore_match(match_id: str) -> FinishedMatch:
    match = _locked(match_id)
    if not match.voided:
        raise Refusal("not_voided", gettext_noop("That match has not been voided."))
    return _set_voided(match, Reason.RESTORED)


def _locked(match_id: str) -> FinishedMatch:
    matches = FinishedMatch.objects.defer("record").select_for_update(no_key=True)
    return matches.get(pk=find_match(match_id).pk)


def _set_voided(match: FinishedMatch, reason: Reason) -> FinishedMatch:
    match.voided = reason == Reason.VOIDED
    match.save(update_fields=["voided"])
    # Before the locks below, which a table that a tournament has locked may be waiting for.
    voiding_changed.send(FinishedMatch, match_id=match.pk)
    add_to_statistics(match, reason.sign)
    if not match.table.preset:
        add_to_careers(match.game, list(match.players.all()), reason.sign)
    if match.rated:
        amend_match(match.pk, reason)
    return match
