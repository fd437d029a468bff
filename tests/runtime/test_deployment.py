import socket
from configparser import ConfigParser

import pytest
import yaml
from packaging.requirements import Requirement

from photocracy import server
from tests.servers import ROOT

CADDY_KEEP_ALIVE_SECONDS = 120


def test_the_proxy_is_the_first_to_close_an_idle_connection(monkeypatch, settings):
    configured, settings.EMBEDDED, settings.ALLOWED_HOSTS = [], False, []
    monkeypatch.setattr("uvicorn.Server.run", lambda self, sockets: configured.append(self.config))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server.serve(listener)
    assert configured[0].timeout_keep_alive > CADDY_KEEP_ALIVE_SECONDS


@pytest.mark.parametrize("name", ["web", "worker"])
def test_a_unit_outlives_a_killed_decoder_and_has_files_for_many_sockets(name):
    unit = ConfigParser(interpolation=None)
    unit.read(ROOT / f"deploy/photocracy-{name}@.service")
    assert unit["Service"]["OOMPolicy"] == "continue"
    assert unit["Service"].getint("LimitNOFILE") > 10_000


def test_containers_have_files_for_many_sockets():
    services = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
    assert all(services[name]["ulimits"]["nofile"] > 10_000 for name in ("web", "caddy"))


@pytest.mark.parametrize(
    ("system", "machine", "python", "without_wheels"),
    [
        ("darwin", "arm64", "3.13", {"pikepdf==10.18.4"}),
        ("darwin", "x86_64", "3.13", {"pikepdf==10.18.4", "rawpy==0.28.0", "cryptography==51.0.1"}),
        ("linux", "x86_64", "3.15", {"numpy==2.4.6"}),
        ("win32", "AMD64", "3.11", {"numpy==2.5.5"}),
    ],
)
def test_each_system_has_one_pin_of_each_package(system, machine, python, without_wheels):
    pins = [Requirement(line) for line in (ROOT / "constraints.txt").read_text().splitlines()]
    there = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    chosen = [pin for pin in pins if not pin.marker or pin.marker.evaluate(there)]
    assert sorted(pin.name for pin in chosen) == sorted({pin.name for pin in pins})
    assert not without_wheels & {f"{pin.name}{pin.specifier}" for pin in chosen}
