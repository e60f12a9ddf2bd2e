"""Random sets: every operation against brute force on a window, and against islpy on all of ℤ²."""

from __future__ import annotations

import random
from fractions import Fraction
from itertools import islice, product

import pytest

from setalg.kernel.logic.formulas import holds
from setalg.kernel.values.lattice import count
from setalg.language.printing import show
from setalg.language.reading import read_class, read_domain, read_set
from setalg.solve.iteration import members
from setalg.solve.simplify import simplify, simplify_piece
from setalg.subjects.sets.decide import equal, extreme, included, witness
from setalg.subjects.sets.size import size

LINES = ["N", "Z", "N+", "{1..20}", "{2k : k in Z}", "{1, 4, 9, 16}", "Q", "R", "[0, 6)", "Z minus {3}"]
PLANES = ["Z^2", "N^2", "N x {0,1}", "{0..3}^2", "R^2", "Z x R", "{(x,y) in N^2 : x <= y}"]


def linear(rng, names):
    chosen = rng.sample(names, rng.randint(1, min(2, len(names))))
    return " + ".join(f"{rng.choice([1, 1, 1, 1, -1, 2, -3])}*{name}" for name in chosen)


def atom(rng, names):
    t, k, m = linear(rng, names), rng.randint(-6, 14), rng.choice([2, 2, 3, 4, 5, 6])
    sign = rng.choice(["<=", "<", ">=", ">", "==", "!="])
    return rng.choice(
        [
            *[f"{t} {sign} {k}"] * 4,
            *[f"{k} <= {names[0]} <= {k + rng.randint(0, 12)}"] * 2,
            *[f"({t}) % {m} {rng.choice(['==', '==', '!='])} {rng.randrange(m)}"] * 2,
            f"({t} + {k}) % {m} {sign} {rng.randrange(m)}",
            f"({t}) // {m} {sign} {k // 3}",
            f"({t}) // {m} % 2 == 0",
            f"abs({t} - {k}) {sign} {m}",
            f"min({t}, {names[-1]} - 1) {sign} {k}",
            f"({t}) in {{{', '.join(map(str, rng.sample(range(-4, 12), m)))}}}",
        ]
    )


def condition(rng, names, depth=2):
    if depth == 0 or rng.random() < 0.25:
        return atom(rng, names)
    parts = [f"({condition(rng, names, depth - 1)})" for _ in range(2)]
    return rng.choice(["{} and {}", "{} or {}", "{} and not {}"]).format(*parts)


def random_set(rng, domain):
    names = ["x", "y"][: len(domain.axes)]
    return read_set(f"{{{'x' if len(names) == 1 else '(x, y)'} : {condition(rng, names)}}}", domain)


def window(domain):
    near = range(-45, 60) if len(domain.axes) == 1 else range(-3, 7)
    fine = [Fraction(k, 6) for k in range(-60, 100, 1 if len(domain.axes) == 1 else 23) if k % 6]
    values = ([*near, *(fine if axis.sort != "Z" else ())] for axis in domain.axes)
    return [point for point in product(*values) if point in domain]


def inside(subset, points):
    return [point for point in points if subset.domain.satisfies(subset.formula, point)]


@pytest.mark.parametrize("seed", range(85))
def test_a_set_is_unchanged_by_simplifying_and_by_printing_and_reading(seed):
    rng, written = random.Random(seed), (LINES + PLANES)[seed % 17]
    domain = read_domain(written)
    subset, points = random_set(rng, domain), window(domain)
    shorter, expected = simplify(subset), inside(subset, points)
    assert inside(shorter, points) == expected
    for form, latex in product((subset, shorter), (False, True)):
        text = show(form, latex)
        assert inside(read_set(text, domain), points) == expected, text


