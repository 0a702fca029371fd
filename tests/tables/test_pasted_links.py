"""Links as they look after a trip through a message."""

from urllib.parse import quote, urlsplit

import pytest
from django.utils import timezone

from tests.accounts.visiting import guest_at_a_table, manage, signed_up
from tests.tournaments.events import client_of, new_organiser

pytestmark = pytest.mark.django_db

ENDINGS = [")", ",", ".", "!", " ", ").", "\u201d", "\u00a0", "\n", " 🦊"]


def with_endings(path):
    stems = {path, path.rstrip("/")}
    return [stem + quote(ending) for stem in stems for ending in ENDINGS]


def assert_all_lead_to(client, path, pasted):
    assert {one: client.get(one).get("Location") for one in pasted} == dict.fromkeys(pasted, path)


def test_a_damaged_link_to_a_table_a_seat_or_a_match_leads_to_the_clean_one():
    client, table = guest_at_a_table()
    seat = client.post(f"/api/v1/tables/{table}/seats/0/link/").json()["url"]
    for path in (f"/t/{table}/", urlsplit(seat).path, f"/matches/{table}/"):
        head, _, key = path.rstrip("/").rpartition("/")
        capitals = [path.upper(), f"{head}/{key.upper()}/", f"{head}/{key.upper()})"]
        assert_all_lead_to(client, path, with_endings(path) + capitals)
    assert client.get(f"/t/{table.upper()}/?a=%C3%A5").url == f"/t/{table}/?a=%C3%A5"


def test_a_damaged_link_to_a_tournament_leads_to_the_clean_one(client):
    terms = {"name": "Cup", "game": "fox", "starts_at": f"{timezone.now().year + 1}-06-04 19.30"}
    made = client_of(new_organiser()).post("/api/v1/tournaments/", terms, "application/json")
    page = f"/tournaments/{made.json()['id']}/"
    for path in (page, f"{page}projector/", f"{page}calendar.ics"):
        assert_all_lead_to(client, path, [*with_endings(path), path.upper()])


def test_a_name_and_a_key_keep_their_case_and_signs(client):
    signed_up("Bo")
    assert client.get("/players/Bo/).", follow=True).context["player"].name == "Bo"
    assert client.get("/players/Bo!", follow=True).status_code == 404
    reset = manage("reset_link", "Bo", "--url", "http://testserver")
    assert client.get(f"{reset}.").url == urlsplit(reset).path


@pytest.mark.parametrize(
    "path", ["/t/nosuchtable/", "/Nowhere).", "/%2Fa.example/)", "/api/v1/Me/"]
)
def test_what_is_no_page_is_not_redirected(client, path):
    assert client.get(path).status_code == 404


def test_a_form_is_not_redirected(client):
    _, table = guest_at_a_table()
    assert client.post(f"/t/{table.upper()}/join/", {"name": "Bo"}).status_code == 404
