"""The page where a player starts or ends a holiday."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import User
from accounts.views.access import user_required
from common.pages import form_page, refusals_in
from games.tables.turns import holidays
from games.tables.views.forms import HolidayForm


@form_page
@user_required(guests=True)
def holiday_page(request: HttpRequest, user: User) -> HttpResponse:
    if "end" in request.POST:
        holidays.end_holiday(user)
        return redirect("holiday")
    left = holidays.days_left(user)
    form = HolidayForm(left, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_in(form):
            holidays.start_holiday(user, form.cleaned_data["days"])
            return redirect("holiday")
    context = {"form": form, "left": left, "most": holidays.DAYS_A_YEAR}
    return render(
        request, "tables/holiday.html", context | {"holiday": holidays.present_holiday(user)}
    )
