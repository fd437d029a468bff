"""Serves the site, for `serve` and `demo`."""

import signal
import socket
import sys
from argparse import ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from ipaddress import ip_address

import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.db import connections
from filelock import FileLock, Timeout

from photocracy.celery import embedded_worker
from runtime.sqlite.base import pooled_connections

MAX_SOCKET_MESSAGE_BYTES = 64 * 1024
# Longer than Caddy's two minutes. If we hung up first, a request that it had just sent would get a 502.
KEEP_ALIVE_SECONDS = 150


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port number from 0 to 65535")
    return int(text)


def bind(host: str, port: int) -> socket.socket:
    """Take the port before anything slow happens, so that a busy one is reported at once. It does not answer yet."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
    if sys.platform != "win32":  # where it would let two servers share the port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except OSError as error:
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = "localhost"
    return settings.SITE_URL or f"http://{f'[{host}]' if ':' in host else host}:{port}"


def address_on_the_network(listener: socket.socket) -> str | None:
    """Where other devices may find a site that listens everywhere and has no public address."""
    host, port = listener.getsockname()[:2]
    return (
        f"http://{socket.gethostname()}:{port}" if ip_address(host).is_unspecified and not settings.SITE_URL else None
    )


@contextmanager
def until_stopped() -> Iterator[None]:
    """Ctrl-C and SIGTERM both end the block quietly, so that what it holds is released."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        yield


@contextmanager
def sole_server() -> Iterator[None]:
    """Live updates stay inside an embedded server, so a second one on the same data would miss them."""
    lock = FileLock(settings.DATA_FOLDER / "server.lock")
    try:
        held = lock.acquire(blocking=False) if settings.EMBEDDED else nullcontext()
    except Timeout:
        raise CommandError(f"Another server is already using {settings.DATA_FOLDER}.") from None
    with held:
        yield


def serve(listener: socket.socket) -> None:
    host = listener.getsockname()[0]
    if not settings.SITE_URL:
        # On a club's own network the site has no fixed name. It then sends no mail that a forged Host could spoil.
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, host if ip_address(host).is_loopback else "*"]
    config = uvicorn.Config(
        "photocracy.asgi:application",
        lifespan="off",
        log_config=None,
        access_log=False,
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        ws_per_message_deflate=False,  # a snapshot is a packet or two, and each socket would keep a compressor
        ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=5,
    )
    connections.close_all()
    with pooled_connections(), embedded_worker() if settings.EMBEDDED else nullcontext():
        uvicorn.Server(config).run(sockets=[listener])
