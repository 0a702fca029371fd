"""Answering every error of the REST API as JSON with a `code` and a `message`."""

from typing import Any

from django.http import Http404, HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from common.refusals import InvalidInput, RateLimited, Refusal


def answer_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InvalidInput):
        error = exceptions.ValidationError({error.field: [_(error.message)]})
    if isinstance(error, RateLimited):
        own_reason = None if error.code == "throttled" else _(error.message)
        error = exceptions.Throttled(error.retry_after, own_reason)
    if isinstance(error, Refusal):
        return Response({"code": error.code, "message": _(error.message)}, error.status)
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    response = exception_handler(error, context)
    if response is None or not isinstance(error, exceptions.APIException):
        return response
    if isinstance(error.detail, dict):
        fields = {name: _flatten(faults) for name, faults in error.detail.items()}
        message = " ".join(f"{name}: {' '.join(faults)}" for name, faults in fields.items())
        response.data = {"code": "invalid", "message": message, "fields": fields}
    else:
        response.data = {"code": error.default_code, "message": " ".join(_flatten(error.detail))}
    return response


def _flatten(detail: object) -> list[str]:
    if isinstance(detail, dict):
        detail = list(detail.values())
    if isinstance(detail, list):
        return [message for part in detail for message in _flatten(part)]
    # A message may repeat input that holds half a surrogate pair, which UTF-8 cannot.
    return [str(detail).encode(errors="replace").decode()]


@csrf_exempt
def unknown_route(request: HttpRequest) -> JsonResponse:
    message = _("The API has no such route. Its routes end with a slash, and are listed at /api/.")
    return JsonResponse({"code": "not_found", "message": message}, status=404)
