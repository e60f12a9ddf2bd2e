"""Running Lean on an exported file."""

from __future__ import annotations

import contextlib
import math
import os
import re
import shutil
import signal
import subprocess
import tempfile

from setalg.errors import InputError, OutOfTime, Rejected, Undecided
from setalg.kernel.logic import budget
from setalg.lean.layout import THEOREM, VERSION

AXIOMS = frozenset({"propext", "Classical.choice", "Quot.sound"})
"""The axioms of ordinary mathematics in Lean."""

_MARGIN = 0.2
"""The seconds before the time limit at which Lean is ended, so that the outcome can still be reported."""
_REPORT = re.compile(
    rf"^'{THEOREM}' (?:depends on axioms: \[([^]]*)\]|does not depend on any axioms)", re.MULTILINE
)
_EXHAUSTED = ("(deterministic) timeout", "maximum recursion depth", "out of memory", "Stack overflow")


def program() -> str:
    """Where Lean is."""
    if (found := shutil.which("lean")) is None:
        hint = (
            f"Install it with `micromamba create -n lean -c conda-forge lean4={VERSION}`, and activate that."
        )
        raise InputError("this needs Lean 4, but there is no `lean` on the path", None, hint)
    return found


def verify(text: str) -> None:
    """Raise `Rejected` unless Lean accepts the file with the usual axioms, or `Undecided` if it does not finish."""
    with tempfile.TemporaryDirectory() as folder:
        with open(os.path.join(folder, "Result.lean"), "w", encoding="utf-8") as file:
            file.write(text)
        judge(*_run([os.path.abspath(program()), "Result.lean"], folder))


def judge(status: int, output: str) -> None:
    """The same for Lean's exit status and output. A proof that failed can still report no axioms, so both count."""
    if status < 0 or (status and any(sign in output for sign in _EXHAUSTED)):
        raise Undecided("Lean ran out of resources" if status > 0 else f"Lean was ended by signal {-status}")
    if status:
        first = next((line for line in output.splitlines() if "error" in line), output.strip())
        raise Rejected(f"Lean does not accept the exported proof ({first[:300] or f'exit status {status}'})")
    if not (reports := _REPORT.findall(output)):
        raise Rejected("Lean did not say which axioms the theorems rest on")
    if others := {axiom for report in reports for axiom in re.findall(r"[^,\s]+", report)} - AXIOMS:
        raise Rejected(f"in Lean the theorems rest on {', '.join(sorted(others))}")


def _run(command: list[str], folder: str) -> tuple[int, str]:
    """The exit status and the output. `lean` may be a launcher, so its whole group of processes is ended."""
    seconds = budget.seconds_left() - _MARGIN
    with subprocess.Popen(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
    ) as process:
        try:
            output, _ = process.communicate(timeout=None if seconds == math.inf else max(seconds, 0))
        except subprocess.TimeoutExpired:
            raise OutOfTime("Lean did not finish within the time limit") from None
        finally:
            if process.returncode is None:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL) if hasattr(os, "killpg") else process.kill()
    return process.returncode, output
