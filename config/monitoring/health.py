"""`/healthz`: whether this server can store a move."""

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from games.tables.models import Table


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        Table.objects.exists()
    except DatabaseError:
        return JsonResponse({"status": "the database does not answer"}, status=503)
    return JsonResponse({"status": "ok"})
