"""Plays matches between bots for the tests, with no table."""

from random import Random

from games.bots import make_bot
from games.engine import Match
from games.engine.game import DEAL
from games.engine.shuffles import SecretDealer


def play(game, levels, seed, **options):
    """Yield the match and its bots at every position. A refused move raises."""
    match = Match.start(game, game.make_setup(len(levels), options, seed % len(levels)))
    dealer = SecretDealer(str(seed).encode())
    bots = [make_bot(game.key, level, seed * 10 + seat) for seat, level in enumerate(levels)]
    rng = Random(seed)
    while not match.finished:
        move = DEAL
        if match.position.in_round:
            offers = [offer for bot in bots if (offer := bot.choose())]
            move = game.parse_move(rng.choice(offers))
        match = match.play(move, dealer)
        for seat, bot in enumerate(bots):
            bot.observe(match.state(seat))
        yield match, bots


def round_limit(game, most):
    """Return the options that end a match after `most` rounds, if the game has rounds."""
    return {"max_rounds": most} if "max_rounds" in game.options else {}


def play_to_end(game, levels, seed, **options):
    *_, (match, _) = play(game, levels, seed, **options)
    return match
