"""An open table follows its site back to a backup."""

from playwright.sync_api import expect

from tests.stack.places import command


def test_a_page_goes_back_to_the_backup_and_plays_on(make_site, seat, expected_errors, tmp_path):
    expected_errors.append("WebSocket connection to")
    site, file = make_site(), tmp_path / "site.gz"
    table, asa, bo = seat("Åsa", "Bo", on=site)
    asa.tap_lit("stock", "draw")
    asa.sees("You drew")
    command(site, "backup", file)
    asa.tap_lit("slot:0:1", "replace")
    expect(bo.log).to_contain_text("replaced their card 2")

    command(site, "restore", "--replace", file)
    asa.sees("You drew")
    expect(asa.spot("drawn:0")).to_have_attribute("data-face", str(table.deal.stock[0]))
    bo.sees("Åsa is playing.")
    expect(bo.log).not_to_contain_text("replaced their card 2")
    asa.tap_lit("slot:0:0", "replace")
    expect(bo.log).to_contain_text("replaced their card 1")
    bo.sees("Your turn")
