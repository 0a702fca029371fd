"""The training of FOX!'s `hard`, on a few matches."""

from benchmarks.training.calls import Round, Turn, fit_calling
from benchmarks.training.regression import gather, refit
from benchmarks.training.standing import Standing, fit_win_chance
from games.bots.fox.hard.weights import LEARNED, Weights, weigh

WON, LOST = Standing((), 0, 1), Standing((), 0, 0)
EARLY, LATE = (1, 0), (0, 1)


def test_a_call_is_learned_to_be_bad_only_if_playing_on_leads_to_a_better_one():
    def learned(early, late):
        rounds = [Round([Turn(EARLY, 0.5, early), Turn(LATE, 0.5, late)], LOST)] * 200
        calling = fit_calling(rounds, (0, 0), winning=[])
        return weigh(calling, EARLY) > 0, weigh(calling, LATE) > 0

    shared = Standing((), 0, 0.5)
    assert learned(early=shared, late=WON) == (False, True)
    assert learned(early=shared, late=LOST) == (True, False)


def test_training_is_seeded_and_fits_as_many_values_as_the_bot_has():
    start = Weights()
    gathered = [gather(start, [start], f"test {number}") for number in range(8)]
    assert gathered[0] == gather(start, [start], "test 0")
    fitted = refit(start, gathered, fit_win_chance([one.standings for one in gathered]))
    for name in ("sum_error", "call_odds", "calling"):
        assert len(getattr(fitted, name)) == len(getattr(LEARNED, name))
