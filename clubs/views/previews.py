"""What a chat app shows for a club's links. Only a public club is named, and never a member."""

from django.utils.translation import gettext

from clubs.models import Club
from frontend.previews import Preview


def club_preview(club: Club) -> Preview | None:
    line = gettext("See how the club's season stands.")
    return Preview(club.name, line) if club.is_public else None


def invitation_preview(club: Club) -> Preview:
    if club.is_public:
        title = gettext("An invitation to %(club)s") % {"club": club.name}
    else:
        title = gettext("An invitation to a family or a club")
    return Preview(title, gettext("Join to play cards together, with a table for the season."))


def member_link_preview() -> Preview:
    return Preview(gettext("Your place in a club"), gettext("The link works once."))
