"""A good move and why, for a person who plays against bots."""

from django.utils.translation import gettext_noop

from accounts.models import User
from common.rate_limits import check_rate_limit
from common.refusals import Forbidden, Refusal
from games.bots import advise
from games.engine.game import Json
from games.tables.card_nouns import sentence_of
from games.tables.store.move_log import load_state
from games.tables.store.queries import find_table
from games.tables.terms import require_playing, seat_of


def give_hint(table_id: str, user: User) -> Json:
    """Suggest a move, from the seat's own states since the deal, as a bot there would have."""
    table = find_table(table_id)
    seat = seat_of(table, user).number
    require_playing(table)
    state = load_state(table)
    if not state.table.gives_hints:
        raise Forbidden("no_hints", gettext_noop("Hints are for unrated matches against bots."))
    check_rate_limit("hints", user.pk)
    advice = advise(table.game, [match.state(seat) for match in state.history])
    if advice is None:
        raise Refusal("nothing_to_do", gettext_noop("There is nothing for you to do just now."))
    return {"seq": state.seq, "move": advice.move, "why": sentence_of(advice)}
