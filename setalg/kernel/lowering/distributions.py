"""Distributions: `uniform(A)`, `{0 -> 1/2, 1 -> 1/2}` and `{x -> 2^-(x+1) : x in N}`, and sums of these."""

from __future__ import annotations

from functools import partial

from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic.budget import attempt
from setalg.kernel.logic.formulas import FALSE, TRUE
from setalg.kernel.logic.terms import Term, term
from setalg.kernel.lowering import binders, conversion
from setalg.kernel.lowering.environment import Env, as_region, discharge, require_closed
from setalg.kernel.lowering.meanings import Cases, Meaning, NotConcrete, as_point, error, written
from setalg.kernel.reading.nodes import Apply, Bind, Binder, Expression
from setalg.kernel.reading.operators import Op
from setalg.kernel.values import distribution
from setalg.kernel.values.distribution import Distribution, Series


def distributed(node: Apply, env: Env) -> Distribution:
    """The distribution on X that the node describes."""
    domain, universe = env.context.domain, env.context.universe
    if domain is None or universe is None:
        raise NotConcrete(f"{written(node)} needs a domain")
    if node.op is Op.UNIFORM:
        (part,) = node.arguments
        return distribution.uniform(conversion.subset_of(as_region(env.value(part), part), domain, part))

    def series_of(mass: Expression, binding: binders.Binding) -> list[Series]:
        if not (isinstance(mass, Apply) and mass.op is Op.MASS):
            raise error(mass, f"{written(mass)} has no mass", "Write each item as in 0 -> 1/2.")
        if binding.guard == FALSE:
            return []
        place, weight = map(binding.env.value, mass.arguments)
        point = tuple(map(term, conversion.codes(as_point(place) or (), universe, mass.arguments[0])))
        cases: tuple[tuple[logic.Formula, Meaning], ...] = (
            weight.cases if isinstance(weight, Cases) else ((TRUE, weight),)
        )
        found = [
            Series(binding.variables, logic.all_of([binding.guard, test]), point, term(env.number(one, mass)))
            for test, one in cases
        ]
        for one in found:
            used = logic.free_variables(one.guard).union(*(value.variables for value in (*point, one.mass)))
            require_closed(used.difference(one.indices), mass)
        return found

    since, parts = len(env.risks), list[Series]()
    for part in node.arguments:
        if isinstance(part, Bind) and part.binder is Binder.SERIES:
            found = binders.each(part, env, partial(series_of, part.body), distinct=True)
            parts += [series for several in found for series in several]
        else:
            parts += series_of(part, binders.Binding(env))
    if not env.live:
        discharge(env.risks[since:])
    series = tuple(one for one in parts if one.indices or one.guard != TRUE)
    pairs = [(one.point_at(()), one.mass.number) for one in parts if not one.indices and one.guard == TRUE]
    if not series:
        return distribution.listed(domain, pairs)
    if len(parts) == 1:
        return distribution.by_formula(domain, series[0])
    masses = [(point, mass) for point, mass in pairs if not isinstance(mass, Term)]
    if len(dict(masses)) < len(pairs):
        raise error(node, "each listed point needs one mass, which is a rational number")
    whole = Distribution(domain, tuple(sorted(masses)), series)
    attempt(lambda: distribution.check(whole))
    return whole
