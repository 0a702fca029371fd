"""Downloading and deleting, and the guests who never come back."""

from datetime import timedelta

import pytest
import time_machine
from django.apps import apps
from django.test import Client
from django.utils import timezone

from accounts import personal_data
from accounts.blocking import block
from accounts.deleting import clear_guests, delete_account
from accounts.models import Session, User
from accounts.names import find_account
from accounts.tokens import issue_token, user_of_header
from games.tables.leaving import resign
from games.tables.models import Seat
from games.tables.store.move_log import read_update
from tests.accounts.visiting import (
    EMAIL,
    PASSWORD,
    errors,
    guest_at_a_table,
    log_in,
    sign_up,
    signed_up,
    turn_on_two_factor,
    who,
)
from tests.tables.playing import Evening

pytestmark = pytest.mark.django_db


def everything_stored():
    rows = [list(model.objects.values()) for model in apps.get_models()]
    return f"{rows} {[session.get_decoded() for session in Session.objects.all()]}"


def test_the_download_has_every_apps_data_and_no_secret(mail):
    client = signed_up()
    issue_token(who(client), "my program")
    block(who(client), User.objects.create_user("Bo"))
    response = client.get("/settings/download/")
    account = response.json()["account"]
    assert account["email_addresses"] == [{"email": EMAIL, "verified": False}]
    assert (account["tokens"][0]["label"], account["blocked"][0]["name"]) == ("my program", "Bo")
    assert {"open_tables", "chat"} <= response.json().keys()
    assert "argon2" not in response.text
    assert who(client).tokens.get().digest not in response.text
    assert Client().get("/settings/download/").status_code == 302


def test_deleting_needs_the_password_and_leaves_no_trace_of_name_or_address(mail):
    client, _ = guest_at_a_table()
    sign_up(client, "Åsa Öberg")
    log_in(other := Client(), EMAIL)
    turn_on_two_factor(client)
    token = issue_token(who(client), "Åsa Öbergs program")
    assert errors(client.post("/settings/delete/", {"password": "fel"})).keys() == {
        "password",
        "sure",
    }
    assert "Öberg" in everything_stored()
    client.post("/settings/delete/", {"password": PASSWORD, "sure": "on"})

    assert not any(part in everything_stored() for part in ("Öberg", "öberg", "Bosse", EMAIL))
    user = Seat.objects.get(bot="").user
    assert (user.is_deleted, user.name.split()[0]) == (True, "Anonymous")
    assert (who(client).is_authenticated, who(other).is_authenticated) == (False, False)
    assert user_of_header(f"Bearer {token}") is find_account(user.name) is None
    assert signed_up("Åsa Öberg")


def test_a_deletion_that_fails_halfway_deletes_nothing(monkeypatch):
    client = signed_up()

    def fail(user):
        user.tokens.all().delete()
        raise RuntimeError

    issue_token(who(client))
    monkeypatch.setitem(personal_data._erasers, "broken", fail)
    with pytest.raises(RuntimeError):
        delete_account(who(client))
    assert who(client).tokens.exists()


def test_absent_guests_are_cleared_and_those_who_came_back_and_accounts_stay():
    absent, _ = guest_at_a_table("Bosse")
    returning, _ = guest_at_a_table("Cecilia")
    (idle := Client()).post("/settings/", {"language": "en", "theme": "dark"})
    account, idle_id, now = signed_up(), who(idle).pk, timezone.now()
    with time_machine.travel(now + timedelta(days=60)):
        returning.get("/")
    with time_machine.travel(now + timedelta(days=91)):
        clear_guests()
    assert "Bosse" not in everything_stored()
    assert not who(absent).is_authenticated
    assert not User.objects.filter(pk=idle_id).exists()
    assert Seat.objects.filter(user__is_deleted=True).count() == 1
    assert (who(returning).name, who(account).name) == ("Cecilia", "Åsa")


def test_a_deleted_name_leaves_a_finished_table_that_is_still_open_on_a_page(
    time_machine, django_capture_on_commit_callbacks
):
    game = Evening(time_machine)
    resign(game.id, game.host)
    game.present(game.users[1])
    shown = game.state
    with django_capture_on_commit_callbacks(execute=True):
        delete_account(game.host)
    assert read_update(shown.table, shown.seq)[0].seats[0].name.startswith("Anonymous")
