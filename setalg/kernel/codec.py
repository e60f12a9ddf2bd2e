"""Statements and evidence from JSON values. A dataclass's type hints give its format.

Reading rebuilds every term and formula with the normalising constructors, so a file cannot hold one
that they would not make.
"""

from __future__ import annotations

import re
from dataclasses import fields, is_dataclass
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from setalg import limits
from setalg.errors import InputError, Rejected
from setalg.kernel.facts import require
from setalg.kernel.logic import budget, formulas, terms
from setalg.kernel.logic.formulas import Compare, Exists, Formula
from setalg.kernel.logic.terms import Rational, Sort, Term, Var
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.tree import Leaf, Node

SHARED: dict[str, type] = {kind.__name__: kind for kind in (Domain, Subset, Hypotheses)}
"""These are written once, in the certificate's `values`, and referred to by position."""

_UNNAMED = {*SHARED, "Term"}
"""These are never written as an object in place."""

NUMBER = re.compile(r"-?[0-9]+(/[1-9][0-9]*)?|0x[0-9a-f]+")

LONGEST = 25 * limits.DIGITS
"""The most characters of a number. Arithmetic on longer ones could not be stopped in time."""

FACTORS = 4 * limits.DEGREE
"""The most factors of a summand."""

_COUNTS = {("family-size", "count"), ("growth", "value"), ("function-value", "value")}
"""These are powers of 2 in real use, and are only compared. They may have `limits.LISTED` hexadecimal digits."""


@cache
def field_types(kind: Any) -> dict[str, Any]:
    """The fields of a dataclass, with their types. One that equality ignores is no part of the format."""
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind) if field.compare}


@cache
def options(hint: Any) -> tuple[Any, ...]:
    """The members of a union; any other type is its own only member."""
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


@cache
def _records(hint: Any) -> dict[str, type]:
    """The dataclasses among the members of a type, by name."""
    return {kind.__name__: kind for kind in options(hint) if isinstance(kind, type) and is_dataclass(kind)}


class Decoder:
    """Turns JSON into values of a given type, and refuses anything else."""

    def __init__(self) -> None:
        self.values: list[Any] = []

    def record(self, data: Any, kinds: dict[str, Any]) -> Any:
        """An object whose `kind` is one of `kinds`, with exactly that kind's fields."""
        name = data.get("kind") if isinstance(data, dict) else None
        require(isinstance(name, str) and name in kinds, f"unknown kind {str(name)[:60]!r}")
        hints = field_types(kinds[data["kind"]])
        require(
            data.keys() == {"kind", *hints},
            f"{name} must have exactly the fields {', '.join(['kind', *hints])}",
        )
        read = {
            field: _number(data[field], limits.LISTED)
            if (name, field) in _COUNTS and str(data[field]).startswith("0x")
            else self.decode(data[field], hint)
            for field, hint in hints.items()
        }
        return kinds[data["kind"]](**read)

    def decode(self, data: Any, hint: Any) -> Any:
        """`data` as a value of the type `hint`."""
        members, origin, arguments = options(hint), get_origin(hint), get_args(hint)
        if data is None and NoneType in members:
            return None
        if Term in members and isinstance(data, list):
            return _term(data).number if int in members else _term(data)
        if bool in members and type(data) is bool:
            return data
        if (int in members or Fraction in members) and not (isinstance(data, dict) and _records(hint)):
            number = _number(data)
            require(Fraction in members or isinstance(number, int), "an integer was expected")
            return number
        if Compare in members:
            return _formula(data)
        if Leaf in members:
            if isinstance(data, bool):
                return Leaf(data)
            test = next(get_args(member)[0] for member in members if get_origin(member) is Node)
            return Node(*self.decode(data, tuple[test, hint, hint]))  # type: ignore[valid-type]
        if records := _records(hint):
            if not (isinstance(data, dict) and data.keys() == {"value"}):
                return self.record(
                    data, {name: kind for name, kind in records.items() if name not in _UNNAMED}
                )
            place = data["value"]
            require(
                type(place) is int and 0 <= place < len(self.values), "a reference names no earlier value"
            )
            require(type(self.values[place]) in members, "a reference names a value of the wrong kind")
            return self.values[place]
        if len(members) == 2 and NoneType in members:
            return self.decode(data, members[members[0] is NoneType])
        if origin in (tuple, frozenset):
            budget.spend()
            hints = (
                arguments if origin is tuple and ... not in arguments else [arguments[0]] * len(_list(data))
            )
            require(len(_list(data)) == len(hints), "a list has the wrong length")
            return origin(self.decode(part, inner) for part, inner in zip(data, hints, strict=True))
        if hint is Var:
            return _variable(data)
        if origin is Literal or (isinstance(hint, type) and issubclass(hint, Enum)):
            allowed = {value: value for value in arguments} or {member.value: member for member in hint}
            require(
                any(type(data) is type(value) and data == value for value in allowed), "a choice is unknown"
            )
            return allowed[data]
        require(type(data) is hint, f"a value of the type {hint.__name__} was expected")
        return data


