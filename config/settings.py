"""Django's settings. docs/operations.md lists the environment variables."""

from pathlib import Path

from csp.constants import NONE, SELF

from config.env import production, stores, variables
from config.env.data_folder import StartupError, open_data_folder, secret_key
from config.env.public_url import host_of, public_url
from config.env.static_version import version_of
from config.env.stores import mail_server
from games.engine import GAMES

ROOT = Path(__file__).resolve().parent.parent
DATA_FOLDER = open_data_folder()
PRODUCTION = variables.choice("RAVSPEL_ENV", "local", "production") == "production"
DEBUG = variables.choice("RAVSPEL_DEBUG", "0", "1") == "1"
if PRODUCTION:
    production.refuse_unsafe_settings()
DATABASE_URL = variables.url("DATABASE_URL")
REDIS_URL = variables.url("REDIS_URL")

# The address in links and QR codes, when the one that the browser used would not do.
PUBLIC_URL = public_url()
SECRET_KEY = variables.text("RAVSPEL_SECRET_KEY") or secret_key(DATA_FOLDER)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *variables.names("RAVSPEL_ALLOWED_HOSTS")]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(host_of(PUBLIC_URL))
    # A proxy may hide the scheme or the port, or put its own name in `Host`.
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

GAMES_OFF = variables.names("RAVSPEL_GAMES_OFF")
if not set(GAMES_OFF) < set(GAMES):
    raise StartupError(f"RAVSPEL_GAMES_OFF must name some, and not all, of {', '.join(GAMES)}.")

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "accounts",
    "frontend",
    # Before the tables, so that deleting a user locks their tables first.
    "games.challenges",
    "clubs",
    "games.ratings",
    "games.tables",
    "games.tables.chat",
    "games.matches",
    "games.reviews",
    "games.lobby",
    "games.moderation",
    "tournaments",
    # After `frontend`, whose templates take the place of theirs.
    "allauth",
    "allauth.account",
    "allauth.mfa",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "accounts.visits.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "common.pasted_links.PastedLinkMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.visits.VisitMiddleware",
    "common.pages.RefusalMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.visits.context",
            ],
        },
    },
]
if DEBUG:
    # Without the cached loader, so that an edited template shows at once.
    TEMPLATES[0] |= {"APP_DIRS": False}
    TEMPLATES[0]["OPTIONS"]["loaders"] = ["django.template.loaders.app_directories.Loader"]  # type: ignore[index]

OWN_STATIC = ROOT / "frontend" / "static"
STATIC_VERSION = version_of(OWN_STATIC, "django-htmx", "drf-spectacular-sidecar")
STATIC_URL = f"/static/{STATIC_VERSION}/"

LANGUAGE_CODE = "en"
LANGUAGES = [("sv", "Svenska"), ("en", "English")]
LOCALE_PATHS = [ROOT / "frontend" / "locale"]
TIME_ZONE = "UTC"
# Where a day begins and ends, for all that goes by the day.
SITE_TIME_ZONE = variables.time_zone("RAVSPEL_TIME_ZONE", "Europe/Stockholm")

# Stores

