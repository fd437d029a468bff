"""One code path, two sizes. Settings come from the environment: see docs/reference/settings.md."""

import os
import warnings
from pathlib import Path
from typing import Any

import django_htmx
import django_stubs_ext
from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import lazy
from django.utils.translation import to_language

import translations
from photocracy import environment, static_files

django_stubs_ext.monkeypatch()

DATA_FOLDER = environment.data_folder()
DEBUG = environment.flag("PHOTOCRACY_DEBUG")
# Lazy, so that a command which signs nothing leaves the data folder alone.
SECRET_KEY = environment.given_secret_key() or lazy(environment.stored_secret_key, str)(DATA_FOLDER)

# The two sizes

_database = environment.url("DATABASE_URL", "postgres", "postgresql")
_redis = environment.redis_url()
if bool(_database) != bool(_redis):
    raise ImproperlyConfigured("Set both DATABASE_URL and REDIS_URL for the services size, or neither of them.")
EMBEDDED = _database is None

CACHES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
if _redis is None:
    DATABASES = {"default": environment.sqlite(DATA_FOLDER / "photocracy.sqlite3")}
    CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    CHANNEL_LAYERS = {"default": {"BACKEND": "runtime.live.LocalLayer"}}
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.05}
else:
    DATABASES = {"default": environment.postgresql(os.environ["DATABASE_URL"].strip())}
    CACHES = {"default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": _redis}}
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.core.RedisChannelLayer",
            # The layer blocks for 5 s at a time, which is also redis-py's default timeout.
            "CONFIG": {"hosts": [{"address": _redis, "socket_timeout": 15}]},
        }
    }
    CELERY_BROKER_URL = _redis

CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "quick"
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "runtime.tasks.sweep", "schedule": 2},
    "undescribed": {"task": "subjects.tasks.look_for_undescribed", "schedule": 10},
    "second shots": {"task": "photocracy.second_shots.look_for_second_shots", "schedule": 60},
}

MODEL_FOLDER = environment.folder("PHOTOCRACY_MODEL") or DATA_FOLDER / "model"
MEDIA_ROOT = DATA_FOLDER / "files"
_s3 = environment.url("PHOTOCRACY_S3_URL", "https", "http")
STORAGES: dict[str, dict[str, Any]] = {
    "default": environment.bucket(_s3) if _s3 else {"BACKEND": "runtime.storage.WholeFileStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

# The site's address

_site = environment.url("PHOTOCRACY_URL", "http", "https")
SITE_URL = f"{_site.scheme}://{_site.netloc}" if _site else ""
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *([_site.hostname] if _site and _site.hostname else [])]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = SITE_URL.startswith("https:")
SECURE_REDIRECT_EXEMPT = ["^health/$"]  # asked for from the machine itself
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
# HSTS for subdomains, and its preload list, would bind the club's other sites: not ours to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
TRUSTED_PROXIES = environment.networks("PHOTOCRACY_PROXIES", "127.0.0.1,::1")
SESSION_ENGINE = "runtime.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 3600
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_REQUEST_BYTES = 12 * 2**20  # scans come in chunks, so nothing needs more
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

# Mail

_mail = environment.url("EMAIL_URL", "smtp", "smtp+tls", "smtps")
SENDS_MAIL = _mail is not None
if _mail:
    if not _site:
        raise ImproperlyConfigured("EMAIL_URL needs PHOTOCRACY_URL, the address that links in mails point to.")
    EMAIL_BACKEND = "runtime.smtp.PatientBackend"
    EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = environment.smtp(_mail)
    EMAIL_USE_TLS, EMAIL_USE_SSL, EMAIL_TIMEOUT = _mail.scheme == "smtp+tls", _mail.scheme == "smtps", 60
    DEFAULT_FROM_EMAIL = os.environ.get("PHOTOCRACY_MAIL_FROM") or f"Photocracy <photocracy@{_site.hostname}>"

# The application

INSTALLED_APPS = [
    "photocracy",
    "games",
    "decks",
    "voting",
    "curation",
    "subjects",
    "images",
    "members",
    "runtime",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django_htmx",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "photocracy.middleware.content_security_policy",
    "photocracy.middleware.CompressAssets",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "photocracy.middleware.own_conventions",
    "photocracy.middleware.forget_on_signing_out",
    "runtime.refusals.RefusalMiddleware",
]
ROOT_URLCONF = "photocracy.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A wheel has templates and static files inside this package; a checkout has them one level up.
_package = Path(__file__).resolve().parent
_assets = _package if (_package / "templates").is_dir() else _package.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "runtime.templatetags.dates",
                "curation.templatetags.curation",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "members.mail.mail_context",
                "members.identity.views.identity_context",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
STATICFILES_DIRS = [_assets / "static"]
# Modules import each other by relative path, so all move together: no browser can mix two releases' files.
_served = [*STATICFILES_DIRS, Path(django_htmx.__file__).with_name("static"), translations.CATALOGUES]
STATIC_URL = f"/static/{static_files.fingerprint(*_served)}/"
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600
WHITENOISE_IMMUTABLE_FILE_TEST = None if DEBUG else STATIC_URL
WHITENOISE_ADD_HEADERS_FUNCTION = static_files.widen_worker_scope
WHITENOISE_USE_FINDERS = True  # no collectstatic step
WHITENOISE_AUTOREFRESH = DEBUG
# WhiteNoise hands ASGI a plain iterator, which is harmless for files as small as ours.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

LANGUAGE_CODE = "en-gb"
LOCALE_PATHS = [translations.CATALOGUES]
# Only what the site itself is translated into, or Django's and allauth's words would switch without ours.
_translated = {to_language(folder.name) for folder in translations.CATALOGUES.iterdir() if folder.is_dir()}
LANGUAGES = [(code, name) for code, name in global_settings.LANGUAGES if code in {LANGUAGE_CODE, *_translated}]
TIME_ZONE = "UTC"

# Accounts

AUTH_USER_MODEL = "members.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "members.adapter.AccountAdapter"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_USER_DISPLAY = str
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_SIGNUP_FORM_CLASS = "members.forms.SignupForm"
ACCOUNT_FORMS = {"reset_password": "members.resetting.ResetPasswordForm"}
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_EMAIL_NOTIFICATIONS = SENDS_MAIL
ACCOUNT_EMAIL_VERIFICATION = "optional" if SENDS_MAIL else "none"
ACCOUNT_CHANGE_EMAIL = SENDS_MAIL  # replacing an address waits for a confirmation mail
ACCOUNT_PREVENT_ENUMERATION = False  # addresses need not be verified, so a taken one has to be refused openly
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# A whole club signs up from one address at a meeting.
ACCOUNT_RATE_LIMITS = {"signup": "200/m/ip", "login": "300/m/ip", "login_failed": "100/m/ip,10/5m/key"}
MFA_TOTP_ISSUER = "Photocracy"
MFA_TOTP_TOLERANCE = 1  # a code that expires while it is being typed
MFA_ALLOW_UNVERIFIED_EMAIL = not SENDS_MAIL  # without mail, no address can be verified

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "runtime.logs.DiscreetFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": environment.choice("PHOTOCRACY_LOG_LEVEL", "WARNING", "INFO", "ERROR")},
    # Refusals are everyday events.
    "loggers": {"django": {"level": "WARNING"}, "django.request": {"level": "ERROR"}, "celery": {"level": "WARNING"}},
}
