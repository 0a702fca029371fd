"""Playing a challenge's deals in the test's own process."""

import time

from games.bots import make_bot
from games.challenges.making import create_challenge
from games.challenges.playing import play_challenge
from games.matches.finalizing import finalize_match
from games.tables.models import Maker
from games.tables.runner.holds import Held, check_hold
from games.tables.store.move_log import store_moves
from tests.tables.playing import Evening


def short_challenge(maker, game="fuji_flush", deals=1):
    """A challenge with fewer deals than usual, which are always the same."""
    return shortened(create_challenge(maker, game), deals)


def shortened(challenge, deals=1):
    challenge.deals, challenge.secret = deals, "07" * 32
    challenge.save()
    return challenge


class Sitting(Evening):
    """A user at their next deal."""

    def __init__(self, clock, challenge, user):
        self.clock, self.users, self._runner = clock, [user], None
        self.id = play_challenge(challenge.id, user)
        self.wait(0)

    def play(self, level="easy", *, think=30, restarts=False):
        """Play to the end as a bot would, but with no throw. It asks the table for each move."""
        while not self.table.ended_at:
            if restarts:
                self._runner = None
            state = self.state
            if not ((move := self._choice(state, level)) and self._offer(state, move)):
                self.wait(think)
        return self

    def finish(self, level="easy"):
        finalize_match(self.play(level).id)
        return self

    @staticmethod
    def _choice(state, level):
        legal = state.match.state(0)["legal"]
        if not legal:
            return None
        bot = make_bot(state.table.game, level, state.dealer.number("bot 0"))
        for match in state.history:
            bot.observe(match.state(0))
        choice = bot.choose()
        return state.match.game.parse_move(choice if choice in legal else legal[0])

    @staticmethod
    def _offer(state, move):
        try:
            check_hold(state, move, state.seq)
        except Held:
            return False
        return store_moves([state.validate(move, Maker.PERSON, time.time())])


def play_all(clock, challenge, user, level="easy"):
    return [Sitting(clock, challenge, user).finish(level) for _ in range(challenge.deals)]
