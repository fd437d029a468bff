"""The real settings, but for the hundreds of accounts that a benchmark makes."""

from photocracy.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
