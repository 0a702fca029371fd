"""A tournament's co-organiser: what they can do, and how that ends."""

from accounts.deleting import delete_account
from accounts.models import Bar, Sanction
from accounts.personal_data import export_user
from tests.moderation.cast import account
from tests.tournaments.events import WEEK, bulletins, client_of, give_address, send_form, shown_form


def test_a_co_organiser_needs_no_role_and_runs_every_date_until_replaced(event):
    cup, helper = event(repeat="weekly"), account("Åsa")
    assert cup.patch(by=helper, name="Mug").status_code == 403
    assert cup.patch(co_organiser="åsa").json()["co_organiser"] == "Åsa"
    assert send_form(cup, shown_form(cup, helper) | {"name": "Mug"}, helper).status_code == 302
    assert client_of(helper).post("/tournaments/new/fox/estimate/").status_code == 200
    assert cup.patch(by=helper, co_organiser=cup.users[0].name).status_code == 403
    assert cup.post("start", by=helper).status_code == 200
    assert cup.coming.co_organiser == helper
    cup.patch(co_organiser=None)
    assert (cup.post("cancel", by=helper).status_code, cup.coming.co_organiser) == (403, None)


def test_a_ban_or_a_deletion_ends_a_co_organisers_say(event):
    helper = account("Åsa")
    cup = event(co_organiser="Åsa")
    cup.post("messages", by=helper, text="Ring 070")
    mine = export_user(helper)["tournaments"]
    assert (mine["co_organised"][0]["id"], mine["messages"][0]["text"]) == (cup.id, "Ring 070")
    Sanction.objects.create(user=helper, bar=Bar.SITE)
    assert cup.patch(by=helper, name="Mug").status_code == 403
    delete_account(helper)
    assert (cup.told["co_organiser"], cup.told["status"]) == (None, "scheduled")
    assert "Ring 070" not in cup.page(cup.users[0])


def test_a_co_organiser_is_told_once_by_mail_and_for_a_week_on_any_page(event, letters):
    first, second = account("Åsa"), account("Cilla")
    addresses = [give_address(user) for user in (first, second)]
    cup = event(co_organiser="Åsa", repeat="weekly")
    assert [one["appointed"] for one in bulletins(first)] == [True]
    for _ in range(2):
        cup.patch(co_organiser="Cilla")
    assert [to for to, text in letters() if "now the co-organiser of Cup" in text] == addresses
    cup.start()
    assert (len(bulletins(first)), len(bulletins(second))) == (0, 1)
    cup.skip(WEEK)
    assert not bulletins(second)


def test_a_co_organiser_steps_down_from_every_date_by_the_api_or_the_button(event):
    helper = account("Åsa")
    cup = event(co_organiser="Åsa", repeat="weekly").start()
    assert cup.patch(by=helper, co_organiser=None).json()["co_organiser"] is None
    assert cup.coming.co_organiser is None
    cup.patch(co_organiser="Åsa")
    assert "step-down/" in cup.page(helper)
    assert "step-down/" not in cup.page(cup.organiser)
    assert cup.post("step-down", by=cup.users[0]).status_code == 403
    assert send_form(cup, {}, helper, "step-down/").status_code == 302
    assert (cup.now.co_organiser, cup.coming.co_organiser) == (None, None)


def test_a_banned_organisers_co_organiser_can_only_step_down(event):
    helper = account("Åsa")
    cup = event(co_organiser="Åsa", repeat="weekly")
    Sanction.objects.create(user=cup.organiser, bar=Bar.SITE)
    assert cup.patch(by=helper, repeat="daily").status_code == 403
    assert cup.post("messages", by=helper, text="Hello").status_code == 403
    assert "step-down/" in cup.page(helper)
    assert cup.patch(by=helper, co_organiser=None).json()["co_organiser"] is None
