from django.urls import path

from games.tables.views import holiday, home, turns, waiting_room

urlpatterns = [
    path("", home.home, name="home"),
    path("next/", turns.next_table, name="next-table"),
    path("holiday/", holiday.holiday_page, name="holiday"),
    path("seat/<key>/", home.seat_link, name="seat-link"),
    path("t/<table_id>/", waiting_room.table_page, name="table"),
    path("t/<table_id>/news/", waiting_room.live_parts, name="table-live-parts"),
    path("t/<table_id>/join/", waiting_room.join, name="table-join"),
    path("t/<table_id>/name/", waiting_room.rename, name="table-name"),
    path("t/<table_id>/leave/", waiting_room.leave, name="table-leave"),
    path("t/<table_id>/seats/", waiting_room.change_seats, name="table-seats"),
    path("t/<table_id>/settings/", waiting_room.change_settings, name="table-settings"),
]
