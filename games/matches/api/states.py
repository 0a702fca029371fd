"""The states of a finished match, played again from the deal before the first that is asked for."""

from itertools import islice

import msgspec

from games.engine import Match
from games.engine.game import Json
from games.engine.match import Checkpoint
from games.engine.records import read_record
from games.matches.models import FinishedMatch
from games.matches.queries import Viewpoint
from games.tables.models import Table


def states_of(match: FinishedMatch, viewpoint: Viewpoint, first: int, count: int) -> list[Json]:
    start = _checkpoint_before(match, first)
    positions = read_record(match.record).positions(start)
    skipped = first - start.seq
    return [_state(one, viewpoint) for one in islice(positions, skipped, skipped + count)]


def _checkpoint_before(match: FinishedMatch, seq: int) -> Checkpoint:
    """The checkpoint of the latest deal among the first `seq` moves.

    The table keeps only its last deal's, but that has the scores of every earlier round.
    """
    moves, shuffles = match.record["moves"], match.record["shuffles"]
    deals = [index for index, move in enumerate(moves) if move["type"] == "deal"]
    rounds_before = sum(index < seq for index in deals) - 1
    if rounds_before < 1:
        return Checkpoint()
    stored = Table.objects.values_list("checkpoint", flat=True).get(pk=match.pk)
    last = msgspec.convert(stored, Checkpoint)
    # A deal shuffles the whole deck, and a shuffle in mid-round leaves out the cards in play.
    of_deals = [number for number, order in enumerate(shuffles) if len(order) == len(shuffles[0])]
    if len(of_deals) != len(deals) or len(last.scores) < rounds_before:
        return Checkpoint()
    return Checkpoint(deals[rounds_before], last.scores[:rounds_before], of_deals[rounds_before])


def _state(match: Match, viewpoint: Viewpoint) -> Json:
    state = match.state(0 if viewpoint == "open" else viewpoint)
    if viewpoint == "open":
        state |= {"view": state["view"] | match.reveal(), "open": True}
    return state | {"legal": [], "by": None, "clock_seconds": None}
