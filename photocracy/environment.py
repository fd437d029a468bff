"""Reads the environment for `settings`. A wrong value stops the start with the variable's name."""

import os
import secrets
from functools import cache
from importlib.util import find_spec
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path


def data_folder() -> Path:
    return folder("PHOTOCRACY_DATA") or user_data_path("photocracy", appauthor=False)


def folder(name: str) -> Path | None:
    return Path(chosen).expanduser().resolve() if (chosen := os.environ.get(name)) else None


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


def redis_url() -> str | None:
    if not (address := url("REDIS_URL", "redis", "rediss")):
        return None
    if address.scheme == "rediss":  # unless the address says so, Celery checks no certificate
        address = address._replace(query=urlencode({"ssl_cert_reqs": "required", **dict(parse_qsl(address.query))}))
    return address.geturl()


def flag(name: str) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value not in {"", "0", "false", "no", "1", "true", "yes"}:
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return value in {"1", "true", "yes"}


def choice(name: str, *choices: str) -> str:
    """The first is the default."""
    value = os.environ.get(name, "").strip().upper() or choices[0]
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}.")
    return value


def networks(name: str, default: str) -> list[str]:
    try:
        return [str(ip_network(part.strip(), strict=False)) for part in (os.environ.get(name) or default).split(",")]
    except ValueError:
        raise ImproperlyConfigured(f"{name} must list IP addresses or networks, with commas between.") from None


def bucket(address: SplitResult) -> dict[str, Any]:
    name, _, prefix = address.path.strip("/").partition("/")
    if not name:
        raise ImproperlyConfigured("PHOTOCRACY_S3_URL must end in the bucket's name.")
    if not find_spec("boto3"):
        raise ImproperlyConfigured("PHOTOCRACY_S3_URL needs Photocracy to be installed with its `s3` extra.")
    options = {
        "endpoint_url": f"{address.scheme}://{address.netloc.rpartition('@')[2]}",
        "bucket_name": name,
        "location": prefix,
        "region_name": dict(parse_qsl(address.query)).get("region", "us-east-1"),
        "access_key": unquote(address.username or ""),
        "secret_key": unquote(address.password or ""),
    }
    if not (options["access_key"] and options["secret_key"]):
        raise ImproperlyConfigured("PHOTOCRACY_S3_URL must hold a key and its secret: https://KEY:SECRET@host/bucket")
    return {"BACKEND": "runtime.s3.Bucket", "OPTIONS": options}


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "runtime.sqlite",
        "NAME": path,
        # IMMEDIATE takes the write lock up front. Without it, most read-then-write transactions fail under load.
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": "PRAGMA journal_mode=WAL"},
    }


def postgresql(address: str) -> dict[str, Any]:
    # Under ASGI every request has a thread of its own, so connections are pooled and never kept by a thread.
    config = dj_database_url.parse(address, conn_max_age=0, conn_health_checks=True)
    return {**config, "OPTIONS": {"pool": {"min_size": 1, "max_size": 20, "timeout": 10}, **config.get("OPTIONS", {})}}


def smtp(address: SplitResult) -> tuple[str, int, str, str]:
    """Host, port, user and password."""
    port = address.port or {"smtp": 25, "smtp+tls": 587, "smtps": 465}[address.scheme]
    return address.hostname or "localhost", port, unquote(address.username or ""), unquote(address.password or "")


def given_secret_key() -> str:
    key = os.environ.get("PHOTOCRACY_SECRET_KEY", "")
    if 0 < len(key) < 50:
        raise ImproperlyConfigured("PHOTOCRACY_SECRET_KEY must have at least 50 characters.")
    return key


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
