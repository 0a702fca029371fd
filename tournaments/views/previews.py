"""What a chat app shows for a tournament's link."""

from django.utils.translation import gettext, gettext_noop

from frontend.previews import Preview
from tournaments.models import Stage, Tournament

_LINES: dict[str, str] = {
    Stage.SCHEDULED: gettext_noop("A tournament in %(title)s. It starts %(start)s."),
    Stage.RUNNING: gettext_noop("A tournament in %(title)s. It has begun."),
    Stage.FINISHED: gettext_noop("A tournament in %(title)s. See how it ended."),
    Stage.CANCELLED: gettext_noop("A tournament in %(title)s. It was called off."),
}


def tournament_preview(tournament: Tournament) -> Preview | None:
    """None for a club's, which only its members may see."""
    if tournament.club:
        return None
    values = {"title": tournament.rules.title, "start": tournament.written_start}
    return Preview(tournament.name, gettext(_LINES[tournament.status]) % values, tournament.game)
