"""Finds and starts the real programs that tests need, on loopback, with throw-away data."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from signal import SIGINT
from tempfile import TemporaryDirectory

import pytest
from platformdirs import user_cache_path

from vision import model_files

MODEL = user_cache_path("photocracy", appauthor=False) / "model"


def do_without(program):
    message = f"{program} is not installed"
    if os.environ.get("CI"):
        pytest.fail(f"{message}, and CI must run every test", pytrace=False)
    pytest.skip(message)


def chromium():
    # The shell is the same engine without the browser's own windows, which cost more than the pages in them.
    names = [os.environ.get("CHROMIUM", "chromium-headless-shell"), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None) or do_without("Chromium")


def model():
    return MODEL if model_files.is_in(MODEL) else do_without("The model (`make test-model`)")


@cache
def postgresql_folder():
    on_path = shutil.which("initdb")
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), *filter(None, [on_path])]
    return Path(found[0]).resolve().parent if found else None


def missing_services():
    if not postgresql_folder():
        return "PostgreSQL"
    return None if shutil.which("redis-server") else "Redis"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=60):
    give_up_at = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up_at, f"still waiting after {seconds} seconds"
        time.sleep(0.05)
    return result


def succeeds(*command):
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


RUNNING = {}  # by name, for the tests that take a program away


class Program:
    def __init__(self, name, command, is_ready, stop_signal=SIGINT, **options):
        self.name, self.command, self.is_ready = name, command, is_ready
        self.stop_signal, self.options = stop_signal, options

    def start(self):
        self.process = subprocess.Popen(
            self.command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **self.options
        )
        wait_until(self.is_ready)

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def __enter__(self):
        RUNNING[self.name] = self
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()


@contextmanager
def postgresql(as_in_use=False):
    programs, port = postgresql_folder(), str(free_port())
    with TemporaryDirectory(prefix="photocracy-postgresql-") as folder:
        as_whom = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(folder, "nobody")
            as_whom["user"] = "nobody"
        create = [programs / "initdb", "-D", "data", "-U", "tests", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(create, check=True, capture_output=True, **as_whom)
        start = [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", ""]
        # Autovacuum cannot see a test's uncommitted rows. It would call the tables empty, and some plans take minutes.
        start += ["-c", f"autovacuum={as_in_use}", "-c", f"fsync={as_in_use}"]
        is_ready = partial(succeeds, programs / "pg_isready", "-h", "127.0.0.1", "-p", port)
        with Program("postgresql", start, is_ready, **as_whom):
            yield f"postgresql://tests@127.0.0.1:{port}/photocracy"


@contextmanager
def redis():
    port = str(free_port())
    start = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with Program("redis", start, partial(succeeds, "redis-cli", "-p", port, "ping")):
        yield f"redis://127.0.0.1:{port}/0"
