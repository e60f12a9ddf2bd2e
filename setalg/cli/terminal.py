"""The terminal: streams that can take any text, and a line that shows the progress of long work."""

from __future__ import annotations

import codecs
import io
import shutil
import sys
import time

_PATIENCE = 1.0
"""The seconds before progress is shown."""


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    from setalg.render.symbols import to_ascii

    if not isinstance(error, UnicodeEncodeError):
        raise error
    return to_ascii(error.object[error.start : error.end]), error.end


def prepare_streams() -> None:
    """Let a terminal that lacks a symbol show `in` for ∈, and so on. Output to a closed stream is dropped."""
    sys.stdout, sys.stderr = (stream or io.StringIO() for stream in (sys.stdout, sys.stderr))
    codecs.register_error("setalg", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="setalg")


class ProgressLine:
    """One line on standard error, if that is a terminal, rewritten in place."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._task = "working"
        self._shown = ""

    def note(self, task: str, done: int, total: int | None) -> None:
        """Remember how far the work has come."""
        self._task = f"{task}: {done:,} of {total:,}" if total else f"{task}: {done:,}" if done else task

    def show(self) -> None:
        """Bring the line up to date."""
        elapsed = time.monotonic() - self._started
        if elapsed > _PATIENCE and sys.stderr.isatty():
            task = "".join(filter(str.isprintable, self._task))
            line = f"{task} ({elapsed:.0f} s)"[: shutil.get_terminal_size().columns - 1]
            if line != self._shown:
                self._write(line.ljust(len(self._shown)))
                self._shown = line

    def clear(self) -> None:
        """Make room for output."""
        if self._shown:
            self._write(" " * len(self._shown) + "\r")
            self._shown = ""

    def _write(self, text: str) -> None:
        sys.stderr.write("\r" + text)
        sys.stderr.flush()
