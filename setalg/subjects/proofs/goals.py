"""The parts of a goal that a `let`, an `assume` or an induction can start on."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from setalg.kernel.reading.nodes import (
    TRUE,
    Apply,
    Bind,
    Binder,
    Carrier,
    Definition,
    Expression,
    Numeral,
    Range,
    Reading,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import (
    conjuncts,
    free_variables,
    map_parts,
    parts,
    substitute,
    unfolded,
    walk,
)
from setalg.kernel.reading.types import (
    INTEGER,
    NOTHING,
    ElementType,
    SetType,
    Type,
    coordinates,
    element_of,
    join,
)
from setalg.kernel.rules.general.building import (
    all_of,
    any_of,
    call,
    components,
    forall,
    implies,
    member,
    negation,
    ranging,
    tuple_with,
)
from setalg.kernel.rules.general.unfolding import meaning
from setalg.kernel.rules.proofs import Induction, base_and_step, onwards
from setalg.kernel.rules.questions.answer import CONNECTIVES

BOOLEAN = (Op.UNION, Op.INTERSECTION, Op.DIFFERENCE, Op.SYMMETRIC_DIFFERENCE)

_DEEPEST = 4


@dataclass(frozen=True)
class Part:
    """A universal statement or an implication, which gives `aim`. In an inclusion the range is the point."""

    formula: Expression
    aim: Expression
    inclusion: bool = False


def is_forall(node: Expression) -> bool:
    """Whether the formula begins with `forall`."""
    return isinstance(node, Bind) and node.binder is Binder.FORALL


def is_in_carrier(atom: Expression) -> bool:
    """Whether it only says that a point lies in its arbitrary set, as x ∈ X does."""
    return isinstance(atom, Apply) and atom.op is Op.IN and isinstance(atom.arguments[1], Carrier)


def pieces(goal: Expression, defined: Mapping[str, Definition]) -> tuple[Expression, ...]:
    """What a goal comes apart into: the parts of a conjunction, two implications or two inclusions."""
    match unfolded(goal, defined):
        case Apply(Op.AND, arguments):
            return arguments
        case Apply(Op.IFF, (left, right)):
            return call(Op.IMPLIES, left, right), call(Op.IMPLIES, right, left)
        case Apply(Op.EQUAL | Op.PROPER_SUBSET, (left, _)) as atom if isinstance(left.type, SetType):
            return conjuncts(meaning(atom, defined) or goal)
    return (goal,)


def parts_of(goal: Expression, context: Reading, depth: int = 0) -> Iterator[Part]:
    """The universal statements and the implications that the goal consists of, once it is unfolded."""
    form = unfolded(goal, context.defined)
    if isinstance(form, Apply) and form.op in (Op.SUBSET, Op.EQUAL):
        yield from _elementwise(goal, form, context)
    match form:
        case _ if depth > _DEEPEST:
            return
        case Bind(Binder.FORALL) | Apply(Op.IMPLIES):
            yield Part(form, goal)
        case Apply(Op.NOT, (Bind(Binder.EXISTS) as some,)):
            yield Part(forall(some.ranges, negation(some.body), some.condition), goal)
        case Apply(Op.SUBSET):
            if is_forall(spelled := meaning(form, context.defined) or TRUE):
                yield Part(spelled, goal, inclusion=True)
        case _ if len(several := pieces(form, context.defined)) > 1:
            for piece in several:
                yield from parts_of(piece, context, depth + 1)
        case _ if (inner := meaning(form, context.defined)) is not None:
            yield from parts_of(inner, context, depth + 1)


def _elementwise(goal: Expression, form: Apply, context: Reading) -> Iterator[Part]:
    """An inclusion or an equality of sets, as a statement about each point of the space around them."""
    left, right = form.arguments
    if isinstance(both := join([left.type, right.type]), SetType):
        spaces = [space_of(one, context) for one in coordinates(element_of(both))]
        whole: Expression = call(Op.UNION, left, right)
        if None not in spaces:
            whole = Apply(Op.PRODUCT, tuple(filter(None, spaces))) if len(spaces) > 1 else spaces[0] or whole
        one, point = ranging(whole, left, right)
        connective = Op.IFF if form.op is Op.EQUAL else Op.IMPLIES
        yield Part(forall([one], call(connective, member(point, left), member(point, right))), goal)


def space_of(of: Type, context: Reading) -> Expression | None:
    """The set of all things of a type that the claim can speak of, if it has a name."""
    if isinstance(of, ElementType):
        return Carrier(of.carrier)
    if isinstance(of, SetType):
        inner = space_of(of.element, context)
        return inner and call(Op.POWER_SET, inner)
    return context.domain if context.domain and context.domain.type == SetType(of) else None


@dataclass(frozen=True)
class Opening:
    """A quantifier, with new variables for the first of its own. `names` says what the person calls them."""

    ranges: tuple[Range, ...]
    condition: Expression
    body: Expression
    names: dict[str, Expression]


def opened(bind: Bind, names: Sequence[Sequence[str]], mark: str) -> Opening | None:
    """Name the leading variables, if the names fit them. Each new variable has its name and then `mark`."""
    while len(bind.ranges) < len(names) and isinstance(bind.body, Bind) and bind.body.binder is bind.binder:
        inner = bind.body
        bind = Bind(
            bind.binder, (*bind.ranges, *inner.ranges), all_of(bind.condition, inner.condition), inner.body
        )
    own = [plain_name(variable).rstrip("'") for variable in bind.variables]
    waiting = list(names)
    if all(len(group) == 1 and group[0] in own for group in waiting):
        waiting.sort(key=lambda group: own.index(group[0]))
    values: dict[Variable, Expression] = {}
    called: dict[str, Expression] = {}
    ranges: list[Range] = []
    for one in bind.ranges[: len(waiting)]:
        if not waiting:
            break
        types = [of for variable in one.variables for of in coordinates(variable.type)]
        group = list(waiting.pop(0))
        if (
            len(group) == 1
            and len(waiting) >= len(types) - 1
            and len(bind.ranges) - len(ranges) <= len(waiting)
        ):
            group += [waiting.pop(0)[0] for _ in types[1:]]
        if types == [NOTHING]:
            # A product with ∅ has no type for its coordinates, so one variable stands for them all.
            group, others = group[:1], group[1:]
            called.update(dict.fromkeys(others, Variable(group[0] + mark, NOTHING)))
        if len(group) not in (1, len(types)):
            return None
        labels = group if len(group) == len(types) else [f"{group[0]}_{at + 1}" for at in range(len(types))]
        new = tuple(Variable(label + mark, of) for label, of in zip(labels, types, strict=True))
        called.update(zip(group, new, strict=True) if labels == group else [(group[0], tuple_with(new))])
        ranges.append(Range(new, substitute(one.over, values)))
        given = iter(new)
        values.update((old, tuple_with([next(given) for _ in components(old)])) for old in one.variables)
    if waiting:
        return None
    if rest := bind.ranges[len(ranges) :]:
        return Opening(tuple(ranges), TRUE, substitute(replace(bind, ranges=rest), values), called)
    return Opening(tuple(ranges), substitute(bind.condition, values), substitute(bind.body, values), called)


def by_induction(goal: Expression, name: str, context: Reading, mark: str) -> tuple[Bind, int, str] | None:
    """The goal as a statement about all integers from some start on, with that start and the variable's name."""
    goal = unfolded(goal, context.defined)
    if isinstance(goal, Bind) and is_forall(goal):
        for one in goal.ranges:
            if _counts(one, name):
                others = tuple(other for other in goal.ranges if other is not one)
                return _counted(one, conjuncts(goal.condition), others, goal.body, context, mark)
    for one in reversed(context.declared):
        if _counts(one, name) and one.variables[0] in free_variables(goal):
            about = [
                part
                for part in conjuncts(all_of(*context.assumptions))
                if one.variables[0] in free_variables(part)
            ]
            return _counted(one, about, (), goal, context, mark)
    return None


