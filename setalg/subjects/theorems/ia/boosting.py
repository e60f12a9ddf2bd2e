"""Theorem 4 on an instance, and Lemmas 18 and 19 as sentences of real arithmetic."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from setalg.errors import InputError, Undecided
from setalg.kernel.facts import prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Formula, all_of, eq, exists, le, lt, negate
from setalg.kernel.logic.formulas import holds as evaluated
from setalg.kernel.logic.terms import Rational, Sort, Term, Var, evaluate, sqrt, term
from setalg.kernel.rules.loss import HALF
from setalg.kernel.rules.sets.rewriting import Holds, Valid
from setalg.language.printing import show
from setalg.solve.intervals import ln
from setalg.solve.minimise import smallest
from setalg.subjects.loss.boosting import top_down
from setalg.subjects.loss.decide import trees_over
from setalg.subjects.loss.depth import approximate_depth
from setalg.subjects.loss.game import game
from setalg.subjects.loss.weighted_points import cut, weigh
from setalg.subjects.theorems.framework import Finding, Setting, Status, holds, refuted
from setalg.subjects.theorems.ia.infinite import own_pair


def phases_needed(advantage: Rational, error: Rational) -> int:
    """max(0, ⌈ln(1/(2ε))/(2γ²)⌉).

    >>> phases_needed(Fraction(1, 6), Fraction(1, 10))
    29
    """
    return max(0, math.ceil(ln(HALF / error) / (2 * advantage**2)))


def printed_depth(advantage: Rational, error: Rational) -> int:
    """The largest whole depth within ln(1/(2ε))/(2γ²)."""
    return math.floor(ln(HALF / error) / (2 * advantage**2))


def own_boosting(setting: Setting) -> Finding:
    """Theorem 4 with the exact edge at depth d, and TopDownLBL phase by phase."""
    pair, depth, error = own_pair(setting), setting.count("d", 1), setting.number("eps", Fraction(1, 10))
    if not 0 < error <= 1:
        raise InputError(f"eps must be above 0 and at most 1, not {error}")
    edge = game(pair.concept, trees_over(pair.hypotheses, depth)).value.edge
    if edge <= 0:
        return Finding(Status.SKIPPED, f"the edge at depth d = {depth} is 0, so the theorem says nothing")
    bound = depth * phases_needed(edge, error)
    least = approximate_depth(pair.concept, pair.hypotheses, error, pair.distribution).value
    run = top_down(pair.concept, pair.hypotheses, error, pair.distribution, depth).value
    lines = [
        f"the edge at depth {depth} is {edge}, and depth({error} | P) is {least}, against the bound {bound}"
    ]
    within = least <= bound and run.advantage >= edge
    for at, phase in enumerate(run.phases):
        within &= at == 0 or phase.surrogate <= phase.bound
        lines.append(f"phase {at}: surrogate loss {phase.surrogate.decimal()}, bound {phase.bound.decimal()}")
    return (holds if within else refuted)("\n".join(lines))


def _reals(*names: str) -> list[Term]:
    return [Var(name, Sort.R).term for name in names]


def _decided(counterexample: Formula, shown: dict[str, Term], proved: str) -> Finding:
    """The kernel's proof that a formula has no solution, or else a solution."""
    variables = sorted(frozenset[Var]().union(*(value.variables for value in shown.values())))
    if (values := smallest(counterexample, variables)) is not None:
        model = dict(zip(variables, values, strict=True))
        if not evaluated(counterexample, model):
            raise Undecided("the solver's counterexample cannot be written exactly")
        return refuted("; ".join(f"{name} = {show(evaluate(value, model))}" for name, value in shown.items()))
    prove(Holds(negate(exists(variables, counterexample))), Valid())
    return holds(proved)


