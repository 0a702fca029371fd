"""Putting one viewer's live part together, from pieces that all viewers share."""

from collections.abc import Callable

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from tournaments.views.live import items
from tournaments.views.live.overview import Context, Overview
from tournaments.views.live.screens import PLAYERS_A_PAGE, TABLES_A_PAGE, Kind, Screen
from tournaments.views.live.viewers import Viewer

# Shared forms have no token. `csrf.js` gives a form the cookie's as it is sent.
_NO_TOKEN = "unset"
_PODIUM = 3


def render_live_part(
    overview: Overview, viewer: Viewer, screen: Screen, *, csrf_token: str = "", poll_url: str = ""
) -> SafeString:
    """Render the live part in the active language. Its cost does not grow with the field."""
    pieces = _Pieces(overview, viewer, screen)
    context = {"pieces": pieces, "screen": screen, "poll_url": poll_url, "csrf_token": _NO_TOKEN}
    context |= {"following": viewer.following}
    html = str(render_to_string(f"tournaments/{screen.kind}/live.html", overview.context | context))
    # Every text from a user is escaped, so only our own markup has these quotation marks.
    if csrf_token:
        html = html.replace(f'token" value="{_NO_TOKEN}"', f'token" value="{csrf_token}"')
    return SafeString(html)


class _Pieces:
    """The pieces that a `live.html` can ask for. Each is rendered once for all who get the same."""

    def __init__(self, overview: Overview, viewer: Viewer, screen: Screen) -> None:
        self._overview, self._viewer, self._screen = overview, viewer, screen
        self._on_wall = screen.kind == Kind.PROJECTOR
        self._own = viewer.own.pk if viewer.own and not self._on_wall else 0

    def status(self) -> SafeString:
        at = self._overview.next_at
        left = at and max(0, int((at - timezone.now()).total_seconds()))
        return self._shared("parts/status", seconds_left=left)

    def podium(self) -> SafeString:
        overview = self._overview

        def more() -> Context:
            ranks = range(min(_PODIUM, len(overview.board.lines)))
            best = (items.standing_at(overview, rank, on_wall=self._on_wall) for rank in ranks)
            return {"podium": [row for row in best if row.is_awarded]}

        return self._shared("parts/podium", more)

    def own(self) -> SafeString:
        overview, entry, prospect = self._overview, self._viewer.own, self._viewer.prospect
        if entry is None or prospect is None or not overview.tournament.is_ahead:
            return SafeString()
        heat = overview.latest_heat_of(entry) if prospect == "playing" else None
        return self._shared(
            "event/own",
            prospect=prospect,
            own_table=heat and heat.key,
            own_number=heat and heat.number,
            is_held=heat is not None and heat.pk in overview.held,
            is_barred=entry.user_id in overview.board.barred,
        )

    def news(self) -> SafeString:
        return self._shared("parts/news", news=self._viewer.news)

    def standings(self) -> SafeString:
        overview = self._overview
        ranks, own_rank = range(len(overview.board.lines)), overview.rank_of.get(self._own)
        page = self._screen.page("players", len(ranks), PLAYERS_A_PAGE, own_rank)
        row_at = items.standing_at if overview.context["has_results"] else items.entrant_at

        def more() -> Context:
            rows = (row_at(overview, rank, on_wall=self._on_wall) for rank in page.of(ranks))
            return {"rows": [items.render_item(row) for row in rows]}

        return _mark_own(self._shared("parts/standings", more, page=page), "entry", self._own)

    def entries(self) -> SafeString:
        """The desk's list of all who have entered, by name."""
        overview = self._overview
        page = self._screen.page("players", len(overview.by_name), PLAYERS_A_PAGE)

        def more() -> Context:
            named = [(overview.name_of(entry.pk), entry) for entry in page.of(overview.by_name)]
            return {"entries": named, "awaited": overview.awaited, "out": overview.out}

        return self._shared("desk/entries", more, page=page)

    def rounds(self) -> list[SafeString]:
        """A bracket's rounds in order. A Swiss has its latest first, and on the wall no other."""
        indexes = range(len(self._overview.board.rounds))
        if not self._overview.tournament.is_knockout:
            indexes = indexes[-1:] if self._on_wall else indexes[::-1]
        return [self._round(index) for index in indexes]

    def coming(self) -> SafeString:
        return self._shared("parts/coming", most_shown=TABLES_A_PAGE)

    def _round(self, index: int) -> SafeString:
        overview, on_wall = self._overview, self._on_wall
        heats, own_index = overview.board.rounds[index], overview.seating[index].get(self._own)
        page = self._screen.page(f"round{heats[0].round}", len(heats), TABLES_A_PAGE, own_index)
        may_correct, going_on = self._viewer.in_charge and not on_wall, overview.going_on[index]

        def more() -> Context:
            cards = (
                items.heat_card(overview, heat, going_on, on_wall=on_wall, may_correct=may_correct)
                for heat in page.of(heats)
            )
            return {"first": heats[0], "cards": [items.render_item(card) for card in cards]}

        html = self._shared("parts/round", more, page=page, may_correct=may_correct)
        return html if own_index is None else _mark_own(html, "heat", heats[own_index].pk)

    def _shared(
        self, template: str, more: Callable[[], Context] = dict, **values: object
    ) -> SafeString:
        """Render a piece once for these values. `more` adds what follows from them."""
        rendered = self._overview.rendered
        key = template, get_language(), self._on_wall, *values.values()
        if (html := rendered.get(key)) is None:
            context = self._overview.context | values | more()
            context |= {"on_wall": self._on_wall, "csrf_token": _NO_TOKEN}
            html = rendered[key] = render_to_string(f"tournaments/{template}.html", context).strip()
        return SafeString(html)


def _mark_own(html: str, kind: str, pk: int) -> SafeString:
    """Give the class `own` to the viewer's row or table in a shared piece."""
    start = f'data-{kind}="{pk}" class="'
    return SafeString(html.replace(start, f"{start}own ", 1))
