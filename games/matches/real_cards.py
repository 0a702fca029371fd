"""Checking and scoring a match with real cards that somebody has sent."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext, gettext_noop

from common.refusals import InvalidInput
from games.engine import GAMES
from games.engine.fox.position import FoxPosition
from games.engine.options import InvalidSetup, Options
from games.engine.real_cards import ImpossibleScore, score_rounds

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
