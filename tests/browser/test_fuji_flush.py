"""The board of Fuji Flush."""

import re

from playwright.sync_api import expect

from tests.browser.scripts import NAMES, HandPlayer, find_script, kinds

SEATS_TAGGED = """(tone) => [...document.querySelectorAll(`.seat .spot[data-tone=${tone}]`)]
    .filter((spot) => tone !== "bad" || spot.dataset.face)
    .map((spot) => Number(spot.dataset.spot.split(":")[1])).sort()"""


class Tapper(HandPlayer):
    """Checks each preview against what the engine then does."""

    def choose_card(self, card):
        self.page.locator(f'[data-lit=play][data-face="{card}"]').last.tap()

    def make(self, match):
        self.choose_card(match.move.card)
        self.sees("Tap it again to play it.")
        flushed = sorted(event.seat for event in match.position.events if event.kind == "flush")
        assert self.page.evaluate(SEATS_TAGGED, "bad") == flushed
        if match.seq % 2:
            self.choose_card(match.move.card)
        else:
            self.press(f"Play {match.move.card}")
        expect(self.log).to_contain_text(f"You played {match.move.card}")
        self.has_shown(match)


class Typist(HandPlayer):
    def make(self, match):
        self.arrow_to(match.move.card)
        self.page.keyboard.press("Enter")
        expect(self.page.locator(":focus")).to_have_attribute("aria-pressed", "true")
        self.page.keyboard.press("Enter")
        self.has_shown(match)


def short_match(**options):
    return find_script("fuji_flush", 3, lambda match: match.finished, longest=22, options=options)


def test_a_match_is_played_by_tapping_and_every_preview_comes_true(scripted, check_axe):
    table = scripted(short_match(), Tapper)
    asa, end = table.asa, table.script.last.position
    table.catch_up()

    order = sorted(range(3), key=end.totals.__getitem__)
    expect(asa.results.locator("strong")).to_have_text([NAMES[seat] for seat in order])
    rows = asa.results.get_by_role("listitem")
    expect(rows.first).to_contain_text("Pushed every card through")
    expect(rows.last.locator(".card")).to_have_count(max(end.totals))
    left = [f"Cards left{total}" for total in sorted(end.totals)]
    expect(asa.results.locator(".result-total")).to_have_text(left)
    shown = asa.page.locator(".rivals .fan-faces > span")
    expect(shown).to_have_text([str(card) for hand in end.hands[1:] for card in hand])
    expect(asa.page.locator("game-table")).not_to_contain_text(re.compile("Round|Total"))
    check_axe(asa.page)


def test_whoever_gives_up_the_seat_no_longer_sees_its_hand(scripted):
    table = scripted(short_match(), Tapper)
    asa = table.asa
    asa.sees("Your turn")
    expect(asa.page.locator(".plate-total")).to_have_text(["6"] * 3)
    asa.post(f"tables/{table.id}/pause")
    asa.post(f"tables/{table.id}/resign")
    expect(asa.page.get_by_text("You have resigned.")).to_be_visible()
    expect(asa.page.locator('[data-spot="card"][data-face]')).to_have_count(0)


def test_a_match_with_the_boxed_deck_is_played_by_keyboard_alone(scripted):
    table = scripted(short_match(deck="published"), Typist)
    table.asa.take_up_the_keyboard()
    table.catch_up(but=1)
    winner = table.script.last.position.totals.index(0)
    expect(table.asa.spot(f"hand:{winner}")).to_contain_text("Last card!")
    table.catch_up()
    expect(table.asa.results.get_by_role("heading")).to_contain_text("win")
    expect(table.asa.button("Rematch")).to_be_focused()


def test_eight_seats_fit_a_phone_and_show_the_sums_and_the_flush(scripted, check_axe):
    def joins_two_and_flushes(match):
        played = getattr(match.move, "card", None)
        joined = match.move.seat == 0 and match.position.table.count(played) == 3
        return joined and kinds(match) == ["play", "flush", "draw"]

    table = scripted(find_script("fuji_flush", 8, joins_two_and_flushes, longest=9), Tapper)
    asa, last = table.asa, table.script.last
    card, flush = last.move.card, last.position.events[1]
    before = table.script.before(last).position.table
    allies = [seat for seat, lying in enumerate(before) if lying == card]
    table.catch_up(but=1)
    expect(asa.page.locator(".ledger")).to_contain_text(f"{card} + {card} = {2 * card}")

    asa.choose_card(card)
    asa.sees(f"{card} + {card} + {card} = {3 * card} flushes {flush.card}.")
    for seat in (0, *allies):
        expect(asa.spot(f"table:{seat}")).to_have_text(f"= {3 * card}")
    expect(asa.spot(f"table:{flush.seat}")).to_have_text(f"{flush.card} < {3 * card}")
    for size, narrowest in (((1280, 800), 64), ((844, 390), 42), ((360, 640), 42)):
        assert asa.misfits(*size) == [], size
        assert asa.spot("table:4").bounding_box()["width"] >= narrowest, size
    assert asa.misfits(740, 360) == asa.misfits(360, 640) == []
    check_axe(asa.page)

    asa.watch_flights()
    asa.press(f"Play {card}")
    asa.has_shown(last)
    assert asa.flights() == [str(card), str(flush.card), "back"]
    expect(asa.spot(f"table:{flush.seat}")).to_have_text("Flushed")
    expect(asa.log).to_contain_text(f"{NAMES[flush.seat]} had their {flush.card} flushed")
    expect(asa.spot(f"table:{flush.seat}")).to_have_attribute("data-lost", str(flush.card))
    asa.press("Score sheet")
    names = asa.dialog.locator(".sheet-name")
    expect(names).to_have_text(list(NAMES))
    assert names.evaluate_all("all => all.every((name) => name.scrollWidth <= name.clientWidth)")


def test_a_reload_shows_the_moves_that_were_missed(scripted):
    def flushes_asa(match):
        return match.seq == 4 and kinds(match) == ["play", "flush", "flush", "draw", "draw"]

    table = scripted(find_script("fuji_flush", 3, flushes_asa, longest=3), Tapper)
    asa, last = table.asa, table.script.last
    table.catch_up(but=2)
    asa.page.goto("about:blank")
    table.play()
    asa.page.goto(table.url)

    asa.sees("Your turn")
    expect(asa.log.get_by_text("While you were away")).to_have_count(2)
    expect(asa.log).to_contain_text(
        re.compile(rf"Flushed: .*{table.script.steps[0].move.card}.\([^)]*you")
    )
    asa.holds(last.position.hands[0])
    expect(asa.spot("table:2")).to_have_attribute("data-face", str(last.move.card))
