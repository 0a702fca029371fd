"""All that is a guest's goes along when its browser logs in to an account."""

import pytest
from django.apps import apps

from accounts import personal_data
from accounts.blocking import block
from accounts.deleting import delete_account
from accounts.handing_over import hand_over_guest
from accounts.models import Bar, Block, User
from accounts.sanctions import is_barred
from accounts.signing_up import sign_up
from games.lobby.invitations import invite, waiting_invitations
from games.lobby.models import Seek
from games.lobby.quick_match import start_seeking
from games.matches.finalizing import finalize_match
from games.matches.models import Career, Player
from games.matches.voiding import restore_match, void_match
from games.moderation import people
from games.moderation.models import Action, Case
from games.moderation.reporting import appeal, report
from games.moderation.undoing import matches_lost_to, undo
from games.tables import leaving, seating
from games.tables.chat.models import Line
from games.tables.chat.saying import say
from games.tables.store.queries import find_table, take_snapshot
from tests.accounts.visiting import PASSWORD, log_in, who
from tests.matches.results import beat
from tests.moderation.cast import account, browser_of, guest, refusal, said, table_of, text_at

pytestmark = pytest.mark.django_db

# A guest can have none of these.
NEEDS_NO_HAND_OVER = {"account.EmailAddress", "mfa.Authenticator"}
NEEDS_NO_HAND_OVER |= {"ratings.Rating", "ratings.RatingChange"}


@pytest.fixture
def asa():
    return account("Åsa", password=PASSWORD)


@pytest.fixture
def visitor():
    return guest("Bosse")


@pytest.fixture
def cilla():
    return account("Cilla")


@pytest.fixture
def moderator():
    return account("Vera", is_staff=True)


def logged_in(visitor):
    log_in(client := browser_of(visitor))
    assert who(client).name == "Åsa"
    return client


def references_to_users():
    return [field for field in User._meta.get_fields(include_hidden=True) if is_reverse(field)]


def is_reverse(field):
    return field.auto_created and not field.concrete and not field.many_to_many


def left_with(user):
    return {
        f"{one.related_model._meta.label}.{one.field.name}"
        for one in references_to_users()
        if one.related_model.objects.filter(**{one.field.name: user}).exists()
    }


def career_of(user):
    return list(Career.objects.filter(user=user).values_list("matches", "wins"))


def test_every_app_whose_models_refer_to_a_user_registers_a_hand_over():
    hand_overs = [hand_over_guest, *personal_data._hand_overs.values()]
    covered = {apps.get_containing_app_config(one.__module__).label for one in hand_overs}
    models = {one.related_model._meta for one in references_to_users()}
    assert {meta.label for meta in models if meta.app_label not in covered} == NEEDS_NO_HAND_OVER


def test_only_the_moderators_log_still_refers_to_a_guest_who_has_logged_in(
    asa, visitor, cilla, moderator
):
    beat(visitor, cilla, rated=False)
    for lost in (table_of(cilla, visitor), table_of(cilla, visitor, free=1)):
        seating.remove_player(lost.id, cilla, 1)
    invite((table := table_of(visitor, free=1)).id, visitor, "Cilla")
    report(cilla, "abuse", line=said(table, visitor, "Hej"))
    report(visitor, "spam", subject=cilla)
    people.add_note(moderator, visitor, "Watch")
    people.sanction(moderator, visitor, Action.MUTE, "Rude")
    block(visitor, moderator), block(moderator, visitor)
    start_seeking(visitor, "fox")
    before = left_with(visitor)
    logged_in(visitor)
    assert left_with(visitor) == {"moderation.Entry.subject"}
    assert left_with(asa) == before - left_with(visitor) | {"accounts.User.logged_in_as"}
    assert len(before) == 18
    assert [one.sender for one in waiting_invitations()] == [asa]
    assert refusal(seating.join_table, lost.id, asa) == "removed"


def test_the_guests_chat_is_in_the_download_and_goes_with_the_account(asa, visitor, cilla):
    table = table_of(cilla, free=1)
    for user in (visitor, asa):
        say(table.id, user.pk, "1", text=f"Från {user.name}")
    data = logged_in(visitor).get("/settings/download/").json()
    assert [line["text"] for line in data["chat"]] == ["Från Bosse", "Från Åsa"]
    delete_account(asa)
    assert not Line.objects.exists()


def test_blocks_go_along_both_ways_once_and_never_to_oneself(asa, visitor, cilla, moderator):
    for one in (asa, cilla, moderator):
        block(visitor, one), block(one, visitor)
    block(asa, cilla), block(cilla, asa)
    logged_in(visitor)
    pairs = [(one.user.name, one.other.name) for one in Block.objects.all()]
    assert sorted(pairs) == [("Cilla", "Åsa"), ("Vera", "Åsa"), ("Åsa", "Cilla"), ("Åsa", "Vera")]


