"""Blocking an account, and unblocking anyone, from any page: a POST with `user` and `next`."""

import re

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import blocking
from accounts.guests import ensure_user
from accounts.models import User
from common.links import is_own_path
from common.refusals import RateLimited


@require_POST
def block(request: HttpRequest) -> HttpResponse:
    # Ids can be counted through, and a guest's name may have been shown at unlisted tables only.
    other = _other(request, User.objects.filter(is_guest=False, is_deleted=False))
    try:
        user = ensure_user(request)
    except RateLimited:
        messages.error(request, _("Too many tries. Wait a minute, and try again."))
        return _go_back(request)
    if other == user:
        messages.error(request, _("You cannot block yourself."))
    else:
        blocking.block(user, other)
        messages.success(request, _("You have blocked %(name)s.") % {"name": other.name})
    return _go_back(request)


@require_POST
def unblock(request: HttpRequest) -> HttpResponse:
    other = _other(request, User.objects.all())
    if isinstance(request.user, User) and other.pk in blocking.blocked_by(request.user.pk):
        blocking.unblock(request.user, other)
        messages.success(request, _("%(name)s is no longer blocked.") % {"name": other.name})
    return _go_back(request)


def _other(request: HttpRequest, among: QuerySet[User]) -> User:
    if not re.fullmatch("[0-9]{1,18}", pk := request.POST.get("user", "")):
        raise Http404
    return get_object_or_404(among, pk=pk)


def _go_back(request: HttpRequest) -> HttpResponse:
    path = request.POST.get("next", "")
    return redirect(path if is_own_path(path) else "/")
