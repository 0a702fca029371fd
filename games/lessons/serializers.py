"""Serializes a lesson for its page, as the same messages that a live table would send."""

from django.utils.translation import gettext

from accounts.faces import Look, look_of_bot
from games.engine import Match
from games.engine.game import Json, write_move
from games.lessons.script import LEARNER, Lesson

# For a learner who is neither a guest nor an account yet.
_NEWCOMER = Look("hare", "orange")


def serialize_lesson(lesson: Lesson, learner: Look | None = None) -> Json:
    return {
        "table": _table(lesson, learner or _NEWCOMER),
        "deal": _state(lesson.deal()),
        "steps": [
            {
                "line": gettext(step.line),
                "task": write_move(step.task) if step.task else None,
                "states": [_state(match) for match in matches],
            }
            for step, matches in zip(lesson.steps, lesson.play(), strict=True)
        ],
        "last_line": gettext(lesson.last_line),
    }


def _state(match: Match) -> Json:
    return {**match.state(LEARNER), "by": None, "clock_seconds": None}


def _table(lesson: Lesson, learner: Look) -> Json:
    return {
        "id": "lesson",
        "pace": "normal",
        "private": True,
        "status": "playing",
        "paused": False,
        "hints": False,
        "host": None,
        "you": LEARNER,
        "spectators": 0,
        "seats": [
            {
                "seat": seat,
                "name": name,
                **(learner if seat == LEARNER else look_of_bot(name))._asdict(),
                "bot": None if seat == LEARNER else "easy",
                "stand_in": False,
                "present": True,
                "tapped": False,
            }
            for seat, name in enumerate([gettext("You"), *lesson.opponents])
        ],
        "deadline": None,
        "clock_seconds": None,
        "rematch": None,
        "result": None,
    }
