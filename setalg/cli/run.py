"""One run of a command: what it prints, what it saves, and its exit status."""

from __future__ import annotations

import contextlib
import json
import os
import sys
import threading
import time
import traceback
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from typing import TYPE_CHECKING, Any

import click

from setalg.cli.terminal import ProgressLine
from setalg.errors import InputError, Rejected, Undecided

if TYPE_CHECKING:
    from setalg.kernel.facts import Fact


class Status(IntEnum):
    """The exit statuses. The last two are the shell's own for Ctrl-C and for a closed pipe."""

    ANSWERED = 0
    FAILED = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    FAULT = 4
    INTERRUPTED = 130
    CLOSED = 141


_PRECEDENCE = (Status.ANSWERED, Status.UNDECIDED, Status.FAILED, Status.BAD_INPUT, Status.FAULT)


def worst(statuses: Iterable[Status]) -> Status:
    """The status of several items together.

    >>> worst([Status.UNDECIDED, Status.FAILED, Status.ANSWERED]).name
    'FAILED'
    """
    return max(statuses, key=_PRECEDENCE.index, default=Status.ANSWERED)


def diagnose(error: BaseException) -> tuple[Status, str]:
    """The status for an error, and the message that reports it."""
    if isinstance(error, InputError):
        return Status.BAD_INPUT, str(error)
    if isinstance(error, click.ClickException):
        context = getattr(error, "ctx", None)
        usage = f"\nSee: {context.command_path} --help" if context and context.parent else ""
        return Status.BAD_INPUT, error.format_message() + usage
    if isinstance(error, Undecided):
        return Status.UNDECIDED, str(error)
    if isinstance(error, MemoryError):
        return Status.UNDECIDED, "the memory ran out"
    if isinstance(error, Rejected):
        return Status.FAILED, str(error)
    if isinstance(error, OSError):
        return Status.BAD_INPUT, f"{error.filename}: {error.strerror}" if error.filename else str(error)
    if os.environ.get("SETALG_TRACEBACK"):
        traceback.print_exception(error)
    where = [
        f" in {os.path.basename(f.filename)}, line {f.lineno}"
        for f in traceback.extract_tb(error.__traceback__)
    ]
    fault = f"{type(error).__name__}{''.join(where[-1:])}: {str(error)[:300]}"
    return Status.FAULT, f"a fault in setalg ({fault})\nPlease report it, with the input."


def error_fields(error: BaseException, message: str) -> dict[str, Any]:
    """An error as JSON: its message and, if it is known, its place and the likely fix."""
    if not isinstance(error, InputError):
        return {"message": message}
    place = error.place
    located = {"source": place.source, "line": place.line, "column": place.column} if place else {}
    return {"message": error.message, **located, **({"hint": error.hint} if error.hint else {})}


class Run:
    """What a command shares with the watchdog. All output goes through it, under one lock."""

    def __init__(self) -> None:
        self.started = time.monotonic()
        self.json = False
        self.seconds: float | None = None
        self.grace = 0.0
        """Further seconds that a command needs, once it is stopped, to report what it has found."""
        self.certificate: str | None = None
        self.working = False
        self.closed = False
        self.lock = threading.RLock()
        self.progress = ProgressLine()
        self._fields: dict[str, Any] = {}
        self._status = Status.ANSWERED

    def say(self, text: str = "") -> None:
        """Print a line, unless the output is JSON."""
        if not self.json:
            self._print(text)

    def warn(self, text: str) -> None:
        """Print a line on standard error."""
        self._print(text, error=True)

    def so_far(self, status: Status = Status.ANSWERED, /, **fields: Any) -> None:
        """Note a status already earned, and JSON keys to print if the command is cut short."""
        self._status = worst([self._status, status])
        self._fields.update(fields)

    def finish(
        self,
        fields: Mapping[str, Any],
        text: str = "",
        facts: Sequence[Fact] = (),
        status: Status = Status.ANSWERED,
    ) -> Status:
        """Print the JSON object or the last lines of text, and save the certificate if one was asked for."""
        with self.lock:
            self.working = False
        if text:
            self.say(text)
        self.so_far(**fields)
        if self.certificate is not None:
            self._save(self.certificate, facts)
        if self.json:
            self._print_json(fields)
        return status

    def fail(self, error: BaseException) -> Status:
        """Report what cut the command short."""
        with self.lock, contextlib.suppress(OSError):
            self.working = False
            if isinstance(error, BrokenPipeError):
                return Status.CLOSED
            if isinstance(error, (KeyboardInterrupt, click.Abort)):
                self.warn("Interrupted.")
                return Status.INTERRUPTED
            status, message = diagnose(error)
            fields = {"answer": None, "checked": False, **self._fields}
            if status is Status.UNDECIDED:
                self.say(f"Undecided: {message}.")
                fields["reason"] = message
            else:
                self.warn(message if message.startswith("Usage") else f"setalg: {message}")
                fields["error"] = error_fields(error, message)
            if self.json:
                self._print_json(fields)
            return worst([self._status, status])
        return Status.CLOSED if isinstance(error, BrokenPipeError) else diagnose(error)[0]

    def show_progress(self) -> None:
        """Update the line of progress while the command works."""
        if self.lock.acquire(blocking=False):
            with contextlib.suppress(OSError):
                if self.working:
                    self.progress.show()
            self.lock.release()

    def close(self) -> None:
        """Flush the output. What cannot be written is dropped, so that Python does not complain at exit."""
        self.closed = True
        try:
            sys.stdout.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def _save(self, path: str, facts: Sequence[Fact]) -> None:
        from setalg.api.files import write_whole
        from setalg.api.saving import to_json

        if facts:
            write_whole(path, to_json(facts))
        else:
            self.warn(f"setalg: nothing was proved, so {path} was not written")

    def _print_json(self, fields: Mapping[str, Any]) -> None:
        digits = sys.get_int_max_str_digits()
        sys.set_int_max_str_digits(0)
        try:
            self._print(json.dumps(fields))
        finally:
            sys.set_int_max_str_digits(digits)

    def _print(self, text: str, *, error: bool = False) -> None:
        if not (text.isascii() and text.isprintable()):
            from setalg.render.symbols import harmless

            text = harmless(text)
        with self.lock:
            self.progress.clear()
            print(text, file=sys.stderr if error else sys.stdout, flush=True)
