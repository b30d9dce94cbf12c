"""The site's settings. docs/hosting.md lists the environment variables that they read."""

from datetime import timedelta
from pathlib import Path

import django_stubs_ext
from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from megazoria.hosting import environment, logs

# Lets annotations such as ModelForm[Campaign] run.
django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel keeps templates and static files inside the package; a checkout, beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_dir()

SECRET_KEY = environment.chosen_secret_key() or environment.secret_key(DATA_DIR)
DEBUG = environment.flag("MEGAZORIA_DEBUG")

# The hosts by which other devices reach this one, best first. `serve --lan` adds what it finds.
LAN_ADDRESSES = environment.hosts("MEGAZORIA_LAN_ADDRESSES")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *LAN_ADDRESSES]
PUBLIC_URL = ""
if url := environment.public_url():
    PUBLIC_URL = url.geturl()
    ALLOWED_HOSTS.append(split_domain_port(url.netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Joining the browsers' HSTS preload list is hard to undo, and is up to the domain's owner.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

INSTALLED_APPS = [
    "megazoria",
    "combat",
    "characters",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "crispy_forms",
    "csp",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "megazoria.hosting.middleware.CompressionMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "megazoria.hosting.unavailable.StorageFailureMiddleware",
    "characters.accounts.sessions.RenewingSessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "characters.web.middleware.ScriptedRequestMiddleware",
    "axes.middleware.AxesMiddleware",
    "characters.web.submissions.SubmissionMiddleware",
]

ROOT_URLCONF = "megazoria.urls"

_TEMPLATE_LOADERS = [
    "combat.lib.loaders.UnindentingLoader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "template_partials.loader.Loader",
                    [("django.template.loaders.cached.Loader", _TEMPLATE_LOADERS)],
                )
            ],
            "builtins": ["combat.templatetags.faces", "characters.web.submissions"],
            "libraries": {
                "inventory": "combat.inventory.templatetags",
                "journal": "characters.journal.templatetags",
            },
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "combat.lib.renderers.JinjaWidgetRenderer"
CRISPY_ALLOWED_TEMPLATE_PACKS = ["crispy"]
CRISPY_TEMPLATE_PACK = "crispy"
CRISPY_FAIL_SILENTLY = False

# Requests run on a few lasting threads, so their connections can last too.
DATABASES = {"default": environment.database(DATA_DIR) | {"CONN_MAX_AGE": None}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "characters.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "login"
# Counted from the last visit, with room for a monthly group to miss a game.
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
PASSWORD_RESET_TIMEOUT = 3 * 24 * 60 * 60

AUTHENTICATION_BACKENDS = ["megazoria.hosting.backends.LockoutBackend"]
# A name and an address together, so that one person's typos don't lock out their table.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "characters.web.throttle.client_address"
AXES_USERNAME_CALLABLE = "megazoria.hosting.backends.lockout_name"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "site/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_SENSITIVE_PARAMETERS = ["next", "csrfmiddlewaretoken"]
PUBLIC_REQUESTS_PER_MINUTE = 600

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF, "data:"],
        "font-src": [SELF],
        "connect-src": [SELF],
        "manifest-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}
# The admin's editable lists and a board of 100 fighters post more than Django's default.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5_000
DATA_UPLOAD_MAX_NUMBER_FILES = 5

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
# Served from where they are installed, with no `collectstatic`.
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "megazoria.hosting.logs.TokenHidingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Its warnings are every 404, stale form and refused action: nothing to act on.
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"filters": [logs.explain_unknown_host]},
        "axes": {"level": "ERROR"},
    },
}
