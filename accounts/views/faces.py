"""The page where a visitor picks a face and a colour."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from accounts.faces import Look, look_of, pick_look
from accounts.guests import ensure_user
from accounts.models import Colour, Face
from accounts.views.forms import FaceForm
from accounts.visits import visitor_of
from common.links import is_own_path
from common.pages import form_page, refusals_in


@form_page
def face_page(request: HttpRequest) -> HttpResponse:
    user, asked = visitor_of(request), request.GET.get("next", "")
    way_back = asked if is_own_path(asked) else None
    look = look_of(user) if user else Look(Face.FOX, Colour.GREEN)
    form = FaceForm(request.POST if request.method == "POST" else None, initial=look._asdict())
    if form.is_valid():
        with refusals_in(form):
            pick_look(ensure_user(request), **form.cleaned_data)
            if way_back:
                # With no message: a table shows none, so it would turn up on some later page.
                return redirect(way_back)
            messages.success(request, gettext("Your animal and colour are saved."))
            return redirect("face")
    return render(request, "accounts/face.html", {"form": form, "way_back": way_back})
