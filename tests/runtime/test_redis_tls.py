import socket
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.command import Command
from tests.programs import Program, free_port

pytestmark = pytest.mark.services

# Prints which of the three clients get through.
CONNECT = """
import django
django.setup()
from asgiref.sync import async_to_sync
from celery import current_app
from channels.layers import get_channel_layer
from django.core.cache import cache

for name, connect in {
    "broker": lambda: current_app.connection_for_write().ensure_connection(max_retries=0),
    "cache": lambda: cache.get("key"),
    "layer": lambda: async_to_sync(get_channel_layer().group_add)("group", "channel"),
}.items():
    try:
        connect()
        print(name)
    except Exception as error:
        assert "CERTIFICATE_VERIFY_FAILED" in str(error), error
"""


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    """Its port, and its self-signed certificate, which names 127.0.0.1 only."""
    folder, port = tmp_path_factory.mktemp("tls"), free_port()
    sign = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out certificate -subj /CN=redis"
    subprocess.run([*sign.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=folder, check=True)
    start = f"redis-server --bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    start += " --tls-cert-file certificate --tls-key-file key"

    def is_ready():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with Program("redis over TLS", start.split(), is_ready, cwd=folder):
        yield port, folder / "certificate"


@pytest.mark.parametrize(
    ("address", "through"),
    [
        ("rediss://127.0.0.1:{}/0", []),
        ("rediss://127.0.0.1:{}/0?ssl_ca_certs={}", ["broker", "cache", "layer"]),
        ("rediss://localhost:{}/0?ssl_ca_certs={}", []),
    ],
    ids=["unknown", "trusted", "another name"],
)
def test_every_client_checks_the_certificate(redis, tmp_path, address, through):
    photocracy = Command(tmp_path)
    environment = photocracy.environment | {
        "DJANGO_SETTINGS_MODULE": "photocracy.settings",
        "DATABASE_URL": "postgresql:///unused",
        "REDIS_URL": address.format(*redis),
    }
    result = subprocess.run([sys.executable, "-c", CONNECT], env=environment, **photocracy.options)
    assert (result.returncode, result.stdout.split()) == (0, through), result.stderr
