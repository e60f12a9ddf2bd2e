"""The condition that each term of an expression has a value. Proofs: `docs/rules/general.md`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import (
    EMPTY,
    FALSE,
    TRUE,
    Apply,
    Bind,
    Binder,
    Carrier,
    Computed,
    Definition,
    Expression,
    Named,
    Numeral,
    Range,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import conjuncts, free_variables, needed, parts, unfolded, walk
from setalg.kernel.reading.types import INTEGER, RATIONAL, NumberType, SetType, coordinates, element_of
from setalg.kernel.rules.general.building import (
    NATURALS,
    all_of,
    any_of,
    apart,
    applies,
    call,
    equal,
    exists,
    forall,
    implies,
    member,
    negation,
    ranging,
    set_of,
    tuple_with,
)
from setalg.kernel.rules.general.unfolding import has_rising_index

_ZERO, _INFINITY = Numeral(0), call(Op.INFINITY)

_PARTIAL = (
    *(Op.DIVIDE, Op.QUOTIENT, Op.REMAINDER, Op.CONGRUENT, Op.POWER, Op.SQRT, Op.ROOT, Op.LOG, Op.TAN),
    *(Op.FACTORIAL, Op.BINOMIAL, Op.GCD, Op.LCM, Op.POPCOUNT, Op.DIGITSUM, Op.LETTER_AT, Op.COORDINATE),
    *(Op.ONLY_IF, Op.LEAST, Op.GREATEST, Op.VALUE, Op.COMPOSE, Op.ALGEBRA, Op.LIMSUP, Op.LIMINF),
)
_DISTRIBUTIONS = (Op.DISTRIBUTION, Op.UNIFORM)
_INTERVALS = (Op.RANGE, Op.CLOSED, Op.OPEN, Op.LEFT_OPEN, Op.RIGHT_OPEN)
_PASSING_INFINITY = (Op.ADD, Op.MIN, Op.MAX, Op.IF, Op.ONLY_IF)
_TAKING_INFINITY = (
    *(Op.EQUAL, Op.LESS, Op.AT_MOST, Op.IN, Op.NEGATE, Op.ABS),
    *_PASSING_INFINITY,
    *_INTERVALS,
)
_TOTAL_FUNCTIONS = ("VC", "dual_VC", "depth", "case", "atoms", "dual", "shatters", "traces", "error_sets")


def may_be_partial(node: Expression) -> bool:
    """Whether a condition can be due to this node. An expression without such a node is plainly defined."""
    return (
        applies(node, *_PARTIAL, *_DISTRIBUTIONS, Op.SIZE, Op.INFINITY)
        or isinstance(node, Computed)
        or (isinstance(node, Bind) and node.binder is Binder.SUM)
    )


class Demands:
    """The conditions of expressions whose variables have these `ranges`.

    It notes the `doubtful` terms, whose condition is not plainly true, and the closed terms that have no
    condition in the language, and must be `evaluated` instead.
    """

    def __init__(self, defined: Mapping[str, Definition], ranges: Sequence[Range] = ()) -> None:
        self._defined, self._ranges = defined, ranges
        self._variables = [variable for one in ranges for variable in one.variables]
        self._known: dict[Expression, Expression] = {}
        self.doubtful: dict[Expression, None] = {}
        self.evaluated: dict[Expression, None] = {}

    def of(self, node: Expression) -> Expression:
        """That no term in the node is undefined, unless a condition beside it makes its value irrelevant."""
        if node not in self._known:
            budget.spend()
            self._known[node] = self._of(node)
        return self._known[node]

    def guard(self, condition: Expression, later: Sequence[Range]) -> Expression:
        """The parts of a binder's condition that are plainly defined, and do not mention the `later` ranges."""
        pending = {variable for one in later for variable in one.variables}
        early = (one for one in conjuncts(condition) if pending.isdisjoint(self._variables_in(one)))
        return all_of(*(one for one in early if self.of(one) == TRUE))

    def _of(self, node: Expression) -> Expression:
        match node:
            case Named(_, _, arguments):
                return _each([*map(self.of, arguments), self.of(unfolded(node, self._defined))])
            case Apply(Op.OR, alternatives):
                return self._unless_one_holds(alternatives)
            case Apply(Op.AND, both):
                return self._unless_one_holds([negation(one) for one in both])
            case Apply(Op.IMPLIES, (premise, conclusion)):
                return self._unless_one_holds([negation(premise), conclusion])
            case Apply(Op.IF, (test, yes, no)):
                return _each([self.of(test), _given(test, self.of(yes)), _given(negation(test), self.of(no))])
            case Bind():
                bind = apart(node, *self._variables)
                below = self._under(bind.ranges, bind)
            case _:
                below = _each(map(self.of, parts(node)))
        if (own := _each([self._on_infinity(node), self._own(node)])) != TRUE:
            self.doubtful[node] = None
        return _each([below, own])

    def _unless_one_holds(self, settling: Sequence[Expression]) -> Expression:
        """Kleene's "or": one part is defined and true, or all are defined."""
        conditions = [self.of(one) for one in settling]
        known = (all_of(condition, one) for condition, one in zip(conditions, settling, strict=True))
        doubts = [condition for condition in conditions if condition != TRUE]
        if len(doubts) == 1:
            known = (one for condition, one in zip(conditions, settling, strict=True) if condition == TRUE)
        return _either(*known, _each(doubts))

    def _under(self, ranges: Sequence[Range], bind: Bind) -> Expression:
        """The condition of a binder from these of its ranges on."""
        if not ranges:
            return _each([self.of(bind.condition), _given(bind.condition, self.of(bind.body))])
        inner = Demands(self._defined, (*self._ranges, ranges[0]))
        inner.doubtful, inner.evaluated = self.doubtful, self.evaluated
        first, rest = self.of(ranges[0].over), inner._under(ranges[1:], bind)
        first = TRUE if first == TRUE else implies(self.guard(bind.condition, ranges), first)
        return _each([first, TRUE if rest == TRUE else forall(ranges[:1], rest)])

    def _own(self, node: Expression) -> Expression:
        """What the outermost operation asks of arguments that have values."""
        match node:
            case Apply(op, arguments) if op in _PARTIAL:
                return self._of_operator(node, op, arguments)
            case Computed(function) if function in _TOTAL_FUNCTIONS:
                return TRUE
            case Computed("growth", (_, number)):
                return self._inside(number, NATURALS)
            case Computed("sup" | "inf", (numbers,)):
                return negation(equal(numbers, EMPTY))
            case Computed("measure", (points,)) if applies(unfolded(points, self._defined), *_INTERVALS):
                return TRUE
            case Computed():
                return self._by_evaluation(node, FALSE)
            case Apply(op) if op in _DISTRIBUTIONS:
                return self._by_evaluation(node, FALSE)
            case Bind(Binder.SUM, ranges, condition) if not all(map(self._is_bounded, ranges)):
                indices = set_of(ranges, tuple_with(node.variables), condition)
                plain = len(ranges) == 1 and condition == TRUE
                return self._by_evaluation(node, call(Op.FINITE, ranges[0].over if plain else indices))
        return TRUE

    def _of_operator(self, node: Expression, op: Op, arguments: Sequence[Expression]) -> Expression:
        match op, arguments:
            case Op.DIVIDE | Op.QUOTIENT | Op.REMAINDER | Op.CONGRUENT, (*_, divisor):
                return _not_zero(divisor)
            case Op.POWER, (base, exponent):
                real = _either(_at_least(0, base), _whole(exponent))
                return _each([real, _either(_not_zero(base), _at_least(0, exponent))])
            case Op.SQRT, (radicand,):
                return _at_least(0, radicand)
            case Op.ROOT, (radicand, degree):
                odd = TRUE if isinstance(degree, Numeral) and degree.value % 2 == 1 else call(Op.ODD, degree)
                return _each([_whole(degree), _at_least(2, degree), _either(odd, _at_least(0, radicand))])
            case Op.LOG, (value,):
                return _each([_at_least(0, value), _not_zero(value)])
            case Op.TAN, (angle,) if angle.type not in (INTEGER, RATIONAL):
                return _not_zero(call(Op.COS, angle))
            case Op.FACTORIAL | Op.BINOMIAL | Op.POPCOUNT, numbers:
                return _each(self._inside(one, NATURALS) for one in numbers)
            case Op.GCD | Op.LCM, numbers:
                return _each(map(_whole, numbers))
            case Op.DIGITSUM, (number, base):
                return _each([self._inside(number, NATURALS), _whole(base), _at_least(2, base)])
            case Op.LETTER_AT, (_, position):
                return _whole(position)
            case Op.COORDINATE, (point, position):
                places = [Numeral(at + 1) for at in range(len(coordinates(point.type)))]
                return TRUE if position in places else member(position, call(Op.LIST, *places))
            case Op.ALGEBRA, (_, _, depth):
                return self._inside(depth, NATURALS)
            case Op.ONLY_IF, (test, _):
                return test
            case Op.LEAST | Op.GREATEST, (numbers,):
                return self._by_evaluation(node, _has_extreme(op, numbers, self._variables))
            case Op.LIMSUP | Op.LIMINF, (family,):
                builder = unfolded(family, self._defined)
                if not (isinstance(builder, Bind) and has_rising_index(builder)):
                    return self._by_evaluation(node, FALSE)
            case Op.VALUE, (f, x):
                return self._inside(x, self._source(f))
            case Op.COMPOSE, (g, f) if (source := self._source(f)) != EMPTY:
                each, x = ranging(source, f, g, *self._variables)
                passed = self._inside(call(Op.VALUE, f, x), self._source(g))
                return TRUE if passed == TRUE else forall([each], passed)
        return TRUE

    def _by_evaluation(self, node: Expression, otherwise: Expression) -> Expression:
        """A closed term has a value if one is proved for it."""
        roots = (node, *(one.body for one in needed([node], self._defined)))
        if self._variables_in(node) or any(isinstance(one, Carrier) for root in roots for one in walk(root)):
            return otherwise
        self.evaluated[node] = None
        return TRUE

    def _on_infinity(self, node: Expression) -> Expression:
        """There is no ∞ − ∞ and no 0·∞, and most operators take finite numbers only."""
        if not isinstance(node, Apply):
            return TRUE
        match node.op, [one for one in node.arguments if self._finite(one) != TRUE]:
            case Op.ADD, (_, _, *_) as summands:
                return _either(*(_each(self._finite(one, sign) for one in summands) for sign in (1, -1)))
            case Op.MULTIPLY, _:
                factors = node.arguments
                others = (
                    _each(map(_not_zero, factors[:at] + factors[at + 1 :])) for at in range(len(factors))
                )
                return _each(map(_either, map(self._finite, factors), others))
            case Op.DIVIDE, _:
                return self._finite(node.arguments[1])
            case op, numbers if op not in _TAKING_INFINITY:
                return _each(map(self._finite, numbers))
        return TRUE

    def _finite(self, node: Expression, sign: int = 0) -> Expression:
        """Enough for a number not to be the ∞ with this sign, or with 0 to be neither."""
        if not isinstance(node.type, NumberType):
            return TRUE
        budget.spend()
        match node := unfolded(node, self._defined):
            case Apply(Op.INFINITY) if sign >= 0:
                return FALSE
            case Apply(Op.SIZE, (counted,)) if sign >= 0:
                return call(Op.FINITE, counted)
            case Computed(function) if sign >= 0 or function == "inf":
                return call(Op.LESS, call(Op.ABS, node) if function == "inf" else node, _INFINITY)
            case Apply(Op.NEGATE, (inner,)):
                return self._finite(inner, -sign)
            case Apply(Op.MULTIPLY, (Numeral(scale), inner)) | Apply(Op.DIVIDE, (inner, Numeral(scale))):
                return self._finite(inner, sign if scale > 0 else -sign)
            case Apply(Op.MULTIPLY | Op.DIVIDE | Op.ABS, numbers):
                return _each(map(self._finite, numbers))
            case Apply(op, numbers) if op in _PASSING_INFINITY:
                return _each(self._finite(one, sign) for one in numbers)
        return TRUE

    def _is_bounded(self, one: Range) -> bool:
        over = unfolded(one.over, self._defined)
        ends = applies(over, Op.RANGE) and _each(map(self._finite, parts(over))) == TRUE
        return ends or applies(over, Op.LIST)

    def _variables_in(self, node: Expression) -> frozenset[Variable]:
        bodies = (
            free_variables(one.body).difference(one.parameters) for one in needed([node], self._defined)
        )
        return free_variables(node).union(*bodies)

    def _range_of(self, node: Expression) -> Expression | None:
        """The set in which a variable, a tuple of variables or a declared function's value is known to lie."""
        if isinstance(node, Apply) and node.op is Op.VALUE:
            functions = self._range_of(node.arguments[0])
            return parts(functions)[1] if functions and applies(functions, Op.FUNCTIONS) else None
        return next((one.over for one in self._ranges if one.subject == node), None)

    def _source(self, f: Expression) -> Expression:
        f = unfolded(f, self._defined)
        match f, self._range_of(f):
            case Apply(Op.COMPOSE, (_, first)), _:
                return self._source(first)
            case (Bind(Binder.FUNCTION, (Range(_, source),)), _) | (_, Apply(Op.FUNCTIONS, (source, _))):
                return source
        return call(Op.SOURCE, f)

    def _inside(self, x: Expression, of: Expression) -> Expression:
        """x ∈ of, which is plain if the type or the range of x says so."""
        over = self._range_of(x)
        if isinstance(over, Apply) and over.op is Op.SOURCE:
            over = self._source(over.arguments[0])
        if over == of or (isinstance(of, Carrier) and SetType(x.type) == of.type):
            return TRUE
        match x, of:
            case Numeral(int(value)), Apply(Op.NATURALS) if value >= 0:
                return TRUE
            case Apply(Op.ADD | Op.MULTIPLY, numbers), Apply(Op.NATURALS):
                if all(self._inside(one, of) == TRUE for one in numbers):
                    return TRUE
        return member(x, of)


