"""Fuji Flush: flushing, pushing through, joining forces and equal sums."""

from games.engine import GAMES
from games.engine.fuji_flush.rules import Play
from games.engine.refusal import gettext_noop
from games.lessons.script import Lesson, Step

YOU, MICKEL, KETTU = range(3)

LESSON = Lesson(
    game=GAMES["fuji_flush"],
    opponents=["Mickel", "Kettu"],
    first_seat=MICKEL,
    hands=[(3, 5, 6, 9, 16, 20), (2, 4, 5, 7, 11, 12), (2, 2, 3, 4, 6, 7)],
    stock=(8, 8, 3, 2, 9, 5, 4, 14, 3),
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
                "A card flushes away every lower card on the table. Tap your 9 to see what it "
                "would do, and tap it again to play it."
            ),
            Play(YOU, 9),
        ),
        Step(
            gettext_noop(
                "Whoever is flushed must draw a new card, so they got nowhere. Now your 9 has to "
                "last until your next turn."
            ),
            Play(MICKEL, 5),
            Play(KETTU, 2),
        ),
        Step(
            gettext_noop(
                "It lasted, so it was pushed through: gone, with no new card. Five to go! Equal "
                "cards join forces, so play your 5 to join Mickel’s."
            ),
            Play(YOU, 5),
        ),
        Step(
            gettext_noop(
                "Together the fives were worth 10. And when Mickel’s turn came, yours was pushed "
                "through with his. Four to go."
            ),
            Play(MICKEL, 7),
            Play(KETTU, 7),
        ),
        Step(
            gettext_noop(
                "Those two sevens are worth 14 each. You could beat that, but save your high "
                "cards. A lower card may be played too: try your 3."
            ),
            Play(YOU, 3),
        ),
        Step(
            gettext_noop(
                "The sevens went through. Your 3 is alone on the table, and an easy catch."
            ),
            Play(MICKEL, 11),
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
                "An 11 that was already there could not hurt you: only the card just played can "
                "flush. Will Mickel join you or flush you?"
            ),
            Play(MICKEL, 2),
            Play(KETTU, 6),
        ),
        Step(
            gettext_noop(
                "He joined, and all three twos went through. Three to go. Now join Kettu’s 6."
            ),
            Play(YOU, 6),
        ),
        Step(
            gettext_noop("Your sixes are worth 12. See what happens when Mickel plays a 12."),
            Play(MICKEL, 12),
        ),
        Step(
            gettext_noop(
                "Nothing! A card that only equals the sum neither flushes nor joins, so the sixes "
                "went through. Two to go."
            ),
            Play(KETTU, 4),
        ),
        Step(
            gettext_noop("Mickel is nearly out too. Stop his 12 with your 16."),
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
