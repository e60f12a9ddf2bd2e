"""The stopwatches that the benchmarks share."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def timed(task: Callable[[], T], clock: Callable[[], float] = time.process_time) -> tuple[T, float]:
    """What `task` returns, and the seconds that it takes: CPU time, unless another clock is given."""
    start = clock()
    return task(), clock() - start


def process(arguments, repeats=1, status=0, environment=None):
    """The median CPU seconds, and the peak memory, of a command that must end with this status."""
    times = []
    for _ in range(repeats):
        child = subprocess.Popen(arguments, stdout=subprocess.DEVNULL, env=environment)
        _, outcome, usage = os.wait4(child.pid, 0)
        times.append(usage.ru_utime + usage.ru_stime)
        if (ended := os.waitstatus_to_exitcode(outcome)) != status:
            raise SystemExit(f"{arguments} ended with status {ended}")
    return statistics.median(times), usage.ru_maxrss
