"""The board of Svälta räv."""

from playwright.sync_api import expect

from games.engine.game import write_move
from tests.browser.scripts import HandPlayer, find_script, kinds

LIT = "() => [...document.querySelectorAll('[data-lit=play]')].map((card) => card.dataset.face)"
SIZES = """() => [...document.querySelectorAll("[data-spot=card]")]
    .map((card) => Math.min(card.offsetWidth, card.offsetHeight))"""


class Tapper(HandPlayer):
    def make(self, match):
        move = write_move(match.move)
        if move["type"] == "deal":
            self.press("Next round")
        elif move["type"] == "draw":
            self.tap_lit("stock", "draw")
        else:
            self.page.locator(f'[data-lit=play][data-face="{move["card"]}"]').tap()
        self.has_reached(match)


class Typist(HandPlayer):
    def make(self, match):
        move = write_move(match.move)
        if move["type"] == "draw":
            # The focus stays on the stock between two draws, so it does not show whose turn it is.
            expect(self.spot("stock")).to_have_attribute("data-lit", "draw")
            expect(self.spot("stock")).to_be_focused()
            self.page.keyboard.press("d" if match.seq % 2 else "Enter")
        else:
            self.arrow_to(move["card"])
            self.page.keyboard.press("Enter")
        self.has_reached(match)


def test_a_match_of_two_rounds_is_played_by_tapping(scripted, check_axe):
    script = find_script(
        "svalta_rav", 4, lambda match: match.finished, longest=60, options={"max_rounds": 2}
    )
    table = scripted(script, Tapper, color_scheme="dark")
    asa, end = table.asa, script.last.position
    table.catch_up()

    assert len(end.scores) == 2
    totals = [f"Total{total}" for total in sorted(end.totals)]
    expect(asa.results.locator(".result-total")).to_have_text(totals)
    expect(asa.results.locator(".card")).to_have_count(sum(map(len, end.hands)))
    expect(asa.results).to_contain_text("no points")
    expect(asa.results).to_contain_text("cards left: a point each")
    check_axe(asa.page)


def test_a_match_with_every_option_changed_is_played_by_keyboard_alone(scripted):
    def ends_after_an_eight(match):
        return match.finished and any(card[0] == "8" for card in match.position.played[1:-1])

    options = {"max_rounds": 1, "ace_wraps": False, "eight_skips": True}
    options["first_to_limit_wins"] = True
    script = find_script("svalta_rav", 2, ends_after_an_eight, longest=20, options=options)
    table = scripted(script, Typist)
    table.asa.take_up_the_keyboard()
    table.catch_up()

    expect(table.asa.log).to_contain_text("missed a turn.")
    expect(table.asa.results).to_contain_text("Highest total wins")
    expect(table.asa.button("Rematch")).to_be_focused()


def test_twenty_cards_fit_a_phone_sorted_and_those_that_fit_are_lit(scripted, check_axe):
    def fills_the_hand(match):
        position = match.position
        full = len(position.hands[0]) >= 20 and position.turn == 0 and position.playable(0)
        return full and kinds(match) == ["play", "penalty", "penalty", "penalty"]

    table = scripted(find_script("svalta_rav", 2, fills_the_hand, longest=20), Tapper)
    asa, last = table.asa, table.script.last
    table.catch_up(but=1)
    asa.watch_flights()
    table.play()
    asa.has_shown(last)

    drawn = table.script.before(last).position.stock[:3]
    played, *arrived = asa.flights()
    assert (played, sorted(arrived)) == (last.move.card, sorted(drawn))
    expect(asa.spot("hand:0")).to_have_text("+3", use_inner_text=True)
    expect(asa.log).to_contain_text("Bo played a queen (12). You had to draw 3 cards.")
    asa.sees("Your turn: play 11 or 13.")
    asa.holds(last.position.hands[0])
    assert asa.page.evaluate(LIT) == last.position.playable(0)
    for size in ((1280, 800), (844, 390), (360, 640)):
        assert asa.misfits(*size) == [], size
    assert min(asa.page.evaluate(SIZES)) >= 44
    check_axe(asa.page)


def test_a_spectator_sees_no_hand_and_with_reduced_motion_a_move_is_marked(scripted, new_page):
    def bo_plays_a_king(match):
        return match.move.seat == 1 and kinds(match) == ["play", *["penalty"] * 4]

    table = scripted(find_script("svalta_rav", 6, bo_plays_a_king, longest=2), Tapper)
    table.catch_up(but=1)
    watcher = HandPlayer(new_page(reduced_motion="reduce"), table.asa.url, "")
    watcher.page.goto(table.url)
    watcher.sees("Bo is playing.")
    watcher.watch_flights()
    table.play()
    watcher.has_shown(table.script.last)

    assert watcher.flights() == []
    expect(watcher.spot("discard").locator(".spot-mark")).to_be_visible()
    expect(watcher.spot("hand:1")).to_have_attribute("data-mark", "leave")
    expect(watcher.spot("hand:2")).to_contain_text("+4")
    expect(watcher.spot("hand:2")).to_have_accessible_name("11 cards in hand")
    expect(watcher.spot("hand:2").locator(".fan-count")).to_have_text("11 cards")
    expect(watcher.page.locator(".plate-total").first).to_have_text("0pts")
    expect(watcher.held()).to_have_count(len(table.script.last.position.hands[0]))
    expect(watcher.page.locator("[data-face]")).to_have_count(1)
    assert watcher.misfits(360, 640) == []
