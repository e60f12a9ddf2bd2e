"""The surroundings in which a node is lowered, and the risks that its value is undefined."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import field, replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, Protocol

from setalg.errors import InputError, Undecided
from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic import solver
from setalg.kernel.logic.axioms import is_translated
from setalg.kernel.logic.budget import SECOND, attempt
from setalg.kernel.logic.formulas import FALSE, TRUE, Exists, Formula, all_of
from setalg.kernel.logic.terms import Number, Sort, Term, Var
from setalg.kernel.lowering import regions
from setalg.kernel.lowering.meanings import (
    Condition,
    DependsOnVariable,
    Meaning,
    NotConcrete,
    Sized,
    error,
    written,
)
from setalg.kernel.lowering.regions import Axis, Coordinates, Region
from setalg.kernel.reading.nodes import Expression, Variable
from setalg.kernel.reading.traversal import walk
from setalg.kernel.reading.types import WORD
from setalg.kernel.records import record
from setalg.kernel.values.domain import Domain
from setalg.kernel.values.questions import Call, Infinity, Relation, Sentence


class Risk(NamedTuple):
    """Where `bad` holds, `node` has no value. `trouble` says why."""

    bad: Formula
    node: Expression
    trouble: str


class Context(Protocol):
    """What lowering a node needs to know of the reading around it."""

    @property
    def domain(self) -> Domain | None: ...
    @property
    def universe(self) -> Region | None: ...
    def meaning(self, node: Expression, env: Env) -> Meaning: ...
    def computed(self, asked: Call | Relation | Sentence) -> Meaning: ...


@record
class Env:
    """The values of the bound names, the variables in use, and the risks met so far."""

    context: Context
    bound: Mapping[str, Meaning] = field(default_factory=dict)
    live: frozenset[str] = frozenset()
    risks: list[Risk] = field(default_factory=list)

    def binding(self, values: Mapping[str, Meaning]) -> Env:
        return replace(self, bound={**self.bound, **values})

    def using(self, variables: Iterable[Var]) -> Env:
        """The surroundings in which these variables are in use too."""
        return replace(self, live=self.live.union(variable.name for variable in variables))

    def fresh(self, name: str, sort: Sort) -> tuple[Var, Env]:
        """A variable unlike all in use. It has the user's name where that is free."""
        if not name or not set(name).isdisjoint("@#~(:"):
            name = "t"
        while name in self.live:
            name += "'"
        return Var(name, sort), replace(self, live=self.live | {name})

    def fresh_point(self, names: Iterable[str], axes: Sequence[Axis]) -> tuple[list[Var], Coordinates, Env]:
        variables, env = [], self
        for name, axis in zip(names, axes, strict=True):
            variable, env = env.fresh(name, regions.sort_of(axis))
            variables.append(variable)
        return variables, regions.point_of(variables, axes), env

    def risk(self, bad: Formula, node: Expression, trouble: str) -> None:
        if bad != FALSE:
            self.risks.append(Risk(bad, node, trouble))

    def assume(self, formula: Formula, since: int, until: int | None = None) -> None:
        """The risks recorded from `since` on count only where `formula` holds."""
        self.risks[since:until] = [
            risk._replace(bad=all_of([formula, risk.bad])) for risk in self.risks[since:until]
        ]

    @contextmanager
    def assuming(self, formula: Formula) -> Iterator[None]:
        """What is lowered inside need be defined only where `formula` holds."""
        since = len(self.risks)
        yield
        self.assume(formula, since)

    def taken(self, since: int) -> list[Risk]:
        """Remove the risks recorded from `since` on, and return those that may still happen."""
        found = [risk for risk in self.risks[since:] if risk.bad != FALSE]
        del self.risks[since:]
        return found

    def value(self, node: Expression) -> Meaning:
        return self.context.meaning(node, self)

    def condition(self, node: Expression) -> Formula:
        return as_formula(self.value(node), node)

    def number(self, meaning: Meaning, node: Expression) -> Number:
        """The meaning as a finite number. Infinity is none, which is a risk like a division by zero."""
        if isinstance(meaning, Infinity):
            self.risk(TRUE, node, f"{written(node)} has no value, since a number in it is infinite")
            return 0
        if not isinstance(meaning, (int, Fraction, Term)):
            raise error(node, f"{written(node)} needs a number")
        return meaning

    def end(self, meaning: Meaning, node: Expression) -> Number | Infinity:
        return meaning if isinstance(meaning, Infinity) else self.number(meaning, node)