def test_the_account_gets_only_the_settings_that_it_lacks(asa, visitor):
    chosen = {"language": "sv", "theme": "dark", "sound": False}
    User.objects.filter(pk=visitor.pk).update(**chosen, bot_matches={"fox": 1, "fuji_flush": 1})
    User.objects.filter(pk=asa.pk).update(theme="light", bot_matches={"fox": 2})
    asa = who(logged_in(visitor))
    assert (asa.language, asa.theme, asa.sound) == ("sv", "light", False)
    assert asa.bot_matches == {"fox": 2, "fuji_flush": 1}


def test_results_join_the_accounts_career_and_can_still_be_voided(asa, visitor, cilla):
    beat(cilla, asa, rated=False)
    won, voided = (beat(visitor, cilla, rated=False) for _ in range(2))
    void_match(voided)
    leaving.resign((unfinalized := table_of(visitor, cilla)).id, cilla)
    logged_in(visitor)
    assert (career_of(asa), career_of(visitor)) == ([(2, 1)], [])
    finalize_match(unfinalized.id)
    restore_match(voided)
    assert career_of(asa) == [(4, 3)]
    void_match(won)
    assert career_of(asa) == [(3, 2)]


def test_a_match_against_ones_own_account_counts_once_and_is_still_ones_own_data(asa, visitor):
    beat(visitor, asa, rated=False)
    data = logged_in(visitor).get("/settings/download/").json()
    assert (career_of(asa), asa.results.count(), asa.seats.count()) == ([(1, 0)], 1, 1)
    assert [one["name"] for one in data["former_guests"][0]["matches"]] == ["Bosse"]
    delete_account(asa)
    assert [player.name.split()[0] for player in Player.objects.all()] == ["Anonymous"] * 2


def test_a_seat_in_play_takes_the_accounts_name(asa, visitor, cilla):
    table = table_of(visitor, cilla)
    logged_in(visitor)
    assert [seat.name for seat in take_snapshot(find_table(table.id)).seats] == ["Åsa", "Cilla"]


def test_a_quick_match_goes_on_unless_the_account_seeks_one(asa, visitor):
    start_seeking(visitor, "fox")
    logged_in(visitor)
    start_seeking(another := guest("Dora"), "fuji_flush")
    logged_in(another)
    assert list(Seek.objects.values_list("user", "game")) == [(asa.pk, "fox")]


def test_a_ban_goes_along_and_can_be_read_appealed_and_undone(asa, visitor, moderator):
    table_of(asa, free=1)
    entry = people.sanction(moderator, visitor, Action.BAN, "Threats")
    client = logged_in(visitor)
    assert (is_barred(asa.pk, Bar.SITE), asa.seats.count()) == (True, 0)
    assert "Threats" in text_at(client, "/messages/")
    assert appeal(asa, entry.pk, "It was my brother").case.subject == asa
    undo(moderator, entry.pk, "So it was")
    assert not is_barred(asa.pk, Bar.SITE)


def test_a_former_guests_ban_lists_what_it_cost_the_account(asa, visitor, cilla, moderator):
    table = table_of(asa, cilla)
    entry = people.sanction(moderator, visitor, Action.BAN, "Threats")
    logged_in(visitor)
    leaving.resign(table.id, cilla)
    finalize_match(table.id)
    entry.subject.refresh_from_db()
    assert [result.match_id for result in matches_lost_to(entry)] == [table.id]


def test_what_is_done_to_a_former_guest_reaches_the_account(asa, visitor, cilla, moderator):
    leaving.resign((table := table_of(visitor, cilla)).id, cilla)
    finalize_match(table.id)
    logged_in(visitor)
    visitor.refresh_from_db()
    people.rename(moderator, visitor, "Rude")
    assert [result.name for result in Player.objects.filter(user=asa)] == ["Åsa"]
    people.sanction(moderator, visitor, Action.BAN, "Threats")
    assert is_barred(asa.pk, Bar.SITE)


def test_a_guests_ban_shuts_no_administrator_out(visitor, moderator):
    admin = account("Åsa", password=PASSWORD, is_staff=True, is_superuser=True)
    people.sanction(moderator, visitor, Action.BAN, "Threats")
    logged_in(visitor)
    assert not is_barred(admin.pk, Bar.SITE)


def test_open_cases_about_the_guest_and_the_account_become_one(asa, visitor, cilla):
    for subject in (visitor, asa):
        report(cilla, "abuse", subject=subject)
    logged_in(visitor)
    assert [(case.subject, case.reports.count()) for case in Case.objects.all()] == [(asa, 2)]


def test_a_guest_who_has_signed_up_in_another_tab_hands_nothing_over(asa, visitor, cilla):
    beat(visitor, cilla, rated=False)
    bosse = sign_up("Bosse", "", PASSWORD, visitor)
    hand_over_guest(visitor, asa)
    assert (career_of(bosse), career_of(asa)) == ([(1, 1)], [])


def test_a_later_decision_about_the_guest_is_told_to_the_account(asa, visitor, moderator):
    client = logged_in(visitor)
    people.warn(moderator, User.objects.get(pk=visitor.pk), "Mind your words")
    assert "Mind your words" in text_at(client, "/messages/")
