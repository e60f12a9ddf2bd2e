"""The sets and classes inside a statement: how to reach them, and what each must satisfy."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass, replace
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar, cast

from setalg import limits
from setalg.errors import Rejected
from setalg.kernel.logic.formulas import (
    TRUE,
    Formula,
    all_of,
    any_of,
    conjuncts,
    free_variables,
    is_linear,
    le,
    lt,
    map_atoms,
    negate,
)
from setalg.kernel.logic.solver import impossible
from setalg.kernel.logic.terms import Sort, Term, Var
from setalg.kernel.values.domain import Domain, Subset, WordAxis
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.kernel.values.hypotheses import SIZE, Hypotheses, Piece
from setalg.kernel.values.words import over

T = TypeVar("T")
Value: TypeAlias = Domain | Subset | Hypotheses


def map_values(item: T, change: Callable[[Value], Any]) -> T:
    """`item` with each domain, set and class replaced, through any nesting of dataclasses and tuples."""
    return cast(T, _mapped(item, change))


def values_in(item: object) -> list[Value]:
    """The domains, sets and classes that `map_values` reaches, in order."""
    found: list[Value] = []

    def note(value: Value) -> Value:
        found.append(value)
        return value

    _mapped(item, note)
    return found


def _mapped(item: Any, change: Callable[[Value], Any]) -> Any:
    if isinstance(item, (Domain, Subset, Hypotheses)):
        return change(item)
    if type(item) is tuple:
        parts = tuple(_mapped(part, change) for part in item)
        return item if all(new is old for new, old in zip(parts, item, strict=True)) else parts
    if is_dataclass(item) and not isinstance(item, (type, Formula)):
        before = {field.name: getattr(item, field.name) for field in fields(item)}
        after = {name: _mapped(part, change) for name, part in before.items()}
        return item if all(after[name] is before[name] for name in before) else replace(item, **after)
    return item


def domain_of(value: Value) -> Domain:
    """The domain that a set or a class lives on; a domain is its own."""
    return value if isinstance(value, Domain) else value.domain


def _mentions_only(formula: Formula, allowed: Iterable[Var]) -> None:
    if stray := free_variables(formula).difference(allowed):
        raise Rejected(f"a condition mentions the unbound variable {min(stray).name!r}")


def _check_domain(domain: Domain) -> None:
    if not 1 <= len(domain.axes) <= limits.DIMENSION:
        raise Rejected(f"a domain has from 1 to {limits.DIMENSION} coordinates")
    if any(
        axis.names and (axis.sort is not Sort.Z or len(set(axis.names)) < len(axis.names))
        for axis in domain.axes
    ):
        raise Rejected("an axis of names is malformed")
    _mentions_only(domain.formula, domain.variables)
    if any(axis.names for axis in domain.axes) and not _keeps_to_its_names(domain):
        raise Rejected("a named coordinate takes a value that has no name")
    for x, axis in zip(domain.variables, domain.axes, strict=True):
        if isinstance(axis, WordAxis) and not _keeps_to_words(domain.formula, x, axis):
            raise Rejected("a coordinate of words takes a value that is no word over its letters")


@lru_cache(maxsize=16)
def _keeps_to_words(formula: Formula, x: Var, axis: WordAxis) -> bool:
    spelled = over(x.term, axis.letters)
    plain = axis.sort is Sort.Z and not axis.names and axis.letters.isprintable()
    return plain and (spelled in conjuncts(formula) or impossible(all_of([formula, negate(spelled)])))


@lru_cache(maxsize=16)
def _keeps_to_its_names(domain: Domain) -> bool:
    named = [
        (x.term, len(axis.names)) for x, axis in zip(domain.variables, domain.axes, strict=True) if axis.names
    ]
    nameless = any_of(side for x, count in named for side in (lt(x, 0), le(count, x)))
    wider = map_atoms(domain.formula, lambda atom: atom if is_linear(atom) else TRUE)
    return impossible(all_of([wider, nameless]))


def _check_depths(family: object) -> None:
    while isinstance(family, (Closure, Algebra, Sigma)):
        if isinstance(family, Algebra) and (family.depth or 0) < 0:
            raise Rejected("a depth is negative")
        family = family.base


def _check_class(hypotheses: Hypotheses) -> None:
    coordinates = hypotheses.domain.variables
    for piece in hypotheses.pieces:
        if isinstance(piece, Piece):
            names = [parameter.name for parameter in piece.parameters]
            if len(set(names)) < len(names) or any(mark in name for name in names for mark in "@#~("):
                raise Rejected("a parameter's name is repeated or reserved")
            _mentions_only(piece.guard, piece.parameters)
            _mentions_only(piece.body, (*piece.parameters, *coordinates))
        else:
            _mentions_only(piece.within, coordinates)
            _mentions_only(piece.sizes, [SIZE])


def check_values(statement: object) -> None:
    """Require one domain for all sets and classes of a statement, no stray variable and no negative depth."""
    for part in statement if isinstance(statement, tuple) else vars(statement).values():
        _check_depths(part)
        if isinstance(part, Formula) and free_variables(part):
            raise Rejected("the sentence has a free variable")
        if isinstance(part, Term) and part.variables:
            raise Rejected("a number has a variable")
    values = values_in(statement)
    if values:
        _check_domain(domain := domain_of(values[0]))
    for value in values:
        if domain_of(value) is not domain and domain_of(value) != domain:
            raise Rejected("the statement mixes two domains")
        if isinstance(value, Subset):
            _mentions_only(value.formula, domain.variables)
        elif isinstance(value, Hypotheses):
            _check_class(value)
