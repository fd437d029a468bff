"""Reads the environment for `settings`. A wrong value stops the start with the variable's name."""

import os
import secrets
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path


def data_folder() -> Path:
    chosen = os.environ.get("PHOTOCRACY_DATA")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("photocracy", appauthor=False)


def url(name: str, *schemes: str) -> SplitResult | None:
    if not (value := os.environ.get(name, "").strip()):
        return None
    try:
        parts = urlsplit(value)
        _ = parts.port  # raises for a port that is no number
    except ValueError:
        raise ImproperlyConfigured(f"{name} is not a valid URL.") from None
    if parts.scheme not in schemes:
        raise ImproperlyConfigured(f"{name} must start with {' or '.join(f'{scheme}://' for scheme in schemes)}.")
    return parts


def flag(name: str) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value not in {"", "0", "false", "no", "1", "true", "yes"}:
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return value in {"1", "true", "yes"}


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        # IMMEDIATE takes the write lock up front. Without it, most read-then-write transactions fail under load.
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": "PRAGMA journal_mode=WAL"},
    }


def postgresql(address: str) -> dict[str, Any]:
    # Under ASGI every request has a thread of its own, so connections are pooled and never kept by a thread.
    config = dj_database_url.parse(address, conn_max_age=0, conn_health_checks=True)
    return {**config, "OPTIONS": {"pool": {"min_size": 1, "max_size": 20}, **config.get("OPTIONS", {})}}


def smtp(address: SplitResult) -> tuple[str, int, str, str]:
    """Host, port, user and password."""
    port = address.port or {"smtp": 25, "smtp+tls": 587, "smtps": 465}[address.scheme]
    return address.hostname or "localhost", port, unquote(address.username or ""), unquote(address.password or "")


@cache
def stored_secret_key(folder: Path) -> str:
    """The site's own key, made on first use."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()
