"""Statements that are true because another one is: they say the same of the same sets, or less."""

from dataclasses import replace

from setalg.errors import Undecided
from setalg.kernel.logic.formulas import TRUE, conjuncts, differ, negate, substitute
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Family, generators
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from tests.support.oracle.families import subfamily
from tests.support.oracle.sentences import every, is_true, terms


def _part_of_domain(small, large):
    narrower = len(small.axes) == len(large.axes) and all(
        own.sort.within(theirs.sort) for own, theirs in zip(small.axes, large.axes, strict=True)
    )
    return narrower and is_true(
        every(small.variables, small.formula, large.at(large.formula, terms(small.variables)))
    )


def _translations(own, theirs):
    """Ways to give the other piece's parameters: each by the one in its place, with at most one changed."""
    plain = dict(zip(theirs, terms(own), strict=True))
    yield plain
    for parameter, value in plain.items():
        for other in (-value, 2 * value, value / 2, 0 * value, value * value, *terms(own)):
            yield plain | {parameter: other}


def _narrows(piece, other):
    """Whether each set of one piece is, by its form, a set of the other."""
    if not (isinstance(piece, Piece) and isinstance(other, Piece)):
        return piece == other
    return len(piece.parameters) == len(other.parameters) and any(
        all(value.sort.within(parameter.sort) for parameter, value in values.items())
        and set(conjuncts(substitute(other.body, values))) == set(conjuncts(piece.body))
        and is_true(every(piece.parameters, piece.guard, substitute(other.guard, values)))
        for values in _translations(piece.parameters, other.parameters)
    )


def _part_of_class(small, large):
    """Whether the class is part of the other one, when that is cut to the first one's domain."""
    domain = small.domain
    if not _part_of_domain(domain, large.domain):
        return False
    cut = large.pieces
    if domain != large.domain:
        point = terms(domain.variables)
        cut = tuple(replace(p, body=large.domain.at(p.body, point)) for p in cut if isinstance(p, Piece))
    by_form = all(any(_narrows(piece, other) for other in cut) for piece in small.pieces)
    return by_form or subfamily(small, Hypotheses(domain, cut))


def _same(left, right):
    if left == right or type(left) is not type(right):
        return left == right
    if isinstance(left, Subset):
        agree = every(left.domain.variables, TRUE, negate(differ(left.inside, right.inside)))
        pairs = ((left.domain, right.domain), (right.domain, left.domain))
        return all(_part_of_domain(*pair) for pair in pairs) and is_true(agree)
    if isinstance(left, Hypotheses):
        return _part_of_class(left, right) and _part_of_class(right, left)
    return isinstance(left, Family) and all(map(_same, vars(left).values(), vars(right).values()))


def _follows(claim, known):
    if getattr(claim, "relation", None) == "<=" and claim.name in ("vc-dimension", "growth"):
        fewer_points = getattr(claim, "size", 0) in range(getattr(known, "size", 0) + 1)
        bounded = known.relation != ">=" and None not in (claim.value, known.value)
        weaker = bounded and fewer_points and claim.value >= known.value
        return weaker and _part_of_class(claim.hypotheses, known.hypotheses)
    if (claim.name, getattr(claim, "relation", None)) == ("vc-dimension", ">="):
        weaker = known.relation != "<=" and (
            known.value is None or (claim.value is not None and claim.value <= known.value)
        )
        return weaker and _part_of_class(known.hypotheses, claim.hypotheses)
    if claim.name == "member" and claim.holds == known.holds and claim.family != known.family:
        small, large = (known, claim) if claim.holds else (claim, known)
        return claim.concept == known.concept and subfamily(small.family, large.family)
    if claim.name == "family-size" and claim.count is known.count is None:
        return generators(claim.family) == known.family and subfamily(known.family, claim.family)
    if claim.name == "hard":
        return _same(claim.concept, known.concept) and _part_of_class(claim.hypotheses, known.hypotheses)
    return all(map(_same, vars(claim).values(), vars(known).values()))


def follows(claim, known):
    """Whether a statement is seen to follow from a true one."""
    try:
        return type(claim) is type(known) and _follows(claim, known)
    except Undecided:
        return False
