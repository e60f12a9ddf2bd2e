"""Values as text or LaTeX that reads back as the same thing.

Printing follows the form of a value and never calls the solver. Simplify first for the shortest form.
"""

from __future__ import annotations

from collections.abc import Sequence

from setalg.kernel.logic.formulas import Formula, free_variables
from setalg.kernel.logic.terms import Number, Term, Var, term
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.family import Algebra, Closure, Family, Sigma
from setalg.kernel.values.hypotheses import Hypotheses, Piece, Subsets
from setalg.language.printing.classes import class_text
from setalg.language.printing.conditions import ConditionWriter
from setalg.language.printing.distributions import distribution_text
from setalg.language.printing.notation import escape
from setalg.language.printing.sets import SetWriter, domain_text, writer_for

__all__ = ["escape", "show", "show_condition", "show_piece", "show_point"]


def show(
    value: Number | float | Formula | Domain | Subset | Family | Distribution,
    latex: bool = False,
    *,
    name: str | None = None,
    whole: str | None = None,
) -> str:
    r"""A value in the language. `name` stands for the class inside a family, and `whole` for the domain.

    >>> from setalg.language.reading import read_domain, read_set
    >>> odd = read_set("{x : x % 2 == 1}", read_domain("N"))
    >>> print(show(odd), show(odd, latex=True))
    {1, 3, 5, …} \{1, 3, 5, \ldots\}
    """
    writer = ConditionWriter(latex)
    if isinstance(value, Domain):
        return domain_text(value, latex)
    if isinstance(value, Subset):
        parameters = sorted(free_variables(value.formula).difference(value.domain.variables))
        return SetWriter(value.domain, writer_for(value.domain, parameters, latex), whole).subset(
            value.formula
        )
    if isinstance(value, Hypotheses):
        return name or class_text(value, latex, whole)
    if isinstance(value, (Closure, Algebra, Sigma)):
        base = show(value.base, latex, name=name, whole=whole)
        if isinstance(value, Sigma):
            return writer.fill("σ(§)", base)
        depth = [] if isinstance(value, Closure) or value.depth is None else [writer.term(value.depth)]
        return writer.call("clos" if isinstance(value, Closure) else "Alg", base, *depth)
    if isinstance(value, Distribution):
        return distribution_text(value, latex)
    if isinstance(value, float):
        return writer.fill({float("inf"): "∞", float("-inf"): "-∞"}[value])
    if isinstance(value, Formula):
        return _knowing(free_variables(value), latex).knowing_words(value).condition(value)
    return _knowing(term(value).variables, latex).term(value)


def _knowing(variables: frozenset[Var], latex: bool) -> ConditionWriter:
    coordinates = tuple(sorted(variable for variable in variables if variable.name.lstrip("@").isdigit()))
    writer = ConditionWriter(latex, leading=coordinates).naming(sorted(variables.difference(coordinates)))
    return writer.naming(coordinates, "xyzwvts")


def show_point(point: Sequence[Number], domain: Domain, latex: bool = False) -> str:
    """A point: a number, a name or a tuple. Its coordinates may be terms in parameters."""
    parameters = sorted(
        {variable for value in point if isinstance(value, Term) for variable in value.variables}
    )
    writer = writer_for(domain, [v for v in parameters if v not in domain.variables], latex)
    return writer.point(domain.variables if len(point) == len(domain.axes) else [None] * len(point), point)


def show_condition(formula: Formula, domain: Domain, latex: bool = False) -> str:
    """A condition on the coordinates, which are named as in `show(Subset(domain, formula))`."""
    parameters = sorted(free_variables(formula).difference(domain.variables))
    return writer_for(domain, parameters, latex).knowing_words(formula).condition(formula)


def show_piece(piece: Piece | Subsets, domain: Domain, latex: bool = False) -> str:
    """One piece as a class of its own, such as `{ {1..n} : n ≥ 1 }`."""
    return class_text(Hypotheses(domain, (piece,)), latex, None)
