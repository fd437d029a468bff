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


def test_a_stall_is_cut_off():
    with pytest.raises(Overrun, match=r"longer than 0\.2 seconds"):
        isolated(time.sleep, 600, seconds=0.2)
    assert isolated(abs, -1) == 1


def test_a_crash_ends_only_the_child():
    with pytest.raises(Crashed):
        isolated(os._exit, 1)
    assert isolated(abs, -1) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
def test_memory_is_limited():
    with pytest.raises(Overrun, match="too much memory"):
        isolated(bytearray, MEMORY_BYTES + 1)
