"""The Svälta räv lesson: what fits, drawing, the court cards, the ace and the score."""

from games.engine import GAMES
from games.engine.refusal import gettext_noop
from games.engine.svalta_rav.rules import Draw, Play
from games.lessons.script import Lesson, Step

YOU, MICKEL, KETTU = range(3)

LESSON = Lesson(
    game=GAMES["svalta_rav"],
    opponents=["Mickel", "Kettu"],
    options={"max_rounds": 1},
    hands=[
        ("AH", "2S", "3S", "6H", "9S", "JH", "KS"),
        ("AC", "2C", "3C", "4C", "6D", "7C", "QD"),
        ("AD", "2D", "2H", "5C", "7D", "8D", "10S"),
    ],
    # The first card becomes the fox.
    stock=("5H", "6S", "9C", "5D", "7S", "9D", "10D", "8S", "8C", "10C", "JC", "7H", "4H"),
    steps=[
        Step(
            gettext_noop(
                "In Svälta räv you race to empty your hand. The card in the middle is the fox. "
                "Play a card one above or one below it: your 6 fits the 5."
            ),
            Play(YOU, "6H"),
        ),
        Step(
            gettext_noop("Your 6 is the new fox, so Mickel needs a 5 or a 7. Suits never matter."),
            Play(MICKEL, "7C"),
            Play(KETTU, "8D"),
        ),
        Step(
            gettext_noop(
                "The fox is an 8. The cards that fit are lit, and if you have one you must play. "
                "Play your 9."
            ),
            Play(YOU, "9S"),
        ),
        Step(
            gettext_noop(
                "Mickel has no 8 and no 10. Whoever cannot play draws one card, and then the turn "
                "is over."
            ),
            Draw(MICKEL),
            Play(KETTU, "10S"),
        ),
        Step(
            gettext_noop(
                "The hare, 11, is the jack. It makes the next player draw two cards. Play yours."
            ),
            Play(YOU, "JH"),
        ),
        Step(
            gettext_noop(
                "Mickel drew two, but he still gets his turn. The owl, 12, is the queen, and "
                "makes the next player draw three. Poor Kettu!"
            ),
            Play(MICKEL, "QD"),
            Draw(KETTU),
        ),
        Step(
            gettext_noop("The bear, 13, is the king, and makes it four. Play yours."),
            Play(YOU, "KS"),
        ),
        Step(
            gettext_noop("The numbers go round in a ring: after 13 comes 1, the ace."),
            Play(MICKEL, "AC"),
            Play(KETTU, "2D"),
        ),
        Step(
            gettext_noop(
                "Now you have a choice, for both your ace and your 3 fit the 2. Play the 3 this "
                "time."
            ),
            Play(YOU, "3S"),
            Play(MICKEL, "4C"),
            Play(KETTU, "5C"),
        ),
        Step(gettext_noop("You have no 4 and no 6, so you must draw. Tap the stock."), Draw(YOU)),
        Step(
            gettext_noop(
                "Lucky! You drew a 4, and a drawn card that fits is played at once. Any other "
                "would have stayed in your hand."
            ),
            Play(MICKEL, "3C"),
            Play(KETTU, "2H"),
        ),
        Step(
            gettext_noop("Two cards left. Play your ace."),
            Play(YOU, "AH"),
            Play(MICKEL, "2C"),
            Play(KETTU, "AD"),
        ),
        Step(gettext_noop("Your last card fits. Play it, and the round is over."), Play(YOU, "2S")),
    ],
    last_line=gettext_noop(
        "You score 0, and the others a point for each card left. A real match goes on "
        "until someone has 20, and the lowest total wins. Now you can play Svälta räv."
    ),
)
