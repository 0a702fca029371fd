"""What may be said at a table, and who is shown it."""

import asyncio
import json

import pytest

from accounts.blocking import block
from accounts.models import User
from accounts.personal_data import erase_all, export_all
from games.engine import Refusal
from games.tables import hosting, seating
from games.tables.chat.chat_socket import ChatSocket
from games.tables.chat.models import Line
from games.tables.chat.reading import HISTORY, read_transcript
from games.tables.chat.retention import erase_old_lines
from games.tables.chat.saying import say


@pytest.fixture
def room(db, settings):
    settings.RATES_PER_MINUTE = settings.RATES_PER_MINUTE | {"chat": 1000}
    ada, bo, cy = (User.objects.create_user(name) for name in ("Ada", "Bo", "Cy"))
    return seating.create_table(ada, "fox", 2), ada, bo, cy


def write(table, user, text):
    say(table.id, user.pk, f"line {Line.objects.count()}", text=text)


def read(table, user):
    return [line.text for line in read_transcript(table.id, [user.pk]).seen_by(user.pk)]


class Ear:
    def __init__(self, table, user, language="en"):
        self.table, self.user, self.heard = table, user, []
        self.user_id, self.language = user.pk, language
        self.listener = ChatSocket(table.id, self)

    async def send_text(self, text):
        self.heard.append(json.loads(text))

    def news(self):
        self.heard = []
        asyncio.run(self.listener.send_update(read_transcript(self.table.id, [self.user.pk])))
        return self.heard


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        (" a\n\tb\x00 ", "a b"),
        ("A\u030asa\u202e", "Åsa"),
        ("å" * 300, "å" * 300),
        ("<b>🦊</b>", "<b>🦊</b>"),
    ],
)
def test_a_line_is_one_line_of_plain_text(room, typed, stored):
    table, ada, *_ = room
    write(table, ada, typed)
    assert read(table, ada) == [stored]


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ({}, "empty_line"),
        ({"text": " \u200b\x00"}, "empty_line"),
        ({"text": "x" * 301}, "line_too_long"),
        ({"phrase": "Anything I like"}, "no_such_phrase"),
    ],
)
def test_a_bad_line_is_refused(room, words, code):
    table, ada, *_ = room
    with pytest.raises(Refusal) as refused:
        say(table.id, ada.pk, "1", **words)
    assert (refused.value.code, Line.objects.count()) == (code, 0)


def test_an_id_is_said_once_and_chat_is_throttled(room, settings):
    settings.RATES_PER_MINUTE = settings.RATES_PER_MINUTE | {"chat": 2}
    table, ada, *_ = room
    for text in ("first", "again"):
        say(table.id, ada.pk, "\x00", text=text)
    with pytest.raises(Refusal, match="very fast"):
        write(table, ada, "more")
    assert read(table, ada) == ["first"]


def test_a_guest_types_among_friends_and_has_phrases_in_public(room):
    private, ada, *_ = room
    guest = User.objects.create_user("guest-1", is_guest=True, guest_name="Gus")
    public = seating.create_table(ada, "fox", 2, private=False)
    write(private, guest, "hi")
    with pytest.raises(Refusal, match="phrases only"):
        write(public, guest, "hi")
    say(public.id, guest.pk, "1", phrase="good_luck", text="smuggled")
    [swedish], [english] = Ear(public, guest, "sv").news(), Ear(public, ada).news()
    assert (swedish["may_send"], swedish["lines"][0]["text"]) == ("phrases", "Lycka till!")
    assert (english["may_send"], english["lines"][0]["text"]) == ("text", "Good luck!")


def test_one_who_was_removed_cannot_write(room):
    _, ada, bo, _ = room
    table = seating.join_table(seating.create_table(ada, "fox", 3).id, bo)
    seating.remove_player(table.id, ada, 1)
    with pytest.raises(Refusal, match="removed"):
        write(table, bo, "hi")


def test_players_get_no_sign_of_the_spectators_lines_until_the_end(room):
    table, ada, bo, cy = room
    write(table, cy, "before")
    seating.join_table(table.id, bo)
    write(table, bo, "playing")
    ear = Ear(table, ada)
    ear.news()
    for number in range(HISTORY + 1):
        write(table, cy, f"psst {number}")
    seating.leave_table(table.id, bo)
    hosting.pause_table(table.id, ada)
    assert ear.news() == []
    assert read(table, ada) == read(table, bo) == ["before", "playing"]
    assert "psst" not in str(export_all(ada))
    assert len(read(table, cy)) == 2 + HISTORY
    hosting.end_table(table.id, ada)
    assert [news["line"]["text"] for news in ear.news()] == read(table, cy)[2:]


def test_a_full_history_goes_on_line_by_line(room):
    table, ada, *_ = room
    for number in range(HISTORY):
        write(table, ada, str(number))
    ear = Ear(table, ada)
    ear.news()
    write(table, ada, "one")
    write(table, ada, "two")
    assert [news["line"]["text"] for news in ear.news()] == ["one", "two"]
    Line.objects.filter(text="one").delete()
    assert [news["type"] for news in ear.news()] == ["chat_history"]


def test_a_block_hides_old_lines_and_new_from_the_blocker_alone(room):
    table, ada, bo, cy = room
    write(table, bo, "old")
    ear = Ear(table, ada)
    ear.news()
    block(ada, bo)
    write(table, bo, "new")
    assert [news["lines"] for news in ear.news()] == [[]]
    assert read(table, bo) == read(table, cy) == ["old", "new"]


def test_lines_go_with_their_author_and_after_ninety_days(room, time_machine):
    table, ada, bo, _ = room
    time_machine.move_to(1_800_000_000, tick=False)
    write(table, ada, "mine")
    write(table, bo, "theirs")
    assert [line["text"] for line in export_all(ada)["chat"]] == ["mine"]
    mark = read_transcript(table.id, []).version
    erase_all(ada)
    assert read_transcript(table.id, []).version != mark
    for days, left in [(89, ["theirs"]), (2, [])]:
        time_machine.shift(days * 24 * 3600)
        erase_old_lines()
        assert read(table, bo) == left
