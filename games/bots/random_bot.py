"""The bot that plays any game, with no idea of it."""

from games.bots.bot import ForgetfulBot, Move, State, chance


class RandomBot(ForgetfulBot):
    """Any of the legal moves, evenly. Never a throw."""

    def pick(self, state: State) -> Move:
        return dict(chance(self._seed, state["seat"], state["seq"]).choice(state["legal"]))