def step_from_below(claim: Bind, rule: Induction) -> Part:
    """The step of an induction from n − 1 to n, which gives the one from n to n + 1."""
    (n,), (_, step) = claim.variables, base_and_step(claim, rule.start, strong=rule.strong)
    hypothesis = substitute(step.condition, {n: call(Op.ADD, n, Numeral(-1))})
    return Part(forall([Range((n,), onwards(rule.start + 1))], claim.body, hypothesis), step)


def _counts(one: Range, name: str) -> bool:
    return [variable.type for variable in one.variables] == [INTEGER] and name in (
        "",
        plain_name(one.variables[0]),
    )


def _counted(
    one: Range,
    conditions: Sequence[Expression],
    others: tuple[Range, ...],
    body: Expression,
    context: Reading,
    mark: str,
) -> tuple[Bind, int, str] | None:
    (n,), starts, kept = one.variables, [], []
    over = unfolded(one.over, context.defined)
    match body:
        case Apply(Op.IMPLIES, (Apply(Op.AT_MOST | Op.LESS, (Numeral(), variable)) as bound, rest)) if (
            variable == n
        ):
            conditions, body = [*conditions, bound], rest
    for condition in (*conjuncts(meaning(member(n, over), context.defined) or member(n, over)), *conditions):
        match condition:
            case Apply(Op.AT_MOST | Op.LESS as op, (Numeral(int(low)), variable)) if variable == n:
                starts.append(low + (op is Op.LESS))
            case Apply(Op.IN, (variable, Apply(Op.NATURALS))) if variable == n:
                starts.append(0)
            case Apply(Op.AT_MOST | Op.LESS, (_, Apply(Op.INFINITY))):
                pass
            case _:
                kept.append(condition)
    if not starts:
        return None
    says = forall(others, body, all_of(*kept)) if others else implies(all_of(*kept), body)
    new = Variable(plain_name(n) + mark, INTEGER)
    return (
        forall([Range((new,), onwards(max(starts)))], substitute(says, {n: new})),
        max(starts),
        plain_name(n),
    )


