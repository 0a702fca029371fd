"""What a chat app shows for a link. A page's context gives a `Preview` as `preview`.

Chat apps fetch the link with no cookie, but a phone's share sheet reads the sender's own page. So a
preview must never depend on the visitor: it tells only what a stranger with the link may see.
"""

from contextlib import AbstractContextManager
from typing import NamedTuple

from django.http import HttpRequest
from django.utils import translation

from accounts.models import User


class Preview(NamedTuple):
    title: str
    line: str
    game: str = ""  # whose cards the picture has


def senders_language(request: HttpRequest, sender: User | None) -> AbstractContextManager[None]:
    """Write in the sender's language for a chat app's server, which asks for none."""
    is_asked = "Accept-Language" in request.headers
    language = sender.mail_language if sender and not is_asked else translation.get_language()
    return translation.override(language)
