"""The `photocracy` command for a shared site. Between two tests it is asked, on stdin, whether it has come to rest."""

import os
import signal
from threading import Condition, Thread

PATIENCE_SECONDS = 3  # after which starting afresh is quicker


class Work:
    """Counts the requests, sockets and jobs that are under way."""

    def __init__(self):
        self.count, self.changed = 0, Condition()

    def begin(self, **_):
        with self.changed:
            self.count += 1

    def end(self, **_):
        with self.changed:
            self.count -= 1
            self.changed.notify()

    def ends_soon(self):
        with self.changed:
            return self.changed.wait_for(lambda: not self.count, PATIENCE_SECONDS)

    def counting(self, application):
        async def counted(scope, receive, send):
            self.begin()
            try:
                await application(scope, receive, send)
            finally:
                self.end()

        return counted


def answer(work, cache):
    while os.read(0, 1):
        is_at_rest = work.ends_soon()
        cache.clear()  # rate limits
        os.write(0, b"y" if is_at_rest else b"n")
    os.kill(os.getpid(), signal.SIGKILL)  # pytest is gone


def main():
    # Imported here: every isolated process imports this module too.
    from celery.signals import task_postrun, task_prerun
    from django.core.cache import cache

    from photocracy import asgi, cli

    work = Work()
    asgi.application = work.counting(asgi.application)
    task_prerun.connect(work.begin)
    task_postrun.connect(work.end)
    Thread(target=answer, args=(work, cache), daemon=True).start()
    cli.main()


if __name__ == "__main__":
    main()
