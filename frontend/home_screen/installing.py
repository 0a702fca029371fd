"""The manifest, the page that shows how to install, and an installed page's first start."""

import re

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.cache import add_never_cache_headers, patch_cache_control, patch_vary_headers
from django.utils.translation import get_language, gettext
from django.views.decorators.http import require_safe

from accounts.guest_keys import find_guest, log_in_by_key, make_guest_key
from accounts.visits import visitor_of
from common.pages import form_page, fresh_page

# An iPad calls itself a Mac. On an iPhone, Chrome is "CriOS" and Firefox is "FxiOS".
_APPLE = re.compile(r"iPhone|iPad|Macintosh(?!.*(?:Chrome|Firefox)/)")
_GREEN = "#123a2c"


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """Describe the app. Where it may not get the browser's cookies, a guest's has a key."""
    is_apple = _APPLE.search(request.headers.get("User-Agent", "")[:200])
    user = visitor_of(request) if is_apple else None
    # A browser sends no fragment, so no log or cache on the way gets the key.
    start = f"{reverse('first-start')}#{make_guest_key(user)}" if user and user.is_guest else "/"
    described = {
        "id": "/",
        "name": "Rävspel",
        "description": gettext("Card games with friends and bots, right in the browser."),
        "lang": get_language(),
        "start_url": start,
        "scope": "/",
        "display": "standalone",
        "theme_color": _GREEN,
        "background_color": _GREEN,
        "icons": [_icon("192", 192), _icon("512", 512), _icon("maskable", 512, "maskable")],
        "shortcuts": [{"name": gettext("Score pad"), "url": reverse("pad")}],
    }
    response = JsonResponse(described, content_type="application/manifest+json")
    patch_vary_headers(response, ["Cookie", "User-Agent"])
    if is_apple:
        add_never_cache_headers(response)
    else:
        patch_cache_control(response, private=True, max_age=24 * 3600)
    return response


@fresh_page
def how_to_install(request: HttpRequest) -> HttpResponse:
    return render(request, "home_screen/install.html")


@form_page
def first_start(request: HttpRequest) -> HttpResponse:
    """Let an installed page with no cookie go on as the guest who installed it, after asking."""
    if visitor_of(request):
        # Without a fragment of its own, the home page's address would inherit the key.
        return redirect("/#")
    if request.method != "POST":
        return render(request, "home_screen/start.html")
    key = request.POST.get("key", "")
    if "confirm" in request.POST and log_in_by_key(request, key):
        return redirect("home")
    return render(request, "home_screen/play_on.html", {"guest": find_guest(key), "key": key})


def _icon(name: str, size: int, purpose: str = "any") -> dict[str, str]:
    source = static(f"art/icons/{name}.png")
    return {"src": source, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
