"""A lesson's page. It needs no user, table or socket, and stores nothing."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.catalogue import offered_games
from games.lessons import LESSONS
from games.lessons.serializers import serialize_lesson


@require_safe
def lesson_page(request: HttpRequest, game_key: str) -> HttpResponse:
    if game_key not in offered_games():
        raise Http404
    lesson = LESSONS[game_key]
    context = {"game": lesson.game, "lesson": serialize_lesson(lesson)}
    return render(request, "lessons/lesson.html", context)
