"""The `photocracy` command, each time in a process of its own, on an embedded site in a folder of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

from tests.programs import free_port, wait_until
from tests.servers import ROOT, answers


class Command:
    def __init__(self, folder):
        self.data = folder / "data"
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("DJANGO_", "DATABASE_URL", "REDIS_URL"))
        }
        self.environment = inherited | {
            "PHOTOCRACY_DATA": str(self.data),
            "PYTHONPATH": str(ROOT),
            "TMPDIR": str(folder),
        }
        self.options = {"cwd": folder, "text": True, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}

    def __call__(self, *arguments, **environment):
        command = [sys.executable, "-m", "photocracy", *map(str, arguments)]
        return subprocess.run(command, env=self.environment | environment, timeout=120, check=False, **self.options)

    @contextmanager
    def serving(self, *arguments, lines):
        """Yields the first lines that it prints, once it answers; and sees that it stops when asked to."""
        port = free_port()
        command = [sys.executable, "-m", "photocracy", *map(str, arguments), "--port", str(port)]
        with subprocess.Popen(command, env=self.environment, **self.options) as process:
            try:
                printed = [process.stdout.readline() for _ in range(lines)]
                assert all(printed), process.stderr.read()
                wait_until(lambda: answers(f"http://127.0.0.1:{port}/"))
                yield [re.search(rf"http://127\.0\.0\.1:{port}/\S*", line)[0] for line in printed]
                process.terminate()
                assert process.wait(timeout=60) == 0
                assert (process.stdout.read(), "Traceback" in process.stderr.read()) == ("", False)
            finally:
                process.kill()