def _list(data: Any) -> list[Any]:
    if not isinstance(data, list):
        raise Rejected("a list was expected")
    return data


def _number(data: Any, longest: int = LONGEST) -> Rational:
    if type(data) is int:
        return data
    require(isinstance(data, str) and NUMBER.fullmatch(data) is not None, "an exact number was expected")
    if len(data) > longest:
        raise InputError(f"a number in the certificate is longer than the limit of {longest:,} characters")
    if "x" in data:
        return int(data, 16)
    value = Fraction(*(int(Decimal(part)) for part in data.split("/")))
    return value.numerator if value.denominator == 1 else value


def _variable(data: Any) -> Var:
    name, _, sort = data.rpartition(":") if isinstance(data, str) else ("", "", "")
    require(bool(name) and "(" not in name and sort in tuple(Sort), "a variable was expected")
    return Var(name, Sort(sort))


def _term(data: Any) -> Term:
    return terms.total(map(_summand, map(_list, _list(data))))


def _summand(data: list[Any]) -> Term:
    """A coefficient times factors. Nothing multiplies out, so a term is no larger than its text."""
    if len(data) > 1 + FACTORS:
        raise InputError(f"a summand in the certificate has more than the limit of {FACTORS} factors")
    require(bool(data), "a summand is empty")
    budget.spend()
    product = terms.term(_number(data[0]))
    for entry in data[1:]:
        factor = _factor(entry)
        product *= factor
        plain = all(len(monomial) <= 1 and scale == 1 for monomial, scale in factor.parts)
        require(plain and len(product.parts) <= 1, "a term is not multiplied out")
    return product


def _factor(data: Any) -> Term:
    if not (isinstance(data, list) and data and isinstance(data[0], str)):
        return _variable(data).term
    require(data[0].isidentifier(), "a function's name is not a word")
    try:
        return terms.apply(data[0], *map(_term, data[1:]))
    except InputError:
        raise
    except ValueError as error:
        raise Rejected(str(error)) from None


def _formula(data: Any) -> Formula:
    budget.spend()
    match _list(data):
        case ["and", *parts]:
            return formulas.all_of([_formula(part) for part in parts])
        case ["or", *parts]:
            return formulas.any_of([_formula(part) for part in parts])
        case ["not", inner]:
            return formulas.negate(_formula(inner))
        case ["<=" | "<" | "=" | "!=" as relation, value]:
            return formulas.compare(_term(value), relation)
        case ["divides", modulus, value] if isinstance(whole := _number(modulus), int) and whole > 0:
            return formulas.divides(whole, _term(value))
        case ["among", list(values), list(points)] if values and all(
            len(_list(p)) == len(values) for p in points
        ):
            return formulas.among(
                [_term(value) for value in values], (tuple(map(_number, p)) for p in points)
            )
        case ["exists" | "often" as word, variable, body] if (
            word == "exists" or _variable(variable).sort is Sort.Z
        ):
            return Exists(_variable(variable), _formula(body), often=word == "often")
    raise Rejected("a condition is malformed")
