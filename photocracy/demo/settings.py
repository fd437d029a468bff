"""A throw-away site: the embedded size in a temporary folder, whatever the environment says of the real one."""

import os
from tempfile import TemporaryDirectory

for _name in [name for name in os.environ if name.startswith("PHOTOCRACY_") and name != "PHOTOCRACY_MODEL"] + [
    "DATABASE_URL",
    "REDIS_URL",
    "EMAIL_URL",
]:
    os.environ.pop(_name, None)
_folder = TemporaryDirectory(prefix="photocracy-demo-", ignore_cleanup_errors=True)  # removed at exit
os.environ["PHOTOCRACY_DATA"] = _folder.name

from photocracy.settings import *  # noqa: E402, F403
from photocracy.settings import DATABASES, STORAGES  # noqa: E402

ROOT_URLCONF = "photocracy.demo.urls"
# Browsers share cookies between the ports of a host, and the real site may be on the next one.
SESSION_COOKIE_NAME = "demo-session"
# Nothing here is worth waiting for the disk.
DATABASES["default"]["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
STORAGES["default"]["OPTIONS"] = {"flush": False}
