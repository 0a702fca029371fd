"""The refusals that more than one action gives."""

from django.utils.translation import gettext_noop

from common.refusals import Forbidden, InvalidInput, NotFound, Refusal


def no_such_table() -> Refusal:
    return NotFound("no_such_table", gettext_noop("There is no such table."))


def not_seated() -> Refusal:
    return Forbidden("not_seated", gettext_noop("You have no seat at this table."))


def not_started() -> Refusal:
    return Refusal("not_started", gettext_noop("The match has not started."))


def table_closed() -> Refusal:
    return Refusal("table_closed", gettext_noop("The table is closed."))


def no_such_pace() -> InvalidInput:
    return InvalidInput("no_such_pace", gettext_noop("There is no such pace."), "pace")
