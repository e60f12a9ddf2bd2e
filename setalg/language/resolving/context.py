"""The surroundings in which a node is resolved, and how an expression of one type stands for another."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from fractions import Fraction
from typing import Protocol

from setalg.errors import InputError
from setalg.kernel.logic.terms import Number
from setalg.kernel.lowering.lower import Compute
from setalg.kernel.reading.nodes import (
    EMPTY,
    FALSE,
    TRUE,
    Apply,
    Carrier,
    Definition,
    Expression,
    Numeral,
    Range,
    Variable,
    numeral,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, unfolded, unused
from setalg.kernel.reading.types import (
    ANYTHING,
    NOTHING,
    TREE,
    TRUTH,
    BasicType,
    ElementType,
    FunctionType,
    NumberType,
    SetType,
    TupleType,
    Type,
    coordinates,
    is_class,
    is_point,
)
from setalg.kernel.values.domain import Domain
from setalg.language import documents
from setalg.language.syntax import CONDITIONS, Node, ungrouped


class Want(Enum):
    """What the place of a node calls for. It settles forms such as `(a, b)`, and refuses nothing."""

    ANYTHING, POINT, SET, FACTOR, CLASS, CONDITION = range(6)


class NeedsValue(InputError):
    """A number that shapes the reading, such as a dimension, depends on these variables."""

    variables: frozenset[Variable] = frozenset()


class OpenRange(InputError):
    """A variable has two likely ranges. The sentence around it may be tried with each."""

    choice: tuple[Node, str]


class Surroundings(Protocol):
    """What resolving a node needs to know of the file around it."""

    texts: Mapping[str, documents.Definition]
    defined: dict[str, Definition]
    declared: Mapping[str, documents.Let]
    functions: Mapping[str, Type]
    domain: Expression | None
    space: Domain | None
    """The points of X, if it is a concrete set."""
    ranges: dict[Expression, Expression]
    """The set that each declared variable ranges over."""
    inside: dict[str, bool]
    """For each definition, whether it plainly lies in X."""
    shown: dict[object, Sequence[Expression]]
    """The items that are written in each progression, by its origin."""
    cuts: bool
    """Whether sets are cut to X. They are not where X is inferred, since it then holds them all."""
    lists_names: bool
    """Whether X itself is being read."""
    lists_words: bool
    """Whether it is, and takes the words over an alphabet."""
    inferring: bool
    compute: Compute
    letters: frozenset[str] | None
    """In a bare question, the names that stand in its lists. Those that mean nothing else are letters."""

    def resolve(self, node: Node, env: Env, want: Want) -> Expression: ...
    def knows(self, name: str) -> bool: ...
    def text_of(self, name: str, env: Env) -> documents.Definition | None: ...
    def named(self, node: Node) -> Expression: ...
    def instance(self, head: Node, arguments: Sequence[Expression], env: Env) -> Expression: ...
    def evaluated(self, expression: Expression) -> object: ...


@dataclass(frozen=True)
class Env:
    """The bound names, and the set that each variable or tuple of variables ranges over."""

    file: Surroundings
    bound: Mapping[str, Expression] = field(default_factory=dict)
    ranges: Mapping[Expression, Expression] = field(default_factory=dict)
    within: Expression | None = None
    """The set that something is being taken from. In the domain's own definition it stands in for X."""
    in_prelude: bool = False
    in_arithmetic: bool = False
    """Whether this is inside a quantified sentence that names no set."""
    choices: Mapping[tuple[Node, str], bool] = field(default_factory=dict)
    """For each open range that is being tried, whether the variable has its other range."""
    _known: dict[tuple[Node, Want], Expression] = field(default_factory=dict, init=False, repr=False)

    def read(self, node: Node, want: Want = Want.ANYTHING) -> Expression:
        """The reading of a node. Looking at a node twice costs nothing."""
        if not node.parts:
            return self.file.resolve(node, self, want)
        if (node, want) not in self._known:
            self._known[node, want] = self.file.resolve(node, self, want)
        return self._known[node, want]

    def takes_other_range(self, node: Node, message: str, hint: str) -> bool:
        """Which of two likely ranges is being tried here. If none is, the text is refused with this message."""
        if (node, message) not in self.choices:
            error = OpenRange(message, node.place, hint)
            error.choice = (node, message)
            raise error
        return self.choices[node, message]

    def binding(self, name: str, value: Expression) -> Env:
        return replace(self, bound={**self.bound, name: value})

    def variable(self, name: str, of: Type, *others: Expression) -> Variable:
        """A variable that hides no other. It has the user's name where that is free."""
        around = (*self.bound.values(), *self.ranges, *others)
        taken = {variable.name for value in around for variable in free_variables(value)}
        return Variable(unused(name, {*taken, *self.file.declared}), of)

    def helper(self, of: Type, *others: Expression) -> Variable:
        """A variable for what the user did not name, with a name that means nothing else."""
        wishes = "ABSTE" if isinstance(of, SetType) else "kjitsuv" if is_number_type(of) else "xptsuv"
        return self.variable(next((one for one in wishes if not self.knows(one)), "t"), of, *others)

    def over(self, names: Sequence[str], source: Expression, node: Node) -> tuple[Range, Env]:
        """The range of these names over a set. One name may stand for a whole tuple."""
        element = element_type(source)
        types = [element] * len(names) if len(names) == 1 or element == NOTHING else coordinates(element)
        if len(types) != len(names):
            hint = (
                f"Write {len(types)} variables."
                if len(types) > 1
                else "Write one variable, without brackets."
            )
            raise node.error(f"({', '.join(names)}) ranges over a set of dimension {len(types)}", hint)
        env, variables = self, []
        for name, of in zip(names, types, strict=True):
            variables.append(env.variable(name if name != "@" else env.helper(of).name, of))
            env = env.binding(name, variables[-1])
        found = Range(tuple(variables), source)
        return found, replace(env, ranges={**env.ranges, found.subject: source})

    def universe(self, node: Node) -> Expression:
        """X, on which the meaning of `node` depends."""
        if self.in_prelude and "X" in self.bound:
            return self.bound["X"]
        if self.file.domain is not None:
            return self.file.domain
        if self.file.lists_names and self.within:
            return self.within
        if self.file.lists_names:
            message = f"the domain must say what {node.written} ranges over"
            raise node.error(message, "Write it as in {x in Z : x > 0}.")
        raise node.error(
            f"the meaning of {node.written} depends on the domain", "Give one, as in X = N or -X N."
        )

    def whole(self, point: Type, node: Node) -> Expression:
        """The set around those whose points have this type: the arbitrary set that they lie in, or else X."""
        carriers = [part.carrier for part in coordinates(point) if isinstance(part, ElementType)]
        if len(carriers) < len(coordinates(point)) or (self.in_prelude and "X" in self.bound):
            return self.universe(node)
        if "" in carriers:
            raise node.error(
                f"{node.written} does not lie in one declared set", "Write a difference, as in X \\ A."
            )
        sets = [Carrier(name) for name in carriers]
        return sets[0] if len(sets) == 1 else built(Op.PRODUCT, node, *sets)

    @property
    def point_type(self) -> Type | None:
        """The type of X's points."""
        return None if self.file.domain is None else element_type(self.file.domain)

    @property
    def dimension(self) -> int | None:
        return None if self.point_type is None else len(coordinates(self.point_type))

    @property
    def point_names(self) -> list[str]:
        return [name for axis in (self.file.space.axes if self.file.space else ()) for name in axis.names]

    def is_point_name(self, name: str) -> bool:
        axes = self.file.space.axes if self.file.space and not self.in_prelude else ()
        return name not in self.bound and any(name in axis.names for axis in axes)

    def is_defined(self, name: str) -> bool:
        """Whether the user's file gives the name a meaning that is seen here."""
        return not self.in_prelude and self.file.knows(name)

    def knows(self, name: str) -> bool:
        return name in self.bound or self.is_defined(name) or self.is_point_name(name)

    def unfolded(self, expression: Expression) -> Expression:
        return unfolded(expression, self.file.defined)

    def number(self, node: Node) -> Expression:
        return as_number(self.read(node), node)

    def value(self, expression: Expression) -> Number | None:
        """A number's value as a term in its variables, if it takes no decision."""
        found = self.file.evaluated(expression)
        return found if isinstance(found, Number) else None

    def constant(self, node: Node, least: int = 0) -> int:
        """A constant integer that shapes the reading, such as a dimension."""
        expression = self.number(node)
        value = self.value(expression)
        if not isinstance(value, int) or value < least:
            error = NeedsValue(f"{node.written} must be a constant integer, at least {least}", node.place)
            error.variables = free_variables(expression)
            raise error
        return value

    def point(self, node: Node) -> Expression:
        found = self.read(node, Want.POINT)
        if not is_point(found.type) and found.type != NOTHING:
            raise mismatch(node, found, "a point")
        return found

    def set(self, node: Node, want: Want = Want.SET) -> Expression:
        return self.as_set(self.read(node, want), node)

    def sets(self, node: Node) -> Expression:
        return as_class(self.read(node, Want.CLASS), node)

    def condition(self, node: Node) -> Expression:
        return self.as_condition(self.read(node, Want.CONDITION), node)

    def as_set(self, found: Expression, node: Node) -> Expression:
        """A set as it is, a tree as the points that it labels 1, and a written `(a, b)` as an interval."""
        if isinstance(found.type, SetType):
            return found
        if found.type == TREE:
            return built(Op.ACCEPTED, node, found, self.universe(node))
        if found.type == NOTHING:
            return EMPTY
        if interval := self.as_interval(found):
            return interval
        single = is_point(found.type)
        raise mismatch(
            node, found, "a set", f"The set of that one point is {{{node.written}}}." if single else ""
        )

    def as_interval(self, found: Expression) -> Expression | None:
        match self.unfolded(found) if isinstance(found.type, TupleType) else None:
            case Apply(Op.TUPLE, (low, high), origin=Node(text="()") as node) if is_number(low) and is_number(
                high
            ):
                return Apply(Op.OPEN, (low, high), origin=node)
        return None

    def as_condition(self, found: Expression, node: Node) -> Expression:
        """A condition as it is, and a choice between the labels 0 and 1 as the condition that it gives 1."""
        if found.type == TRUTH:
            return found
        if isinstance(self.unfolded(found), Apply) and self.is_label(found):
            return built(Op.EQUAL, node, found, Numeral(1))
        hint = f"Did you mean `x in {node.written}`?" if is_set(found) else ""
        raise mismatch(node, found, "a condition", hint)

    def is_label(self, found: Expression) -> bool:
        match self.unfolded(found):
            case Apply(Op.IF, (_, yes, no)):
                return self.is_label(yes) and self.is_label(no)
            case Numeral(value):
                return value in (0, 1)
        return False


