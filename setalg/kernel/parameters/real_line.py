"""The bounds and the measure of a set of reals whose end points depend on parameters.

The set's condition can change only at the roots of its comparisons. Proofs: `docs/rules/questions.md`.
"""

from __future__ import annotations

import math
from collections import defaultdict

from setalg.errors import Undecided
from setalg.kernel.logic.formulas import (
    FALSE,
    Among,
    Atom,
    Compare,
    Formula,
    all_of,
    any_of,
    atoms,
    free_variables,
    le,
    map_atoms,
    ne,
    negate,
    root_in,
    spelled_out,
    substitute,
)
from setalg.kernel.logic.rays import eventually
from setalg.kernel.logic.terms import Number, Sort, Term, term
from setalg.kernel.logic.unfold import unfold
from setalg.kernel.values.domain import Subset

_MOST_ROOTS = 6


class Intervals:
    """A set that is a finite union of intervals and points, for each value of the parameters."""

    def __init__(self, subset: Subset) -> None:
        self._x, *others = subset.domain.variables
        self._inside = map_atoms(subset.inside, self._plain)
        moving = [atom for atom in atoms(self._inside) if self._x in free_variables(atom)]
        roots = [root_in(self._x, atom.term) if isinstance(atom, Compare) else None for atom in moving]
        self._roots = [root for root in dict.fromkeys(roots) if root is not None]
        if others or self._x.sort is not Sort.R or None in roots or len(self._roots) > _MOST_ROOTS:
            raise Undecided("the set is not made of a few intervals of the real line")

    def bound(self, side: int) -> list[tuple[Formula, Number | float]]:
        """The cases of the supremum, or for `side` −1 of the infimum. Where the set is empty, none holds."""
        unbounded = self._endless(side)
        touches = {root: any_of(self._beside(root, step) for step in (-1, 0, 1)) for root in self._roots}
        found: list[tuple[Formula, Number | float]] = [(unbounded, side * math.inf)]
        for root, touching in touches.items():
            rivals = (any_of([negate(touches[other]), le(side * other, side * root)]) for other in touches)
            found.append((all_of([negate(unbounded), touching, self._is_new(root), *rivals]), root.number))
        return found

    def measure(self) -> list[tuple[Formula, Number | float]]:
        """The cases of the length: the sum of the right ends of the intervals, less that of their left ends."""
        unbounded = any_of(map(self._endless, (1, -1)))
        sums = {term(0): negate(unbounded)}
        for root in self._roots:
            before, after, new = self._beside(root, -1), self._beside(root, 1), self._is_new(root)
            ends, starts = all_of([new, before, negate(after)]), all_of([new, after, negate(before)])
            ways = defaultdict[Term, list[Formula]](list)
            for so_far, when in sums.items():
                for sign, test in ((1, ends), (-1, starts), (0, negate(any_of([ends, starts])))):
                    if test != FALSE:
                        ways[so_far + sign * root].append(all_of([when, test]))
            sums = {length: any_of(tests) for length, tests in ways.items()}
        return [(unbounded, math.inf), *((when, length.number) for length, when in sums.items())]

    def _plain(self, atom: Atom) -> Formula:
        if isinstance(atom, Compare) and root_in(self._x, atom.term) is not None:
            return atom
        return spelled_out(atom) if isinstance(atom, Among) else unfold(atom)

    def _beside(self, root: Term, step: int) -> Formula:
        """That the set holds the points just to one side of the root; or the root itself, if `step` is 0."""
        return substitute(eventually(self._inside, {self._x: step}, far=False), {self._x: root})

    def _endless(self, side: int) -> Formula:
        return substitute(eventually(self._inside, {self._x: side}), {self._x: 0})

    def _is_new(self, root: Term) -> Formula:
        """That no earlier root has the same value."""
        return all_of(ne(root, earlier) for earlier in self._roots[: self._roots.index(root)])
