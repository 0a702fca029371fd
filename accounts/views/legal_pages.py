"""Reading and editing the privacy, terms and contact pages."""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import Notice, User
from accounts.personal_data import retention_notes
from accounts.views.access import user_required
from accounts.views.forms import LegalTextForm


@require_safe
def show(request: HttpRequest, page: str) -> HttpResponse:
    context = {
        "page": page,
        "title": TITLES[page],
        "text": as_html(text_of(page)),
        "minimum_age": settings.MINIMUM_AGE,
        "guest_days": settings.GUEST_DAYS,
        "retention_notes": retention_notes(),
    }
    return render(request, "accounts/notice.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@user_required(guests=False)
def edit(request: HttpRequest, user: User, page: str) -> HttpResponse:
    if not user.is_superuser:
        raise PermissionDenied
    initial = {"text": text_of(page)}
    form = LegalTextForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        save_text(page, form.cleaned_data["text"])
        messages.success(request, gettext("The page is saved."))
        return redirect(page)
    context = {"form": form, "title": TITLES[page]}
    return render(request, "accounts/notice_edit.html", context)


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
    """A page's Markdown. The operator's, in any language, goes before the built-in text."""
    written = dict(Notice.objects.filter(page=page).values_list("language", "text"))
    built_in = "\n\n".join(map(str, _PARAGRAPHS[page]))
    return written.get(get_language() or "") or next(iter(written.values()), built_in)


def save_text(page: str, text: str) -> None:
    """Store the operator's text for the active language. An empty text removes it."""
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