def built(op: Op, node: Node, *arguments: Expression) -> Expression:
    """The operator's node, with a negative number and a fraction as numerals."""
    match op, arguments:
        case Op.NEGATE, (Numeral(value),):
            return numeral(-value, node)
        case Op.DIVIDE, (Numeral(int(top)), Numeral(int(bottom))) if bottom:
            return numeral(Fraction(top, bottom), node)
    found = Apply(op, arguments, origin=node)
    try:
        _ = found.type
    except TypeError:
        kinds = " and ".join(describe(argument.type) for argument in arguments[:3])
        raise node.error(f"{node.written} has no meaning for {kinds or 'nothing'}") from None
    return found


def negated(found: Expression, node: Node, is_denied: bool = True) -> Expression:
    return built(Op.NOT, node, found) if is_denied else found


def joined_by(op: Op, node: Node, parts: Sequence[Expression]) -> Expression:
    """One part as it is, and several under the operator. Conjunctions and disjunctions are kept flat."""
    if op in (Op.AND, Op.OR):
        parts = [
            inner
            for part in parts
            for inner in (part.arguments if isinstance(part, Apply) and part.op is op else (part,))
        ]
    if not parts:
        return {Op.AND: TRUE, Op.OR: FALSE}.get(op, EMPTY)
    return parts[0] if len(parts) == 1 else built(op, node, *parts)


