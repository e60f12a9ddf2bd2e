"""Whatever a Python user passes, as inert values on one domain."""

from __future__ import annotations

import itertools
import math
import numbers
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from setalg import limits
from setalg.api.answers import Result, written_out
from setalg.api.evaluator import Evaluator
from setalg.api.kinds import Kinds, domain_in, fitted, kinds_in
from setalg.api.relations import relate
from setalg.api.wrapping import Wrapper, is_sympy, unwrap
from setalg.errors import InputError
from setalg.kernel.logic.formulas import TRUE
from setalg.kernel.values.distribution import Distribution, listed
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.numbers import bare
from setalg.kernel.values.questions import Call
from setalg.kernel.values.tree import Leaf, Node, map_tests
from setalg.kernel.wellformed import map_values
from setalg.language.parsing.parser import parse
from setalg.language.printing import show, show_point
from setalg.language.reading import read_domain
from setalg.subjects.proportions import as_meant

_COLLECTIONS = (set, frozenset, list, tuple)
_SET_LIKE = (set, frozenset, list, range, Wrapper, Subset)


def as_domain(item: Any) -> Domain:
    """A domain from text, a `Set`, a Python collection or a sympy set."""
    item = unwrap(item)
    if isinstance(item, Domain):
        return item
    if isinstance(item, Subset):
        return item.domain if item.formula == TRUE else Domain(item.domain.axes, item.inside)
    if isinstance(item, str):
        return read_domain(item)
    from setalg.api.exchange import domain_from

    return domain_from(item)


def coerce(
    items: Sequence[tuple[Any, Any]], domain: Any = None, support: list[Result] | None = None
) -> list[Any]:
    """Each item as one of the kinds beside it, which are a type annotation or a tuple of types.

    Without a domain, that of the first class is used, or else that of the first set. The values that are
    computed in reading a text are added to `support`.
    """
    pairs = [(unwrap(item), kinds if isinstance(kinds, tuple) else kinds_in(kinds)) for item, kinds in items]
    order = sorted(
        range(len(pairs)), key=lambda at: isinstance(pairs[at][0], Subset) or Hypotheses not in pairs[at][1]
    )
    common = as_domain(domain) if domain is not None else None
    common = common or next(filter(None, (domain_in(pairs[at][0]) for at in order)), None)
    values = {}
    for at in order:
        item, kinds = pairs[at]
        values[at] = _inert(item, kinds, common, [] if support is None else support)
        common = common or domain_in(values[at])
    return [values[at] for at in range(len(pairs))]


def as_subset(item: Any, domain: Any = None) -> Subset:
    """A set, or the set that a tree labels 1."""
    (value,) = coerce([(item, Subset)], domain)
    subset: Subset = fitted(value, (Subset,), "the argument", None if domain is None else as_domain(domain))
    return subset


def as_class(item: Any, domain: Any = None) -> Hypotheses:
    """A class. A family such as clos(H) is written out as one."""
    (value,) = coerce([(item, Hypotheses)], domain)
    if isinstance(value, (Algebra, Closure, Sigma)):
        value = written_out(value).value
    hypotheses: Hypotheses = fitted(value, (Hypotheses,), "the argument")
    return hypotheses


def _inert(item: Any, kinds: Kinds, domain: Domain | None, support: list[Result]) -> Any:
    if isinstance(item, str):
        return item if str in kinds else _read(item, kinds, domain, support)
    if item is None or isinstance(item, (bool, Leaf)):
        return item
    if (own := domain_in(item)) is not None:
        return item if domain is None or own == domain else _moved(item, domain)
    if isinstance(item, (numbers.Real, Decimal)):
        return _exact(item)
    if isinstance(item, Mapping) and Distribution in kinds:
        return _weighted(item, domain)
    if Subset not in kinds and Hypotheses not in kinds:
        return item
    if type(item).__module__.startswith("z3."):
        from setalg.api.exchange.from_z3 import text_of

        return _read(text_of(item, len(domain.axes) if domain else None), (Subset,), domain, support)
    if Subset not in kinds and (rows := _rows_of_labels(item)) is not None:
        return _from_matrix(rows, getattr(item, "columns", None), domain)
    if callable(item) and not is_sympy(item):
        hint = "Write the set as text, or use examine(predicate, H) to see what finitely many points show."
        raise InputError("a Python function cannot be decided over a whole domain", None, hint)
    from setalg.api.exchange import class_from, subset_from

    item = list(itertools.islice(item, limits.LISTED + 1)) if isinstance(item, Iterator) else item
    if Subset in kinds and not (Hypotheses in kinds and _holds_sets(item)):
        return subset_from(item, domain)
    if isinstance(item, _COLLECTIONS):
        if len(item) > limits.LISTED:
            raise InputError(f"at most {limits.LISTED:,} sets can be listed", None, "Use a parameter.")
        item = [as_subset(one, domain) if isinstance(one, (str, Wrapper)) else one for one in item]
    return class_from(item, domain)


