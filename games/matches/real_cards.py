"""Checking and scoring a match with real cards that somebody has sent, and its versions."""

import secrets
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.utils.translation import gettext, gettext_noop

from common.refusals import InvalidInput, Refusal
from games.engine import GAMES
from games.engine.fox.position import FoxPosition
from games.engine.options import InvalidSetup, Options
from games.engine.real_cards import ImpossibleScore, score_rounds

VERSION_LENGTH, MOST_REPLACED = 64, 20
_IMPOSSIBLE = {
    "bad_round": gettext_noop("Round %(round)d is not written as this game's rounds are."),
    "out_of_range": gettext_noop("Round %(round)d has a number that nobody can have."),
    "beyond_deck": gettext_noop("The deck does not have the cards for round %(round)d."),
    "nobody_out": gettext_noop("In round %(round)d, somebody must have 0 cards left."),
    "past_end": gettext_noop("The match was over before round %(round)d."),
}


class Ending(NamedTuple):
    """Each is by seat."""

    totals: Sequence[int]
    places: list[int]
    halvings: list[int]


def score_match(game_key: str, seats: int, options: Options, rounds: Sequence[object]) -> Ending:
    """Raises InvalidInput unless the rounds make one whole match."""
    game = GAMES[game_key]
    try:
        end = score_rounds(game, game.make_setup(seats, options), rounds)
    except InvalidSetup as fault:
        field = "members" if fault.field == "seats" else fault.field
        raise InvalidInput("bad_setup", str(fault), field) from None
    except ImpossibleScore as fault:
        message = gettext(_IMPOSSIBLE[fault.code]) % {"round": fault.index + 1}
        raise InvalidInput(fault.code, message, "rounds") from None
    if not end.finished:
        raise InvalidInput("unfinished", gettext_noop("The match is not over."), "rounds")
    halved = Counter(seat for _, seat in (end.halved if isinstance(end, FoxPosition) else ()))
    return Ending(end.totals, game.places(end), [halved[seat] for seat in range(seats)])


def new_version(given: str = "") -> str:
    """The name of a result as it is after a change: its sender's own, or a random one."""
    return given or secrets.token_hex(8)


def require_unchanged(stored: str, replaces: Collection[str] | None) -> None:
    """Refuse a correction whose sender has not seen the stored version, if they say which."""
    if replaces is not None and stored not in replaces:
        message = gettext_noop(
            "Somebody else has changed this result. To correct it, open it again from its page."
        )
        raise Refusal("changed_meanwhile", message)