def plain_name(variable: Variable) -> str:
    """The name as the person wrote it, without the mark that keeps the variables of a proof apart."""
    return variable.name.partition(".")[0]


def without_marks(text: str) -> str:
    """The same for a text that has such names in it."""
    return re.sub(r"\b([^\W\d][\w']*)\.\d+", r"\1", text)


def normal(node: Expression) -> object:
    """A value that is the same for formulas that differ only in the order of `and`, `or` and `=`."""
    match node:
        case Apply(Op.NOT, (Apply(Op.NOT, (inner,)),)):
            return normal(inner)
        case Apply(Op.AND | Op.OR | Op.EQUAL | Op.IFF as op, arguments):
            return op, frozenset(map(normal, arguments))
        case Apply(Op.NOT | Op.IMPLIES as op, arguments):
            return op, *map(normal, arguments)
    return node


def atoms(formula: Expression) -> Iterator[Expression]:
    """What is beneath the connectives."""
    if isinstance(formula, Apply) and formula.op in CONNECTIVES:
        for argument in formula.arguments:
            yield from atoms(argument)
    else:
        yield formula


def outside_binders(node: Expression) -> Iterator[Expression]:
    """The node and its parts, without what is inside a quantifier or a builder."""
    yield node
    for part in () if isinstance(node, Bind) else parts(node):
        yield from outside_binders(part)


def alternatives(formula: Expression, defined: Mapping[str, Definition]) -> Iterator[tuple[Expression, ...]]:
    """The disjunctions that a formula asserts, also as a membership in a union, each as its alternatives."""
    for part in conjuncts(formula):
        match meaning(part, defined) or part:
            case Apply(Op.OR, arguments):
                yield arguments
            case Apply(Op.NOT, (inner,)) if len(denied := conjuncts(meaning(inner, defined) or inner)) > 1:
                yield tuple(map(negation, denied))


def without(alternative: Expression, among: Sequence[Expression]) -> Expression:
    """The disjunction of the others."""
    return any_of(*(one for one in among if one != alternative))


def for_display(node: Expression, names: Mapping[str, Expression]) -> Expression:
    """The expression in the person's words: plain names, and a local definition's name for its value."""
    short = {
        value: Variable(name, value.type) for name, value in names.items() if isinstance(value, (Bind, Apply))
    }
    variables = list(
        dict.fromkeys(part for part in walk(node) if isinstance(part, Variable) and "." in part.name)
    )

    def renamed(variable: Variable) -> Variable:
        earlier = variables[: variables.index(variable)] if variable in variables else []
        primes = "'" * sum(plain_name(other) == plain_name(variable) for other in earlier)
        return replace(variable, name=plain_name(variable) + primes)

    def changed(part: Expression) -> Expression:
        if part in short:
            return short[part]
        if isinstance(part, Variable):
            return renamed(part)
        if isinstance(part, Bind):
            part = replace(
                part, ranges=tuple(Range(tuple(map(renamed, one.variables)), one.over) for one in part.ranges)
            )
        return map_parts(part, changed)

    return changed(node)
