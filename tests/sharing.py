"""A site and a browser that outlive a test, since starting them costs more than most tests do."""

import socket
from contextlib import ExitStack, contextmanager

from django.db import connections
from playwright.sync_api import expect, sync_playwright

from runtime.models import Job
from tests import programs
from tests.servers import Site, environment

PATIENCE_MS = 30_000
QUIET_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class SharedSite(Site):
    """The next test gets the same processes only if they are alive, at rest and set up as it would set them up.

    Emptying the database does not reset its sequences, so nothing that they remember by primary key is met again.
    """

    module = "tests.resting"

    def __init__(self, log_path):
        super().__init__(log_path)
        self.lines, self.environments = {}, {}  # by process
        self.greeting = ""  # what it printed as it started

    @contextmanager
    def lent(self):
        if not (self._is_running() and all(self.environments[each] == environment() for each in self.processes)):
            self.stop()
            self.log_path.write_text("")
            self.start()
            self.greeting = self.log
        self.log_path.write_text(self.greeting)
        try:
            yield self
        finally:
            if not (self._is_running() and self._comes_to_rest()):
                self.stop()

    def stop(self):
        super().stop()
        for line in self.lines.values():
            line.close()
        self.lines, self.environments = {}, {}

    def _is_running(self):
        return self.web and all(process.poll() is None for process in self.processes)

    def _comes_to_rest(self):
        for _ in range(3):  # a request or a job that is under way may leave another job
            Job.objects.all().delete()
            if not all(map(self._is_at_rest, self.processes)):
                return False
            if not Job.objects.exists():
                return True
        return False

    def _is_at_rest(self, process):
        self.lines[process].sendall(b"?")
        return self.lines[process].recv(1) == b"y"

    def _run(self, *arguments):
        line, far_end = socket.socketpair()
        line.settimeout(60)
        with far_end:
            process = super()._run(*arguments, stdin=far_end)
        self.lines[process], self.environments[process] = line, environment()
        return process


class SharedBrowser:
    def __init__(self):
        self.browser, self.cleanup = None, ExitStack()

    def get(self):
        if not (self.browser and self.browser.is_connected()):
            self.stop()
            executable = programs.chromium()
            expect.set_options(timeout=PATIENCE_MS)
            playwright = self.cleanup.enter_context(sync_playwright())
            self.browser = playwright.chromium.launch(executable_path=executable, args=QUIET_FLAGS)
            self.cleanup.callback(self.browser.close)
            self.cleanup.callback(connections.close_all)  # those that belong to Playwright's event loop
        return self.browser

    def stop(self):
        self.browser = None
        self.cleanup.close()
