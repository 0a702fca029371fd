"""The FOX! lesson: keeping and taking, the powers, throwing in, the black sheep and calling."""

from games.engine import GAMES
from games.engine.fox.moves import Call, Discard, Draw, Peek, Ready, Replace, Swap, Take, Throw
from games.engine.refusal import gettext_noop
from games.lessons.script import Lesson, Step

YOU, MICKEL = range(2)

LESSON = Lesson(
    game=GAMES["fox"],
    opponents=["Mickel"],
    options={"max_rounds": 1},
    hands=[(5, 8, 10, 12), (2, 6, 0, 9)],
    stock=(1, 4, 3, 7, 5, 9, 6, 15, 8, 11, 4, 7),
    steps=[
        Step(
            gettext_noop(
                "In FOX! the lowest sum wins. You get one look at your two nearest cards: a 10 "
                "and a 12. Remember them, and tap Ready."
            ),
            Ready(YOU),
            Ready(MICKEL),
        ),
        Step(
            gettext_noop(
                "Those are high cards, so try to trade them for low ones. Follow the arrow: tap "
                "the stock to draw."
            ),
            Draw(YOU),
        ),
        Step(
            gettext_noop(
                "A 1, and only you can see it. Keep it: tap your 12, which then goes to the "
                "discard pile."
            ),
            Replace(YOU, 3),
            Draw(MICKEL),
            Replace(MICKEL, 0),
        ),
        Step(
            gettext_noop(
                "Mickel let go of a 2. Instead of drawing, you may take the top discard. Tap it, "
                "and then your 10."
            ),
            Take(YOU, 2),
            Draw(MICKEL),
            Replace(MICKEL, 3),
        ),
        Step(
            gettext_noop(
                "Now you have a 2 and a 1 nearest you, and two cards that you have never seen. "
                "Draw again."
            ),
            Draw(YOU),
        ),
        Step(
            gettext_noop(
                "A 7 is too high to keep. But 7 to 12 have powers if you discard them at once. "
                "Tap Discard."
            ),
            Discard(YOU),
        ),
        Step(
            gettext_noop(
                "A 7 or an 8 lets you look at one of your own cards. This time, tap the one at "
                "the arrow."
            ),
            Peek(YOU, YOU, 0),
        ),
        Step(
            gettext_noop("It is a 5. Remember where it lies, and watch what Mickel discards."),
            Draw(MICKEL),
            Discard(MICKEL),
        ),
        Step(
            gettext_noop(
                "A 5! Anyone may throw in a card of the same number, even out of turn. Tap Throw "
                "in, and then your 5. A wrong card would cost you a penalty card."
            ),
            Throw(YOU, YOU, 0, target=6),
        ),
        Step(
            gettext_noop(
                "A hit, and one card fewer! Now the pile is sour: nobody can take that card or "
                "hit it again. It is still your turn, so draw."
            ),
            Draw(YOU),
        ),
        Step(
            gettext_noop(
                "A 9! A 9 or a 10 lets you look at someone else’s card. Tap Discard to use the "
                "power."
            ),
            Discard(YOU),
        ),
        Step(gettext_noop("Look at Mickel’s card at the arrow."), Peek(YOU, MICKEL, 2)),
        Step(
            gettext_noop(
                "Mickel has a 0 there. Remember it: you may throw in other players’ cards too, "
                "and after a hit give them one of yours."
            ),
            Draw(MICKEL),
            Discard(MICKEL),
        ),
        Step(
            gettext_noop(
                "Throw only when you know: after three misses you can throw no more in that "
                "round. Your turn again, so draw."
            ),
            Draw(YOU),
        ),
        Step(
            gettext_noop(
                "Oh no, the black sheep! It counts 15 and can never be discarded, so you must "
                "keep it. Put it in the place of the card that you have not seen."
            ),
            Replace(YOU, 1),
            Draw(MICKEL),
            Discard(MICKEL),
            Peek(MICKEL, MICKEL, 1),
        ),
        Step(
            gettext_noop(
                "The only way to be rid of the sheep is to pass it on to someone else. Draw, and "
                "hope."
            ),
            Draw(YOU),
        ),
        Step(
            gettext_noop(
                "Just what you need! An 11 swaps two players’ cards, unseen. A 12 does too, after "
                "a look at any card. Tap Discard."
            ),
            Discard(YOU),
        ),
        Step(
            gettext_noop("Tap your black sheep, and then Mickel’s 0."), Swap(YOU, YOU, 1, MICKEL, 2)
        ),
        Step(
            gettext_noop(
                "Mickel does not know what you gave him. See what happens when he tries to "
                "replace it."
            ),
            Draw(MICKEL),
            Replace(MICKEL, 2),
        ),
        Step(
            gettext_noop(
                "The sheep stays, and he gets a penalty card. You have 0 + 2 + 1, so call FOX! to "
                "end the round. If you are lowest you get 5 off, and otherwise 15 more."
            ),
            Call(YOU),
        ),
    ],
    last_line=gettext_noop(
        "You were lowest: 3 − 5 makes −2. A real match goes to 100 points, and the lowest total "
        "wins. Land on exactly 50 or 100, and your total is halved."
    ),
)
