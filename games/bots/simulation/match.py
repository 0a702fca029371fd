"""Plays one match of a plan. Its deals and house bots depend only on the seed and its number."""

import json
import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from games.bots.bot import Bot, State
from games.bots.simulation.plan import Command, Plan
from games.bots.simulation.programs import PlayerFault, Program
from games.engine import Match, Refusal, Setup
from games.engine.game import DEAL, AnyMove, Json
from games.engine.records import Recorder, quote_cause
from games.engine.shuffles import SecretDealer


@dataclass(frozen=True)
class Outcome:
    winners: tuple[int, ...]
    moves: int
    record: str | None  # one line of JSON, if the plan keeps records


class SimulationStopped(Exception):
    """The run cannot go on. The message has what is needed to find the cause."""


def play_match(plan: Plan, number: int, programs: Mapping[int, Program]) -> Outcome:
    """Play the match with this number, from 0. `programs` holds the seats that have one."""
    return _MatchRunner(plan, number, programs).play()


def checked_move(
    match: Match, seat: int, state: State, answer: object, dealer: SecretDealer
) -> AnyMove:
    """Parse a player's answer into a move, or raise PlayerFault if it is illegal.

    Every offered move is checked, so that an illegal one is caught even if another's is played.
    """
    try:
        move = match.game.parse_move(answer)
        if move.seat != seat:
            raise Refusal("not_yours", f"It may move for seat {seat} only.")
        if answer not in state["legal"]:
            match.play(move, dealer)
    except Refusal as refusal:
        cause = f" ({quote_cause(refusal.__cause__)})" if refusal.__cause__ else ""
        written = json.dumps(answer)[:200]
        raise PlayerFault(f"made the illegal move {written}: {refusal}{cause}") from None
    return move


class _MatchRunner:
    def __init__(self, plan: Plan, number: int, programs: Mapping[int, Program]) -> None:
        self._plan, self._number, self._programs = plan, number, programs
        self._dealer = dealer = SecretDealer(f"{plan.seed}/{number}".encode())
        seats = len(plan.players)
        self._recorder = Recorder(plan.game, Setup(seats, plan.options, number % seats), dealer)
        self._rng = Random(dealer.number("lot"))
        self._bots: dict[int, Bot] = {
            seat: player(dealer.number(f"bot {seat}"))
            for seat, player in enumerate(plan.players)
            if not isinstance(player, Command)
        }

    def play(self) -> Outcome:
        move: AnyMove = DEAL
        while True:
            match = self._recorder.play(move)
            offers = [
                offer
                for seat, state in enumerate(map(match.state, range(match.setup.seats)))
                if (offer := self._offer(match, seat, state)) is not None
            ]
            if match.finished:
                return self._outcome(match)
            if offers:
                move = self._rng.choice(offers)
            elif match.position.in_round:
                seat = match.wait().seats[0]
                raise self._stopped(seat, "answered null on its turn, and no seat offered a move")
            else:
                move = DEAL

    def _offer(self, match: Match, seat: int, state: State) -> AnyMove | None:
        try:
            answer = self._ask(seat, state)
            return (
                None if answer is None else checked_move(match, seat, state, answer, self._dealer)
            )
        except PlayerFault as fault:
            raise self._stopped(seat, str(fault)) from None

    def _ask(self, seat: int, state: State) -> object:
        if (bot := self._bots.get(seat)) is None:
            return self._programs[seat].ask(state)
        try:
            bot.observe(state)
            return bot.choose()
        except Exception:
            raise PlayerFault(f"failed:\n{traceback.format_exc().rstrip()}") from None

    def _outcome(self, match: Match) -> Outcome:
        places = match.game.places(match.position)
        winners = tuple(seat for seat, place in enumerate(places) if place == 1)
        record = _json_line(self._recorder.record()) if self._plan.keeps_records else None
        return Outcome(winners, match.seq, record)

    def _stopped(self, seat: int, fault: str) -> SimulationStopped:
        program = self._programs.get(seat)
        lines = [
            f"the {'program' if program else 'bot'} in seat {seat} {fault}",
            f"It happened with seed {self._plan.seed}, in match {self._number + 1}, "
            f"at seq {self._recorder.match.seq}. The record so far:",
            _json_line(self._recorder.record()),
        ]
        if program:
            lines.append(program.stop_and_report())
        return SimulationStopped("\n".join(lines))


def _json_line(record: Json) -> str:
    return json.dumps(record, separators=(",", ":"))
