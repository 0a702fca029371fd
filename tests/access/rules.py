"""Who is let in at each route. A new route needs a line here.

The roles meet in `world.py`. Only `host` has a seat at its tables, besides the person reported.
Only `player` has an invitation, a seek and a second factor. The tournament is `organiser`'s,
and `moderator` is its co-organiser. `host` leads the club, and `guest` is a member of it. Only
`player` has played the first deal of the challenge, and `host` is in the middle of it.
"""

ROLES = ("stranger", "guest", "host", "player", "banned", "organiser", "moderator", "administrator")

ANYONE = set(ROLES)
USERS = ANYONE - {"stranger"}
ACCOUNTS = USERS - {"guest"}
ADMINISTRATORS = {"administrator"}
MODERATORS = {"moderator", *ADMINISTRATORS}
ORGANISERS = {"organiser", *MODERATORS}
HOST = {"host"}
NOBODY = set()
UNBANNED = ANYONE - {"banned"}


class Rule:
    """Who is let in by each method.

    `at` names the world's values for the route's arguments, where the usual ones will not do.
    """

    def __init__(self, *, get=None, post=None, patch=None, delete=None, body=None, query="", **at):
        methods = {"get": get, "post": post, "patch": patch, "delete": delete}
        self.methods = {method: who for method, who in methods.items() if who is not None}
        self.body, self.query, self.at = body or {}, query, at


def page(who, **more):
    return Rule(get=who, **more)


def form(who, **more):
    return Rule(get=who, post=who, **more)


def action(who, **more):
    return Rule(post=who, **more)


TABLE = "api/v1/tables/<str:table_id>/"
EVENT = "api/v1/tournaments/<str:tournament_id>/"
EVENT_PAGE = "tournaments/<tournament_id>/"
CLUB = "api/v1/clubs/<str:club_id>/"
CLUB_PAGE = "clubs/<club_id>/"
MEMBERS = {"host", "guest"}
PLAYED = {"game": "svalta_rav", "members": [], "rounds": []}
REASON = {"reason": "Because"}
REPORT = {"ground": "spam"}

