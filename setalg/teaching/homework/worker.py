"""Marking in a process of its own, which is replaced whenever an answer overruns its time or brings it down."""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Self

from setalg.api.wrapping import time_limit
from setalg.errors import InputError, OutOfTime, Undecided
from setalg.kernel.logic import budget
from setalg.language.source import read_file
from setalg.teaching.homework.marking import Mark, Marker, Outcome, undecided
from setalg.teaching.homework.sheet import Sheet
from setalg.teaching.homework.submission import Submission, brief, read_submission

_OVERRUN = 0.5
"""The seconds past its limit in which the process may still say what it found."""
_MEMORY = 4 << 30
"""The bytes that it may use, where the system can enforce that."""
_LONGEST_WAIT = 1e6
"""A wait for a pipe must be finite."""


@dataclass(frozen=True)
class MarkedFile:
    """The marks of one file, with remarks on the file as a whole."""

    path: str
    marks: Mapping[str, Mark]
    notes: tuple[str, ...] = ()
    readable: bool = True

    def total(self, outcome: Outcome, sheet: Sheet) -> Fraction:
        """What the questions with this outcome are worth."""
        worth = (sheet.questions[name].marks for name, mark in self.marks.items() if mark.outcome is outcome)
        return sum(worth, Fraction(0))


class Worker:
    """Marks files against a sheet, with `seconds` for each answer. Use it in a `with` statement."""

    def __init__(self, sheet: Sheet, seconds: float) -> None:
        self._sheet, self._seconds = sheet, seconds
        self._running: tuple[BaseProcess, Connection] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._stop()

    def mark(self, path: str) -> MarkedFile:
        """The marks of a file, whatever it holds."""
        names = self._sheet.questions
        try:
            notes = self._ask(path, None)
        except InputError as error:
            return MarkedFile(
                path, dict.fromkeys(names, Mark(Outcome.INVALID)), (brief(error),), readable=False
            )
        except Undecided as error:
            return MarkedFile(path, dict.fromkeys(names, undecided(str(error))))
        return MarkedFile(path, {name: self._mark(path, name) for name in names}, tuple(notes))

    def _mark(self, path: str, name: str) -> Mark:
        try:
            mark: Mark = self._ask(path, name)
        except (InputError, Undecided) as error:
            return undecided(str(error))
        return mark

    def _ask(self, path: str, name: str | None) -> Any:
        """The mark for an answer or, without a name, the remarks on the file."""
        budget.spend()
        try:
            pipe = self._started()
            pipe.send((path, name, self._seconds))
            if not pipe.poll(_patience(self._seconds + _OVERRUN)):
                self._stop()
                budget.spend()
                raise OutOfTime(f"the time limit of {self._seconds:g} s passed")
            reply = pipe.recv()
        except (EOFError, OSError):
            self._stop()
            raise Undecided("the process that was marking it ended, perhaps for lack of memory") from None
        if isinstance(reply, Exception):
            raise reply
        return reply

    def _started(self) -> Connection:
        if self._running is None:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, self._sheet), daemon=True)
            with theirs:
                process.start()
            self._running = process, ours
            # The start of the process is no student's time.
            while not ours.poll(_patience(1)):
                budget.spend()
            ours.recv()
        return self._running[1]

    def _stop(self) -> None:
        if self._running:
            (process, pipe), self._running = self._running, None
            process.kill()
            process.join()
            pipe.close()


def _patience(seconds: float) -> float:
    return max(0, min(seconds, budget.seconds_left(), _LONGEST_WAIT))


def _confine() -> None:
    """Leave Ctrl-C to the parent, end when it does, and cap the memory."""

    def follow(parent: BaseProcess) -> None:
        parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, args=(multiprocessing.parent_process(),), daemon=True).start()
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, resource.getrlimit(resource.RLIMIT_DATA)[1]))


def _serve(pipe: Connection, sheet: Sheet) -> None:
    _confine()
    marker, submissions = Marker(sheet), dict[str, Submission]()

    def reply(path: str, name: str | None) -> list[str] | Mark:
        if path not in submissions:
            submissions.clear()
            submissions[path] = read_submission(_text_of(path), sheet)
        return (
            submissions[path].notes
            if name is None
            else replace(marker.mark(name, submissions[path]), facts=(), review=None)
        )

    with contextlib.suppress(EOFError, OSError):
        pipe.send(None)
        while True:
            path, name, seconds = pipe.recv()
            try:
                with time_limit(seconds):
                    outcome: object = reply(path, name)
            except (InputError, Undecided) as error:
                outcome = error
            except MemoryError:
                outcome = Undecided("the memory ran out")
            except Exception as error:
                outcome = Undecided(f"a fault in setalg ({type(error).__name__}); please report it")
            pipe.send(outcome)


def _text_of(path: str) -> str:
    """A link might lead to another student's work, and a pipe might never end."""
    if os.path.islink(path) or (os.path.exists(path) and not os.path.isfile(path)):
        raise InputError("this is a link or a special file, and was not opened")
    try:
        return read_file(path)
    except InputError as error:
        raise InputError(error.message.replace(path, "the file"), None, error.hint) from None
