"""Lean propositions without quantifiers, each with the kernel's formula for what it means."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from setalg.kernel.logic import formulas
from setalg.kernel.logic.formulas import Compare, Formula
from setalg.kernel.logic.terms import Number, Sort, Term, Var
from setalg.lean.formulas import (
    Group,
    Value,
    as_quotient,
    binders,
    formula_text,
    joined,
    number,
    rounded_fractions,
    scope_of,
    sort_of,
)


class Rounded(NamedTuple):
    """A number whose floor the text has. The formula has that floor in a simpler form, if at all."""

    text: str
    value: Term


@dataclass(frozen=True)
class Prop:
    """The formula is simplified and the text is not, so `lost` keeps what Lean must be told about the text.

    That is each floor, and each comparison in a field that has come to be one of integers.
    """

    text: str
    formula: Formula
    lost: tuple[Rounded | Compare, ...] = ()

    def __invert__(self) -> Prop:
        return Prop(f"(¬ {self.text})", formulas.negate(self.formula), self.lost)

    def __and__(self, other: Prop) -> Prop:
        return all_of([self, other])

    def __or__(self, other: Prop) -> Prop:
        return any_of([self, other])

    def iff(self, other: Prop) -> Prop:
        same = formulas.negate(formulas.differ(self.formula, other.formula))
        return Prop(f"({self.text} ↔ {other.text})", same, self.lost + other.lost)

    def implies(self, other: Prop) -> Prop:
        return Prop(f"({self.text} → {other.text})", (~self | other).formula, self.lost + other.lost)


TRUE, FALSE = Prop("True", formulas.TRUE), Prop("False", formulas.FALSE)


def prop(formula: Formula, *context: Group) -> Prop:
    """The formula, written out."""
    return Prop(formula_text(formula, scope_of(context)), formula)


def _joined(sign: str, parts: Sequence[Prop], formula: Formula) -> Prop:
    lost = tuple(one for part in parts for one in part.lost)
    return Prop(joined(sign, [part.text for part in parts]), formula, lost)


def all_of(parts: Sequence[Prop]) -> Prop:
    return _joined("∧", parts, formulas.all_of(part.formula for part in parts))


def any_of(parts: Sequence[Prop]) -> Prop:
    return _joined("∨", parts, formulas.any_of(part.formula for part in parts))


@dataclass(frozen=True)
class Predicate:
    """A Lean definition: a formula with one argument for each group of its variables."""

    name: str
    groups: tuple[Group, ...]
    formula: Formula

    def __call__(self, *values: Value | Group) -> Prop:
        given = [value.value if isinstance(value, Group) else value for value in values]
        replaced = {
            variable: coordinate
            for group, value in zip(self.groups, given, strict=True)
            for variable, coordinate in zip(group.variables, value.terms, strict=True)
        }
        arguments = "".join(f" {value.text}" for value in given)
        lost = tuple(self._lost(replaced, arguments))
        return Prop(f"({self.name}{arguments})", formulas.substitute(self.formula, replaced), lost)

    def _lost(self, replaced: Mapping[Var, Number], arguments: str) -> Iterator[Rounded | Compare]:
        for inner in (floor.arguments[0] for floor in rounded_fractions(self.formula)):
            if (value := inner.substitute(replaced)) != inner and not as_quotient(inner * inner.denominator):
                body = number(inner, scope_of(self.groups), Sort.Q)
                yield Rounded(f"((fun{binders(self.groups)} => {body}){arguments})", value)
        for atom in formulas.atoms(self.formula):
            if isinstance(atom, Compare) and sort_of(atom.term) is not Sort.Z:
                there = formulas.substitute(atom, replaced)
                if isinstance(there, Compare) and sort_of(there.term) is Sort.Z:
                    yield there
