"""Demo accounts, and rated matches that bots really play for them."""

import time
from collections.abc import Iterator, Sequence
from random import Random

from accounts.models import Colour, Face, User
from common.times import as_datetime
from frontend.catalogue import offered_games
from games.matches.finalizing import finalize_match
from games.tables.models import Table
from games.tables.runner.demo import play_in_the_past
from games.tables.seating import seat_together
from games.tables.state.paces import DAY

# Each account, with the level of the bot that plays for it and the animal that it is named for.
ACCOUNTS = {
    "Demo Lodjur": ("hard", Face.LYNX),
    "Demo Uggla": ("hard", Face.OWL),
    "Demo Björn": ("medium", Face.BEAR),
    "Demo Säl": ("medium", Face.SEAL),
    "Demo Älg": ("medium", Face.MOOSE),
    "Demo Ekorre": ("easy", Face.SQUIRREL),
    "Demo Hare": ("easy", Face.HARE),
    "Demo Igelkott": ("easy", Face.HEDGEHOG),
}
_SPREAD_OVER = 30 * DAY
_SEATS = (3, 4, 4, 5)


def play_demo(matches: int) -> Iterator[None]:
    """Make the demo, and yield after each match. Call it in a transaction, on an empty site."""
    began, games, chance = time.time() - _SPREAD_OVER, list(offered_games()), Random()
    joined = as_datetime(began)
    users = [
        User.objects.create_user(
            name, is_demo=True, is_verified=True, date_joined=joined, face=face, colour=colour
        )
        for (name, (_, face)), colour in zip(ACCOUNTS.items(), Colour, strict=True)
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
    table = seat_together(users, game, pace="normal", rated=True)
    play_in_the_past(table, [ACCOUNTS[user.name][0] for user in users], now)
    finalize_match(table.id)


def has_data() -> bool:
    return User.objects.exists() or Table.objects.exists()
