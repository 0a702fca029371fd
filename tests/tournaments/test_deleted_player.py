"""A deleted player's name, as pages and the API give it."""

from accounts.deleting import delete_account
from tests.matches.results import beat
from tests.moderation.cast import account, browser_of


def test_pages_translate_a_deleted_players_name_and_the_api_does_not(event):
    cup, staff = event(3, rounds=1).start().decide(), account("Vera", is_staff=True)
    gone, rival = cup.users[:2]
    match = beat(rival, gone)
    delete_account(gone)
    browser, number = browser_of(staff), gone.name.split()[1]

    def text_at(path):
        return browser.get(path, headers={"Accept-Language": "sv"}).text

    of_cup = [
        f"/tournaments/{cup.id}/{page}" for page in ("", "projector/", "desk/", "results.csv")
    ]
    moderation = [f"/moderation/people/{gone.pk}/", f"/moderation/tables/{match}/"]
    for path in (f"/players/{rival.name}/", *of_cup, *moderation):
        text = text_at(path)
        assert (f"Anonym {number}" in text, gone.name in text) == (True, False), path
    assert f"Anonym {number}" in text_at(f"/matches/{match}/")
    assert gone.name in text_at(f"/api/v1/matches/{match}/record/")
