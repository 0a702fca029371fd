"""Checks a program on a made-up deal, so that a broken one never takes a seat at a table."""

from collections.abc import Sequence

from games.bots.simulation.match import checked_move
from games.bots.simulation.plan import Command
from games.bots.simulation.programs import PlayerFault, Program, ProgramFailed
from games.engine import GAMES
from games.engine.game import DEAL
from games.engine.records import Recorder
from games.engine.shuffles import SecretDealer

# The fields that a live table adds to the engine's state.
_TABLE_FIELDS = {"by": "table", "clock_seconds": None}


def check_program(command: Command, games: Sequence[str]) -> None:
    """Raise ProgramFailed unless the program makes a legal first move in each of `games`.

    With no games named, one game is enough.
    """
    if games:
        for game in games:
            _check_first_move(command, game)
        return
    failures = []
    for game in GAMES:
        try:
            _check_first_move(command, game)
            return
        except ProgramFailed as failure:
            failures.append(failure)
    raise failures[0]


def _check_first_move(command: Command, game_key: str) -> None:
    game, dealer = GAMES[game_key], SecretDealer(b"trial")
    match = Recorder(game, game.make_setup(game.seats[0], {}), dealer).play(DEAL)
    seat = match.wait().seats[0]
    state = match.state(seat) | _TABLE_FIELDS
    with Program(command) as program:
        try:
            if (answer := program.ask(state)) is not None:
                checked_move(match, seat, state, answer, dealer)
            elif len(match.wait().seats) == 1:
                raise PlayerFault("answered null on its turn")
        except PlayerFault as fault:
            raise ProgramFailed(f"in a trial of {game_key}", fault, program) from None
