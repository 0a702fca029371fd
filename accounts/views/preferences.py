"""The settings page, and the two settings that can be changed from other pages."""

from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext
from django.views import i18n
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import ensure_user
from accounts.models import User
from accounts.views.forms import PreferencesForm
from accounts.visits import visitor_of
from common.refusals import RateLimited

_BLOCKS_ON_A_PAGE = 20


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def settings_page(request: HttpRequest) -> HttpResponse:
    user = visitor_of(request)
    shown = user or User()
    initial = {"language": translation.get_language(), "theme": shown.theme, "sound": shown.sound}
    form = PreferencesForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            return _save(request, ensure_user(request), form)
        except RateLimited:
            form.add_error(None, gettext("Too many tries. Wait a minute, and try again."))
    context: dict[str, object] = {"form": form}
    if user:
        blocks = user.blocks.select_related("other").order_by("-pk")
        context["blocks"] = Paginator(blocks, _BLOCKS_ON_A_PAGE).get_page(request.GET.get("page"))
        context["has_two_factor"] = Authenticator.objects.filter(user=user).exists()
    return render(request, "accounts/settings.html", context)


def _save(request: HttpRequest, user: User, form: PreferencesForm) -> HttpResponse:
    for name, value in form.cleaned_data.items():
        setattr(user, name, value)
    user.save(update_fields=list(form.cleaned_data))
    with translation.override(user.language):
        messages.success(request, gettext("The settings are saved."))
    return redirect("settings")


def set_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if language in dict(settings.LANGUAGES) and (user := visitor_of(request)):
        user.language = language
        user.save(update_fields=["language"])
    return i18n.set_language(request)


@require_POST
def set_sound(request: HttpRequest) -> HttpResponse:
    if user := visitor_of(request):
        user.sound = request.POST.get("sound") == "on"
        user.save(update_fields=["sound"])
    return HttpResponse(status=204)
