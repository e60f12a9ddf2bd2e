"""Set builders: `{x : condition}`, images such as `{2k : k in N}`, and classes with parameters."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from setalg.errors import Undecided
from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic.budget import attempt
from setalg.kernel.logic.formulas import FALSE, TRUE, all_of
from setalg.kernel.logic.terms import Term
from setalg.kernel.values.finite import solutions
from setalg.kernel.values.hypotheses import SIZE
from setalg.kernel.values.questions import Infinity
from setalg.language.meaning import arithmetic, conditions, regions
from setalg.language.meaning.binding import Binding, bind, range_of
from setalg.language.meaning.environment import (
    AllSubsets,
    Condition,
    Env,
    Meaning,
    Member,
    Sets,
    Sized,
    Want,
    as_point,
    mismatch,
)
from setalg.language.meaning.regions import Coded, Coordinates, Region
from setalg.language.meaning.variables import builder_variables, mentions
from setalg.language.syntax import Node, declared_by, pattern, walk

_POWERS = 1_000


def read_builder(node: Node, env: Env, want: Want) -> Meaning:
    head, *clauses = node.parts
    if head.kind == "->":
        return env.value(replace(node, kind="series"))
    names = builder_variables(head, clauses, env)
    if head.kind == "name" and head.text in names:
        if head.text[0].isupper() and _asks_size(head, clauses) and not any(map(declared_by, clauses)):
            clauses.append(head.derived("compare", head, head.derived("universe"), operators=("⊆",)))
        if names == [head.text] and (subsets := _subsets(head, clauses, env)):
            return subsets
    dimension = len(env.reader.universe.axes) if env.reader.universe else None
    of_points = want in (Want.SET, Want.FACTOR)
    head_want = Want.SET if node.text == "class" else Want.POINT if of_points else Want.ANYTHING
    points = [name.text for name in pattern(head)]
    is_interval = len(points) == 2 and (
        head_want is Want.SET or (head_want is Want.ANYTHING and dimension not in (None, 2))
    )
    is_factor = want is Want.FACTOR and len(points) < (dimension or 0)
    if is_interval or is_factor or not set(points) <= set(names):
        points = []
    members, images = [], []
    for binding in bind(node, names, points, clauses, env):
        value = binding.env.value(head, head_want)
        if isinstance(value, Region):
            members.append(Member(binding.variables, binding.guard, value))
        elif isinstance(value, Sets):
            flat = len(pattern(head.parts[0])) == 2 if head.kind == "builder" else False
            hint = (
                "(x, y) is an interval here, since the points of X are not pairs."
                if flat
                else "Remove one pair of braces."
            )
            raise mismatch(head, value, "a point or a set", hint)
        elif isinstance(value, Condition):
            raise mismatch(head, value, "a point or a set", f"Did you mean {{x : {head.written}}}?")
        else:
            images.append(_image(binding, as_point(value, head)))
    return Sets(tuple(members)) if members else regions.union(images) if images else regions.EMPTY


def _image(binding: Binding, point: Coordinates) -> Region:
    """The values of the head. No solver knows 2ᵏ, so a few such values are worked out one by one."""
    numbers = [value for value in point if isinstance(value, Term)]
    raised = any(factor.name == "power()" for value in numbers for factor in value.factors())
    closed = logic.free_variables(binding.guard) <= set(binding.variables)
    places = (
        attempt(lambda: solutions(binding.guard, binding.variables, _POWERS)) if raised and closed else None
    )
    if not places or any(isinstance(value, Coded) for value in point):
        return regions.image(binding.variables, binding.guard, point)
    chosen = (dict(zip(binding.variables, place, strict=True)) for place in places)
    return regions.listing(
        [
            tuple(one.substitute(values).number if isinstance(one, Term) else one for one in point)
            for values in chosen
        ]
    )


def _asks_size(head: Node, clauses: Sequence[Node]) -> bool:
    words = ("size", "|", "card", "finite", "infinite")
    asking = (inner for clause in clauses for inner in walk(clause) if inner.text in words and inner.parts)
    return any(inner.parts[0].kind == "name" and inner.parts[0].text == head.text for inner in asking)


def _subsets(head: Node, clauses: Sequence[Node], env: Env) -> Sets | None:
    """`{A ⊆ S : conditions on the size of A}`, or None if the builder is of another kind."""
    ranges = [
        clause
        for clause in clauses
        if declared_by(clause)
        and clause.parts[0].text == head.text
        and head.text not in mentions(clause.parts[1], env)
    ]
    if not ranges or (
        ranges[0].operators == ("in",) and ranges[0].parts[1].kind not in ("call", "power", "name")
    ):
        return None
    found = [range_of(clause, env) for clause in ranges]
    sources = [one.members[0] for one in found if isinstance(one, Sets) and len(one.members) == 1]
    whole = [source for source in sources if isinstance(source, AllSubsets)]
    if len(whole) < len(found):
        return None
    rest = [clause for clause in clauses if clause not in ranges]
    return attempt(lambda: _by_size(head.text, whole, rest, env))


def _by_size(name: str, sources: Sequence[AllSubsets], clauses: Sequence[Node], env: Env) -> Sets:
    """The conditions are read twice: for a finite set of unknown size, and for an infinite one."""
    env = replace(env, live=env.live | {SIZE.name})
    start = len(env.risks)
    sizes = conditions.conjunction(clauses, env.binding(name, Sized(SIZE.term)))
    env.assume(logic.le(0, SIZE.term), start)
    try:
        infinite = conditions.conjunction(clauses, env.binding(name, Sized(Infinity(1))))
    except arithmetic.InfiniteSize:
        infinite = FALSE
    if infinite not in (TRUE, FALSE) or not logic.free_variables(sizes) <= {SIZE}:
        raise Undecided("the size of an arbitrary subset may be compared with constants only")
    within = regions.intersection([source.within for source in sources])
    sizes = all_of([sizes, *(source.sizes for source in sources)])
    return Sets((AllSubsets(within, sizes, infinite == TRUE and all(source.infinite for source in sources)),))
