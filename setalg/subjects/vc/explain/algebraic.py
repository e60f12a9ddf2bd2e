"""Words for the bounds from linear algebra and convexity."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.rules.vc.algebraic import AtomByAtom, Cover, Polygons, Rank
from setalg.kernel.rules.vc.shattering import Dimension, Growth
from setalg.render.text import Block, say
from setalg.subjects.wording import explains


@explains(Rank)
def _rank(rule: Rank, claim: Dimension, premises: tuple[Fact, ...]) -> Iterator[Block]:
    if rule.pivot:
        yield say(
            "Up to a positive factor, each hypothesis compares with 0 one fixed function of the point plus one from "
            "a linear space of dimension {d}. By Dudley's theorem, no more points than that are shattered.",
            d=claim.value,
        )
    else:
        yield say(
            "Each hypothesis compares a function of the point with 0, and these functions have at most {d} degrees "
            "of freedom. On more points their values are linearly dependent, which rules out a labelling (Dudley).",
            d=claim.value,
        )


@explains(Cover)
def _cover(rule: Cover, claim: Growth, premises: tuple[Fact, ...]) -> Iterator[Block]:
    yield say(
        "Each hypothesis is given by the sign of a function from a linear space. The {m} points cut that space by "
        "{m} hyperplanes, and Cover's count of the regions bounds the traces.",
        m=claim.size,
    )


@explains(AtomByAtom)
def _atom_by_atom(rule: AtomByAtom, claim: Growth, premises: tuple[Fact, ...]) -> Iterator[Block]:
    yield say(
        "A trace is fixed by those of the single comparisons, and Dudley's and Sauer's bounds hold for each."
    )


@explains(Polygons)
def _polygons(rule: Polygons, claim: Dimension, premises: tuple[Fact, ...]) -> Iterator[Block]:
    subject = "The complement of each hypothesis" if rule.complemented else "Each hypothesis"
    yield say(
        f"{subject} is an intersection of at most {{k}} half-planes. Shattered points are the corners of a convex "
        "polygon, and leaving out every other one of {n} corners takes one more half-plane than that.",
        k=((claim.value or 0) - 1) // 2,
        n=(claim.value or 0) + 1,
    )
