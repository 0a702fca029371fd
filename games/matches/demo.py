"""Demo accounts, and rated matches that bots really play for them."""

import time
from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from accounts.models import User
from common.times import as_datetime
from frontend.catalogue import offered_games
from games.matches.finalizing import finalize_match
from games.tables.models import Table
from games.tables.runner.bot_seats import BotSeats
from games.tables.runner.table_runner import MAKERS, move_for
from games.tables.seating import seat_together
from games.tables.state.paces import DAY
from games.tables.state.steps import scheduled_steps
from games.tables.state.timing import Timing
from games.tables.store.move_log import load_state, store_moves

# Each account, and the level of the bot that plays for it.
ACCOUNTS = {
    "Demo Lodjur": "hard",
    "Demo Uggla": "hard",
    "Demo Björn": "medium",
    "Demo Utter": "medium",
    "Demo Älg": "medium",
    "Demo Ekorre": "easy",
    "Demo Hare": "easy",
    "Demo Igelkott": "easy",
}
_SPREAD_OVER = 30 * DAY
_SEATS = (3, 4, 4, 5)


def play_demo(matches: int) -> Iterator[None]:
    """Yields after each match. Call this in a transaction, on a site with no users."""
    began, games, chance = time.time() - _SPREAD_OVER, list(offered_games()), Random()
    joined = as_datetime(began)
    users = [
        User.objects.create_user(name, is_demo=True, is_verified=True, date_joined=joined)
        for name in ACCOUNTS
    ]
    for number in range(matches):
        players = chance.sample(users, chance.choice(_SEATS))
        _play(games[number % len(games)], players, began + (_SPREAD_OVER - DAY) * number / matches)
        yield
    # Something to watch: these start to play when the site does.
    for game in games:
        seat_together(
            [], game, bots=["hard", "medium", "medium", "easy"], pace="normal", rated=False
        )


def _play(game: str, users: Sequence[User], now: float) -> None:
    """On the real table and log, with a clock that jumps to each move's time."""
    table = seat_together(users, game, pace="normal", rated=True)
    table.created_at = table.started_at = as_datetime(now)
    table.timing = Timing().restarted(now).write()
    table.save()
    state, bots = load_state(table), BotSeats()
    seats = tuple(replace(one, bot=ACCOUNTS[one.name]) for one in state.table.seats)
    state.update(replace(state.table, seats=seats))
    while not state.match.finished:
        owed = scheduled_steps(state.table, state.match)
        step, move = next((one, move) for one in owed if (move := move_for(one, state, bots)))
        now = max(now, step.at)
        entry = state.validate(move, MAKERS[step.kind], now)
        store_moves([entry])
        state.advance(entry)
    finalize_match(table.id)


def has_data() -> bool:
    return User.objects.exists() or Table.objects.exists()
