"""The trichotomy with checked certificates, beside z3 on the quantified sentences.

python -m benchmarks.trichotomy [CASES.json ...] [--fresh N]
"""

import argparse
import json
from functools import partial
from pathlib import Path

from benchmarks.quantified import memberships, sentences
from benchmarks.timing import timed
from setalg.api.saving import to_json
from setalg.kernel.certificate import check_json
from setalg.kernel.logic.budget import time_limit
from setalg.kernel.rules.membership.trichotomy import Member
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.language.reading import read_class, read_domain, read_set
from setalg.subjects.membership.decide import classify
from tests.support.problems import problem


def _read(row):
    domain = read_domain(row["X"])
    return read_set(row["c"], domain), read_class(row["H"], domain)


def compare(name, rows, seconds, explained):
    totals = dict.fromkeys(["setalg", "z3", "check", "explained"], 0.0)
    decided, both = {"setalg": 0, "z3": 0}, {"setalg": 0.0, "z3": 0.0}
    for row in rows:
        concept, hypotheses = _read(row)
        with time_limit(seconds):
            verdict, ours = timed(partial(classify, concept, hypotheses, minimise=False))
        theirs, baseline = timed(partial(memberships, sentences(concept, hypotheses), seconds))
        known = {s.family: s.holds for fact in verdict.facts if isinstance(s := fact.statement, Member)}
        found = tuple(map(known.get, (Sigma(hypotheses), Algebra(hypotheses), Algebra(Closure(hypotheses)))))
        complete = verdict.answer is not None and None not in found
        if complete and theirs and found != theirs:
            raise SystemExit(f"{row['name']}: setalg says {found}, z3 says {theirs}")
        if complete:
            totals["check"] += timed(partial(check_json, to_json(verdict.facts)))[1]
        else:
            print(f"  undecided: {row['name']}: {verdict.reason}", flush=True)
        if explained:
            # Formulas keep what was worked out about them, so the problem is read anew.
            again = _read(row)
            with time_limit(seconds):
                totals["explained"] += timed(partial(classify, *again))[1]
        for side, spent, done in (("setalg", ours, complete), ("z3", baseline, theirs is not None)):
            totals[side] += spent
            decided[side] += done
            both[side] += spent if complete and theirs else 0
    print(f"{name}: of {len(rows)}, setalg decides {decided['setalg']} and z3 {decided['z3']}")
    print(f"  time, setalg / z3: {totals['setalg'] / totals['z3']:.2f}", end="")
    print(f" ({totals['setalg']:.1f} s); where both finish: {both['setalg'] / both['z3']:.2f}")
    print(f"  checking a saved certificate / finding it: {totals['check'] / totals['setalg']:.2f}")
    if explained:
        print(
            f"  with smallest witnesses, trees and least depth / z3: {totals['explained'] / totals['z3']:.2f}"
        )
    return totals


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument(
        "--fresh", type=int, default=0, help="this many random problems, with moduli up to 12"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--timeout", type=float, default=10)
    options = parser.parse_args()
    files = [
        compare(path.name, json.loads(path.read_text(encoding="utf-8")), options.timeout, explained=True)
        for path in options.files
    ]
    if len(files) > 1:
        ours, explained, theirs = (
            sum(totals[side] for totals in files) for side in ("setalg", "explained", "z3")
        )
        print(
            f"all files, setalg / z3: {ours / theirs:.2f}; with trees and least depth: {explained / theirs:.2f}"
        )
    if options.fresh:
        rows = [problem(options.seed + at, 3, 4, 12) for at in range(options.fresh)]
        compare("fresh problems", rows, options.timeout, explained=False)


if __name__ == "__main__":
    main()
