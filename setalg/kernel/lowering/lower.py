"""Lowering a whole reading: its definitions, each once, and its expression as a value or a question."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Literal, TypeAlias

from setalg.errors import InputError, Undecided
from setalg.kernel.logic.budget import spend
from setalg.kernel.logic.terms import Term
from setalg.kernel.lowering import binders, conversion, operators, regions, sizes
from setalg.kernel.lowering.chains import Chains
from setalg.kernel.lowering.environment import Env, as_formula, as_region, discharge, may_happen
from setalg.kernel.lowering.meanings import (
    GENERATED,
    Collection,
    InfiniteSize,
    Meaning,
    NotConcrete,
    as_point,
    error,
    place_of,
    written,
)
from setalg.kernel.lowering.regions import Region
from setalg.kernel.reading.nodes import (
    Apply,
    Bind,
    Carrier,
    Computed,
    Definition,
    Expression,
    Given,
    Letter,
    Named,
    Numeral,
    Reading,
    Variable,
    Word,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import closed
from setalg.kernel.reading.types import TRUTH, alike, element_of, is_class
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Domain
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.questions import Call, Connective, Infinity, Question, Relation, Sentence, Value

Compute: TypeAlias = Callable[[Call | Relation | Sentence], object]
"""Gives the value of what takes a decision, or raises `Undecided`."""

RELATIONS: dict[Op, Literal["in", "==", "<=", "<"]] = {
    Op.IN: "in",
    Op.EQUAL: "==",
    Op.AT_MOST: "<=",
    Op.SUBSET: "<=",
    Op.LESS: "<",
    Op.PROPER_SUBSET: "<",
}
INTRINSIC = ("VC", "dual_VC", "growth", "sup", "inf")
"""The functions of a class or a set that do not depend on the domain around it."""


class _Unbound(NotConcrete):
    """A variable has no value: it is one that `let` declares."""


class Lowering:
    """Lowers expressions that share a domain and definitions."""

    def __init__(
        self, defined: Mapping[str, Definition], domain: Expression | None, compute: Compute
    ) -> None:
        self._defined, self._domain, self._compute = defined, domain, compute
        self._meanings: dict[str, Meaning | None] = {}
        """The meaning of each plain definition, or None if it depends on declared variables."""
        self._chains = Chains(defined)
        self._values: dict[str, Value] = {}
        self._measured: dict[Call, Meaning] = {}
        """The set in each call of `size`, with its own sorts."""

    @cached_property
    def universe(self) -> Region | None:
        """The points of X."""
        if self._domain is None:
            return None
        meaning = Lowering(self._defined, None, self._compute).closed_meaning(self._domain)
        if isinstance(meaning, Collection):
            raise error(self._domain, "X must be a set of points of one kind")
        return conversion.universe_of(conversion.domain_of(as_region(meaning, self._domain)))

    @cached_property
    def domain(self) -> Domain | None:
        return conversion.domain_of(self.universe) if self.universe else None

    def lowered(self, reading: Reading) -> Value:
        """The value of a reading that has this domain and these definitions."""
        if reading.carriers:
            raise NotConcrete(f"{reading.carriers[0].name} is an arbitrary set")
        return self.value(closed(reading))

    def value(self, node: Expression) -> Value:
        """The value of an expression without free variables, which must be defined wherever it is used."""
        spend()
        plain = node.key if isinstance(node, Named) and not node.arguments else None
        if plain in self._values:
            return self._values[plain]
        env = Env(self)
        found = self._question(node, env) if node.type == TRUTH else self._inert(node, env)
        discharge(env.risks)
        value = (
            found
            if isinstance(found, (Call, Relation, Sentence, Connective))
            else conversion.exported(found, self.domain, self._defined[plain].body if plain else node)
        )
        return self._values.setdefault(plain, value) if plain else value

    def closed_meaning(self, node: Expression) -> Meaning:
        """The meaning of an expression without free variables."""
        env = Env(self)
        meaning = self.meaning(node, env)
        discharge(env.risks)
        return meaning

    def computed(self, asked: Call | Relation | Sentence) -> Meaning:
        return conversion.imported(self._compute(asked), self.universe)

    def meaning(self, node: Expression, env: Env) -> Meaning:
        """The meaning of a node. An error that does not know its place gets this node's."""
        if isinstance(node, Numeral):
            return node.value.numerator if node.value.denominator == 1 else node.value
        spend()
        try:
            return self._meaning(node, env)
        except InputError as found:
            if found.place is None and node.origin:
                raise error(node, found.message, found.hint) from None
            raise

    def _meaning(self, node: Expression, env: Env) -> Meaning:
        match node:
            case Apply():
                return operators.applied(node, env)
            case Variable(name):
                if name not in env.bound:
                    raise _Unbound(f"{name} is arbitrary, so it has no single value")
                return env.bound[name]
            case Named():
                return self._named(node, env)
            case Bind():
                return binders.bound(node, env)
            case Letter(name):
                return name
            case Word(text):
                return regions.spelled(text)
            case Given(value):
                return conversion.imported(value, self.universe)
            case Computed():
                return self.computed(self._call(node, env))
            case Carrier(name):
                raise NotConcrete(f"{name} is an arbitrary set")
        raise NotConcrete(f"{written(node)} cannot be written as a condition on numbers")

    def _named(self, node: Named, env: Env) -> Meaning:
        if node == self._domain and self.universe:
            return self.universe
        if not node.arguments:
            if node.key not in self._meanings:
                # Deepest first, so that a long chain needs no recursion.
                for definition in self._chains.to_lower(node, self._meanings):
                    self._define(definition)
            if (meaning := self._meanings.get(node.key)) is not None:
                return meaning
        body, inner = self._opened(node, env)
        return inner.value(body)

    def _define(self, definition: Definition) -> None:
        is_domain = isinstance(self._domain, Named) and definition.key == self._domain.key
        env = Env(self)
        try:
            meaning = self.universe if is_domain else self._chains.meaning(definition.body, env)
        except _Unbound:
            meaning = None
        else:
            discharge(env.risks)
        self._meanings[definition.key] = meaning

    def _opened(self, node: Named, env: Env) -> tuple[Expression, Env]:
        """The body of a definition, in the surroundings that give its parameters their values."""
        definition = self._defined[node.key]
        pairs = zip(definition.parameters, node.arguments, strict=True)
        return definition.body, env.binding({name.name: env.value(argument) for name, argument in pairs})

    def _call(self, node: Computed, env: Env) -> Call:
        values = [env.value(argument) for argument in node.arguments]
        domain = self.domain
        if (
            node.function in INTRINSIC
            and values
            and not (self.universe and conversion.fits(values[0], self.universe))
        ):
            domain = conversion.own_domain(values[0]) or domain
        pairs = zip(values, node.arguments, strict=True)
        return Call(
            node.function,
            tuple(conversion.exported(one, domain, part) for one, part in pairs),
            place_of(node),
        )

    def _inert(self, node: Expression, env: Env) -> Meaning | Call:
        """The meaning, except that a value that takes a decision is left as a call."""
        target = node
        while isinstance(target, Named):
            target = self._defined[target.key].body
        is_extreme = isinstance(target, Apply) and target.op in (Op.SIZE, Op.LEAST, Op.GREATEST)
        if not is_extreme and not isinstance(target, Computed):
            return env.value(node)
        while isinstance(node, Named):
            node, env = self._opened(node, env)
        if isinstance(node, Computed):
            return self._call(node, env)
        if isinstance(node, Apply):
            value = env.value(node.arguments[0])
            names = (
                isinstance(value, Region)
                and node.op is not Op.SIZE
                and regions.kind_of(value.axes) != ("number",)
            )
            call = None if names and not self._holds(value) else operators.extreme_call(node, value, env)
            if call and node.op is Op.SIZE:
                self._measured[call] = value
            return call or operators.with_values(node, [value], env)
        return env.value(node)

    def _holds(self, meaning: Meaning) -> bool:
        """Whether a set or a class is known to be one on X."""
        return isinstance(meaning, GENERATED) or bool(
            self.universe and conversion.fits(meaning, self.universe)
        )

    def _forced(self, side: Meaning | Call) -> Meaning:
        if not isinstance(side, Call):
            return side
        value = self.computed(side)
        return sizes.of(self._measured[side], value) if side in self._measured else value

    def _question(self, node: Expression, env: Env) -> Question | Call:
        """A condition, split into the relations that have decision procedures of their own.

        This only chooses a route. The result says what the condition's formula says.
        """
        spend()
        while isinstance(node, Named):
            node, env = self._opened(node, env)
        match node:
            case Computed():
                return self._call(node, env)
            case Apply(Op.NOT | Op.AND | Op.OR | Op.IMPLIES | Op.IFF as op, arguments):
                since = len(env.risks)
                parts = tuple(self._question(part, env) for part in arguments)
                # A part that may be undefined is judged beside the others, which may guard it.
                if not may_happen(env.taken(since)):
                    return _connective(op, parts)
            case Apply(Op.FINITE, (part,)):
                size = self._inert(Apply(Op.SIZE, (part,), origin=node.origin), env)
                count = size if isinstance(size, Call) else conversion.exported(size, self.domain, node)
                return Relation("<", count, Infinity(1), place_of(node))
            case Apply(op, (left, right)) if op in RELATIONS:
                sides = self._inert(left, env), self._inert(right, env)
                if relation := self._relation(node, sides):
                    return relation
                meaning = operators.with_values(node, [self._forced(side) for side in sides], env)
                return Sentence(as_formula(meaning, node), place_of(node))
        return Sentence(env.condition(node), place_of(node))

    def _relation(self, node: Apply, sides: Sequence[Meaning | Call]) -> Relation | None:
        """The relation between values on X that says what the node says, if there is one."""
        (left, right), (one, other) = node.arguments, sides
        if not alike(left.type, element_of(right.type) if node.op is Op.IN else right.type):
            return None
        if node.op is Op.IN and not is_class(right.type):
            plain = (
                not isinstance(one, Call) and isinstance(other, Region) and self._has_point(one, other, left)
            )
        else:
            plain = all(self._is_plain(side) for side in sides) and not self._may_differ_as_cardinals(sides)
        if not plain:
            return None
        values = [
            side if isinstance(side, Call) else conversion.exported(side, self.domain, part)
            for side, part in zip(sides, node.arguments, strict=True)
        ]
        for at, side in enumerate(sides):
            if (
                side == regions.EMPTY
                and self.domain
                and is_class(node.arguments[1 - at].type)
                and node.op is not Op.IN
            ):
                values[at] = Hypotheses(self.domain, ())
        return Relation(RELATIONS[node.op], values[0], values[1], place_of(node))

    def _has_point(self, value: Meaning, region: Region, node: Expression) -> bool:
        """Whether cutting the region to X leaves it open whether the value is in it."""
        point = as_point(value)
        if self.domain is None or self.universe is None or point is None:
            return False
        if regions.kind_of(point) != regions.kind_of(self.universe.axes) or not regions.alike(
            [region, self.universe]
        ):
            return False
        try:
            return bool(region.uncut) or conversion.codes(point, self.universe, node) in self.domain
        except Undecided:
            return False

    def _is_plain(self, side: Meaning | Call) -> bool:
        if isinstance(side, (Call, int, Fraction, Term, Distribution)):
            return True
        return not isinstance(side, InfiniteSize) and (isinstance(side, Infinity) or self._holds(side))

    def _may_differ_as_cardinals(self, sides: Sequence[Meaning | Call]) -> bool:
        """Whether both are sizes, and might be infinite without being equal."""
        sets = [self._measured[side] for side in sides if isinstance(side, Call) and side in self._measured]
        if len(sets) < 2:
            return False
        beths = set(map(sizes.beth, sets))
        if len(beths) == 1 and None not in beths:
            return False
        return all(isinstance(self._forced(side), Infinity) for side in sides)


def _connective(op: Op, parts: tuple[Question | Call, ...]) -> Question:
    negated = tuple(Connective("not", (part,)) for part in parts)
    if op is Op.IFF:
        return Connective("or", (Connective("and", parts), Connective("and", negated)))
    if op is Op.IMPLIES:
        return Connective("or", (negated[0], parts[1]))
    return negated[0] if op is Op.NOT else Connective("and" if op is Op.AND else "or", parts)
