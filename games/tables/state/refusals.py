"""The refusals that more than one action gives."""

from django.utils.translation import gettext_noop

from common.refusals import Forbidden, NotFound, Refusal


def no_such_table() -> Refusal:
    return NotFound("no_such_table", gettext_noop("There is no such table."))


def not_seated() -> Refusal:
    return Forbidden("not_seated", gettext_noop("You have no seat at this table."))


def has_resigned() -> Refusal:
    return Forbidden("resigned", gettext_noop("You have resigned from this match."))


def not_started() -> Refusal:
    return Refusal("not_started", gettext_noop("The match has not started."))


def table_full() -> Refusal:
    return Refusal("table_full", gettext_noop("The table is full."))


def table_closed() -> Refusal:
    return Refusal("table_closed", gettext_noop("The table is closed."))


def public_table() -> Refusal:
    return Forbidden(
        "public_table", gettext_noop("That can be done only at a table among friends.")
    )


def rated_table() -> Refusal:
    return Forbidden("rated_table", gettext_noop("That cannot be done in a rated match."))


def seq_ahead() -> Refusal:
    return Refusal("seq_ahead", gettext_noop("The table has not come that far yet."))
