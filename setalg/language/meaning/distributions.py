"""Distributions: `uniform(A)`, `{0 -> 1/2, 1 -> 1/2}` and `{x -> 2^-(x+1) : x in N}`, and sums of these."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.errors import Undecided
from setalg.kernel.logic.budget import attempt
from setalg.kernel.logic.terms import Number, Term, term
from setalg.kernel.values import distribution
from setalg.kernel.values.distribution import Distribution, Series
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.finite import solutions
from setalg.language.meaning import arithmetic, cutting
from setalg.language.meaning.binding import bind
from setalg.language.meaning.environment import Env
from setalg.language.meaning.risks import discharge
from setalg.language.meaning.variables import builder_variables
from setalg.language.syntax import Node, pattern

_LISTED = 1000


def read_distribution(node: Node, env: Env) -> Distribution:
    if node.kind == "uniform":
        subset = env.reader.exported(env.region(node.parts[0]), node.parts[0])
        if env.reader.universe is None or not isinstance(subset, Subset):
            raise Undecided("the domain is not known yet")
        return distribution.uniform(subset)
    domain = cutting.domain_of(env.universe(node))
    if node.kind == "series" and (counted := _one_by_one(node, env)):
        return distribution.listed(domain, counted)
    if node.kind == "series":
        return distribution.by_formula(domain, _series(node, env))
    if "-" in node.operators:
        raise node.error("masses can be added, but not subtracted")
    parts = node.parts if node.kind == "mass sum" else (node,)
    pairs = [pair for part in parts if part.kind != "builder" for pair in _pairs(part, env)]
    series = tuple(_series(part, env) for part in parts if part.kind == "builder")
    if not series:
        return distribution.listed(domain, pairs)
    masses = [(point, mass) for point, mass in pairs if not isinstance(mass, Term)]
    if len(dict(masses)) < len(pairs):
        raise node.error("each listed point needs one mass, which is a rational number")
    whole = Distribution(domain, tuple(sorted(masses)), series)
    attempt(lambda: distribution.check(whole))
    return whole


def _point(node: Node, env: Env) -> Point:
    return cutting.codes(env.point(node), env.universe(node), node)


def _pairs(node: Node, env: Env) -> Iterator[tuple[Point, Number]]:
    for item in node.parts:
        if item.kind != "->":
            raise item.error(f"{item.written} has no mass", "Write each item as in 0 -> 1/2.")
        point = tuple(cutting.closed_number(value, item).number for value in _point(item.parts[0], env))
        yield point, env.number(item.parts[1])


def _one_by_one(node: Node, env: Env) -> list[tuple[Point, Number]] | None:
    """The masses of a short series that counts, as binomial(4, k) does, which takes constants only."""
    head, *clauses = node.parts
    if head.free.isdisjoint({*arithmetic.COUNTING, "binom"}):
        return None
    names = builder_variables(head.parts[0], clauses, env, also=head.parts[1].free)
    masses: list[tuple[Point, Number]] = []
    for binding in bind(node, names, (), clauses, env):
        if (places := solutions(binding.guard, binding.variables, _LISTED)) is None:
            return None
        for place in places:
            inner = binding.env
            for variable, value in zip(binding.variables, place, strict=True):
                inner = inner.binding(variable.name.rstrip("'"), value)
            masses += _pairs(node.derived("masses", head), inner)
    return masses


def _series(node: Node, env: Env) -> Series:
    head, *clauses = node.parts
    place, mass = head.parts
    names = builder_variables(place, clauses, env, also=mass.free)
    points = [name.text for name in pattern(place) if name.text in names]
    found = [
        Series(
            binding.variables,
            cutting.closed(binding.guard, node, *binding.variables),
            tuple(map(term, _point(place, binding.env))),
            term(binding.env.number(mass)),
        )
        for binding in bind(node, names, points, clauses, env)
    ]
    if len(found) != 1:
        raise node.error("the masses of a distribution must be numbered by integers")
    discharge(env.risks)
    return found[0]
