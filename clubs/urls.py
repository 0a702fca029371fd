from django.urls import path

from clubs.views import entrants, home, members, pad, public, settings, tables

urlpatterns = [
    path("pad/", pad.pad_page, name="pad"),
    path("pad/clubs/", pad.pad_clubs, name="pad-clubs"),
    path("clubs/", home.clubs_page, name="clubs"),
    path("clubs/join/<invite>/", members.invitation_page, name="club-invitation"),
    path("clubs/member/<key>/", members.member_link_page, name="club-member-link"),
    path("clubs/<club_id>/", home.club_page, name="club"),
    path("clubs/<club_id>/play/", home.play_now, name="club-play"),
    path("clubs/<club_id>/results/", home.results_page, name="club-results"),
    path("clubs/<club_id>/results/<int:result_id>/", home.strike, name="club-result"),
    path("clubs/<club_id>/table.csv", tables.spreadsheet, name="club-csv"),
    path("clubs/<club_id>/members/", members.members_page, name="club-members"),
    path("clubs/<club_id>/members/<int:member_id>/", members.member_page, name="club-member"),
    path("clubs/<club_id>/entrants/<event>/", entrants.entrants_page, name="club-entrants"),
    path("clubs/<club_id>/settings/", settings.settings_page, name="club-settings"),
    path("clubs/<club_id>/frame/", public.framed_table, name="club-frame"),
    path("clubs/<club_id>/report/", public.report_page, name="club-report"),
    path("clubs/<club_id>/take-down/", public.take_down_page, name="club-take-down"),
]
