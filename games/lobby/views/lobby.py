"""The lobby, and the form for a new table."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.guests import ensure_user
from accounts.models import User
from accounts.visits import visitor_of
from common.database import fetch
from common.pages import add_refusal, form_page, fresh_page
from common.refusals import Refusal
from frontend.catalogue import changed_options, offered_games
from games.engine import GAMES
from games.engine.game import Json
from games.lobby.api.serializers import ListedTableSerializer
from games.lobby.listing import listed_ids, listing_rows, online_users
from games.lobby.quick_match import start_seeking
from games.lobby.views.forms import TableForm
from games.tables.models import Status, Table
from games.tables.seating import create_table
from games.tables.views.forms import pace_name

TABLES_A_PAGE = 12
NAMES_A_PAGE = 40


@fresh_page
def lobby(request: HttpRequest) -> HttpResponse:
    game = request.GET.get("game") or None
    if game is not None and game not in GAMES:
        raise Http404
    listed = listed_ids(game, visitor_of(request))
    online = list(online_users().order_by("name_key").values_list("pk", "is_guest"))
    accounts = [user_id for user_id, is_guest in online if not is_guest]
    context = {
        "games": offered_games().values(),
        "chosen": game,
        "first_game": game if game in offered_games() else next(iter(offered_games())),
        "open": _tables(request, Status.OPEN, listed[Status.OPEN]),
        "playing": _tables(request, Status.PLAYING, listed[Status.PLAYING]),
        "online": _page_of(User, accounts, NAMES_A_PAGE, request.GET.get("online")),
        "guests": len(online) - len(accounts),
    }
    only_lists = request.headers.get("HX-Request")
    return render(request, "lobby/lists.html" if only_lists else "lobby/lobby.html", context)


@require_POST
def quick_match(request: HttpRequest) -> HttpResponse:
    """Start a seek for a visitor who has no user yet. The others' pages use the API."""
    if (game := request.POST.get("game", "")) not in offered_games():
        raise Http404
    start_seeking(ensure_user(request), game)
    return redirect("lobby")


@form_page
def new_table(request: HttpRequest, game_key: str) -> HttpResponse:
    if (game := offered_games().get(game_key)) is None:
        raise Http404
    form = TableForm(game, request.POST if request.method == "POST" else None)
    if not form.is_bound:
        form.carry_over(request.GET)
    if form.is_valid():
        try:
            table = create_table(ensure_user(request), game.key, **form.terms())
            return redirect("table", table_id=table.id)
        except Refusal as refusal:
            add_refusal(form, refusal, "rated" if refusal.code == "not_verified" else None)
    context = {"form": form, "game": game, "games": offered_games().values()}
    return render(request, "lobby/new_table.html", context)


def _tables(request: HttpRequest, status: str, ids: list[str]) -> dict[str, Any]:
    page = _page_of(Table, ids, TABLES_A_PAGE, request.GET.get(status))
    rows = map(ListedTableSerializer.write, listing_rows(page, visitor_of(request)))
    return {"page": page, "rows": [_with_labels(row) for row in rows]}


def _page_of(model: type[Model], ids: list[Any], size: int, number: str | None) -> Page[Any]:
    """A page of the rows that have these ids, in their order."""
    page = Paginator(ids, size).get_page(number)
    wanted = list(page)
    page.object_list = sorted(fetch(model, "id", wanted), key=lambda row: wanted.index(row.pk))
    return page


def _with_labels(row: Json) -> Json:
    game = GAMES[row["game"]]
    terms = [pace_name(row["pace"], row["turn_hours"]), *changed_options(game, row["options"])]
    return row | {"title": game.title, "terms": terms}