def lemma_18(factor: int, share: Fraction = HALF) -> Finding:
    """With a = P(c = 1, f = 1) and b = P(c = 0, f = 1): √(ab) + √((½ − a)(½ − b)) ≤ (1 − factor·γ²)/2.

    `share` is P(c = 1), which the lemma takes to be ½.
    """
    a, b, gamma = _reals("a", "b", "gamma")
    legal = [le(0, a), le(a, share), le(0, b), le(b, 1 - share), lt(0, gamma), lt(gamma, HALF)]
    weak = le(share - a + b, HALF - gamma)
    larger = lt(
        (1 - factor * gamma**2) * sqrt(share * (1 - share)), sqrt(a * b) + sqrt((share - a) * (1 - share - b))
    )
    shown = {"P(c = 1, f = 1)": a, "P(c = 0, f = 1)": b, "gamma": gamma, "P(c = 1)": term(share)}
    return _decided(
        all_of([*legal, weak, larger]),
        shown,
        "proved for all real masses and every γ, and checked by the kernel",
    )


def lemma_19(factor: int) -> Finding:
    """G_P(c | h) ≤ (1 − factor·β)·G_P(c) follows from the same for the balanced P′ with the factor 1.

    Every mass is written as a square, which removes the roots: P(c = 1) = r², P(c = 0) = s²,
    P(h = 1 | c = 1) = u², P(h = 0 | c = 1) = v², P(h = 1 | c = 0) = x² and P(h = 0 | c = 0) = y².
    """
    r, s, u, v, x, y, beta = _reals("r", "s", "u", "v", "x", "y", "beta")
    legal = [*(le(0, root) for root in (u, v, x, y)), lt(0, r), lt(0, s), lt(0, beta)]
    legal += [eq(one**2 + other**2, 1) for one, other in ((r, s), (u, v), (x, y))]
    premise = le(u * x / 2 + v * y / 2, (1 - beta) / 2)
    larger = lt((1 - factor * beta) * r * s, (r * u) * (s * x) + (r * v) * (s * y))
    shown = {"P(c = 1)": r**2, "P(c = 0)": s**2, "P(h = 1 | c = 1)": u**2, "P(h = 0 | c = 1)": v**2}
    shown |= {"P(h = 1 | c = 0)": x**2, "P(h = 0 | c = 0)": y**2, "beta": beta}
    return _decided(
        all_of([*legal, premise, larger]),
        shown,
        "proved for all real masses and every β, and checked by the kernel",
    )


def _surrogate(cells: Sequence[Rational]) -> Term:
    """G(c | h) from the masses of (c, h), (not c, h), (c, not h) and (not c, not h)."""
    return sqrt(cells[0] * cells[1]) + sqrt(cells[2] * cells[3])


def _own_splits(setting: Setting) -> Iterator[tuple[list[Fraction], list[Fraction]]]:
    """For each trace on the first points of P, its four masses under P and under the balanced P′."""
    pair = own_pair(setting)
    part = cut(pair.concept, pair.hypotheses, pair.distribution, 8)
    labels = (part.view.positive, part.view.sample.everything ^ part.view.positive)
    totals = [weigh(part.weights, label) for label in labels]
    for mask in part.view.masks if all(totals) else ():
        budget.spend()
        cells = [weigh(part.weights, side & label) for side in (mask, ~mask) for label in labels]
        yield [m / sum(totals) for m in cells], [m / (2 * totals[at % 2]) for at, m in enumerate(cells)]


def _on_splits(setting: Setting, results: list[bool], what: str) -> Finding:
    if not results:
        return Finding(Status.SKIPPED, "P has no balanced version, or H is empty")
    if not all(results):
        return refuted(f"trace number {results.index(False) + 1} breaks the inequality")
    return holds(
        f"{what} for each of the {len(results)} traces of H, exactly",
        "P itself: it was conditioned on its first points" if own_pair(setting).distribution.series else "",
    )


def own_lemma_18(setting: Setting) -> Finding:
    """Lemma 18 for each hypothesis, with the γ that it has."""
    results = [
        _surrogate(cells) <= (1 - 2 * (cells[0] - cells[1]) ** 2) / 2 for _, cells in _own_splits(setting)
    ]
    return _on_splits(
        setting, results, "under the balanced P, the surrogate loss drops by the factor 1 − 2γ²"
    )


def own_lemma_19(setting: Setting) -> Finding:
    """Lemma 19 for each hypothesis, with the largest β that it has."""
    results = [
        _surrogate(plain) <= 2 * _surrogate(even) * sqrt((plain[0] + plain[2]) * (plain[1] + plain[3]))
        for plain, even in _own_splits(setting)
    ]
    return _on_splits(
        setting, results, "the surrogate loss drops as much under P as under its balanced version"
    )
