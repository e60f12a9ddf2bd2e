"""The surroundings in which a node is read: its variables, and the meanings that a node can have there."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from fractions import Fraction
from typing import NamedTuple, Protocol, TypeAlias

from setalg.errors import InputError, Undecided
from setalg.kernel.logic.formulas import FALSE, Formula, all_of, le, lt
from setalg.kernel.logic.terms import Number, Sort, Term, Var
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.kernel.values.questions import Call, Connective, Infinity, Relation, Sentence, Value
from setalg.kernel.values.tree import Leaf
from setalg.kernel.values.tree import Node as Branch
from setalg.language.documents import Definition
from setalg.language.meaning import regions
from setalg.language.meaning.regions import Axis, Coded, Coordinates, Names, Region
from setalg.language.syntax import Node


class Want(Enum):
    """What the place of a node calls for. It settles forms such as `{}` and `(a, b)`."""

    ANYTHING, POINT, SET, FACTOR, CLASS, CONDITION = range(6)


@dataclass(frozen=True)
class Member:
    """The sets `region`, one for each value of the parameters that satisfies `guard`."""

    parameters: tuple[Var, ...]
    guard: Formula
    region: Region


@dataclass(frozen=True)
class AllSubsets:
    """The subsets of `within`: the finite ones of the given sizes, and perhaps all the infinite ones."""

    within: Region
    sizes: Formula
    infinite: bool


@dataclass(frozen=True)
class Sets:
    """A class as it is written, before its members are cut to the domain."""

    members: tuple[Member | AllSubsets, ...]


@dataclass(frozen=True)
class Sized:
    """The variable of `{A ⊆ X : ...}`, of which a condition may ask only the size."""

    size: Number | Infinity


@dataclass(frozen=True)
class Condition:
    """A formula, as the meaning of a node."""

    formula: Formula


Meaning: TypeAlias = "Number | str | Coded | Coordinates | Region | Sets | Sized | Condition | Value"


class Risk(NamedTuple):
    """Where `bad` holds, `node` has no value. `trouble` says why."""

    bad: Formula
    node: Node
    trouble: str


class Surroundings(Protocol):
    """What reading needs to know of the file around a node."""

    definitions: Mapping[str, Definition]
    functions: Collection[str]
    universe: Region | None
    lists_names: bool

    def meaning(self, node: Node, env: Env, want: Want) -> Meaning: ...
    def defined(self, name: str) -> bool: ...
    def named(self, node: Node, env: Env) -> Meaning: ...
    def expanded(self, node: Node, arguments: Sequence[Meaning], env: Env, want: Want) -> Meaning: ...
    def exported(self, meaning: Meaning, node: Node) -> Value: ...
    def concept(self, meaning: Meaning, node: Node) -> Subset: ...
    def computed(self, call: Call, env: Env) -> Meaning: ...


_KINDS: tuple[tuple[type | tuple[type, ...], str], ...] = (
    ((int, Fraction, Term), "a number"),
    (Infinity, "infinity"),
    ((str, Coded), "a name"),
    (tuple, "a tuple"),
    ((Region, Sized), "a set"),
    (Sets, "a class of sets"),
    ((Algebra, Closure, Sigma), "a family"),
    ((Condition, Relation, Sentence, Connective), "a condition"),
    ((Leaf, Branch), "a tree"),
    (Call, "a computed value"),
)


def describe(meaning: Meaning) -> str:
    return next((words for kind, words in _KINDS if isinstance(meaning, kind)), "a distribution")


def mismatch(node: Node, meaning: Meaning, wanted: str, hint: str = "") -> InputError:
    if isinstance(meaning, Sized):
        raise Undecided(f"only the size of {node.written} may be asked, since it ranges over all subsets")
    if node.kind == "name" and isinstance(meaning, (Region, Sets)) and wanted == "a number":
        hint = f"To make it a variable give it a range, as in `{node.text} in Z`."
    return node.error(f"{node.written} is {describe(meaning)}, but {wanted} is needed here", hint)


def is_number(meaning: Meaning) -> bool:
    return isinstance(meaning, (int, Fraction, Term))


def between(low: Number | Infinity, high: Number | Infinity, strict: bool) -> Formula:
    """low < high, or low ≤ high, where either may be infinite."""
    if isinstance(low, Infinity) or isinstance(high, Infinity):
        left, right = (side.sign if isinstance(side, Infinity) else 0 for side in (low, high))
        return (lt if strict else le)(left, right)
    return (lt if strict else le)(low, high)


def interval(
    low: Number | Infinity, high: Number | Infinity, shape: str = "[]", sort: Sort = Sort.R
) -> Region:
    (x,) = regions.placeholders([sort])
    return Region(
        (sort,), all_of([between(low, x.term, shape[0] != "["), between(x.term, high, shape[1] != "]")])
    )


@dataclass(frozen=True)
class Env:
    """The bound names, the variables in use, and the risks met so far, which enclosing conditions narrow."""

    reader: Surroundings
    bound: Mapping[str, Meaning] = field(default_factory=dict)
    live: frozenset[str] = frozenset()
    risks: list[Risk] = field(default_factory=list)
    within: Region | None = None
    """The set that something is being taken from. In the domain's own definition it stands in for X."""

    def binding(self, name: str, meaning: Meaning) -> Env:
        return replace(self, bound={**self.bound, name: meaning})

    def fresh(self, name: str, sort: Sort) -> tuple[Var, Env]:
        """A variable unlike all in use. It has the user's name where that is free."""
        while name in self.live:
            name += "'"
        return Var(name, sort), replace(self, live=self.live | {name})

    def fresh_point(self, names: Iterable[str], axes: Sequence[Axis]) -> tuple[list[Var], Coordinates, Env]:
        variables, env = [], self
        for name, axis in zip(names, axes, strict=True):
            variable, env = env.fresh(name, regions.sort_of(axis))
            variables.append(variable)
        return variables, regions.point_of(variables, axes), env

    def risk(self, bad: Formula, node: Node, trouble: str) -> None:
        if bad != FALSE:
            self.risks.append(Risk(bad, node, trouble))

    def assume(self, formula: Formula, since: int, until: int | None = None) -> None:
        """The risks recorded from `since` on count only where `formula` holds."""
        self.risks[since:until] = [
            risk._replace(bad=all_of([formula, risk.bad])) for risk in self.risks[since:until]
        ]

    def universe(self, node: Node) -> Region:
        """X, on which the meaning of `node` depends."""
        if self.reader.universe is None:
            if self.reader.lists_names and self.within:
                return self.within
            if self.reader.lists_names:
                raise node.error(
                    f"the domain must say what {node.written} ranges over", "Write it as in {x in Z : x > 0}."
                )
            raise node.error(
                f"the meaning of {node.written} depends on the domain", "Give one, as in X = N or -X N."
            )
        return self.reader.universe

    @property
    def name_axes(self) -> list[Names]:
        return (
            [axis for axis in self.reader.universe.axes if isinstance(axis, Names)]
            if self.reader.universe
            else []
        )

    def is_point_name(self, name: str) -> bool:
        return name not in self.bound and any(name in axis.positions for axis in self.name_axes)

    def knows(self, name: str) -> bool:
        return name in self.bound or self.reader.defined(name) or self.is_point_name(name)

    def inert(self, node: Node, want: Want = Want.ANYTHING) -> Meaning:
        """The node's meaning, with a call left uncomputed."""
        return self.reader.meaning(node, self, want)

    def value(self, node: Node, want: Want = Want.ANYTHING) -> Meaning:
        meaning = self.reader.meaning(node, self, want)
        return self.reader.computed(meaning, self) if isinstance(meaning, Call) else meaning

    def written_out(self, meaning: Meaning) -> Meaning:
        """A family such as clos(H) as a class, so that it can be combined and ranged over; anything else as it is."""
        if isinstance(meaning, (Algebra, Closure, Sigma)) and "shapes" in self.reader.functions:
            return self.reader.computed(Call("shapes", (meaning,), None), self)
        return meaning

    def number(self, node: Node) -> Number:
        return as_number(self.value(node), node)

    def end(self, node: Node) -> Number | Infinity:
        meaning = self.value(node)
        return meaning if isinstance(meaning, Infinity) else as_number(meaning, node)

    def whole(self, node: Node, least: int = 0) -> int:
        """A constant integer, such as a depth or a dimension."""
        value = self.number(node)
        if not isinstance(value, int) or value < least:
            raise node.error(f"{node.written} must be a constant integer, at least {least}")
        return value

    def point(self, node: Node) -> Coordinates:
        return as_point(self.value(node, Want.POINT), node)

    def region(self, node: Node, want: Want = Want.SET) -> Region:
        return as_region(self.value(node, want), node)

    def as_concept(self, meaning: Meaning, node: Node) -> Value:
        """The value on X. A set is taken as a concept or a sample, and so may list no point outside X."""
        strict = isinstance(meaning, Region) and self.reader.universe is not None
        return self.reader.concept(meaning, node) if strict else self.reader.exported(meaning, node)

    def sets(self, node: Node) -> Sets:
        return as_sets(self.written_out(self.value(node, Want.CLASS)), node)

    def condition(self, node: Node) -> Formula:
        meaning = self.value(node, Want.CONDITION)
        if not isinstance(meaning, Condition):
            hint = f"Did you mean `x in {node.written}`?" if isinstance(meaning, Region) else ""
            raise mismatch(node, meaning, "a condition", hint)
        return meaning.formula


