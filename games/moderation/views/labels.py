"""Entries and signals, put into words for a page."""

from collections.abc import Iterable, Iterator
from functools import partial

from django.utils.translation import gettext, gettext_noop

from accounts.models import User
from accounts.sanctions import in_force
from games.engine import GAMES
from games.engine.game import Json
from games.matches.models import Player
from games.moderation.evidence import line_text
from games.moderation.models import Action, Case, Entry, Signal
from games.moderation.outcomes import outcomes_of
from games.moderation.roles import Role
from games.moderation.shortening import can_shorten
from games.moderation.undoing import can_undo, matches_lost_to
from games.moderation.views.forms import SwitchesForm

_FINDINGS = {
    "given_up": gettext_noop(
        "%(count)d of %(of)d rated matches with the same players were given up within two minutes."
    ),
    "in_turn": gettext_noop(
        "In %(of)d rated matches with the same players, the winner changed %(count)d times."
    ),
    "one_winner": gettext_noop(
        "One player won %(count)d of %(of)d rated matches with the same players."
    ),
    "leaving": gettext_noop("Left, or never came to, %(count)d of the last %(of)d matches."),
    "reflexes": gettext_noop("%(count)d of the last %(of)d throws took less than 0.2 seconds."),
}


def describe_entries(entries: Iterable[Entry]) -> list[Json]:
    entries = list(entries)
    running = in_force().filter(pk__in=[one.sanction_id for one in entries if one.sanction_id])
    sanctions = set(running.values_list("pk", flat=True))
    return [
        {
            "entry": entry,
            "reason": _reason(entry),
            "facts": list(_facts(entry)),
            "in_force": entry.sanction_id in sanctions,
            "can_undo": can_undo(entry),
            "can_shorten": entry.sanction_id in sanctions and can_shorten(entry),
            "lost_matches": partial(_lost_matches, entry),
        }
        for entry in entries
    ]


def describe_signals(signals: Iterable[Signal]) -> list[Json]:
    signals = list(signals)
    users = User.objects.in_bulk({pk for one in signals for pk in one.figures.get("with", [])})
    return [
        {
            "signal": one,
            "finding": gettext(_FINDINGS[one.figures.get("pattern", one.kind)]) % one.figures,
            "others": [users[pk] for pk in one.figures.get("with", []) if pk in users],
        }
        for one in signals
    ]


def describe_outcomes(case: Case) -> list[str]:
    return [gettext(outcome.value) for outcome in outcomes_of(case)]


def _reason(entry: Entry) -> str:
    if entry.action != Action.CLOSE and not entry.is_at_desk:
        return entry.reason
    # The site writes the reason for a deed at a desk, and for a closed case an outcome a line.
    return "\n".join(gettext(line) for line in entry.reason.splitlines())


def _lost_matches(entry: Entry) -> list[tuple[Player, str]]:
    """The matches that a ban cost, with their games' titles. Its undoing lists them too."""
    ban = entry.undoes if entry.undoes and entry.action == Action.UNDO else entry
    return [(result, GAMES[result.match.game].title) for result in matches_lost_to(ban)]


def _facts(entry: Entry) -> Iterator[str]:
    details = entry.details
    if entry.undoes and not entry.is_shortening:
        yield entry.undoes.title
    if entry.is_at_desk:
        yield from filter(None, [details["tournament"], details["text"]])
    if entry.old_name:
        yield gettext("The name was “%(name)s”.") % {"name": entry.old_name}
    if entry.hides_tournament or entry.hides_club:
        yield gettext("The name was “%(name)s”.") % {"name": details["name"]}
    elif entry.action == Action.HIDE:
        yield gettext("The line was “%(text)s”.") % {
            "text": line_text(details["text"], details["phrase"])
        }
    if entry.action == Action.ROLE:
        yield f"{Role(details['from']).label} → {Role(details['to']).label}"
    if entry.action == Action.SWITCH:
        for name, field in SwitchesForm.declared_fields.items():
            if name in details:
                yield f"{field.label}: {gettext('Yes') if details[name] else gettext('No')}"
        if (texts := details.get("announcements")) is not None:
            yield from texts.values() or [gettext("The notice was taken down.")]
