"""The examples of IA, its complexity measures, and the block example, all computed."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import count, permutations

from setalg.errors import InputError, Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE, all_of, any_of, eq, le, lt
from setalg.kernel.logic.terms import Rational, Sort, total
from setalg.kernel.rules.loss import HALF
from setalg.kernel.values.distribution import Distribution, listed
from setalg.kernel.values.domain import Axis, Domain, Subset
from setalg.kernel.values.family import Algebra
from setalg.kernel.values.finite import whole
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.tree import tests
from setalg.language.reading import read_class, read_domain, read_set
from setalg.language.scope import Scope
from setalg.solve.intervals import PI, cos
from setalg.solve.optimal.solver import optimal_tree
from setalg.subjects.loss.complexity import FiniteAlgebra, Measure, Violation, algebra_of, violation
from setalg.subjects.loss.decide import loss
from setalg.subjects.loss.depth import approximate_depth
from setalg.subjects.loss.game import game
from setalg.subjects.loss.weighted_points import view
from setalg.subjects.membership.decide import least_depth, member
from setalg.subjects.theorems.framework import Finding, Setting, Status, holds, illustrated, refuted
from setalg.subjects.theorems.unknowns import listed_set


def block(length: int) -> tuple[Subset, Hypotheses]:
    """The majority and the coordinates, on the bit strings with at most ⅓ or at least ⅔ ones."""
    axes = (Axis(Sort.Z),) * length
    bits = [variable.term for variable in Domain(axes).variables]
    lopsided = any_of([le(3 * total(bits), length), le(2 * length, 3 * total(bits))])
    domain = Domain(axes, all_of([*(le(0, bit) for bit in bits), *(le(bit, 1) for bit in bits), lopsided]))
    coordinates = tuple(Piece((), TRUE, eq(bit, 1)) for bit in bits)
    return Subset(domain, lt(length, 2 * total(bits))), Hypotheses(domain, coordinates)


def half_on_zero(domain: Domain, others: int) -> Distribution:
    """P_n of Appendix A: ½ on 0, and the rest evenly on 1, …, n."""
    rest = [((point,), Fraction(1, 2 * others)) for point in range(1, others + 1)]
    return listed(domain, [((0,), Fraction(1, 2)), *rest])


def polygon_sides(margin: Rational) -> int:
    """The fewest sides of a polygon between the circles of radius 1 and 1 + μ.

    That is the least n with cos(π/n) ≥ 1/(1 + μ). For n > 3 the cosine is irrational, so there is no tie.

    >>> polygon_sides(Fraction(1, 10))
    8
    """
    if margin <= 0:
        raise InputError(f"the margin must be above 0, not {margin}")
    for sides in count(4) if margin < 1 else ():
        budget.spend()
        if cos(PI / sides) * (1 + margin) > 1:
            return sides
    return 3


_PAIRS_OF_SETS = 10
"""The conditions on a measure are tried on all pairs of members, so only up to this many atoms."""

Named = Callable[[FiniteAlgebra], Measure]


def singletons_depth(setting: Setting) -> Finding:
    """Test depth(½ − γ | P_n) = ⌈2γn⌉ for the singletons of ℕ⁺ and c = ℕ⁺."""
    naturals = read_domain("N")
    concept, hypotheses = read_set("N+", naturals), read_class("{ {i} : i >= 1 }", naturals)
    largest, advantages = 3 * setting.size, (Fraction(1, 10), Fraction(1, 4), Fraction(2, 5))
    for others in range(1, largest + 1):
        for gamma in advantages:
            depth = approximate_depth(concept, hypotheses, HALF - gamma, half_on_zero(naturals, others)).value
            if depth != math.ceil(2 * gamma * others):
                return refuted(f"n = {others}; gamma = {gamma}: the depth is {depth}")
    return holds(
        f"singletons: depth(½ − γ | P_n) = ⌈2γn⌉ for n ≤ {largest} and γ = 1/10, 1/4, 2/5", "larger n"
    )


def prefix_losses(setting: Setting) -> Finding:
    """The loss of the stump {1..n} against {0}, under P(x) = 2^−(x+1)."""
    naturals = read_domain("N")
    halving = Scope(domain=naturals).read("{x -> 2^-(x+1) : x in N}")
    if not isinstance(halving, Distribution):
        raise Undecided("the geometric distribution was not read")
    for last in range(1, 5 * setting.size + 1):
        found = loss(
            read_set(f"complement({{1..{last}}})", naturals), read_set("{0}", naturals), halving
        ).value
        if found != Fraction(1, 2 ** (last + 1)):
            return refuted(f"the stump {{1..{last}}} has the loss {found}")
    return holds(f"prefixes: under P(x) = 2^-(x+1) the stump {{1..n}} has the loss 2^-(n+1), for n ≤ {last}")


def margins(setting: Setting) -> Finding:
    """The disc with a margin, from Section 4."""
    sides = (f"{polygon_sides(Fraction(1, part))} at μ = 1/{part}" for part in (2, 10, 100, 1000))
    return illustrated(
        f"a polygon between the circles of radius 1 and 1 + μ needs this many sides: {', '.join(sides)}",
        "that no tree of other shape is shallower; the sides bound the depth from above",
    )


def _described(broken: Violation, algebra: FiniteAlgebra) -> str:
    members = ", ".join(map(listed_set, sorted(algebra.masks)))
    parts = " and ".join(map(listed_set, broken.operands))
    source = {"hypothesis": "a hypothesis", "(30)": f"the union of {parts}"}.get(
        broken.condition, f"the {broken.condition} of {parts}"
    )
    return (
        f"X = {listed_set(algebra.everything)}; H = {{{members}}}: {listed_set(broken.result)} is {source}, "
        f"and has Γ = {broken.value} where at most {broken.allowed} is allowed"
    )


def depth_less_one(algebra: FiniteAlgebra) -> Measure:
    """max(depth − 1, 0)."""
    return lambda mask: max(algebra.depth(mask) - 1, 0)


def on_singletons(measure: Named, *, strong: bool) -> Finding:
    """Look for a violation of Definition 16, or of (30), among the singletons of 2 to 8 points."""
    for size in range(2, 9):
        algebra = FiniteAlgebra(size, frozenset(1 << point for point in range(size)))
        if broken := violation(algebra, measure(algebra), strong=strong):
            return refuted(_described(broken, algebra))
    return holds("no violation among the singletons of up to 8 points")


def _classes(size: int) -> list[frozenset[int]]:
    """One class for each set of cuts, up to renaming. A cut is given by the side without the last point."""
    everything, cuts = (1 << size) - 1, range(1, 1 << (size - 1))
    renamed = []
    for order in permutations(range(size)):
        images = (sum((cut >> at & 1) << to for at, to in enumerate(order)) for cut in cuts)
        renamed.append([min(image, everything ^ image) for image in images])
    seen: set[frozenset[int]] = set()
    found = []
    for chosen in range(1 << len(cuts)):
        budget.spend()
        places = [at for at in range(len(cuts)) if chosen >> at & 1]
        if (masks := frozenset(cuts[at] for at in places)) not in seen:
            found.append(masks)
            seen.update(frozenset(images[at] for at in places) for images in renamed)
    return found


def depth_less_one_is_graded(setting: Setting) -> Finding:
    """Definition 16 for max(depth − 1, 0), by exhaustion. Depth sees only the cuts that hypotheses make."""
    largest, count = min(setting.size, 5), 0
    for size in range(1, largest + 1):
        for masks in _classes(size):
            algebra, count = FiniteAlgebra(size, masks), count + 1
            if broken := violation(algebra, depth_less_one(algebra)):
                return refuted(_described(broken, algebra))
    return holds(
        f"max(depth − 1, 0) meets Definition 16 for every class on up to {largest} points "
        f"({count} up to symmetry, by exhaustion)",
        "larger domains",
    )


def blocks(setting: Setting) -> Finding:
    """The finite blocks of the block example: the edge stays at 1/6 or more while the depth grows."""
    edges, depths = [], []
    for length in range(1, min(setting.size + 2, 9) + 1):
        budget.progress("blocks", length)
        concept, coordinates = block(length)
        edges.append(game(concept, Algebra(coordinates, 1)).value.edge)
        depths.append(least_depth(concept, coordinates).value)
        if edges[-1] < Fraction(1, 6) or depths[-1] != 2 * (length // 3) + 1:
            return holds(
                f"block {length} has the edge {edges[-1]} and the depth {depths[-1]}, against our argument"
            )
    return illustrated(
        f"blocks 1 to {length} have the edges {', '.join(map(str, edges))} at depth 1, and the depths "
        f"{', '.join(map(str, depths))}\n"
        "With H the singletons and Γ the formula size over H and the coordinates, "
        "the edge makes c interpretable, and the growing depth rules out a constant rate.",
        "the step from these blocks to all of them; that argument is ours, and has not been refereed",
    )


def own_measures(setting: Setting) -> Finding:
    """On the user's finite instance: formula size and max(depth − 1, 0) are graded, and (22) bounds Γ(c)."""
    concept, hypotheses = setting.concept, setting.hypotheses
    if (points := whole(concept.domain, 2000)) is None:
        return Finding(Status.SKIPPED, "complexity measures are listed on small finite domains only")
    seen = view(concept, hypotheses, points.points)
    algebra = algebra_of(seen)
    if not algebra.masks or len(algebra.atoms) > _PAIRS_OF_SETS:
        return Finding(
            Status.SKIPPED, f"it needs a class that is not empty, with at most {_PAIRS_OF_SETS} atoms"
        )
    for measure in (algebra.formula_size, depth_less_one(algebra)):
        if broken := violation(algebra, measure):
            return refuted(_described(broken, algebra))
    graded = "formula size and max(depth − 1, 0) are graded on Alg(H)"
    if not member(concept, Algebra(hypotheses)).value:
        return holds(f"{graded}; c is not in Alg(H), so it is in case 1")
    nodes = len(list(tests(optimal_tree(seen.passes, seen.labels, algebra.size).tree)))
    # A node takes four operations. Each of the leaves, one more than the nodes, is X or ∅ and takes two.
    size, bound = algebra.formula_size(seen.positive), 4 * nodes + 2 * (nodes + 1)
    return (holds if size <= bound else refuted)(
        f"{graded}; c has the formula size {size}, and (22) gives {bound}"
    )
