"""The number of members of a family."""

from __future__ import annotations

from setalg.errors import Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic.formulas import all_of, le
from setalg.kernel.logic.solver import solve
from setalg.kernel.logic.terms import Sort, term
from setalg.kernel.rules.families.counting import (
    Binomial,
    FamilySize,
    FirstOnes,
    ListedCount,
    first_ones,
    listed_size,
    subsets_size,
    unions,
)
from setalg.kernel.rules.families.listed import generating
from setalg.kernel.rules.sets.relations import Size
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Family
from setalg.kernel.values.hypotheses import SIZE, Piece, Subsets
from setalg.kernel.values.levels import Reach, level
from setalg.kernel.values.words import has_words
from setalg.solve.verdict import INFINITE, Verdict, decision
from setalg.subjects.families.finite_tables import find_listing
from setalg.subjects.families.infinite_classes import find_drift
from setalg.subjects.sets.size import size

_MANY_ATOMS = 2000


@decision
def family_size(family: Family) -> Verdict[int | float]:
    """How many distinct sets the family holds, or `INFINITE`."""
    count, fact = counted(family)
    return Verdict(INFINITE if count is None else count, (fact,))


def counted(family: Family) -> tuple[int | None, Fact]:
    """The size of a family in plain form, with the fact that gives it. None stands for infinite."""
    hypotheses = generating(family)
    if any(isinstance(piece, Subsets) for piece in hypotheses.pieces):
        return _of_subsets(family)
    if listed := _by_table(family):
        return listed
    if not has_words(hypotheses.domain) and (drift := find_drift(hypotheses)):
        return None, prove(FamilySize(family, None), drift)
    if found := _by_first_ones(family) or _by_table(family, most=_MANY_ATOMS):
        return found
    raise Undecided(f"the class has more than {_MANY_ATOMS:,} atoms, and was not shown to be infinite")


def _by_table(family: Family, **options: int) -> tuple[int, Fact] | None:
    if (known := find_listing([generating(family)], **options)) is None:
        return None
    count = listed_size(level(family), known.tables[0])
    return count, prove(FamilySize(family, count), ListedCount(known.points), *known.premises)


def _size_of(subset: Subset) -> tuple[int | None, Fact] | None:
    facts = size(subset).facts
    return next(((f.statement.count, f) for f in facts[:1] if isinstance(f.statement, Size)), None)


def _by_first_ones(family: Family) -> tuple[int | None, Fact] | None:
    target = level(family)
    members = target.reach is Reach.MEMBERS
    variables = target.hypotheses.merged.parameters if members else target.hypotheses.domain.variables
    if target.reach is Reach.DEPTH or not variables or any(v.sort is not Sort.Z for v in variables):
        return None
    if (found := _size_of(first_ones(target))) is None:
        return None
    count = found[0] if members or found[0] is None else unions(found[0])
    return count, prove(FamilySize(family, count), FirstOnes(), found[1])


def _of_subsets(family: Family) -> tuple[int | None, Fact]:
    hypotheses = generating(family)
    for at, piece in enumerate(hypotheses.pieces):
        if isinstance(piece, Piece) or (found := _size_of(Subset(hypotheses.domain, piece.within))) is None:
            continue
        model = solve(all_of([piece.sizes, le(1, SIZE.term)]))
        allowed = int(term(model[SIZE]).constant) if model is not None else 0
        count = subsets_size(piece, found[0], allowed)
        if count is None or (len(hypotheses.pieces) == 1 and level(family).reach is Reach.MEMBERS):
            return count, prove(FamilySize(family, count), Binomial(at, allowed), found[1])
    raise Undecided("a large class of arbitrary subsets is counted only on its own")
