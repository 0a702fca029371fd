"""The privacy, terms and contact pages: their text until the operator writes one, in Markdown."""

from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts.models import Notice

TITLES = {"privacy": _("Privacy"), "terms": _("Terms"), "contact": _("Contact")}

_PARAGRAPHS = {
    "privacy": [
        _(
            "The site keeps what it needs to let you play: your name, your settings, your matches "
            "and your chat, and for an account also its e-mail address and a hash of its password."
        ),
        _(
            "Others can see your name, your ratings and your matches at public tables. A match at "
            "an unlisted table can be seen by whoever has its link."
        ),
        _(
            "Cookies remember who you are and your language, and protect the forms. There are no "
            "advertisements and no trackers."
        ),
        _("Under [Settings](/settings/) you can download your data, and delete it."),
    ],
    "terms": [
        _("Be kind. Do not insult or harass anyone, in the chat or with your name."),
        _(
            "Play fair. In a rated match, take no help from a program or another person, use only "
            "one account, and do not lose on purpose."
        ),
        _(
            "Whoever runs the site may close an account that breaks these terms. The site is free "
            "to use, and comes with no promise that it will always be there."
        ),
    ],
    "contact": [_("Whoever runs this site has not yet written how to reach them.")],
}


def text_of(page: str) -> str:
    """The operator's text in any language goes before the built-in one, which it may contradict."""
    written = dict(Notice.objects.filter(page=page).values_list("language", "text"))
    built_in = "\n\n".join(map(str, _PARAGRAPHS[page]))
    return written.get(get_language() or "") or next(iter(written.values()), built_in)


def write_notice(page: str, text: str) -> None:
    """For the active language. An empty text takes the operator's away."""
    language = get_language()
    if text:
        Notice.objects.update_or_create(page=page, language=language, defaults={"text": text})
    else:
        Notice.objects.filter(page=page, language=language).delete()


def as_html(text: str) -> SafeString:
    # Imported late, since few visits need it.
    from markdown_it import MarkdownIt

    # This preset escapes HTML, and refuses links that would run a script.
    return SafeString(MarkdownIt("js-default").disable(["image", "table"]).render(text))
