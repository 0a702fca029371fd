"""`/healthz`: the health check, for a load balancer or a monitor."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from common.outages import RETRY_SECONDS, Part
from games.moderation.operating.health import check_health

_FAULTS = {
    Part.DATABASE: "the database does not answer",
    Part.DISK: "nothing can be stored: the disk is full or read-only",
    Part.REDIS: "Redis does not answer",
    Part.OPEN_FILES: "the limit on open files is reached",
}
# People play on without Redis, so a load balancer must keep its servers.
_NEEDED_FOR_PLAY = (Part.DATABASE, Part.DISK, Part.OPEN_FILES)


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Answer 503 if a move cannot be played here, or with `?part=` if a named part is unwell."""
    try:
        named = [Part(name) for name in request.GET.getlist("part")]
    except ValueError:
        return JsonResponse({"status": f"the parts are {', '.join(Part)}"}, status=400)
    if not (unwell := check_health(named or tuple(Part))):
        return JsonResponse({"status": "ok"})
    answer = {"status": "; ".join(_FAULTS[part] for part in unwell), "unwell": unwell}
    if set(unwell).isdisjoint(named or _NEEDED_FOR_PLAY):
        return JsonResponse(answer)
    return JsonResponse(answer, status=503, headers={"Retry-After": str(RETRY_SECONDS)})
