"""A lesson's page. It needs no user, table or socket, and stores nothing."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.faces import look_of
from accounts.models import User
from frontend.catalogue import offered_games
from games.lessons import LESSONS
from games.lessons.serializers import serialize_lesson


@require_safe
def lesson_page(request: HttpRequest, game_key: str) -> HttpResponse:
    if game_key not in offered_games():
        raise Http404
    lesson = LESSONS[game_key]
    look = look_of(request.user) if isinstance(request.user, User) else None
    context = {"game": lesson.game, "lesson": serialize_lesson(lesson, look)}
    return render(request, "lessons/lesson.html", context)