def as_number(meaning: Meaning, node: Node) -> Number:
    if isinstance(meaning, (int, Fraction, Term)):
        return meaning
    hints = {
        "a tuple": f"Its coordinates are {node.written}_1, {node.written}_2 and so on."
        * (node.kind == "name")
    }
    raise mismatch(node, meaning, "a number", hints.get(describe(meaning), ""))


def as_point(meaning: Meaning, node: Node) -> Coordinates:
    if isinstance(meaning, (int, Fraction, Term, str, Coded)):
        return (meaning,)
    if isinstance(meaning, tuple):
        return meaning
    raise mismatch(node, meaning, "a point")


def _may_be_interval(pair: Coordinates, node: Node) -> bool:
    """`(a, b)` may be an interval, and so may a name for `(0, 1)`. A variable pair is not."""
    return node.kind == "tuple" or not any(isinstance(end, Term) and end.variables for end in pair)


def as_region(meaning: Meaning, node: Node) -> Region:
    if isinstance(meaning, Region):
        return meaning
    if (
        isinstance(meaning, tuple)
        and len(meaning) == 2
        and all(map(is_number, meaning))
        and _may_be_interval(meaning, node)
    ):
        return interval(as_number(meaning[0], node), as_number(meaning[1], node), "()")
    single = isinstance(meaning, (int, Fraction, Term, str, tuple))
    raise mismatch(
        node, meaning, "a set", f"The set of that one point is {{{node.written}}}." if single else ""
    )


def as_sets(meaning: Meaning, node: Node) -> Sets:
    if isinstance(meaning, Sets):
        return meaning
    if meaning == regions.EMPTY:
        return Sets(())
    hint = f"The class of that one set is {{ {node.written} }}." if isinstance(meaning, Region) else ""
    raise mismatch(node, meaning, "a class of sets", hint)
