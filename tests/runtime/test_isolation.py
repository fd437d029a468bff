import operator
import os
import sys
import time

import pytest

from runtime.isolation import MEMORY_BYTES, Crashed, Overrun, isolated, isolated_in_steps


def test_work_runs_in_another_process_that_is_used_again():
    assert os.getpid() != isolated(os.getpid) == isolated(os.getpid)


def test_its_priority_is_low():
    assert isolated(os.nice, 0) > os.nice(0) or os.nice(0) == 19


def test_an_exception_crosses_over():
    with pytest.raises(ValueError, match="invalid literal"):
        isolated(int, "many")


def test_progress_crosses_over():
    heard = []
    isolated_in_steps(operator.methodcaller("__call__", 1, 2), progress=lambda *step: heard.append(step))
    assert heard == [(1, 2)]
    assert isolated(abs, -1) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has an idle policy")
def test_it_cannot_starve():
    assert isolated(os.sched_getscheduler, 0) == os.sched_getscheduler(0)
    assert isolated(os.nice, 0) - os.nice(0) <= 5


def test_waiting_for_the_processor_does_not_count():
    isolated(abs, -1)  # starting a process does take processor time
    assert isolated(time.sleep, 1, seconds=0.2) is None


def test_endless_work_is_cut_off_for_good():
    with pytest.raises(Overrun, match=r"longer than 0\.2 seconds") as raised:
        isolated(sum, range(10**15), seconds=0.2)
    assert not isinstance(raised.value, Crashed)
    assert isolated(abs, -1) == 1


def test_a_stall_is_cut_off_and_is_worth_another_try(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("runtime.isolation.STALL_SECONDS", 0.3)
        with pytest.raises(Crashed, match="stalled"):
            isolated(time.sleep, 600)
    assert isolated(abs, -1) == 1


def test_a_crash_ends_only_the_child():
    with pytest.raises(Crashed):
        isolated(os._exit, 1)
    assert isolated(abs, -1) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
def test_memory_is_limited():
    with pytest.raises(Overrun, match="too much memory"):
        isolated(bytearray, MEMORY_BYTES + 1)
