"""The members of a family as they are shown: simplified, with their trees, and checked in batches."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count, islice

from setalg.errors import Undecided
from setalg.kernel.facts import Fact
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Family, generators
from setalg.kernel.values.stump import Split
from setalg.kernel.values.tree import Tree, map_tests
from setalg.solve.simplify import simplify
from setalg.subjects.families.enumeration import certified, members

_BATCH = 32


@dataclass(frozen=True)
class Row:
    """A member, a tree that equals it, and the fact that the tree is over the family."""

    subset: Subset
    tree: Tree[Subset]
    fact: Fact


def rows(family: Family, most: int) -> Iterator[Row]:
    """The first members of a family, at `most` so many. None is given before the kernel has checked it."""
    stream, domain = islice(members(family), most), generators(family).domain

    @cache
    def readable(split: Split) -> Subset:
        return simplify(Subset(domain, split.formula))

    for turn in count():
        if not (entries := list(islice(stream, min(_BATCH, 1 + turn)))):
            return
        sets = [simplify(entry.subset) for entry in entries]
        verdict = certified(family, entries=entries, shown=[subset.formula for subset in sets])
        if verdict.answer is None:
            raise Undecided(verdict.reason)
        for entry, subset, fact in zip(entries, sets, verdict.facts, strict=True):
            yield Row(subset, map_tests(entry.tree, readable), fact)
