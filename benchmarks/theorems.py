"""How far the finite checks of the paper reach, and z3 beside plain exhaustion.

Run: python -m benchmarks.theorems [SECONDS], where SECONDS bounds each statement at each size.
"""

import sys
from fractions import Fraction
from functools import partial

from benchmarks.timing import timed
from setalg import verify
from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.values.finite import refine
from setalg.solve.optimal.solver import optimal_tree
from setalg.subjects.theorems.ia import finite
from setalg.subjects.theorems.runner import LARGEST_SIZE
from setalg.subjects.theorems.unknowns import counterexample

QUESTIONS = {
    "Theorem 3": finite.neither_case,
    "Theorem 4": finite.slow_boosting,
    "Theorem 6": finite.approximable_apart_from_sigma,
    "Theorem 7, Lemma 15": finite.constant_depth_apart_from_trees,
    "Theorem 8": finite.interpretable_apart_from_algebra,
    "Lemma 10": finite.sigma_closer_than_trees,
    "Lemma 11": finite.limit_outside_sigma,
    "Lemma 14": finite.closure_apart_from_limits,
    "Theorem 17": partial(finite.dearer_than_translation, True),
}


def reach(question, seconds):
    """The largest size that is verified within the time, and the CPU time at that size."""
    reached = (0, 0.0)
    for size in range(1, LARGEST_SIZE + 1):
        try:
            with budget.time_limit(seconds):
                found, spent = timed(partial(counterexample, question, size))
        except Undecided:
            break
        if found:
            raise SystemExit(f"a counterexample: {found}")
        reached = (size, spent)
    return reached


def exhaust(size):
    """Theorem 6 for every class and concept, under the uniform distribution alone."""
    sets, weights = range(1 << size), [Fraction(1, size)] * size
    for chosen in range(1 << len(sets)):
        masks = [mask for mask in sets if chosen >> mask & 1]
        passes = [[mask >> point & 1 for mask in masks] for point in range(size)]
        atoms = refine([sets[-1]], *masks)
        for concept in sets:
            error = optimal_tree(passes, [concept >> point & 1 for point in range(size)], size, weights).error
            if (error == 0) != all(concept & atom in (0, atom) for atom in atoms):
                raise SystemExit(f"a counterexample: {masks}, {concept}")


def main():
    seconds = float(sys.argv[1]) if sys.argv[1:] else 60
    outcomes, spent = timed(partial(verify, "ia"))
    print(
        f"The default run of IA: {len(outcomes)} checks, {sum(o.failed for o in outcomes)} failed, {spent:.1f} s"
    )
    _, plain = timed(partial(exhaust, 3))
    _, solver = timed(partial(counterexample, finite.approximable_apart_from_sigma, 3))
    print(f"Theorem 6 on 3 points: exhaustion takes {plain / solver:.0f} times as long as z3")
    print(f"The largest size within {seconds:g} s:")
    for name, question in QUESTIONS.items():
        size, spent = reach(question, seconds)
        print(f"  {name:<20} {size} points ({spent:.1f} s), 2^{2**size} classes", flush=True)


if __name__ == "__main__":
    main()
