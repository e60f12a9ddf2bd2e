"""Quantifiers, and conditions on the unnamed point x, as in `1[x >= 3]`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from setalg.errors import InputError
from setalg.kernel.logic.terms import Sort, widest
from setalg.kernel.lowering.regions import Region
from setalg.kernel.lowering.sets import points_of
from setalg.kernel.reading.nodes import Apply, Bind, Binder, Expression, Numeral, Range
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, substitute
from setalg.kernel.reading.types import INTEGER, NOTHING, ElementType, NumberType, alike, coordinates
from setalg.language.customs import TOLERANCES
from setalg.language.parsing.clauses import bound_by, joins_operands
from setalg.language.resolving import cutting, sentences
from setalg.language.resolving.context import Env, NeedsValue, OpenRange, Want, built, element_type, joined_by
from setalg.language.resolving.doubts import Doubts
from setalg.language.resolving.names import is_builtin
from setalg.language.resolving.ranges import SYSTEMS, bind, range_of, usual_sort
from setalg.language.resolving.variables import counted, is_new, mentions, subscripts, tuple_variables
from setalg.language.syntax import Node, declared_by, ungrouped, walk

_SPELLED_OUT = 64
"""The most values of a variable for which a quantifier is written out."""
_OPEN_RANGES = 3
"""The most variables of a sentence that are tried with two ranges each."""


def read_quantifier(node: Node, env: Env, want: Want) -> Expression:
    """A closed sentence may leave a range open, if it is shown to have the same truth value with either."""
    try:
        return _read(node, env)
    except OpenRange as error:
        if env.bound or not env.file.space or error.choice in env.choices or len(env.choices) == _OPEN_RANGES:
            raise
        with suppress(InputError):
            usual, other = (
                read_quantifier(node, replace(env, choices={**env.choices, error.choice: is_other}), want)
                for is_other in (False, True)
            )
            if not free_variables(usual) and Doubts(env).holds(Apply(Op.IFF, (usual, other))):
                return usual
        raise


def _read(node: Node, env: Env) -> Expression:
    variables, restriction, body = node.parts
    names, clauses = _variables(variables.parts, restriction.parts, env), list(restriction.parts)
    if node.kind == "exists" and body.kind == "and" and not joins_operands(body):
        # In `∃a ∈ ℕ, b ∈ ℕ, x = a + b` only the second clause says that b is a variable.
        further = [
            part for part in body.parts if any(_is_further(one, names, env) for one in declared_by(part))
        ]
        rest = [part for part in body.parts if part not in further]
        clauses, body = [*clauses, *further], body.derived("and", *rest) if further else body
    for name in (name for clause in clauses for name in declared_by(clause)):
        if _is_further(name, names, env):
            names.append(name.text)
    for clause in clauses:
        # In `∀x > 0, y > 0 : ...` the second bound introduces y as the first does x.
        for name in bound_by([clause]) if clause.kind == "compare" else ():
            if (
                name.text in mentions(body, env)
                and _is_further(name, names, env)
                and not is_builtin(name.text)
            ):
                names.append(name.text)
    if not env.bound and sentences.is_arithmetic(node, env):
        env = replace(env, in_arithmetic=True)
    if node.kind == "forall" and node.text == "trailing":
        for clause in clauses:
            if mentions(clause, env).isdisjoint(names):
                hint = "Put it first, or add brackets."
                raise clause.error("this does not restrict the quantifier before it", hint)
    found = _quantified(node, names, clauses, body, env)
    return _unique(found, env, node) if node.operators == ("!",) else found


def _unique(found: Expression, env: Env, node: Node) -> Expression:
    """∃! spelled out: there is one, and any other is the same."""
    if not isinstance(found, Bind):
        raise node.error("∃! cannot range over a dimension")
    others = {one: env.variable(one.name, one.type, *found.variables) for one in found.variables}
    ranges = tuple(
        Range(tuple(others[variable] for variable in one.variables), substitute(one.over, others))
        for one in found.ranges
    )
    same = joined_by(Op.AND, node, [built(Op.EQUAL, node, other, one) for one, other in others.items()])
    body = built(Op.IMPLIES, node, substitute(found.body, others), same)
    alone = Bind(Binder.FORALL, ranges, substitute(found.condition, others), body, origin=node)
    return replace(found, body=joined_by(Op.AND, node, [found.body, alone]))


def _variables(candidates: Sequence[Node], clauses: Sequence[Node], env: Env) -> list[str]:
    """The names that are bound. After the first, a term such as `A_0` or `x_1` only starts a condition."""
    names = [candidates[0].text]
    for name in candidates[1:]:
        own = (clause for clause in clauses if name.text in (one.text for one in declared_by(clause)))
        if not env.knows(name.text):
            names += [name.text] if is_new(name.text, env, (), tuple_variables(names, clauses, env)) else []
        elif any(not mentions(clause.parts[1], env).isdisjoint(names) for clause in own):
            hint = "Rename it to make it a new variable, or move the condition behind the colon."
            raise name.error(f"{name.text} already has a meaning, and is given a range here", hint)
        elif not any(_bounds_new_name(name, clause, env) for clause in clauses):
            names.append(name.text)
    return names


def _bounds_new_name(name: Node, clause: Node, env: Env) -> bool:
    """Whether a known name is only a bound, as the n of `∃ n < m ∈ ℕ` is."""
    is_first = clause.kind == "compare" and clause.parts[0] is name and not declared_by(clause)
    return is_first and clause.parts[-1].kind == "name" and not env.knows(clause.parts[-1].text)


def _is_further(name: Node, names: Sequence[str], env: Env) -> bool:
    return name.text not in names and is_new(name.text, env, names, names)


def _quantified(
    node: Node, names: Sequence[str], clauses: Sequence[Node], body: Node, env: Env
) -> Expression:
    ranged = {name.text for clause in clauses for name in declared_by(clause)}
    usual = {
        name: found for name in names if name not in ranged and (found := _usual(name, node, names, env))
    }
    try:
        ranges, condition, inner = bind(node, names, (), clauses, env, usual)
        holds = inner.condition(body)
    except NeedsValue as need:
        return _written_out(node, names, clauses, body, env, need)
    if not ranges:
        guarded = [condition, holds] if clauses else [holds]
        return joined_by(Op.AND if node.kind == "exists" else Op.IMPLIES, node, guarded)
    ranges = sentences.with_guesses(ranges, node, [*clauses, *_hints(node)], env)
    return Bind(
        Binder.EXISTS if node.kind == "exists" else Binder.FORALL, ranges, condition, holds, origin=node
    )


def _written_out(
    node: Node, names: Sequence[str], clauses: Sequence[Node], body: Node, env: Env, need: NeedsValue
) -> Expression:
    """One part for each value of a variable that shapes the reading, as d does in `R^d`."""
    wanted = {variable.name.rstrip("'") for variable in need.variables}.intersection(names)
    for clause in clauses:
        name = clause.parts[0].text if declared_by(clause) else ""
        if name in wanted and clause.parts[1].free.isdisjoint(names):
            region = env.file.evaluated(range_of(clause, env))
            points = points_of(region, _SPELLED_OUT) if isinstance(region, Region) else None
            values = [point[0] for point in points or () if isinstance(point[0], int)]
            if points is not None and len(values) == len(points):
                others, rest = (
                    [one for one in names if one != name],
                    [one for one in clauses if one is not clause],
                )
                parts = [
                    _quantified(node, others, rest, body, env.binding(name, Numeral(one))) for one in values
                ]
                return joined_by(Op.OR if node.kind == "exists" else Op.AND, node, parts)
    raise need


def _guards(node: Node) -> Iterator[Node]:
    """The conditions that restrict a quantifier from inside its body."""
    body = ungrouped(node.parts[2])
    if node.kind == "forall" and body.kind not in ("implies", "->"):
        return
    pending = [body if node.kind == "exists" else body.parts[0]]
    while pending:
        part = ungrouped(pending.pop())
        pending += reversed(part.parts) if part.kind == "and" else ()
        yield part


def _hints(node: Node) -> Iterator[Node]:
    """The conditions in a quantifier's body that show one variable's range, as `k < 0` and `k in Z` do."""
    for test in walk(node.parts[2]):
        if test.kind == "compare" and (len(test.free) == 1 or declared_by(test)):
            yield test


def _usual(name: str, node: Node, names: Sequence[str], env: Env) -> Expression | None:
    """The range of a variable that is given none, from the sets in which it is looked up.

    Whether a look-up is affirmed or denied plays no part, so `not forall` is `exists not`. A guard's set is
    taken only where the variable has no usual range, and then the choice does not change the answer.
    """
    if _is_tolerance(name, node, env):
        return SYSTEMS[Sort.R]
    if env.in_arithmetic and sentences.ranges_over_domain(name, node, env):
        return env.universe(node)
    lookups: list[tuple[Node, Expression]] = []
    for test in walk(node.parts[2]):
        if test.operators in (("in",), ("not in",), ("⊆",)) and ungrouped(test.parts[0]).text == name:
            source = ungrouped(test.parts[1])
            clause = test.derived(
                "compare", test.parts[0], source, operators=(test.operators[0].removeprefix("not "),)
            )
            with suppress(InputError):
                if source.free.isdisjoint(names):
                    lookups.append((test, range_of(clause, env)))
                    continue
            if source.kind == "interval":
                lookups.append((test, SYSTEMS[Sort.R]))
    lookups = [(test, found) for test, found in lookups if element_type(found) != NOTHING]
    stays_inside = all(cutting.lies_inside(found, env) for _, found in lookups)
    if stays_inside and not env.in_arithmetic and (customary := sentences.custom_range(name, node, env)):
        return customary
    points = [element_type(found) for _, found in lookups]
    if points and all(isinstance(part, ElementType) for part in coordinates(points[0])):
        return env.whole(points[0], node)
    named = [test for test, _ in lookups if ungrouped(test.parts[1]).kind == "name"]
    own = [test for test in named if env.knows(ungrouped(test.parts[1]).text)]
    of_domain = env.point_type is not None and all(alike(point, env.point_type) for point in points)
    of_numbers = all(isinstance(point, NumberType) for point in points)
    if (
        of_domain
        and len(own) == len(named)
        and (own or not of_numbers or (name == "x" and env.dimension == 1))
    ):
        return env.universe(node)
    if not lookups:
        return None
    if env.point_type is None or not of_numbers:
        guards = set(_guards(node))
        return next(
            (found for test, found in lookups if test in guards and test.operators != ("not in",)), None
        )
    is_index = name in counted(node, env) | subscripts(node, env)
    sort = Sort.Z if is_index else usual_sort(node, env)
    sorts = [
        (test, point.sort)
        for (test, _), point in zip(lookups, points, strict=True)
        if isinstance(point, NumberType)
    ]
    sort = widest([sort, *(one for test, one in sorts if test in named)])
    for test, one in sorts:
        if not one.within(sort):
            word = "exists" if node.kind == "exists" else "forall"
            message = f"{name} may range over {sort} or over {test.parts[1].written}, so this can be read in two ways"
            hint = f"Write `{word} {name} in {sort}` or `{word} {name} in {one}`."
            if env.takes_other_range(node, message, hint):
                return SYSTEMS[widest(other for _, other in sorts)]
    return SYSTEMS[sort]


def _is_tolerance(name: str, quantifier: Node, env: Env) -> bool:
    """Whether this is the ε or δ of `∀ε > 0` among integers. It is still meant to be as small as one likes."""
    is_positive = any(
        clause.operators == (">",) and [part.text for part in clause.parts] == [name, "0"]
        for clause in quantifier.parts[1].parts
    )
    among_integers = env.point_type is not None and set(coordinates(env.point_type)) == {INTEGER}
    return name in TOLERANCES and is_positive and among_integers


def speaks_of_point(node: Node, env: Env) -> bool:
    """Whether the node has x, y, z or x_1 free, standing for a point of X."""
    spoken = (name for name in node.free if re.fullmatch(r"[xyz]|x_?\d+|[a-w]x", name) and name != "max")
    return any(not env.knows(name) and not env.knows("x" if "x" in name else name) for name in spoken)


def event(condition: Node, env: Env) -> Expression:
    """The points that satisfy a condition on x, or on the coordinates x, y and z."""
    universe = env.universe(condition)
    dimension = len(coordinates(element_type(universe)))
    as_tuple = {
        inner.parts[0]
        for inner in walk(condition)
        if inner.operators in (("in",), ("not in",))
        or (inner.kind == "call" and inner.parts and env.knows(inner.text))
    }
    as_number = any(
        inner.kind == "name" and inner.text == "x" and inner not in as_tuple for inner in walk(condition)
    )
    by_letters = as_number or any(name in condition.free and not env.knows(name) for name in "yz")
    names = list("xyz"[:dimension]) if by_letters and dimension <= 3 else ["x"]
    if taken := next((name for name in names if env.knows(name) and name in condition.free), None):
        raise condition.error(f"{taken} already has a meaning here", "Name the point, as in {t : t >= 3}.")
    over, inner = env.over(names, universe, condition)
    return Bind(Binder.SET, (over,), inner.condition(condition), over.subject, origin=condition)