HTTP = {
    "healthz": page(ANYONE),
    "catalog.js": page(ANYONE),
    # The API
    "api/": page(ANYONE),
    "^api/": page(NOBODY, path="api/nothing/"),
    "api/v1/schema/": page(ANYONE),
    "api/v1/tables/": action(USERS & UNBANNED, body={"game": "fox", "seats": 2}),
    TABLE: page(ANYONE),
    TABLE + "join/": action(USERS & UNBANNED, table_id="room"),
    TABLE + "hint/": action(HOST, table_id="solo"),
    TABLE + "seal/": action(HOST, body={"hash": "{hash}", "value": "0"}, table_id="room"),
    TABLE + "bots/": action(HOST, body={"level": "easy"}, table_id="room"),
    TABLE + "seats/<int:seat>/remove/": action(HOST),
    TABLE + "seats/<int:seat>/link/": action(HOST),
    TABLE + "leave/": action(HOST),
    TABLE + "return/": action(HOST),
    TABLE + "resign/": action(HOST),
    TABLE + "rematch/": action(HOST, table_id="finished"),
    TABLE + "nudge/": action(HOST),
    TABLE + "start/": action(HOST, table_id="room"),
    TABLE + "pace/": action(HOST, body={"pace": "brisk"}),
    TABLE + "pause/": action(HOST),
    TABLE + "resume/": action(HOST),
    TABLE + "end/": action(HOST),
    TABLE + "host/": action(HOST),
    "api/v1/matches/": page(ANYONE),
    "api/v1/matches/<str:match_id>/": page(ANYONE),
    "api/v1/matches/<str:match_id>/states/": page(ANYONE, query="seat=open"),
    "api/v1/matches/<str:match_id>/record/": page(ANYONE),
    "api/v1/records/": page(ANYONE),
    "api/v1/results.csv": page(ANYONE),
    "api/v1/rounds.csv": page(ANYONE),
    "examples/bot.py": page(ANYONE),
    "api/v1/players/<path:name>/": page(ANYONE),
    "api/v1/players/<path:name>/matches/": page(ANYONE),
    "api/v1/players/<path:name>/rating-history/": page(ANYONE, query="game=fox"),
    "api/v1/players/<path:name>/head-to-head/": page(ANYONE),
    "api/v1/stats/<str:game>/": page(ANYONE),
    "api/v1/leaderboards/<str:game>/": page(ANYONE),
    "api/v1/account/": page(USERS),
    "api/v1/account/bot/": action(ACCOUNTS),
    "api/v1/account/face/": action(USERS & UNBANNED, body={"face": "owl", "colour": "red"}),
    "api/v1/push/": page(ANYONE),
    "api/v1/push/subscriptions/": Rule(get=USERS, post=USERS, delete=USERS),
    "api/v1/lobby/": page(ANYONE),
    "api/v1/invitations/": Rule(get=USERS, post=HOST, body={"table": "{room}", "name": "player"}),
    "api/v1/invitations/<str:invitation_id>/accept/": action({"player"}),
    "api/v1/invitations/<str:invitation_id>/decline/": action({"player"}),
    "api/v1/invitations/<str:invitation_id>/block/": action({"player"}),
    "api/v1/quick-match/": Rule(
        get={"player"}, post=USERS & UNBANNED, delete=USERS, body={"game": "fox"}
    ),
    "api/v1/quick-match/bots/": action({"player"}),
    # Accounts
    "accounts/^signup/$": form(ANYONE),
    "accounts/^login/$": form(ANYONE),
    "accounts/^logout/$": form(ANYONE),
    "accounts/^inactive/$": page(ANYONE),
    "accounts/^reauthenticate/$": form(ACCOUNTS),
    "accounts/^email/$": form(ACCOUNTS),
    r"accounts/^confirm-email/(?P<key>[-:\w]+)/$": page(ANYONE),
    "accounts/^password/change/$": form(ACCOUNTS),
    "accounts/^password/set/$": page(ANYONE),
    "accounts/^password/reset/$": form(ANYONE),
    "accounts/^password/reset/done/$": page(ANYONE),
    "accounts/^password/reset/key/done/$": page(NOBODY),
    "accounts/^password/reset/key/(?P<uidb36>[0-9A-Za-z]{1,12})-(?P<key>[-0-9A-Za-z]+)/$": page(
        ANYONE
    ),
    "accounts/^2fa/$": page(ACCOUNTS),
    "accounts/^2fa/authenticate/$": page(ACCOUNTS),
    "accounts/^2fa/reauthenticate/$": page(ACCOUNTS),
    "accounts/^2fa/totp/activate/$": form(ACCOUNTS),
    "accounts/^2fa/totp/deactivate/$": form({"player"}),
    "accounts/^2fa/recovery-codes/$": page({"player"}),
    "accounts/^2fa/recovery-codes/generate/$": form(ACCOUNTS),
    "accounts/^2fa/recovery-codes/download/$": page({"player"}),
    "language/": action(ANYONE),
    "settings/": form(ANYONE),
    "settings/face/": form(ANYONE),
    "settings/sound/": action(ANYONE),
    "settings/notifications/": form(USERS),
    "unsubscribe/<str:key>/": form(ANYONE, key="unsubscribe"),
    "settings/tokens/": form(ACCOUNTS),
    "^settings/tokens/(?P<pk>[0-9]{1,18})/revoke/$": action(ACCOUNTS, pk="token"),
    "settings/download/": page(USERS),
    "settings/delete/": form(USERS),
    "settings/bot/": form(ACCOUNTS),
    "block/": action(ANYONE, body={"user": "{reported}"}),
    "unblock/": action(ANYONE, body={"user": "{reported}"}),
    "privacy/": page(ANYONE),
    "terms/": page(ANYONE),
    "contact/": page(ANYONE),
    "privacy/edit/": form(ADMINISTRATORS),
    "terms/edit/": form(ADMINISTRATORS),
    "contact/edit/": form(ADMINISTRATORS),
    # Tables and the lobby. A form that refuses someone shows itself again, with the reason.
    "": form(ANYONE),
    "next/": page(ANYONE),
    "holiday/": form(USERS),
    "seat/<key>/": Rule(get=ANYONE, post=UNBANNED, key="seat_link"),
    "t/<table_id>/": page(ANYONE),
    "t/<table_id>/news/": page(ANYONE),
    "t/<table_id>/join/": action(ANYONE, table_id="room"),
    "t/<table_id>/name/": action(USERS, body={"name": "Nils"}, table_id="room"),
    "t/<table_id>/leave/": action(ANYONE),
    "t/<table_id>/seats/": action(ANYONE),
    "t/<table_id>/settings/": action(ANYONE),
    "t/<table_id>/invite/": form(HOST, table_id="room"),
    "lobby/": page(ANYONE),
    "lobby/quick-match/": action(UNBANNED, body={"game": "fox"}),
    "lobby/new/<slug:game_key>/": form(ANYONE),
    # Moderation
    "moderation/": page(MODERATORS),
    "moderation/queue/": form(MODERATORS, body={"digest": "on"}),
    "moderation/cases/<key:pk>/": form(MODERATORS, body={"form": "claim"}, pk="case"),
    "moderation/people/<key:pk>/": Rule(
        get=MODERATORS,
        post=ADMINISTRATORS,
        body={"form": "role", "role": "moderator", **REASON},
        pk="reported",
    ),
    "moderation/search/": page(MODERATORS, query="q={table_id}"),
    "moderation/tables/<table_id>/": form(MODERATORS, body={"form": "end", **REASON}),
    "moderation/lines/<key:pk>/hide/": form(MODERATORS, body=REASON, pk="line"),
    "moderation/log/": page(MODERATORS),
    "moderation/log/<key:pk>/undo/": form(MODERATORS, body=REASON, pk="ban"),
    "moderation/log/<key:pk>/shorten/": form(MODERATORS, body={"hours": "1", **REASON}, pk="ban"),
    "moderation/signals/": page(MODERATORS),
    "moderation/signals/<key:pk>/dismiss/": action(MODERATORS, pk="signal"),
    "moderation/switches/": form(MODERATORS, body={"chat_closed": "on", **REASON}),
    "moderation/site/": page(ADMINISTRATORS),
    "moderation/site/accounts/": page(ADMINISTRATORS),
    "moderation/site/tables/": page(ADMINISTRATORS),
    "moderation/people/<key:pk>/reset-link/": form(ADMINISTRATORS, body=REASON, pk="reported"),
    "report/player/<path:name>/": form(USERS, body=REPORT),
    "report/table/<table_id>/": form(USERS, body=REPORT),
    "report/table/<table_id>/seat/<key:number>/": form(USERS, body=REPORT),
    "report/table/<table_id>/line/<key:pk>/": form(USERS, body=REPORT, pk="line"),
    "messages/": page(USERS),
    "messages/appeal/<key:pk>/": action(USERS, body={"comment": "Why?"}, pk="ban"),
    "messages/report/<key:pk>/": action(USERS, body={"comment": "More"}, pk="report"),
    # Tournaments
    "api/v1/tournaments/": Rule(get=ANYONE, post=ORGANISERS),
    EVENT: Rule(get=ANYONE, patch=ORGANISERS, body={"name": "Cup"}),
    EVENT + "messages/": form(ORGANISERS, body={"text": "Hello"}),
    EVENT + "join/": action(USERS & UNBANNED),
    EVENT + "check-in/": action(USERS & UNBANNED),
    EVENT + "withdraw/": action(USERS),
    EVENT + "reminder/": action(USERS, body={"wanted": False}),
    EVENT + "start/": action(ORGANISERS),
    EVENT + "cancel/": action(ORGANISERS),
    EVENT + "end-series/": action(ORGANISERS),
    EVENT + "step-down/": action({"moderator"}),
    EVENT + "extend/": action(ORGANISERS, body={"seconds": 60}),
    EVENT + "entries/<str:entry_id>/check-in/": action(ORGANISERS),
    EVENT + "entries/<str:entry_id>/remove/": action(ORGANISERS),
    EVENT + "entries/<str:entry_id>/hide/": action(ORGANISERS),
    EVENT + "entries/<str:entry_id>/show/": action(ORGANISERS),
    EVENT + "tables/<str:table_id>/correct/": action(
        ORGANISERS, body={"places": [1, 2], **REASON}, table_id="heat"
    ),
    "tournaments/": page(ANYONE),
    "tournaments/calendar.ics": page(ANYONE),
    "tournaments/new/<game_key>/": form(ORGANISERS),
    "tournaments/new/<game_key>/estimate/": action(ORGANISERS),
    "tournaments/series/<series>/": page(ANYONE, series="tournament_id"),
    EVENT_PAGE: form(ANYONE),
    EVENT_PAGE + "projector/": page(ANYONE),
    EVENT_PAGE + "calendar.ics": page(ANYONE),
    EVENT_PAGE + "results.csv": page(ANYONE),
    EVENT_PAGE + "join/": action(USERS & UNBANNED),
    EVENT_PAGE + "check-in/": action(USERS & UNBANNED),
    EVENT_PAGE + "withdraw/": action(USERS),
    EVENT_PAGE + "reminder/": action(ACCOUNTS),
    EVENT_PAGE + "desk/": page(ORGANISERS),
    EVENT_PAGE + "start/": action(ORGANISERS),
    EVENT_PAGE + "edit/": form(ORGANISERS),
    EVENT_PAGE + "edit/<game_key>/": form(ORGANISERS),
    EVENT_PAGE + "message/": form(ORGANISERS),
    EVENT_PAGE + "cancel/": form(ORGANISERS),
    EVENT_PAGE + "end-series/": action(ORGANISERS),
    EVENT_PAGE + "step-down/": action({"moderator"}),
    EVENT_PAGE + "extend/": action(ORGANISERS),
    EVENT_PAGE + "entries/<entry_id>/check-in/": action(ORGANISERS),
    EVENT_PAGE + "entries/<entry_id>/remove/": action(ORGANISERS),
    EVENT_PAGE + "entries/<entry_id>/hide/": action(ORGANISERS),
    EVENT_PAGE + "entries/<entry_id>/show/": action(ORGANISERS),
    EVENT_PAGE + "correct/<table_id>/": form(ORGANISERS, table_id="heat"),
    EVENT_PAGE + "take-down/": form(MODERATORS, body=REASON),
    # Results and rules
    "stats/": page(ANYONE),
    "stats/<slug:game_key>/": page(ANYONE),
    "matches/": page(ANYONE),
    "matches/<match_id>/": page(ANYONE),
    "players/<path:name>/": page(ANYONE),
    "leaderboards/": page(ANYONE),
    "leaderboards/<slug:game_key>/": page(ANYONE),
    "learn/<slug:game_key>/": page(ANYONE),
    "matches/<match_id>/aftermath/": page(ANYONE),
    "api/v1/matches/<str:match_id>/review/": page(ANYONE, query="seat=0"),
    "matches/<match_id>/review/": page(ANYONE),
    "matches/<match_id>/review/<int:move>/": page(ANYONE),
    "coach/": page(ANYONE),
    # Challenges
    "api/v1/challenges/": action(USERS & UNBANNED, body={"game": "fox"}),
    "api/v1/challenges/<str:challenge_id>/": page(ANYONE),
    "api/v1/challenges/<str:challenge_id>/play/": action(USERS & UNBANNED),
    "api/v1/daily/<str:game>/": page(ANYONE),
    "daily/": page(ANYONE),
    "daily/<slug:game_key>/": page(ANYONE),
    "challenges/new/": action(UNBANNED, body={"game": "fox"}),
    "c/<challenge_id>/": form(ANYONE),
    "c/<challenge_id>/send/": action(USERS, body={"player": "player"}),
    "c/<challenge_id>/decline/": action(USERS),
    # Clubs
    "pad/": page(ANYONE),
    "pad/clubs/": page(ANYONE),
    "api/v1/clubs/": action(ACCOUNTS & UNBANNED, body={"name": "Rävarna"}),
    CLUB: page(MEMBERS),
    CLUB + "join/": action(USERS & UNBANNED, body={"invite": "{invite}"}),
    CLUB + "members/": action(HOST, body={"name": "Mormor"}),
    CLUB + "entrants/<str:event>/<int:member_id>/": Rule(
        post=HOST, delete=HOST, event="club_event"
    ),
    CLUB + "results/": action(MEMBERS, body=PLAYED | {"key": "another"}),
    CLUB + "results/<int:result_id>/": Rule(patch=HOST, delete=HOST, body=PLAYED),
    CLUB + "standings/": page(MEMBERS),
    "clubs/": form(ANYONE),
    "clubs/join/<invite>/": form(ANYONE),
    "clubs/member/<key>/": Rule(get=ANYONE, post=UNBANNED, key="member_link"),
    CLUB_PAGE: page(MEMBERS),
    CLUB_PAGE + "play/": action(MEMBERS, body={"game": "fox"}),
    CLUB_PAGE + "results/": page(MEMBERS),
    CLUB_PAGE + "results/<int:result_id>/": action(HOST),
    CLUB_PAGE + "table.csv": page(MEMBERS),
    CLUB_PAGE + "members/": form(MEMBERS),
    CLUB_PAGE + "members/<int:member_id>/": form(HOST),
    CLUB_PAGE + "entrants/<event>/": form(HOST, event="club_event"),
    CLUB_PAGE + "settings/": form(HOST),
    CLUB_PAGE + "frame/": page(NOBODY),
    CLUB_PAGE + "report/": form(MEMBERS),
    CLUB_PAGE + "take-down/": form(NOBODY),
    EVENT + "tables/<str:table_id>/result/": action(NOBODY, table_id="heat", body={"rounds": []}),
    # The rest
    "rules/<slug:game_key>/": page(ANYONE),
    "sw.js": page(ANYONE),
    "offline.json": page(ANYONE),
    "manifest.webmanifest": page(ANYONE),
    "home-screen/": page(ANYONE),
    "start/": form(ANYONE),
}

# By consumer: its path under /ws/, and who is let in.
SOCKETS = {
    "TableConsumer": ("tables/{table}", UNBANNED),
    "LobbyConsumer": ("lobby", UNBANNED),
}
