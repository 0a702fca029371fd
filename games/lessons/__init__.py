"""A guided first round of each game: a fixed deal, a script of moves and a coach's lines."""

from collections.abc import Mapping

from games.lessons import fox, fuji_flush, svalta_rav
from games.lessons.script import Lesson

LESSONS: Mapping[str, Lesson] = {
    lesson.game.key: lesson for lesson in (fox.LESSON, fuji_flush.LESSON, svalta_rav.LESSON)
}