def check_arity(node: Node, *counts: int) -> None:
    if len(node.parts) not in counts:
        wanted = " or ".join(map(str, counts))
        raise node.error(
            f"{node.text} takes {wanted} argument{'s' * (counts != (1,))}, not {len(node.parts)}"
        )


def element_type(found: Expression) -> Type:
    return found.type.element if isinstance(found.type, SetType) else NOTHING


def is_number_type(of: Type) -> bool:
    return isinstance(of, NumberType) or of == NOTHING


def is_number(found: Expression) -> bool:
    """Whether it is a number. A variable that ranges over ∅ is anything that is asked for."""
    return is_number_type(found.type)


def is_set(found: Expression) -> bool:
    return isinstance(found.type, SetType)


def is_definite(of: Type) -> bool:
    """Whether the type tells the kind of thing, so that a clash with another type is a slip."""
    if isinstance(of, SetType):
        return is_definite(of.element)
    return of not in (NOTHING, ANYTHING) and not any(
        isinstance(part, ElementType) for part in coordinates(of)
    )


def is_written_out(found: Expression, env: Env) -> bool:
    """Whether a set is a list or a power set, or is made of these. There things may differ in kind."""
    found = env.unfolded(found)
    if isinstance(found, Apply) and found.op in (Op.UNION, Op.INTERSECTION, Op.DIFFERENCE, Op.PRODUCT):
        return is_written_out(found.arguments[0], env)
    return isinstance(found, Apply) and found.op in (Op.LIST, Op.POWER_SET)