DATABASES = {"default": stores.database(DATABASE_URL, DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Where the site keeps the backups that it makes by itself. With PostgreSQL it makes none.
_BACKS_UP = variables.choice("RAVSPEL_BACKUPS", "on", "off") == "on" and not DATABASE_URL
BACKUP_FOLDER = DATA_FOLDER / "backups" if _BACKS_UP else None
CHANNEL_LAYERS = {"default": stores.channel_layer(REDIS_URL)}
CACHES = {
    "default": stores.cache(REDIS_URL),
    # Each is keyed by all that it shows, so it is never outdated and no server need share it.
    "template_fragments": stores.fragment_cache(is_on=not DEBUG),
}
THROTTLE_STORAGE = stores.redis_database(REDIS_URL, 2) if REDIS_URL else "memory://"

if REDIS_URL:
    CELERY_BROKER_URL = stores.redis_database(REDIS_URL, 1)
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "socket_connect_timeout": 2,
        "socket_timeout": 10,
        "max_retries": 0,
    }
else:
    CELERY_BROKER_URL = "memory://localhost"
    CELERY_BROKER_TRANSPORT = "config.server.broker:Transport"

# Mail and pushes

MAIL_URL = variables.text("RAVSPEL_MAIL_URL")
MAIL_SERVER = mail_server(MAIL_URL) if MAIL_URL else {}
DEFAULT_FROM_EMAIL = variables.text("RAVSPEL_MAIL_FROM")
if MAIL_URL and not (DEFAULT_FROM_EMAIL.isprintable() and "@" in DEFAULT_FROM_EMAIL):
    raise StartupError(
        "RAVSPEL_MAIL_FROM must be the sender's address, such as play@cards.example."
    )

# Push services that browsers may name, besides the well-known ones.
PUSH_ORIGINS = variables.origins("RAVSPEL_PUSH_ORIGINS")

# People

AUTH_USER_MODEL = "accounts.User"
YEAR = 365 * 24 * 3600
# A guest is nothing but this cookie, so it must outlast the longest break in a match.
SESSION_COOKIE_AGE = YEAR
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_NAME = "ravspel_session"
CSRF_COOKIE_NAME = "ravspel_csrf"
CSRF_FAILURE_VIEW = "frontend.errors.csrf_failure"
LANGUAGE_COOKIE_NAME = "ravspel_language"
LANGUAGE_COOKIE_AGE = YEAR
LANGUAGE_COOKIE_SAMESITE = "Lax"

MINIMUM_AGE = variables.positive("RAVSPEL_MINIMUM_AGE", 13)
GUEST_DAYS = variables.positive("RAVSPEL_GUEST_DAYS", 90)

AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["accounts.hashers.Argon2"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
PASSWORD_RESET_TIMEOUT = 2 * 3600
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
ACCOUNT_ADAPTER = "accounts.entrance.adapters.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.entrance.forms.SignupForm",
    "login": "accounts.entrance.forms.LoginForm",
    "add_email": "accounts.entrance.forms.AddEmailForm",
    "change_password": "accounts.entrance.forms.ChangePasswordForm",
    "reset_password": "accounts.entrance.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.entrance.forms.ResetPasswordKeyForm",
    "reauthenticate": "accounts.entrance.forms.ReauthenticateForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
# A guest who signs up in mid-match must be able to play on before the mail has come.
ACCOUNT_EMAIL_VERIFICATION = "optional"
# An address belongs to whoever confirms it, so typing it in tells nothing and blocks nobody.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "lobby"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
MFA_ADAPTER = "accounts.entrance.adapters.TwoFactorAdapter"
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_TOTP_ISSUER = "Rävspel"
MFA_TOTP_TOLERANCE = 1

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_PARSER_CLASSES": ["config.api_parser.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "EXCEPTION_HANDLER": "config.api_errors.answer_error",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "NUM_PROXIES": 0,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Rävspel",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "AUTHENTICATION_WHITELIST": ["accounts.authentication.BearerAuthentication"],
    "POSTPROCESSING_HOOKS": ["config.api_schema.add_what_all_share"],
    # The document is made, and its warnings are failed on, by the tests.
    "ENABLE_DJANGO_DEPLOY_CHECK": False,
}
# Any site may read what is public. No cookie or token is let through.
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/api/v1/"
CORS_ALLOW_METHODS = ["GET", "HEAD"]
CORS_ALLOW_HEADERS = ["if-none-match"]
CORS_EXPOSE_HEADERS = ["ETag", "Link", "Retry-After"]

# Limits

MAX_MESSAGE_BYTES = variables.positive("RAVSPEL_MAX_MESSAGE_BYTES", 4 * 1024)
DATA_UPLOAD_MAX_MEMORY_SIZE = variables.positive("RAVSPEL_MAX_BODY_BYTES", 64 * 1024)
MAX_TABLES_PER_ACCOUNT = variables.positive("RAVSPEL_MAX_TABLES_PER_ACCOUNT", 30)
MAX_TABLES_PER_GUEST = variables.positive("RAVSPEL_MAX_TABLES_PER_GUEST", 5)
MAX_SOCKETS_PER_ACCOUNT = variables.positive("RAVSPEL_MAX_SOCKETS_PER_ACCOUNT", 60)
MAX_SOCKETS_PER_ADDRESS = variables.positive("RAVSPEL_MAX_SOCKETS_PER_ADDRESS", 1000)
_GUESTS = variables.positive("RAVSPEL_GUESTS_PER_MINUTE", 120)
RATES_PER_MINUTE = {
    "guests": _GUESTS,
    "entrants": 3 * _GUESTS,  # new guests at a tournament, where a whole club shares an address
    "tables": variables.positive("RAVSPEL_TABLES_PER_MINUTE", 60),
    "joins": variables.positive("RAVSPEL_JOINS_PER_MINUTE", 60),
    "chat": variables.positive("RAVSPEL_CHAT_LINES_PER_MINUTE", 20),
    "invitations": variables.positive("RAVSPEL_INVITATIONS_PER_MINUTE", 15),
    "reports": variables.positive("RAVSPEL_REPORTS_PER_MINUTE", 10),
    "results": 120,  # that one user saves to clubs, or corrects
    "reviews": 20,  # that one caller has the coach begin
    "downloads": 5,
    "faces": 20,
    "subscriptions": 30,
    "passwords": 2,  # for one name, and counted over five minutes
    "bulk": variables.positive("RAVSPEL_BULK_READS_PER_MINUTE", 30),
    "states": variables.positive("RAVSPEL_STATE_READS_PER_MINUTE", 120),
    "hints": variables.positive("RAVSPEL_HINTS_PER_MINUTE", 120),
}
# By address there is room for a school class. The tight limits are by name, or by mail address.
_SIGNUPS = f"{variables.positive('RAVSPEL_SIGNUPS_PER_MINUTE', 120)}/m/ip"
_LOGINS = f"{variables.positive('RAVSPEL_LOGINS_PER_MINUTE', 120)}/m/ip"
ACCOUNT_RATE_LIMITS = {
    "signup": _SIGNUPS,
    "login": _LOGINS,
    "login_failed": _LOGINS,  # the adapter has the limit by name
    "confirm_email": "3/10m/key",
    "reset_password": f"{_LOGINS},3/10m/key",
    "reset_password_from_key": _LOGINS,
}
BOT_SECONDS = variables.positive("RAVSPEL_BOT_SECONDS", 3.0)
TIME_SCALE = variables.positive("RAVSPEL_TIME_SCALE", 1.0)

# Safety

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    },
}
PROXIES = production.proxies()
# If proxies are named, as in production, only they can set it. Another site's page never can.
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
# Browsers honour this header on HTTPS only, and log an error for it on a home network.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if PRODUCTION else None
if PRODUCTION:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = YEAR
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Watching

METRICS_ADDRESS = variables.address("RAVSPEL_METRICS")
_LOG_FORMATS = ("json", "text") if PRODUCTION else ("text", "json")
LOG_SECRETS = [SECRET_KEY, MAIL_SERVER.get("password", "")]
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "full": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "discreet": {
            "()": "config.logs.Discreet",
            "as_json": variables.choice("RAVSPEL_LOG_FORMAT", *_LOG_FORMATS) == "json",
            "secrets": LOG_SECRETS,
        },
    },
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "full" if DEBUG else "discreet"},
        # For the administrator's page.
        "errors": {"class": "config.logs.Relay", "level": "ERROR"},
    },
    "root": {"handlers": ["console", "errors"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refused request is the client's affair, and its path may be a seat link.
        "django.request": {"level": "ERROR"},
        "django.security.csrf": {"level": "ERROR"},
    },
}
