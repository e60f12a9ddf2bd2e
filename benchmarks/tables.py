"""The optimal-tree search beside STreeD (pip install pystreed), and its growth with the number of rows.

    python -m benchmarks.tables FOLDER [--depths 3 4 5] [--engine numpy] [--jobs 2]
    python -m benchmarks.tables --rows

FOLDER holds tables named *.txt: space-separated 0/1 values, the label first. If it also holds
optima.csv (dataset, depth, errors), those optima are checked. Both solvers are warmed up, and timed by
CPU time on one core; with --jobs, by the clock. Exits with 1 if an optimum differs or a target is missed.
"""

from __future__ import annotations

import argparse
import csv
import resource
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.timing import timed
from setalg import fit

TARGET_RATIOS = {3: 0.2, 4: 0.1}
TARGET_BYTES = 2 * 10**9


def best_time(task: Callable[[], Any], clock: Callable[[], float]) -> tuple[float, Any]:
    """The best time of up to five runs, which stop once half a second is spent."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 0.5:
        result, seconds = timed(task, clock)
        times.append(seconds)
    return min(times), result


def streed(passes: np.ndarray, labels: np.ndarray, depth: int) -> Any:
    from pystreed import STreeDClassifier

    return STreeDClassifier(max_depth=depth, cost_complexity=0, time_limit=3600).fit(passes, labels)


def compare(folder: Path, depths: list[int], engine: Any, jobs: int) -> bool:
    """Print both solvers' times for each table and depth. True if all is as it should be."""
    tables = {path.stem: np.loadtxt(path, dtype=np.int32) for path in sorted(folder.glob("*.txt"))}
    if not tables:
        sys.exit(f"{folder} holds no *.txt table")
    known = {}
    if (optima := folder / "optima.csv").exists():
        rows = csv.DictReader(optima.read_text().splitlines())
        known = {(row["dataset"], int(row["depth"])): int(row["errors"]) for row in rows}
    clock = time.process_time if jobs == 1 else time.perf_counter
    sample = next(iter(tables.values()))
    fit(sample[:, 1:], sample[:, 0], depth=4, engine=engine)
    streed(sample[:, 1:], sample[:, 0], 2)
    sound = True
    for depth in depths:
        print(f"\ndepth {depth:<14} errors   setalg s   STreeD s   ratio")
        ratios = []
        for name, table in tables.items():
            passes, labels = np.ascontiguousarray(table[:, 1:]), table[:, 0].copy()
            ours, best = best_time(partial(fit, passes, labels, depth=depth, engine=engine, jobs=jobs), clock)
            theirs, peer = best_time(partial(streed, passes, labels, depth), clock)
            counts = {(model.predict(passes) != labels).sum() for model in (best, peer)}
            counts.add(known.get((name, depth), best.misclassified))
            agrees = counts == {best.misclassified} and best.optimal and best.depth <= depth
            sound &= agrees
            ratios.append(ours / theirs)
            flag = "" if agrees else "   DIFFERENT OPTIMA"
            print(
                f"{name:<20} {best.misclassified:>6} {ours:10.4f} {theirs:10.4f} {ratios[-1]:7.3f}{flag}",
                flush=True,
            )
        print(f"geometric mean {geometric_mean(ratios):.3f}, worst {max(ratios):.3f}")
        if depth in TARGET_RATIOS and engine == "numba":
            sound &= geometric_mean(ratios) <= TARGET_RATIOS[depth] and max(ratios) <= 1
    return sound


def scale(engine: Any) -> bool:
    """Fit noisy tables of 100 binary columns at depth 3. True if time and memory meet their targets."""
    rng = np.random.default_rng(0)
    per_row = []
    for rows in (1000, 125_000, 250_000, 500_000, 1_000_000):
        table = rng.integers(2, size=(rows, 100), dtype=np.uint8)
        labels = (table[:, 3] & table[:, 17] | table[:, 58]) ^ (rng.random(rows) < 0.2)
        seconds, _ = best_time(partial(fit, table, labels, depth=3, engine=engine, jobs=1), time.process_time)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        per_row.append(seconds / rows)
        print(
            f"{rows:>9} rows {seconds:7.2f} s {1e6 * per_row[-1]:6.2f} µs a row, peak {peak / 1e6:5.0f} MB",
            flush=True,
        )
    return peak < TARGET_BYTES and per_row[-1] <= 1.5 * per_row[1]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--depths", nargs="+", type=int, default=[2, 3, 4, 5])
    parser.add_argument("--engine", choices=["numba", "numpy"], default="numba")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--rows", action="store_true", help="check tables of up to a million rows")
    options = parser.parse_args()
    if not (options.folder or options.rows):
        parser.error("give a FOLDER or --rows")
    with threadpool_limits(1):
        sound = not options.rows or scale(options.engine)
        if options.folder:
            sound &= compare(options.folder, options.depths, options.engine, options.jobs)
    sys.exit(0 if sound else 1)


if __name__ == "__main__":
    main()
