"""The Fuji Flush lesson: flushing, pushing through, joining forces and equal sums."""

from games.engine import GAMES
from games.engine.fuji_flush.rules import Play
from games.engine.refusal import gettext_noop
from games.lessons.script import Lesson, Step

YOU, MICKEL, KETTU = range(3)

LESSON = Lesson(
    game=GAMES["fuji_flush"],
    opponents=["Mickel", "Kettu"],
    first_seat=MICKEL,
    hands=[(3, 5, 6, 9, 16, 20), (2, 4, 4, 6, 7, 8), (2, 3, 5, 6, 11, 12)],
    stock=(8, 8, 9, 3, 2, 3, 5, 14, 3, 2),
    steps=[
        Step(
            gettext_noop(
                "In Fuji Flush you race to get rid of your cards. On your turn you lay any one of "
                "them in front of you. Mickel starts."
            ),
            Play(MICKEL, 4),
            Play(KETTU, 3),
        ),
        Step(
            gettext_noop(
                "A card flushes away every lower card on the table, and its owner must draw a new "
                "one. Tap your 9 to choose it, and again to play it."
            ),
            Play(YOU, 9),
        ),
        Step(
            gettext_noop(
                "If your 9 is still there when your turn comes, it is pushed through: gone, with "
                "no new card. That is how you get rid of cards."
            ),
            Play(MICKEL, 7),
            Play(KETTU, 5),
        ),
        Step(
            gettext_noop(
                "Five to go! Equal cards join forces. One 5 cannot flush Mickel’s 7, but 5 + 5 = "
                "10 can. Play your 5 to join Kettu’s."
            ),
            Play(YOU, 5),
        ),
        Step(
            gettext_noop(
                "The fives are now worth 10 each. If they last until Kettu’s turn, both are "
                "pushed through together."
            ),
            Play(MICKEL, 2),
            Play(KETTU, 11),
        ),
        Step(
            gettext_noop(
                "Four to go. You could flush Kettu’s 11, but save your high cards. A lower card "
                "may be played too: try your 3."
            ),
            Play(YOU, 3),
        ),
        Step(
            gettext_noop(
                "The 11 cannot hurt you: only the card just played can flush. But your 3 is an "
                "easy catch for Mickel."
            ),
            Play(MICKEL, 6),
            Play(KETTU, 2),
        ),
        Step(
            gettext_noop(
                "Flushed! You drew a 2 in its place. Low cards are common, so they often find "
                "company. Join Kettu’s 2."
            ),
            Play(YOU, 2),
        ),
        Step(
            gettext_noop(
                "Your twos are worth 4, and Mickel is about to play a 4. A card that only equals "
                "the sum neither flushes nor joins."
            ),
            Play(MICKEL, 4),
            Play(KETTU, 6),
        ),
        Step(
            gettext_noop("So the twos went through. Three to go. Now join Kettu’s 6."),
            Play(YOU, 6),
        ),
        Step(
            gettext_noop(
                "Your sixes are worth 12, so Mickel needs a higher card than that, or he cannot "
                "stop you."
            ),
            Play(MICKEL, 8),
            Play(KETTU, 12),
        ),
        Step(
            gettext_noop("Two to go, but Kettu is nearly out too. Flush that 12 with your 16."),
            Play(YOU, 16),
            Play(MICKEL, 8),
            Play(KETTU, 8),
        ),
        Step(
            gettext_noop(
                "Two eights only equal 16, so yours went through. Play your last card. It still "
                "has to last until your next turn."
            ),
            Play(YOU, 20),
            Play(MICKEL, 9),
            Play(KETTU, 14),
        ),
    ],
    last_line=gettext_noop(
        "All your cards are through, and you win! Join others with your low cards, and "
        "save the high ones for when they count. Now you can play Fuji Flush."
    ),
)
