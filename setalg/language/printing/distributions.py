"""Distributions as text or LaTeX that reads back as the same thing."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE, Among, all_of, conjuncts, spelled_out
from setalg.kernel.values.distribution import Distribution, mass
from setalg.kernel.values.domain import listing
from setalg.language.printing.sets import SetWriter, writer_for

_SPELLED_OUT = 4
"""A uniform distribution on more points than this is written with `uniform`."""


def distribution_text(distribution: Distribution, latex: bool) -> str:
    """Listed masses, a series, or a mixture of those."""
    domain, masses, series = distribution.domain, distribution.masses, distribution.series
    writer = writer_for(domain, series[0].indices if series else (), latex)
    sets, arrow = SetWriter(domain, writer, None), r" \mapsto " if latex else " -> "
    if not series:
        if len(masses) > _SPELLED_OUT and all(weight * len(masses) == 1 for _, weight in masses):
            support = listing(domain, (point for point, _ in masses)).formula
            if isinstance(support, Among) and len(domain.axes) == 1:
                support = min(support, spelled_out(support), key=lambda form: len(sets.subset(form)))
            return writer.call("uniform", sets.subset(support))
        items = (writer.point(domain.variables, point) + arrow + writer.term(m) for point, m in masses)
        return writer.fill("{§}", writer.join(", ", items))
    if len(series) == 1 and not masses:
        (one,) = series
        clauses, rest = writer.declared(one.indices, conjuncts(one.guard))
        clauses += [writer.condition(all_of(rest))] if rest else []
        item = writer.point(domain.variables, one.point) + arrow + writer.term(one.mass)
        return writer.fill("{§ : §}", item, ", ".join(clauses))
    first, others = Distribution(domain, masses, series[:-1]), Distribution(domain, (), series[-1:])
    if (share := budget.attempt(lambda: mass(first, TRUE))) is None:
        return " + ".join(distribution_text(part, latex) for part in (first, others))
    parts = [
        distribution_text(_scaled(p, 1 / s), latex) for p, s in ((first, share), (others, 1 - share)) if s
    ]
    return writer.call("mixture", *parts, writer.term(share)) if len(parts) == 2 else parts[0]


def _scaled(part: Distribution, factor: Fraction) -> Distribution:
    masses = tuple((point, weight * factor) for point, weight in part.masses)
    return Distribution(
        part.domain, masses, tuple(replace(one, mass=one.mass * factor) for one in part.series)
    )
