"""Time VC dimensions, and compare the search on explicit classes with a plain one.

Run `python -m benchmarks.vc`. Times are CPU seconds and include the kernel's check. The plain search would
take hours, so its time is estimated from a random share of the subsets that it must look at, and marked so.
"""

from __future__ import annotations

import math
import random
import sys

from benchmarks.timing import timed
from setalg.kernel.logic.formulas import TRUE
from setalg.kernel.values.domain import listing
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.language.reading import read_class, read_domain
from setalg.subjects.vc.decide import vc_dimension

POINTS, SETS, TARGET = 100, 10_000, 100


def intervals(count: int) -> Hypotheses:
    body = " union ".join(f"[a{at}, b{at}]" for at in range(count))
    names = ", ".join(f"a{at}, b{at}" for at in range(count))
    return read_class(f"{{ {body} : {names} in R }}", read_domain("R"))


def boxes(dimension: int) -> Hypotheses:
    body = " x ".join(f"[a{at}, b{at}]" for at in range(dimension))
    names = ", ".join(f"a{at}, b{at}" for at in range(dimension))
    return read_class(f"{{ {body} : {names} in R }}", read_domain(f"R^{dimension}"))


def explicit_classes() -> dict[str, set[frozenset[int]]]:
    chance = random.Random(0)

    places = [(chance.random(), chance.random()) for _ in range(POINTS)]

    def disc() -> list[int]:
        centre, radius = (chance.random(), chance.random()), chance.random()
        return [at for at, place in enumerate(places) if math.dist(place, centre) <= radius]

    makers = {
        "random sets of 4": lambda: chance.sample(range(POINTS), 4),
        "random sets of 8": lambda: chance.sample(range(POINTS), 8),
        "discs in the plane": disc,
    }
    classes: dict[str, set[frozenset[int]]] = {name: set() for name in makers}
    for name, make in makers.items():
        while len(classes[name]) < SETS:
            classes[name].add(frozenset(make()))
    return classes


def plain_seconds(sets: set[frozenset[int]], dimension: int) -> float:
    """The plain search must count the traces on every subset of d + 1 points, to see that none is shattered."""
    chance, rows = random.Random(1), [sum(1 << point for point in one) for one in sets]
    masks = [sum(1 << point for point in chance.sample(range(POINTS), dimension + 1)) for _ in range(500)]
    most, seconds = timed(lambda: max(len({row & mask for row in rows}) for mask in masks))
    if most == 2 << dimension:
        sys.exit("the plain search found a larger shattered set")
    return seconds / len(masks) * math.comb(POINTS, dimension + 1)


def timed_dimension(hypotheses: Hypotheses) -> tuple[int, float]:
    return timed(lambda: int(vc_dimension(hypotheses).value))


def main() -> int:
    failed = False
    for name, make, counts in (("intervals", intervals, range(1, 6)), ("box dimensions", boxes, range(1, 5))):
        for count in counts:
            dimension, seconds = timed_dimension(make(count))
            failed |= dimension != 2 * count
            print(f"{count} {name:<20} VC {dimension:>2} {seconds:7.2f} s", flush=True)
    domain = read_domain(f"{{0..{POINTS - 1}}}")
    for name, sets in explicit_classes().items():
        pieces = (Piece((), TRUE, listing(domain, ((point,) for point in one)).formula) for one in sets)
        dimension, seconds = timed_dimension(Hypotheses(domain, tuple(pieces)))
        plain = plain_seconds(sets, dimension)
        failed |= plain < TARGET * seconds
        print(
            f"{name:<22} VC {dimension:>2} {seconds:7.2f} s; plain about {plain:,.0f} s, {plain / seconds:,.0f}x",
            flush=True,
        )
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
