"""The real settings. The tests' database is the one in their data folder, so a server that they start shares it."""

from photocracy.settings import *  # noqa: F403
from photocracy.settings import DATABASES, EMBEDDED, STORAGES

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"]) if EMBEDDED else "photocracy"}
STORAGES["default"].setdefault("OPTIONS", {"flush": False})  # no test cuts the power
