"""What the waiting room shows to one visitor."""

import hashlib
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext

from accounts.models import User
from accounts.visits import visitor_of
from common.links import is_loopback, public_url, qr_data_url
from common.signals import collect
from frontend.catalogue import value_label
from games.engine import GAMES
from games.engine.game import Json
from games.engine.seal import hash_of
from games.tables.api.serializers import TableSerializer
from games.tables.models import Seat, Table
from games.tables.signals import waiting_room_panels_requested
from games.tables.terms import circle_of, why_ineligible
from games.tables.views import forms
from games.tables.views.previews import room_preview

Context = dict[str, Any]


def page_context(request: HttpRequest, table: Table) -> Context:
    user = visitor_of(request)
    path = reverse("table", kwargs={"table_id": table.id})
    link = public_url(request, path)
    live, panels = live_context(request, table), []
    if live["role"] != "visitor":
        panels = collect(waiting_room_panels_requested, request=request, table=table)
    return live | {
        "panels": panels,
        "table": table,
        "game": GAMES[table.game],
        "circle": circle_of(table, user),
        "is_rematch": Table.objects.filter(rematch=table).exists(),
        "page_path": path,
        "link": link,
        "preview": room_preview(request, table),
        "seal_hash": hash_of(table.secret),
        "qr": qr_data_url(link),
        "loopback": is_loopback(link),
        "removed": user is not None and table.removed.filter(pk=user.pk).exists(),
        "bar": why_ineligible(table, user),
        "name_form": forms.NameForm(
            initial={"name": user.name if user and not user.is_nameless else ""}
        ),
        "settings_form": forms.SettingsForm(table),
        "bot_offers": [
            (level, forms.LEVEL_NAMES[level]) for level in forms.OFFERED_LEVELS if not table.rated
        ],
    }


def live_context(request: HttpRequest, table: Table) -> Context:
    summary = TableSerializer.write(table)
    own = own_seat(request, table)
    you = own.number if own else None
    taken = {seat["seat"]: _seat(seat, you, summary["host"]) for seat in summary["seats"]}
    parts: Context = {
        "role": "visitor" if you is None else "host" if you == summary["host"] else "player",
        # A free seat keeps its place, so nobody slides in under a finger that removes.
        "seats": [taken.get(number) for number in range(table.size)],
        "taken": len(taken),
        "awaited": _awaited(table),
        "terms": _terms(table),
        "turn_hours": table.turn_hours,
    }
    return parts | {"digest": hashlib.sha256(repr(parts).encode()).hexdigest()[:16]}


def own_seat(request: HttpRequest, table: Table) -> Seat | None:
    return table.seats.filter(user=request.user).first() if isinstance(request.user, User) else None


def _awaited(table: Table) -> list[str]:
    """At a rematch, the people of the last match who have not sat down yet."""
    played = Seat.objects.filter(table__rematch=table).order_by("number").select_related("user")
    absent = played.exclude(user__in=table.seats.filter(user__isnull=False).values("user"))
    return [seat.name for seat in absent if seat.user]


def _seat(seat: Json, you: int | None, host: int | None) -> Context:
    yours = seat["seat"] == you
    away = not (seat["present"] or seat["bot"] or yours)
    if seat["bot"]:
        notes = [gettext("Bot"), str(forms.LEVEL_NAMES.get(seat["bot"], seat["bot"]))]
    else:
        notes = [gettext("You") if yours else gettext("Away") if away else gettext("Here")]
    if seat["bot_account"]:
        notes.append(gettext("Bot account"))
    if seat["rating"] is not None:
        notes.insert(0, f"{seat['rating']}{'?' if seat['provisional'] else ''}")
    if seat["seat"] == host:
        notes.append(gettext("Host"))
    return {
        "number": seat["seat"],
        "name": seat["name"],
        "face": seat["face"],
        "colour": seat["colour"],
        "bot": seat["bot"],
        "yours": yours,
        "away": away,
        "notes": notes,
    }


def _terms(table: Table) -> list[dict[str, str]]:
    pace = {
        "label": gettext("Pace"),
        "value": forms.pace_name(table.pace),
        "help": forms.explain_pace(table.pace, table.turn_hours),
    }
    return [pace] + [
        {"label": gettext(option.label), "value": value_label(option, table.options[name])}
        for name, option in GAMES[table.game].options.items()
    ]
