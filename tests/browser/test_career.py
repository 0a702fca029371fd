"""From a stranger to a rated player who can check the deck."""

import re

import pytest
from playwright.sync_api import expect

from tests.accounts.visiting import PASSWORD
from tests.browser.players import Player


def sign_up(page, site, mail_server, name):
    address = f"{len(name)}@ravspel.test"
    page.goto(site.url)
    page.get_by_role("link", name="Log in").click()
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill(name)
    page.get_by_label("E-mail address").fill(address)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("I am at least").check()
    with page.expect_navigation():
        page.get_by_role("button", name="Create the account").click()
    page.goto(mail_server.link_for(address))
    page.get_by_role("button", name="Confirm", exact=True).click()
    expect(page.get_by_text("Your e-mail address is confirmed.")).to_be_visible()
    page.get_by_role("link", name="Lobby").click()
    return Player(page, site.url, name)


def test_from_sign_up_by_mail_and_quick_match_to_a_rating_and_the_replay(
    make_site, mail_server, new_page
):
    site = make_site(**mail_server.site_settings, RAVSPEL_TIME_SCALE="1")
    asa, bosse = (
        sign_up(new_page(has_touch=True), site, mail_server, name) for name in ("Åsa", "Bosse")
    )
    for player in (asa, bosse):
        player.press("FOX!")
    for player in (asa, bosse):
        player.press("Ready")
    bosse.choose("Resign")
    bosse.confirm("Resign")

    expect(asa.results).to_contain_text("You win!")
    expect(asa.results).to_contain_text("Rating 1520 (+20)")
    expect(bosse.results).to_contain_text("Rating 1480 (−20)")
    expect(asa.results).to_contain_text("The seal holds")
    asa.page.get_by_role("link", name="Replay").tap()
    asa.press("Next move")
    expect(asa.page).to_have_url(re.compile("move=2"))
    asa.page.goto(f"{site.url}/leaderboards/")
    expect(asa.page.get_by_text("You are number 1, with a rating of 1520.")).to_be_visible()


def swap_two_cards(record):
    cards = record["shuffles"][0]
    other = next(index for index, card in enumerate(cards) if card != cards[0])
    cards[0], cards[other] = cards[other], cards[0]


def make_up_a_value(record):
    record["seal"]["values"][1] = "bad"


@pytest.mark.parametrize(
    ("tamper", "verdict"),
    [
        (lambda record: None, "your own random value was part of every shuffle"),
        (swap_two_cards, "the cards do not follow from the secret"),
        (lambda record: record["seal"].update(values=[None, None]), "has been left out"),
        (make_up_a_value, "a random value that no player sent"),
        (lambda record: record["seal"].update(secret="00" * 32), "not the one that was promised"),
    ],
    ids=["untouched", "a card", "the value", "a bot's value", "the secret"],
)
def test_the_page_holds_the_record_to_what_it_saw(site, new_page, tamper, verdict):
    player = Player(new_page(has_touch=True), site.url, "Åsa")
    page = player.page
    player.become_guest()
    table = player.post("tables", {"game": "fox", "seats": 2, "pace": "relaxed", "private": True})

    def serve_record(route):
        record = route.fetch().json()
        tamper(record)
        route.fulfill(json=record)

    page.route("**/record/", serve_record)
    with page.expect_response("**/seal/"):
        page.goto(f"{site.url}/t/{table['id']}/")
    page.get_by_text("The shuffle is sealed").tap()
    expect(page.get_by_text(table["seal"]["hash"])).to_be_visible()
    player.post(f"tables/{table['id']}/bots", {"level": "easy"})
    player.sees("Remember your two nearest cards")
    player.post(f"tables/{table['id']}/resign")
    expect(player.results).to_contain_text(verdict)
