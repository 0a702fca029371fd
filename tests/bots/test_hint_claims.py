"""Every sentence that a hint can have is true of the cards that the seat knows."""

import ast
from collections import defaultdict
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
from django.utils import translation

from games.engine import GAMES
from games.tables.card_nouns import sentence_of

LONGEST = 85  # the characters that fit in three lines of a phone's status line

each_game = pytest.mark.parametrize("key", GAMES)


def claims(key):
    return import_module(f"tests.bots.claims.{key}").CLAIMS


@cache
def hints_by_sentence(key):
    found = defaultdict(list)
    for hint in import_module(f"tests.bots.claims.{key}").hints():
        found[hint.advice.why].append(hint)
    return found


def sentences_in_source(key):
    folder = Path(import_module(f"games.bots.{key}").__file__).parent
    return {
        node.args[0].value
        for path in folder.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "gettext_noop"
    }


@each_game
def test_every_sentence_has_a_claim_and_comes_up(key):
    assert sentences_in_source(key) == set(claims(key)) == set(hints_by_sentence(key))


@each_game
def test_what_a_hint_states_is_always_so(key):
    for sentence, hints in hints_by_sentence(key).items():
        assert [hint for hint in hints if not claims(key)[sentence].holds(hint)] == []


@each_game
def test_what_a_hint_calls_probable_is_so_more_often_than_not(key):
    for sentence, hints in hints_by_sentence(key).items():
        right = sum(bool(claims(key)[sentence].mostly(hint)) for hint in hints)
        assert right > len(hints) / 2, sentence


@each_game
@pytest.mark.parametrize("language", ["en", "sv"])
def test_hint_fits_a_phones_status_line(key, language):
    with translation.override(language):
        said = {sentence_of(h.advice) for hints in hints_by_sentence(key).values() for h in hints}
    assert [sentence for sentence in said if len(sentence) > LONGEST] == []
