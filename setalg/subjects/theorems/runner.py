"""Run the checks of some theorems, here or in several processes."""

from __future__ import annotations

import contextlib
import math
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.connection import Connection
from time import time

from setalg.errors import InputError, MissingExtra, Rejected, Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.z3_backend import start_afresh
from setalg.kernel.records import record
from setalg.solve.verdict import reason_for
from setalg.subjects.theorems.catalogue import catalogue
from setalg.subjects.theorems.framework import Check, Finding, Mode, Setting, Status, Theorem, undecided

LARGEST_SIZE = 12


@record
class Outcome:
    """What one check of a theorem found. `twin` is the false variant that was tested, or empty."""

    theorem: str
    mode: Mode
    twin: str
    status: Status
    shown: str
    not_shown: str

    @property
    def failed(self) -> bool:
        """Whether a theorem was refuted, or a false twin was not."""
        return self.status is (Status.HOLDS if self.twin else Status.REFUTED)


def _found(check: Check, setting: Setting) -> Finding:
    if missing := [name for name in check.needs if name not in setting.values]:
        return Finding(Status.SKIPPED, f"the instance does not define {' or '.join(missing)}")
    try:
        budget.spend()
        start_afresh()
        return check.run(setting)
    except MissingExtra as error:
        return Finding(Status.SKIPPED, f"{error.message}. {error.hint}")
    except (Undecided, Rejected) as error:
        return undecided(reason_for(error))


def _start_worker(lifeline: Connection) -> None:
    """Leave Ctrl-C to the parent, and end as soon as the parent closes its end of the pipe or dies."""

    def wait() -> None:
        with contextlib.suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


def _in_worker(name: str, place: int, size: int, deadline: float) -> Finding:
    theorem = next(theorem for theorem in catalogue() if theorem.name == name)
    with budget.time_limit(None if deadline == math.inf else max(0, round(deadline - time(), 1))):
        return _found(theorem.checks[place], Setting(size))


def _in_parallel(tasks: Sequence[tuple[Theorem, Check]], size: int, jobs: int) -> Iterator[Finding]:
    context, deadline = multiprocessing.get_context("spawn"), time() + budget.seconds_left()
    checks = {theorem.name: theorem.checks for theorem in catalogue()}
    lifeline, ours = context.Pipe(duplex=False)
    # The pipe closes first, so that leaving early does not wait for a running check.
    with (
        ProcessPoolExecutor(min(jobs, len(tasks)), context, _start_worker, (lifeline,)) as pool,
        lifeline,
        ours,
    ):
        futures = [
            pool.submit(_in_worker, theorem.name, checks[theorem.name].index(check), size, deadline)
            for theorem, check in tasks
        ]
        yield from (future.result() for future in futures)


def run(theorems: Sequence[Theorem], setting: Setting, jobs: int = 1) -> Iterator[Outcome]:
    """The outcomes in order: those about the user's instance if there is one, and otherwise all others."""
    if not 1 <= setting.size <= LARGEST_SIZE:
        raise InputError(f"the size must be from 1 to {LARGEST_SIZE} points, not {setting.size}")
    if jobs < 1:
        raise InputError(f"the number of jobs must be at least 1, not {jobs}")
    own = bool(setting.values)
    tasks = [(t, check) for t in theorems for check in t.checks if (check.mode is Mode.INSTANCE) == own]
    if not any(set(check.needs) <= setting.values.keys() for _, check in tasks):
        wanted = sorted({name for _, check in tasks for name in check.needs} - setting.values.keys())
        hint = f"Define {', '.join(wanted)}." if wanted else "Leave the instance out."
        raise InputError("none of these theorems has a check that applies to the instance", hint=hint)
    parallel = jobs > 1 and not own
    findings = _in_parallel(tasks, setting.size, jobs) if parallel else (_found(c, setting) for _, c in tasks)
    for done, (theorem, check) in enumerate(tasks):
        budget.progress(theorem.name, done, len(tasks))
        found = next(findings)
        yield Outcome(theorem.name, check.mode, check.twin, found.status, found.shown, found.not_shown)
