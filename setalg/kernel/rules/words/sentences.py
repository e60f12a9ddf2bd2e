"""The first-order sentences about classes and sequences that the automata decide. Proofs: `docs/rules/words.md`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from setalg import limits
from setalg.errors import Undecided
from setalg.kernel.facts import require
from setalg.kernel.logic import budget
from setalg.kernel.logic.automata.decide import closed
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Exists,
    Formula,
    all_of,
    any_of,
    differ,
    divides,
    free_variables,
    le,
    lt,
    negate,
    substitute,
)
from setalg.kernel.logic.terms import Number, Sort, Var, term
from setalg.kernel.rules.conditions import pieces_of
from setalg.kernel.values.derived import copies, copy_of, renamed
from setalg.kernel.values.domain import Domain, Point, Subset
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.levels import Level, Reach
from setalg.kernel.values.stump import Split
from setalg.kernel.values.words import CLOCK, passes

BOUND = Var("#bound", Sort.Z)
"""The most symbols in the spelling of a value that is `within` the bound."""


REACH = Var("#reach", Sort.Z)
"""A second such bound."""


STARTED = le(1, CLOCK.term)
"""A sequence has the terms 1, 2, 3, …"""


def within(variables: Sequence[Var]) -> Formula:
    """A condition that finitely many values meet for each `BOUND`, and that each meets from some bound on."""
    return all_of(passes("#fits", variable.term, BOUND.term) for variable in variables)


def some(variables: Sequence[Var], *conditions: Formula) -> Formula:
    """That some values of the variables meet all the conditions."""
    body = all_of(conditions)
    return closed(body, free_variables(body).difference(variables))


def often(condition: Formula) -> Formula:
    """That the condition holds for infinitely many terms of a sequence."""
    return Exists(CLOCK, all_of([STARTED, condition]), often=True)


def integer_pieces(hypotheses: Hypotheses) -> list[Piece]:
    pieces = pieces_of(hypotheses)
    variables = [*hypotheses.domain.variables, *(each for piece in pieces for each in piece.parameters)]
    require(all(each.sort is Sort.Z for each in variables), "a coordinate or a parameter is no integer")
    return pieces


def along(values: Sequence[Number], variables: Sequence[Var], condition: Formula) -> Formula:
    """That the terms of a sequence are integers, and meet a condition on the variables."""
    require(len(values) == len(variables), "a point or a choice of parameters has the wrong length")
    require(all(term(value).variables <= {CLOCK} for value in values), "a sequence has a stray variable")
    placed = substitute(condition, dict(zip(variables, values, strict=True)))
    return all_of([*(divides(1, value) for value in values), placed])


def split_by_some(hypotheses: Hypotheses, others: Sequence[Var], *, bounded: bool = False) -> Formula:
    """That a hypothesis splits the point from the point `others`; one `within` the bound, if `bounded`."""
    coordinates, options = hypotheses.domain.variables, []
    for test in (copy_of(piece, "test") for piece in integer_pieces(hypotheses)):
        split = differ(test.body, renamed(test.body, coordinates, others))
        options.append(some(test.parameters, test.guard, split, within(test.parameters) if bounded else TRUE))
    return any_of(options)


def agrees(domain: Domain, region: Formula, left: Formula, right: Formula) -> Formula:
    """That two conditions agree at the points of the domain that lie in the region."""
    return negate(some(domain.variables, domain.formula, region, differ(left, right)))


def has_tree(concept: Subset, hypotheses: Hypotheses, region: Formula, depth: int) -> Formula:
    """That some tree of at most this depth is right on the region."""
    budget.spend()
    domain, label = concept.domain, concept.formula
    options = [agrees(domain, region, label, constant) for constant in (FALSE, TRUE)]
    for test in (copy_of(piece, f"depth{depth}") for piece in integer_pieces(hypotheses) if depth):
        options.append(
            some(test.parameters, test.guard, is_root(concept, hypotheses, region, depth, test.body))
        )
    return any_of(options)


def is_root(concept: Subset, hypotheses: Hypotheses, region: Formula, depth: int, test: Formula) -> Formula:
    """That a tree of at most this depth starts with the test, and is right on the region."""
    sides = (test, negate(test))
    if depth == 1:
        return any_of(agrees(concept.domain, region, concept.formula, side) for side in sides)
    return all_of(has_tree(concept, hypotheses, all_of([region, side]), depth - 1) for side in sides)


def membership(concept: Subset, target: Level) -> Formula:
    """A condition that holds exactly when the concept, which may have parameters, lies in the family."""
    hypotheses, domain = target.hypotheses, concept.domain
    tests, natural = [copy_of(piece, "test") for piece in integer_pieces(hypotheses)], le(0, BOUND.term)
    if target.reach >= Reach.ALGEBRA:
        finite = target.reach is Reach.ALGEBRA
        require(not (finite and target.closed), "no sentence is known for Alg(clos(H))")
        others = copies(domain.variables, "other")
        pair = concept.inside, renamed(concept.outside, domain.variables, others)
        unsplit = negate(split_by_some(hypotheses, others, bounded=finite))
        return some([BOUND], natural, negate(some([*domain.variables, *others], *pair, unsplit)))
    if target.depth > limits.SYMBOLIC_DEPTH:
        raise Undecided(f"trees with unknown tests are written out to depth {limits.SYMBOLIC_DEPTH} only")
    region = within(domain.variables) if target.closed else TRUE
    if target.reach is Reach.DEPTH:
        fitting = has_tree(concept, hypotheses, region, target.depth)
    else:
        fitting = any_of(
            some(t.parameters, t.guard, agrees(domain, region, concept.formula, t.body)) for t in tests
        )
    return negate(some([BOUND], natural, negate(fitting)))


def strays(hypotheses: Hypotheses, piece: Piece, tests: Sequence[Split]) -> Formula:
    """That a member of the piece differs from each test within `BOUND`, and is no hypothesis within `REACH`."""
    domain, known = hypotheses.domain, []
    for old in (copy_of(each, "old") for each in integer_pieces(hypotheses)):
        short = substitute(within(old.parameters), {BOUND: REACH.term})
        known.append(some(old.parameters, old.guard, short, agrees(domain, TRUE, old.body, piece.body)))
    known += [agrees(domain, within(domain.variables), test.formula, piece.body) for test in tests]
    return all_of([piece.guard, negate(any_of(known))])


def splits(hypotheses: Hypotheses, piece: Piece, inside: Point, outside: Point) -> Formula:
    """That a member of the piece splits the pair at `CLOCK`."""
    return differ(*(hypotheses.domain.at(piece.body, point) for point in (inside, outside)))


def splits_more(count: int, piece: Piece, split: Formula) -> Formula:
    """That the piece's parameters are legal, and that their member splits more than `count` pairs."""
    times = [Var(f"#time{at}", Sort.Z).term for at in range(count + 1)]
    each = (substitute(all_of([STARTED, split]), {CLOCK: time}) for time in times)
    return all_of([piece.guard, *each, *(lt(before, after) for before, after in pairwise(times))])
