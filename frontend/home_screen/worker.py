"""The service worker's script."""

import json

from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve a script that changes with the site's version, which makes browsers install it anew."""
    scripts = [static(f"js/worker/{name}.js") for name in ("offline", "push")]
    script = f"importScripts(...{json.dumps(scripts)});\n"
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")
