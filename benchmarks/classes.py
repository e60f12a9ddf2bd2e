"""Atoms of many random sets at three scales, and the first members of a level. Run: python -m benchmarks.classes"""

import random
from collections import Counter
from functools import partial
from itertools import islice, pairwise

from benchmarks.timing import timed
from setalg.kernel.logic.formulas import TRUE
from setalg.kernel.values.domain import listing
from setalg.kernel.values.family import Algebra, Closure
from setalg.kernel.values.finite import whole
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.language.reading import read_class, read_domain
from setalg.subjects.families.atoms import atoms
from setalg.subjects.families.enumeration import members

SETS, REPEATS = 1000, 3


def least_seconds(task) -> float:
    times = []
    for _ in range(REPEATS):
        whole.cache_clear()
        times.append(timed(task)[1])
    return min(times)


def atom_seconds(points: int) -> tuple[float, float]:
    """The time to find and check the atoms of random sets that each hold a hundredth of the points.

    Beside it, the time of a bare pass over the sets. That is linear work, and shows what the memory caches add.
    """
    rng, domain = random.Random(0), read_domain(f"{{1..{points}}}")
    everything = [(x,) for x in range(1, points + 1)]
    chosen = [rng.sample(everything, points // 100) for _ in range(SETS)]
    hypotheses = Hypotheses(domain, tuple(Piece((), TRUE, listing(domain, each).formula) for each in chosen))
    places = {(x,): x for x in range(1, points + 1)}
    seconds = least_seconds(lambda: atoms(hypotheses).value.pieces)
    bare = least_seconds(lambda: [sum(map(places.get, each)) for each in chosen])
    print(f"atoms of {SETS:,} sets on {points:>7,} points: {seconds:5.2f} s; a bare pass: {bare:.4f} s")
    return seconds, bare


def first_depths(hypotheses: Hypotheses, count: int) -> Counter[int]:
    return Counter(entry.depth for entry in islice(members(Algebra(Closure(hypotheses), 2)), count))


def main() -> None:
    for (short, low), (long, high) in pairwise([atom_seconds(points) for points in (10**3, 10**4, 10**5)]):
        print(f"ten times the input takes {long / short:.1f} times as long; a bare pass {high / low:.1f}")
    intervals = read_class("{ {a..b} : a, b in Z }", read_domain("Z"))
    for count in (1000, 10000):
        depths, seconds = timed(partial(first_depths, intervals, count))
        print(
            f"first {count:>6,} members of Alg(clos(intervals), 2): {seconds:.2f} s, by depth {dict(depths)}"
        )


if __name__ == "__main__":
    main()
