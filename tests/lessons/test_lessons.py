"""Tests of the lessons' scripts, and of the data that their pages are sent."""

import dataclasses
import json
import re

import pytest
from django.utils import translation

from games.bots.fox.tracking import Tracker
from games.engine import GAMES
from games.engine.game import HIDDEN
from games.engine.svalta_rav.cards import RANK
from games.lessons import LESSONS
from games.lessons.script import LEARNER
from games.lessons.serializers import serialize_lesson
from tests.bots.matches import play_to_end

each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)


def script_in(page):
    return json.loads(re.search(r'<script id="lesson"[^>]*>(.*?)</script>', page.text)[1])


def test_every_game_has_a_lesson():
    assert LESSONS.keys() == GAMES.keys()


@each_lesson
def test_the_engine_allows_the_whole_script_and_the_learner_wins_alone(lesson):
    view = lesson.play()[-1][-1].view(LEARNER)
    assert view["finished"]
    assert [seat for seat, place in enumerate(view["places"]) if place == 1] == [LEARNER]


@each_lesson
def test_no_move_is_made_for_the_learner_and_next_is_never_asked_on_their_turn(lesson):
    before = [lesson.deal(), *(matches[-1] for matches in lesson.play())]
    for step, match in zip(lesson.steps, before, strict=False):
        assert LEARNER not in [move.seat for move in step.moves[1:]], step.line
        assert step.task or not match.legal(LEARNER), step.line


@each_lesson
def test_the_page_is_shown_no_card_of_another_seat_that_the_rules_hide(lesson, client):
    script = script_in(client.get(f"/learn/{lesson.game.key}/"))
    *states, _ = [script["deal"], *(state for step in script["steps"] for state in step["states"])]
    for state in states:
        view = state["view"]
        shown = {
            (event["from"]["seat"], event["from"]["slot"])
            for event in view["events"]
            if event["kind"] == "sheep" or (event["kind"], event.get("seat")) == ("peek", LEARNER)
        }
        faces = {
            (seat, slot)
            for seat, hand in enumerate(view["hands"])
            for slot, card in enumerate(hand)
            if seat != LEARNER and card not in (HIDDEN, None)
        }
        assert faces <= shown, state["seq"]
        assert view["turn"] == LEARNER or view.get("drawn") in (HIDDEN, None)
        assert isinstance(view["stock"], int)


def test_the_lesson_of_fox_covers_the_powers_throwing_in_the_sheep_and_calling():
    matches = [match for matches in LESSONS["fox"].play() for match in matches]
    kinds = {event.kind for match in matches for event in match.position.events}
    assert kinds >= {"take", "peek", "swap", "hit", "sheep", "penalty", "call"}


def tasks_with_rivals(lesson):
    """Yield each step whose task is one of several legal moves of its kind, and the play so far."""
    matches = [lesson.deal()]
    for step, played in zip(lesson.steps, lesson.play(), strict=True):
        legal = matches[-1].legal(LEARNER)
        if rivals := [
            move for move in legal if type(move) is type(step.task) and move != step.task
        ]:
            yield step, rivals, list(matches)
        matches += played


def test_where_fox_offers_several_cards_the_lessons_words_name_the_one_that_it_accepts():
    steps = list(tasks_with_rivals(LESSONS["fox"]))
    assert len(steps) >= 6
    for step, _, matches in steps:
        tracker = Tracker()
        for match in matches:
            tracker.observe(match.state(LEARNER))
        owner = getattr(step.task, "owner", LEARNER)
        hand = {
            slot: card.seen.face if card.seen else HIDDEN
            for (seat, slot), card in tracker.cards.items()
            if seat == owner
        }
        face = hand[step.task.slot]
        names = {HIDDEN: "the card that you have not seen", 15: "your black sheep"}
        is_alone = list(hand.values()).count(face) == 1
        named = is_alone and names.get(face, f"your {face}") in step.line
        assert named or "at the arrow" in step.line, step.line


def test_the_lesson_of_svalta_rav_never_asks_for_one_of_two_cards_of_a_rank():
    steps = list(tasks_with_rivals(LESSONS["svalta_rav"]))
    assert steps
    for step, rivals, _ in steps:
        assert RANK[step.task.card] not in [RANK[move.card] for move in rivals], step.line


def test_the_lesson_of_svalta_rav_ends_with_the_learner_blocking_the_round():
    last = LESSONS["svalta_rav"].play()[-1][-1]
    assert last.move.seat == LEARNER
    assert last.position.events[-1].kind == "blocked"


def test_most_rounds_of_svalta_rav_end_blocked_as_its_lesson_and_rules_say():
    ends = [
        play_to_end(GAMES["svalta_rav"], ["easy"] * (2 + seed % 5), seed, max_rounds=1)
        for seed in range(40)
    ]
    assert sum(end.position.events[-1].kind == "blocked" for end in ends) > len(ends) / 2


def test_a_deal_with_cards_that_the_deck_lacks_is_refused():
    with pytest.raises(ValueError, match=r"deck lacks: \[15\]"):
        dataclasses.replace(LESSONS["fox"], stock=(15, 15)).deal()


@each_lesson
def test_every_line_is_in_swedish_too(lesson):
    def lines(language):
        with translation.override(language):
            script = serialize_lesson(lesson)
        return {script["last_line"], *(step["line"] for step in script["steps"])}

    assert not lines("sv") & lines("en")


def test_a_game_that_is_unknown_or_switched_off_has_no_lesson(db, client, settings):
    settings.GAMES_OFF = ["fox"]
    pages = [client.get(f"/learn/{key}/") for key in ("fox", "chess", "svalta_rav")]
    assert [page.status_code for page in pages] == [404, 404, 200]


def test_the_lesson_of_fuji_flush_shows_joined_cards_flush_a_higher_one():
    matches = [match for matches in LESSONS["fuji_flush"].play() for match in matches]
    assert any(
        event.kind == "flush" and event.card > match.move.card
        for match in matches
        for event in match.position.events
    )