@pytest.mark.parametrize("seed", range(34))
def test_a_class_reads_back_with_the_same_member_for_each_choice_of_parameters(seed):
    rng, domain = random.Random(seed), read_domain((LINES + PLANES)[seed % 17])
    names = ["x", "y"][: len(domain.axes)]
    head, system = "x" if len(names) == 1 else "(x, y)", rng.choice("ZZNR")
    body, guard = condition(rng, [*names, "a", "b"], 1), condition(rng, ["a", "b"], 1)
    given = read_class(f"{{ {{{head} : {body}}} : a in {system}, b in Z, {guard} }}", domain)
    shorter = type(given)(domain, tuple(simplify_piece(piece, domain) for piece in given.pieces))
    points = window(domain)[:: 3 * len(names)]

    def traces(hypotheses):
        found = set()
        for piece in hypotheses.pieces:
            for a, b in product(range(-2, 4), repeat=2):
                values = {v: {"a": a, "b": b}[v.name] for v in piece.parameters}
                if holds(piece.guard, values):
                    at = ({**values, **dict(zip(domain.variables, p, strict=True))} for p in points)
                    found.add(tuple(holds(piece.body, assignment) for assignment in at))
        return found

    expected = traces(given)
    assert traces(shorter) == expected
    for form, latex in ((given, seed % 2), (shorter, 1 - seed % 2)):
        text = show(form, bool(latex))
        back = read_class(text, domain)
        same_parameters = [len(p.parameters) for p in back.pieces] == [len(p.parameters) for p in form.pieces]
        assert traces(back) == expected if same_parameters else traces(back) >= expected, text


@pytest.mark.parametrize("seed", range(60))
def test_counting_a_box_agrees_with_listing_it(seed):
    rng = random.Random(seed)
    domain = read_domain("Z^2" if seed % 2 else "Z")
    formula = random_set(rng, domain).formula
    reach = 22 if seed % 2 else 300
    box = {v: (rng.randint(-reach, 0), rng.randint(0, reach)) for v in domain.variables}
    points = product(*(range(low, high + 1) for low, high in box.values()))
    assert count(formula, box) == sum(domain.satisfies(formula, point) for point in points)


@pytest.mark.parametrize("seed", range(24))
def test_size_extremes_and_iteration_agree_with_listing_a_bounded_set(seed):
    rng = random.Random(seed)
    domain = read_domain(["{-45..59}", "{-3..6}^2", "{k/2 : k in {-20..32}}"][seed % 3])
    subset = random_set(rng, domain)
    expected = sorted(inside(subset, window(domain)))
    assert size(subset).answer == len(expected)
    assert sorted(members(subset)) == expected
    if expected:
        assert (extreme(subset).answer, extreme(subset, greatest=True).answer) == (expected[0], expected[-1])


@pytest.mark.parametrize("seed", range(20))
def test_the_simplified_set_is_proved_equal_and_iteration_stays_inside(seed):
    rng, domain = random.Random(seed), read_domain(["Z", "N", "Q", "R", "Z^2"][seed % 5])
    subset = random_set(rng, domain)
    assert equal(subset, simplify(subset)).answer is True
    total = size(subset).value
    if domain.countable:
        found = list(islice(members(subset), 12))
        assert len(set(found)) == len(inside(subset, found)) == min(12, total)


@pytest.mark.parametrize("seed", range(12))
def test_inclusion_and_finiteness_agree_with_islpy(seed):
    isl, rng, domain = pytest.importorskip("islpy"), random.Random(seed), read_domain("Z^2")

    def polyhedra():
        def constraint():
            t = f"{rng.randint(-2, 2)}*x + {rng.randint(-2, 2)}*y"
            return (
                f"({t}) % {rng.randint(2, 3)} = 1" if rng.random() < 0.15 else f"{t} <= {rng.randint(-2, 30)}"
            )

        return " or ".join(
            f"({' and '.join(constraint() for _ in range(rng.randint(2, 6)))})" for _ in range(2)
        )

    left, right = polyhedra(), polyhedra()
    ours = [read_set(f"{{(x, y) : {text}}}", domain) for text in (left, right)]
    theirs = [isl.Set(f"{{[x, y] : {text}}}") for text in (left, right)]
    verdict = included(*ours)
    assert verdict.answer == theirs[0].is_subset(theirs[1])
    if not verdict.answer:
        assert witness(verdict.facts) in ours[0] and witness(verdict.facts) not in ours[1]
    both = theirs[0].intersect(theirs[1])
    expected = both.count_val().to_python() if both.is_bounded() else float("inf")
    assert size(read_set(f"{{(x, y) : ({left}) and ({right})}}", domain)).answer == expected
