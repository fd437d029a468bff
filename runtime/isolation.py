"""Runs heavy or fragile work in another process, so that it can neither stall nor end the site.

Processes are spawned, since one that has handled an image hangs when forked, and kept, since starting one costs more
than developing a small scan. Nothing here imports Django: the children import this module.
"""

import atexit
import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection
from queue import Empty, LifoQueue
from threading import BoundedSemaphore
from typing import Any, NamedTuple, TypeVar, TypeVarTuple, cast

import psutil

import translations
from translations import gettext as _

SECONDS = 180  # of processor time: by the clock, a busy machine would get good work refused
STALL_SECONDS = 120  # by the clock, with no processor time used at all
LOOK_SECONDS = 0.25
NICENESS = 5  # a quarter of a core that something else wants too; at idle priority it would be a three-hundredth
MEMORY_BYTES = 4 * 2**30
MOST_PROCESSES = 8  # more than the heavy lane takes, so that previews and bots find one free
CALLS_PER_PROCESS = 500  # bounds whatever a decoder leaks

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")
Progress = Callable[[int, int], None]  # is told how many steps are done, and of how many


class Overrun(Exception):
    """The work ran out of processor time or memory, or crashed its process."""


class Crashed(Overrun):
    """The process died or stalled. That may have been the machine's doing, so another try is worth it."""


class _Step(NamedTuple):
    done: int
    total: int


class _Child:
    def __init__(self) -> None:
        os.environ.setdefault("MALLOC_ARENA_MAX", "3")  # or glibc keeps what each of libvips's threads has freed
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_answer_calls, args=(far_end,), name=__name__, daemon=True)
        self.process.start()
        far_end.close()
        self.calls = 0

    def call(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], progress: Progress | None, seconds: float
    ) -> tuple[bool, Any]:
        self.calls += 1
        answer = self._hear(seconds, after_saying=(function, arguments, progress is not None, translations.language()))
        while progress and isinstance(answer, _Step):
            progress(*answer)
            answer = self._hear(seconds)
        return cast(tuple[bool, Any], answer)

    def _hear(self, seconds: float, after_saying: object = None) -> object:
        try:
            if after_saying:
                self.pipe.send(after_saying)
            self._wait(seconds)
            return self.pipe.recv()
        except (EOFError, OSError, psutil.NoSuchProcess):
            raise Crashed(_("it crashed, or needed too much memory")) from None

    def _wait(self, seconds: float) -> None:
        at_first = used = self._processor_seconds()
        stalled_for = 0.0
        while not self.pipe.poll(LOOK_SECONDS):
            before, used = used, self._processor_seconds()
            if used - at_first > seconds:
                raise Overrun(_("it took longer than %(seconds)g seconds") % {"seconds": seconds})
            stalled_for = stalled_for + LOOK_SECONDS if used == before else 0
            if stalled_for > STALL_SECONDS:
                raise Crashed(_("the site stalled while working on it"))

    def _processor_seconds(self) -> float:
        times = psutil.Process(self.process.pid).cpu_times()
        return times.user + times.system

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


_idle: LifoQueue[_Child] = LifoQueue()
_places = BoundedSemaphore(MOST_PROCESSES)


def isolated(function: Callable[[*Arguments], Result], *arguments: *Arguments, seconds: float = SECONDS) -> Result:
    """Call a module-level function in a low-priority process. Its exceptions are raised here."""
    return _run(function, arguments, None, seconds)


def isolated_in_steps(
    function: Callable[[*Arguments, Progress], Result],
    *arguments: *Arguments,
    progress: Progress,
    seconds: float = SECONDS,
) -> Result:
    """The same for long work, whose last argument reports to `progress` here. The time limit is for each step."""
    return _run(function, arguments, progress, seconds)


def _run(
    function: Callable[..., Result], arguments: tuple[Any, ...], progress: Progress | None, seconds: float
) -> Result:
    with _places:
        child = _free_child()
        try:
            succeeded, value = child.call(function, arguments, progress, seconds)
        except BaseException:
            child.end()
            raise
        if child.calls < CALLS_PER_PROCESS:
            _idle.put(child)
        else:
            child.end()
    if not succeeded:
        raise value
    return cast(Result, value)


def _free_child() -> _Child:
    while True:
        try:
            child = _idle.get_nowait()
        except Empty:
            return _Child()
        if child.process.is_alive():
            return child
        child.end()


@atexit.register
def _end_children() -> None:
    for process in multiprocessing.active_children():
        if process.name == __name__:
            process.kill()


def _answer_calls(pipe: Connection) -> None:
    _limit_this_process()
    try:
        while True:
            function, arguments, reports, language = pipe.recv()
            translations.follow(partial(str, language or "en"))
            pipe.send(_outcome(function, (*arguments, partial(_report, pipe)) if reports else arguments))
    except (EOFError, BrokenPipeError):  # the parent is gone
        return


def _report(pipe: Connection, done: int, total: int) -> None:
    pipe.send(_Step(done, total))


def _outcome(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[bool, Any]:
    try:
        return True, function(*arguments)
    except MemoryError:
        return False, Overrun(_("it needed too much memory"))
    except Exception as error:
        error.add_note(traceback.format_exc())  # pickling drops the traceback
        return False, error


def _limit_this_process() -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)  # the parent lets the work finish, and then ends this process
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)
    if sys.platform == "linux":  # the only system that enforces it
        import resource

        _soft, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        limit = MEMORY_BYTES if ceiling == resource.RLIM_INFINITY else min(MEMORY_BYTES, ceiling)
        resource.setrlimit(resource.RLIMIT_DATA, (limit, ceiling))
