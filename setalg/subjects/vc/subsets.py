"""Classes of arbitrary subsets, where only the numbers of points matter."""

from __future__ import annotations

import math
from typing import cast

from setalg.errors import Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic.formulas import Formula, all_of, le
from setalg.kernel.rules.sets.rewriting import Holds
from setalg.kernel.rules.vc.shattering import Dimension, Growth
from setalg.kernel.rules.vc.subsets import (
    ONES,
    SubsetsDimension,
    SubsetsGrowth,
    all_extend,
    binomial_sum,
    extends,
    just_these_extend,
    subsets_within,
)
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.finite import solutions
from setalg.kernel.values.hypotheses import Hypotheses, Subsets
from setalg.solve.elimination import quantifier_free
from setalg.solve.verdict import Verdict
from setalg.subjects.sets.sentences import sentence
from setalg.subjects.sets.size import size as size_of
from setalg.subjects.vc.bounds import Bracket


def _size(ground: Subset) -> tuple[int | None, Fact]:
    verdict = size_of(ground)
    return (None if verdict.value == math.inf else int(verdict.value)), verdict.facts[0]


def _decided(formula: Formula) -> tuple[bool, Fact]:
    verdict = sentence(Holds(formula))
    return verdict.value, verdict.facts[0]


def count_dimension(bracket: Bracket[Dimension]) -> None:
    """Each ground set gives a lower bound, found by doubling and halving. It is exact if the class has no more."""
    hypotheses = bracket.subject.hypotheses
    for within in dict.fromkeys(piece.within for piece in hypotheses.pieces if isinstance(piece, Subsets)):
        pieces = subsets_within(hypotheses, within)
        available, ground = _size(Subset(hypotheses.domain, within))
        unbounded, fact = _decided(all_extend(pieces, available, None))
        if unbounded:
            return bracket.at_least(math.inf, SubsetsDimension(), ground, fact)
        low, high, facts = -1, None, dict[int, Fact]()
        while high is None or high - low > 1:
            middle = 2 * low + 2 if high is None else (low + high) // 2
            shattered, facts[middle] = _decided(all_extend(pieces, available, middle))
            low, high = (middle, high) if shattered else (low, middle)
        if low >= 0:
            bracket.at_least(low, SubsetsDimension(), ground, facts[low])
        if len(pieces) == len(hypotheses.pieces):
            bracket.at_most(low, SubsetsDimension(), ground, facts[high])
    return None


def count_growth(hypotheses: Hypotheses, ground: Subset, size: int) -> Verdict[int]:
    """The sum of C(m, j) over the numbers j of ones that extend to a member."""
    pieces, (available, counted) = subsets_within(hypotheses, ground.formula), _size(ground)
    chosen = size if available is None else min(size, available)
    possible = all_of(
        [le(0, ONES.term), le(ONES.term, chosen), quantifier_free(extends(pieces, available, chosen))]
    )
    if (counts := solutions(possible, [ONES])) is None:
        raise Undecided("the number of traces is too large to write out")
    ones = frozenset(cast(int, count) for (count,) in counts)
    _, fact = _decided(just_these_extend(pieces, available, chosen, ones))
    value = binomial_sum(chosen, ones)
    return Verdict(value, (prove(Growth(hypotheses, size, "=", value), SubsetsGrowth(ones), counted, fact),))
