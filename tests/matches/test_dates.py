"""A page writes its dates in one way."""

import re

import pytest

from tests.matches.results import beat
from tests.moderation.cast import account, browser_of, text_at


@pytest.mark.parametrize(
    "page",
    [
        "/players/Vera/",
        "/stats/",
        "/matches/{match}/",
        "/moderation/",
        "/moderation/people/{user}/",
        "/moderation/search/?q=vera",
    ],
)
def test_every_date_is_left_for_the_browser_to_write(db, time_machine, page):
    time_machine.move_to("2031-03-04T12:00:00Z", tick=False)
    user = account("Vera", is_staff=True, is_superuser=True)
    text = text_at(browser_of(user), page.format(match=beat(user, account("Bo")), user=user.pk))
    rest, dates = re.subn(r'<time data-local="\w+"[^>]*>\d+ \w{3} 2031.*?</time>', "", text)
    assert dates
    assert "js/pages/local-times.js" in rest
    assert not re.findall(r"\b(?:Feb|February|Mar|March)\b", rest)