def as_formula(meaning: Meaning, node: Expression) -> Formula:
    if not isinstance(meaning, Condition):
        raise error(node, f"{written(node)} must be true or false")
    return meaning.formula


def as_region(meaning: Meaning, node: Expression) -> Region:
    if isinstance(meaning, Sized):
        raise only_size(node)
    if not isinstance(meaning, Region):
        raise NotConcrete(f"{written(node)} is worked out only for sets of points of one kind")
    return meaning


def only_size(node: Expression) -> NotConcrete:
    return NotConcrete(f"{written(node)} asks more than the size of a set that ranges over all subsets")


def require_closed(variables: Iterable[Var], node: Expression) -> None:
    """Go on only if there is no variable."""
    if loose := sorted(variables):
        message = (
            f"{written(node)} depends on the variable {loose[0].name}, "
            "so it has no single value to compute with"
        )
        raise DependsOnVariable(message, loose)


def weakened(formula: Formula) -> Formula:
    """A formula without quantifiers or unknown functions that has a solution if this one does."""
    counter = itertools.count()

    def weaken(atom: logic.Atom) -> Formula:
        if isinstance(atom, Exists):
            witness = Var(f"@witness{next(counter)}", atom.variable.sort)
            opened = logic.substitute(atom.body, {atom.variable: witness.term}) if atom.holds else TRUE
            return logic.map_atoms(opened, weaken)
        factors = (factor for value in logic.terms_of(atom) for factor in value.factors())
        return atom if all(map(is_translated, factors)) else TRUE

    return logic.map_atoms(formula, weaken)


def impossible(formula: Formula) -> bool:
    """Whether the solver shows that the formula has no solution. False says nothing."""
    return _impossible_for(formula, solver.current_checker())


@lru_cache(maxsize=256)
def _impossible_for(formula: Formula, _checker: object) -> bool:
    return solver.impossible(_readable(formula))


def _readable(formula: Formula) -> Formula:
    """The formula itself if the automata decide it, and otherwise its weakening."""
    decided = (
        solver.needs_automata(formula) and attempt(lambda: solver.satisfiable(formula), SECOND) is not None
    )
    return formula if decided else weakened(formula)


def discharge(risks: Iterable[Risk]) -> None:
    """Raise an error at the first risk that can happen, with values at which it does."""
    first: dict[Formula, Risk] = {}
    for risk in risks:
        first.setdefault(risk.bad, risk)
    for bad, node, trouble in first.values():
        if bad == TRUE:
            raise error(node, trouble)
        if impossible(bad) or (model := solver.solve(_readable(bad))) is None:
            continue
        variables = sorted(logic.free_variables(bad))
        values = {variable: model[variable] for variable in variables}
        irrational = any(isinstance(values[one], Term) and one.sort is not Sort.R for one in variables)
        try:
            happens = not irrational and logic.holds(bad, values)
        except Undecided:
            happens = False
        if not happens:
            raise Undecided(f"it is not known whether {written(node)} is always defined")
        mentioned = {inner.name for inner in walk(node) if isinstance(inner, Variable) and inner.type != WORD}
        shown = [
            f"{one.name} = {value}"
            for one, value in values.items()
            if one.name in mentioned and not isinstance(value, Term)
        ]
        where = f" at {', '.join(shown)}" if shown else " for some values"
        raise error(node, trouble + where, "Leave these values out, with a condition or a smaller range.")


def may_happen(risks: Sequence[Risk]) -> bool:
    """Whether one of the risks is shown to happen. Raises `Undecided` if one is left open."""
    try:
        discharge(risks)
    except InputError:
        return True
    return False
