"""Measures the CPU time of `hard` and of the engines, on one core."""

from dataclasses import replace
from json import loads
from time import process_time

from benchmarks.strength import SEATS, one_against_many, players
from games.bots.bot import Bot, Move, State
from games.bots.simulation.match import play_match
from games.engine import Match
from games.engine.records import RecordedDealer, read_record


class _TimedBot:
    """Wraps a bot and times it. A choice is a state with more than one legal move."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._has_choice = False
        self.seconds = 0.0
        self.choices: list[float] = []

    def observe(self, state: State) -> None:
        self._has_choice = len(state["legal"]) > 1
        began = process_time()
        self._bot.observe(state)
        self.seconds += process_time() - began

    def choose(self) -> Move | None:
        began = process_time()
        move = self._bot.choose()
        self.seconds += (taken := process_time() - began)
        if self._has_choice:
            self.choices.append(taken)
        return move


def measure_cost(game_key: str, opponent: str, matches: int, seed: int) -> str:
    known, bots = players(game_key), list[_TimedBot]()

    def timed_hard(seed: int) -> Bot:
        bots.append(_TimedBot(known["hard"](seed)))
        return bots[-1]

    plan = one_against_many(game_key, timed_hard, known[opponent], matches, seed)
    for number in range(matches):
        play_match(plan, number, {})
    choices = [taken for bot in bots for taken in bot.choices]
    return (
        f"hard against {opponent}: {1000 * sum(choices) / len(choices):.1f} ms a choice "
        f"(at most {1000 * max(choices):.0f} ms), "
        f"{sum(bot.seconds for bot in bots) / matches:.3f} s a match, in {matches:,} matches"
    )


def measure_engine(game_key: str, matches: int, seed: int) -> str:
    """Time the engine on replayed matches, so that neither bots nor shuffling are counted."""
    easy = players(game_key)["easy"]
    plan = replace(one_against_many(game_key, easy, easy, matches, seed), keeps_records=True)
    moves, playing, viewing = 0, 0.0, 0.0
    for number in range(matches):
        record = read_record(loads(play_match(plan, number, {}).record or ""))
        dealer, positions = RecordedDealer(record.shuffles), [Match.start(plan.game, record.setup)]
        parsed = [plan.game.parse_move(move) for move in record.moves]
        began = process_time()
        for move in parsed:
            positions.append(positions[-1].play(move, dealer))
        played = process_time()
        for match in positions[1:]:
            for seat in range(SEATS[game_key]):
                match.state(seat)
        moves += len(parsed)
        playing += played - began
        viewing += process_time() - played
    return (
        f"engine: {moves / playing:,.0f} moves a second, "
        f"{moves / (playing + viewing):,.0f} with a state for each seat"
    )
