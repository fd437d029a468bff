"""The real `photocracy serve`, and in the services size a real `photocracy worker`, on the tests' database."""

import os
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from django.conf import settings

from tests.programs import free_port, wait_until

ROOT = Path(__file__).resolve().parents[1]
ONLY_FOR_PYTEST = {"DJANGO_ALLOW_ASYNC_UNSAFE", "PYTEST_CURRENT_TEST"}


def answers(url):
    try:
        with build_opener(ProxyHandler({})).open(url, timeout=30) as response:
            return response.status == 200
    except OSError:
        return False


def environment():
    return {name: value for name, value in os.environ.items() if name not in ONLY_FOR_PYTEST}


class Site:
    module = "photocracy"

    def __init__(self, log_path):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_path = log_path
        self.web = self.worker = None

    @property
    def log(self):
        return self.log_path.read_text()

    @property
    def processes(self):
        return list(filter(None, [self.web, self.worker]))

    def start(self):
        self.web = self._run("serve", "--port", str(self.port))
        if not settings.EMBEDDED and not self.worker:
            self.worker = self._run("worker")
        wait_until(lambda: self.web.poll() is not None or answers(self.url))
        assert self.web.poll() is None, self.log

    def kill(self):
        """End the web process as a power cut would."""
        self.web.kill()
        self.web.wait()

    def kill_the_worker(self):
        """And start another, as a service manager would. Embedded, the worker is in the web process."""
        if settings.EMBEDDED:
            self.kill()
            self.start()
        else:
            self.worker.kill()
            self.worker.wait()
            self.worker = self._run("worker")

    def stop(self):
        for process in self.processes:
            process.kill()
            process.wait()
        self.web = self.worker = None

    def _run(self, *arguments, **options):
        with self.log_path.open("a") as log:
            command = [sys.executable, "-m", self.module, *arguments]
            return subprocess.Popen(command, cwd=ROOT, env=environment(), stdout=log, stderr=log, **options)
