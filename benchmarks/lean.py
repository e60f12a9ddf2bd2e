"""The share of problems whose exported file Lean accepts, and the time that takes. It needs `lean` on the path.

python -m benchmarks.lean CASES.json ... [--every N] [--shared-prelude]
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.timing import timed
from setalg.errors import SetalgError
from setalg.kernel.certificate import check_json
from setalg.kernel.logic.budget import time_limit
from setalg.lean.export import export
from setalg.lean.run import program, verify
from tests.support.lean import Workshop, certificate_of, judge_messages

SECONDS = 60
PATIENCE = 600
"""The seconds on the clock after which Lean is ended. A busy machine needs more of them than of CPU time."""


def cpu_time():
    """The CPU time of this process and of the programs that it has run."""
    return sum(os.times()[:4])


def accept(certificate, workshop):
    with time_limit(PATIENCE):
        file = export(check_json(certificate))
        if workshop:
            judge_messages(*workshop.messages([file]))
        else:
            verify(file.text())


def measure(name, rows, workshop):
    times = []
    for row in rows:
        try:
            _, seconds = timed(partial(accept, certificate_of(row), workshop), cpu_time)
        except (SetalgError, subprocess.TimeoutExpired) as error:
            print(f"  {row['name']}: {error}", flush=True)
            continue
        print(f"  {row['name']}: {seconds:.1f} s", flush=True)
        times.append(seconds)
    in_time = sum(seconds <= SECONDS for seconds in times)
    print(f"{name}: of {len(rows)}, Lean accepts {len(times)}, and {in_time} within {SECONDS} s of CPU time")
    if times:
        print(f"  median {statistics.median(times):.1f} s, longest {max(times):.1f} s", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every n-th row")
    parser.add_argument("--shared-prelude", action="store_true", help="compile the prelude once, for all")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        workshop = None
        if options.shared_prelude:
            workshop, seconds = timed(partial(Workshop, program(), Path(folder), PATIENCE), cpu_time)
            print(f"the whole prelude: {seconds:.1f} s", flush=True)
        for path in options.files:
            measure(path.name, json.loads(path.read_text(encoding="utf-8"))[:: options.every], workshop)


if __name__ == "__main__":
    main()
