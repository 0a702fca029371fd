from django.urls import path

from games.tables import pages, room_pages

urlpatterns = [
    path("", pages.home, name="home"),
    path("seat/<key>/", pages.seat_link, name="seat-link"),
    path("t/<table_id>/", room_pages.table_page, name="table"),
    path("t/<table_id>/news/", room_pages.news, name="table-news"),
    path("t/<table_id>/join/", room_pages.join, name="table-join"),
    path("t/<table_id>/name/", room_pages.rename, name="table-name"),
    path("t/<table_id>/leave/", room_pages.leave, name="table-leave"),
    path("t/<table_id>/seats/", room_pages.change_seats, name="table-seats"),
    path("t/<table_id>/settings/", room_pages.change_settings, name="table-settings"),
]