def _rows_of_labels(item: Any) -> list[list[Any]] | None:
    """The rows of a matrix of zeros and ones. Nested lists are one only if they cannot be lists of points."""
    if getattr(item, "ndim", None) == 2 and not is_sympy(item):
        rows = (item.toarray() if hasattr(item, "toarray") else getattr(item, "values", item)).tolist()
    elif isinstance(item, list) and all(isinstance(row, list) for row in item):
        rows = item if any(row.count(0) > 1 or row.count(1) > 1 for row in item) else []
    else:
        return None
    binary = all(isinstance(cell, numbers.Real) and cell in (0, 1) for row in rows for cell in row)
    return rows if binary and len(set(map(len, rows))) == 1 else None


def _from_matrix(rows: list[list[Any]], columns: Any, domain: Domain | None) -> Hypotheses:
    """A class with a hypothesis in each row. The columns are a data frame's own, or the domain's points in order."""
    from setalg.api.exchange import class_from, point_to_python
    from setalg.kernel.values.finite import whole

    width = len(rows[0])
    if columns is not None or domain is None:
        points = list(range(width) if columns is None else columns)
    else:
        sample = whole(domain)
        points = [point_to_python(point, domain) for point in sample.points] if sample else []
    if not len(set(points)) == len(points) == width:
        raise InputError(f"the matrix has {width} columns, and needs as many different points, one for each")
    return class_from([list(itertools.compress(points, row)) for row in rows], domain or as_domain(points))


def _weighted(masses: Mapping[Any, Any], domain: Domain | None) -> Distribution:
    from setalg.api.exchange import point_from

    within = as_subset(set(masses), domain).domain
    weights = (coerce([(as_meant(mass), Fraction)], within)[0] for mass in masses.values())
    points = (point_from(point, within) or () for point in masses)
    return listed(
        within, zip(points, (fitted(weight, (Fraction,), "a mass") for weight in weights), strict=True)
    )


def _holds_sets(item: Any) -> bool:
    if is_sympy(item):
        from setalg.api.exchange.from_sympy import is_class

        return is_class(item)
    return isinstance(item, _COLLECTIONS) and any(isinstance(one, _SET_LIKE) for one in item)


def _exact(number: numbers.Real | Decimal) -> Any:
    """A float means what it shows: 0.1 is 1/10, as in the language."""
    if isinstance(number, numbers.Rational):
        return bare(Fraction(int(number.numerator), int(number.denominator)))
    if math.isnan(number):
        raise InputError("nan is not a number")
    return float(number) if math.isinf(number) else bare(Fraction(str(number)))


def _read(text: str, kinds: Kinds, domain: Domain | None, support: list[Result]) -> Any:
    evaluator = Evaluator(domain=domain)
    wanted = (
        "class"
        if Hypotheses in kinds and Subset not in kinds
        else "set"
        if kinds == (Subset,)
        else "argument"
    )
    node = parse(text, wanted)
    scope = evaluator.scope
    as_class = wanted == "class" and not (Closure in kinds and node.kind == "call")
    lowering: Any = scope.subset if wanted == "set" else scope.hypotheses if as_class else scope.value
    value, used = evaluator.read(node, lowering)
    support += used
    if isinstance(value, Call):
        support.append(evaluator.decide(node))
        return support[-1].value
    return value


def _moved(value: Any, domain: Domain) -> Any:
    """A value on another domain, which must hold all the points of a set, and be equal for anything else."""
    if isinstance(value, Node):
        return map_tests(value, lambda test: _moved(test, domain))
    if not isinstance(value, Subset):
        own = domain_in(value) or domain
        if own.axes == domain.axes and relate("==", Subset(own, TRUE), Subset(domain, TRUE)).value:
            return map_values(
                value, lambda part: domain if isinstance(part, Domain) else replace(part, domain=domain)
            )
        if isinstance(value, Distribution) and own.axes == domain.axes:
            from setalg.subjects.loss.distributions import caveat

            caveat(moved := replace(value, domain=domain))
            return moved
        both = f"{show(own)} and {show(domain)}"
        raise InputError(
            f"the arguments are on different domains, {both}", None, "Give them the same domain."
        )
    from setalg.kernel.values.operations import aligned
    from setalg.subjects.sets.decide import included, witness

    if value.domain.axes != domain.axes and any(axis.names for axis in (*value.domain.axes, *domain.axes)):
        from setalg.api.exchange import point_to_python, subset_from
        from setalg.solve.iteration import members
        from setalg.subjects.sets.size import finite

        if not finite(value).value:
            raise InputError(
                "the set lists other names than the domain does", None, "Give them the same domain."
            )
        return subset_from([point_to_python(point, value.domain) for point in members(value)], domain)
    wide, whole = aligned(value, Subset(domain, TRUE))
    if not (verdict := included(wide, whole)).value:
        point = witness(verdict.facts)
        named = f"the point {show_point(point, wide.domain)}" if point else "a point"
        raise InputError(
            f"{named} of the set is not in the domain {show(domain)}",
            None,
            "Intersect the set with the domain.",
        )
    return Subset(domain, wide.domain.at(wide.inside, [variable.term for variable in domain.variables]))
