"""The match record: checking one, playing it again, and writing one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from games.engine.catalogue import EDITIONS, GAMES
from games.engine.events import Card
from games.engine.game import AnyMove, CardT, Game, Json, Setup, write_move
from games.engine.match import Checkpoint, Dealer, Match
from games.engine.options import InvalidSetup, quote
from games.engine.refusal import Refusal
from games.engine.seal import BrokenSeal, check_shuffle, is_sealed, open_seal

FORMAT = 1


class InvalidRecord(ValueError):
    """This is no record. The message names the cause and the place."""


class RefusedMove(Exception):
    """A record holds a move that the rules do not allow."""

    def __init__(self, index: int, refusal: Refusal) -> None:
        cause = f" ({quote_cause(refusal.__cause__)})" if refusal.__cause__ else ""
        self.index = index
        self.reason = f"{refusal}{cause}"
        super().__init__(self.reason)


def quote_cause(cause: BaseException) -> str:
    """The parser's own words, which may repeat a stranger's text."""
    return str(cause)[:120].encode("unicode_escape").decode()


class RecordedDealer:
    """Gives the shuffles that a record lists."""

    def __init__(self, shuffles: Sequence[Sequence[Any]]) -> None:
        self._shuffles = shuffles

    def shuffle(self, number: int, cards: Sequence[CardT]) -> tuple[CardT, ...]:
        if number >= len(self._shuffles):
            raise InvalidRecord(f"shuffles[{number}] is missing")
        order = self._shuffles[number]
        for card in order:
            if type(card) is not type(cards[0]):
                raise InvalidRecord(f"shuffles[{number}] holds {quote(card)}, which is no card")
        listed, shuffled = Counter(order), Counter(cards)
        if listed != shuffled:
            fault = (
                f"has a {quote(next(iter(listed - shuffled)))} too many"
                if listed - shuffled
                else f"lacks a {quote(next(iter(shuffled - listed)))}"
            )
            raise InvalidRecord(
                f"shuffles[{number}] must hold the {len(cards)} cards being shuffled, but {fault}"
            )
        return tuple(order)


class Record(Struct, frozen=True):
    game: Game[Any]
    setup: Setup
    shuffles: Sequence[Sequence[Any]]
    moves: Sequence[object]
    seal: Json | None = None

    def positions(self, at: Checkpoint | None = None) -> Iterator[Match]:
        """The match before the first move, or at a checkpoint, and after each later move.

        Raises RefusedMove or InvalidRecord.
        """
        dealer = RecordedDealer(self.shuffles)
        match = Match.start(self.game, self.setup, at)
        yield match
        for index, written in enumerate(self.moves[match.seq :], match.seq):
            try:
                match = match.play(self.game.parse_move(written), dealer)
            except Refusal as refusal:
                raise RefusedMove(index, refusal) from None
            except InvalidRecord as error:
                # A card that was moved in one shuffle can make a later one hold the wrong cards.
                if self.seal_fault(before_shuffle=match.shuffles):
                    raise RefusedMove(index, Refusal("wrong_shuffle", str(error))) from None
                raise InvalidRecord(f"at move {index}, {error}") from None
            yield match

    def seal_fault(self, before_shuffle: int | None = None) -> str | None:
        """Why the record's seal does not hold. None if it does, or if there is none."""
        if self.seal is None:
            return None
        try:
            dealer = open_seal(self.seal, self.setup)
            for number, order in enumerate(self.shuffles[:before_shuffle]):
                check_shuffle(dealer, number, order)
        except BrokenSeal as broken:
            return str(broken)
        return None

    def replay(self) -> Json:
        """The open position after the last move, or before a refused one and with its `error`."""
        try:
            for match in self.positions():
                last = match
        except RefusedMove as refused:
            return {**last.reveal(), "error": {"move": refused.index, "reason": refused.reason}}
        return last.reveal()


def read_record(written: object) -> Record:
    """Check parsed JSON as a record. Its shuffles and moves are checked as it is played."""
    if not isinstance(written, dict):
        raise InvalidRecord(f"a record is a JSON object, not {quote(written)}")
    if type(version := _required(written, "format")) is not int or version != FORMAT:
        raise InvalidRecord(f"unknown format {quote(version)}; this program reads format {FORMAT}")
    key = _required(written, "game")
    if not isinstance(key, str) or key not in GAMES:
        raise InvalidRecord(f"unknown game {quote(key)}; the games are {', '.join(GAMES)}")
    rules = written.get("rules_version", 1)
    if type(rules) is not int or (game := EDITIONS.get((key, rules))) is None:
        raise InvalidRecord(f"unknown rules_version {quote(rules)} of {key}")
    try:
        setup = game.make_setup(
            _required(written, "seats"),
            written.get("options", {}),
            _required(written, "first_seat"),
        )
    except InvalidSetup as error:
        raise InvalidRecord(str(error)) from None
    shuffles = _list("shuffles", _required(written, "shuffles"))
    return Record(
        game,
        setup,
        [_list(f"shuffles[{number}]", order) for number, order in enumerate(shuffles)],
        _list("moves", _required(written, "moves")),
        written["seal"] if is_sealed(written) else None,
    )


def _required(written: Json, key: str) -> object:
    if key not in written:
        raise InvalidRecord(f'the key "{key}" is missing')
    return written[key]


def _list(place: str, value: object) -> list[Any]:
    if not isinstance(value, list):
        raise InvalidRecord(f"{place} must be a list, not {quote(value)}")
    return value


class Recorder:
    """Plays a match from its start, and keeps what its record needs."""

    def __init__(self, game: Game[Any], setup: Setup, dealer: Dealer) -> None:
        self.match = Match.start(game, setup)
        self._dealer = dealer
        self._shuffles: list[list[Card]] = []
        self._moves: list[AnyMove] = []

    def shuffle(self, number: int, cards: Sequence[CardT]) -> tuple[CardT, ...]:
        order = self._dealer.shuffle(number, cards)
        self._shuffles.append(list(order))
        return order

    def play(self, move: AnyMove) -> Match:
        self.match = self.match.play(move, self)
        self._moves.append(move)
        return self.match

    def record(self) -> Json:
        game, setup = self.match.game, self.match.setup
        return {
            "format": FORMAT,
            "game": game.key,
            "rules_version": game.rules_version,
            "seats": setup.seats,
            "options": dict(setup.options),
            "first_seat": setup.first_seat,
            "shuffles": list(self._shuffles),
            "moves": [write_move(move) for move in self._moves],
        }
