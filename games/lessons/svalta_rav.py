"""The Svälta räv lesson: what fits, drawing, the court cards, the ace and a blocked round."""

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
        ("AH", "3H", "7S", "9S", "JH", "QH", "KS"),
        ("AC", "AD", "2C", "2H", "QC", "QD", "QS"),
        ("3C", "3D", "4C", "5C", "7D", "8D", "10S"),
    ],
    # The first card becomes the fox. The round uses up all the others.
    stock=(
        *("4H", "2D", "9C", "5D", "6D", "7C", "10D", "8C", "9D", "5H", "6C", "JC", "4D", "KC"),
        *("7H", "10C", "2S", "KD", "6H", "8S", "9H", "JD", "3S", "4S", "8H", "KH", "JS", "5S"),
        *("AS", "10H", "6S"),
    ),
    steps=[
        Step(
            gettext_noop(
                "In Svälta räv you race to get rid of your cards. The card in the middle is the "
                "fox. Play a card one above or one below it: your 3 fits the 4."
            ),
            Play(YOU, "3H"),
        ),
        Step(
            gettext_noop(
                "Your 3 is the new fox, so Mickel needs a 2 or a 4. Suits never matter, and "
                "whoever can play must."
            ),
            Play(MICKEL, "2C"),
            Play(KETTU, "3C"),
        ),
        Step(
            gettext_noop(
                "You have no 2 and no 4. Whoever cannot play draws one card, and then the turn is "
                "over. Tap the stock."
            ),
            Draw(YOU),
        ),
        Step(
            gettext_noop(
                "Lucky! You drew a 2, and a drawn card that fits is played at once. Any other "
                "would have stayed in your hand."
            ),
            Play(MICKEL, "AC"),
            Draw(KETTU),
        ),
        Step(
            gettext_noop(
                "The numbers go round in a ring, so the bear, 13, fits the ace, 1. The bear is the "
                "king, and makes the next player draw four. Play yours."
            ),
            Play(YOU, "KS"),
        ),
        Step(
            gettext_noop(
                "Mickel drew four, but he still gets his turn. The owl, 12, is the queen, and "
                "makes the next player draw three. Poor Kettu!"
            ),
            Play(MICKEL, "QD"),
            Draw(KETTU),
        ),
        Step(
            gettext_noop(
                "The hare, 11, is the jack. It makes the next player draw two cards. Play yours."
            ),
            Play(YOU, "JH"),
            Play(MICKEL, "QC"),
            Play(KETTU, "KC"),
        ),
        Step(
            gettext_noop(
                "Ouch, Kettu’s king gave you four cards. Now you have a choice, for both your "
                "queen and your ace fit. Play the ace this time."
            ),
            Play(YOU, "AH"),
            Play(MICKEL, "2H"),
            Play(KETTU, "3D"),
        ),
        Step(
            gettext_noop(
                "The cards that fit are lit. Play your 2: it is the last of the four twos."
            ),
            Play(YOU, "2S"),
            Play(MICKEL, "AD"),
            Draw(KETTU),
        ),
        Step(
            gettext_noop(
                "Keep an eye on the stock, for it is never refilled. Once it is empty, whoever "
                "cannot play must pass. Play your king."
            ),
            Play(YOU, "KD"),
            Play(MICKEL, "QS"),
            Play(KETTU, "KH"),
        ),
        Step(
            gettext_noop(
                "The stock is empty, and all the kings and twos are gone. So nothing fits on an "
                "ace! You have the fewest cards: play your ace to block the round."
            ),
            Play(YOU, "AS"),
        ),
    ],
    last_line=gettext_noop(
        "Most rounds end blocked like this, some with an empty hand. Fewest cards scores 0, the "
        "others a point a card. At 20 points, the lowest total wins."
    ),
)