def _each(conditions: Iterable[Expression]) -> Expression:
    return all_of(*dict.fromkeys(conjuncts(all_of(*conditions))))


def _either(*conditions: Expression) -> Expression:
    return TRUE if TRUE in conditions else any_of(*conditions)


def _given(test: Expression, condition: Expression) -> Expression:
    return TRUE if condition == TRUE else implies(test, condition)


def _whole(value: Expression) -> Expression:
    return TRUE if value.type == INTEGER else member(value, call(Op.INTEGERS))


def _at_least(bound: int, value: Expression) -> Expression:
    plain = (
        value.value >= bound if isinstance(value, Numeral) else not bound and applies(value, Op.PI, Op.EXP)
    )
    return TRUE if plain else call(Op.AT_MOST, Numeral(bound), value)


def _not_zero(value: Expression) -> Expression:
    match value:
        case Numeral(number) if number:
            return TRUE
        case Apply(Op.PI | Op.EXP | Op.FACTORIAL | Op.INFINITY):
            return TRUE
        case Apply(Op.SQRT | Op.POWER | Op.NEGATE, (inner, *_)):
            return _not_zero(inner)
    return negation(equal(value, _ZERO))


def _has_extreme(op: Op, numbers: Expression, taken: Sequence[Variable]) -> Expression:
    if not isinstance(element_of(numbers.type), NumberType):
        return FALSE
    (some, best), (each, other) = (ranging(numbers, *taken, name=name) for name in "mk")
    pair = (best, other) if op is Op.LEAST else (other, best)
    return exists([some], forall([each], call(Op.AT_MOST, *pair)))
