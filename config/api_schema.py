"""The API's documentation: the OpenAPI document, the page that tries it, and the example bot."""

import threading
from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import require_safe
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator

from games.engine import GAMES

_FIRST_TAGS = ("stats", "matches", "records", "players", "leaderboards", "tournaments")
_ERROR = {
    "type": "object",
    "required": ["code", "message"],
    "properties": {
        "code": {"type": "string"},
        "message": {"type": "string", "description": "In the language of `Accept-Language`."},
        "fields": {
            "type": "object",
            "description": "For invalid input: what is wrong with each field.",
            "additionalProperties": {"type": "array", "items": {"type": "string"}},
        },
    },
}
_REFUSED = {
    "description": "Refused, and nothing changed. A 429 has `Retry-After`.",
    "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}},
}
_UNAVAILABLE = _REFUSED | {"description": "A part of the site is down. See `Retry-After`."}
# drf-spectacular keeps its working state on the views, so two threads cannot generate at once.
_generating = threading.Lock()


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "accounts.authentication.BearerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


def add_what_all_share(result: dict[str, Any], **_: object) -> dict[str, Any]:
    """Add what every route has to drf-spectacular's document: the errors and the games."""
    result["tags"] = [{"name": name} for name in _FIRST_TAGS]
    result["components"]["schemas"]["Error"] = _ERROR
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = _REFUSED
            operation["responses"]["503"] = _UNAVAILABLE
            # A lock on a route that anyone may read would say the opposite.
            if {} in operation.get("security", []):
                del operation["security"]
            if description := operation.get("description"):
                operation["summary"] = " ".join(description.split()).split(". ")[0].rstrip(".")
            for parameter in operation.get("parameters", []):
                if (parameter["in"], parameter["name"]) == ("path", "game"):
                    parameter["schema"]["enum"] = list(GAMES)
    return result


@require_safe
def schema(request: HttpRequest) -> JsonResponse:
    with _generating:
        document = _document()
    return JsonResponse(document)


@cache
def _document() -> dict[str, Any]:
    with translation.override("en"):
        generator = SchemaGenerator()  # type: ignore[no-untyped-call]
        document: dict[str, Any] = generator.get_schema(public=True)  # type: ignore[no-untyped-call]
    return document


@require_safe
def api_docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api_docs.html")


@require_safe
def example_bot(request: HttpRequest) -> HttpResponse:
    source = (settings.ROOT / "examples" / "bot.py").read_bytes()
    return HttpResponse(source, content_type="text/plain; charset=utf-8")