def describe(of: Type) -> str:
    match of:
        case NumberType():
            return "a number"
        case TupleType():
            return "a tuple"
        case SetType():
            return "a class of sets" if is_class(of) else "a set"
        case FunctionType():
            return "a function"
        case ElementType(carrier):
            return f"an element of {carrier or 'an arbitrary set'}"
        case BasicType(name):
            words = {
                "truth": "a condition",
                "letter": "a name",
                "anything": "of no one kind",
                "masses": "a mass",
            }
            return words.get(name, f"a {name}")


def mismatch(node: Node, found: Expression, wanted: str, hint: str = "") -> InputError:
    if node.kind == "name" and is_set(found) and wanted == "a number":
        hint = f"To make it a variable give it a range, as in `{node.text} in Z`."
    return node.error(f"{node.written} is {describe(found.type)}, but {wanted} is needed here", hint)


def as_number(found: Expression, node: Node) -> Expression:
    """A number as it is, and an indicator such as `1[x > 0]` or `h(x)` as 1 or 0."""
    if is_number(found):
        return found
    if found.type == TRUTH and ungrouped(node).kind not in CONDITIONS:
        return built(Op.IF, node, found, Numeral(1), Numeral(0))
    is_tuple = isinstance(found.type, TupleType) and node.kind == "name"
    hint = f"Its coordinates are {node.written}_1, {node.written}_2 and so on." if is_tuple else ""
    raise mismatch(node, found, "a number", hint)


def as_class(found: Expression, node: Node) -> Expression:
    if is_class(found.type) or found.type == SetType(NOTHING):
        return found
    hint = f"The class of that one set is {{ {node.written} }}." if is_set(found) else ""
    raise mismatch(node, found, "a class of sets", hint)
