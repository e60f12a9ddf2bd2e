"""Giving each variable its range: the one that a clause gives, or else the usual one."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from setalg.kernel.logic.terms import Sort, widest
from setalg.kernel.reading.nodes import Apply, Expression, Range
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import ElementType, NumberType, coordinates
from setalg.kernel.records import unique_record
from setalg.language.customs import INDICES, TOLERANCES
from setalg.language.resolving import cutting
from setalg.language.resolving.context import Env, Want, built, element_type, joined_by
from setalg.language.resolving.variables import counted, mentions, subscripts
from setalg.language.syntax import Node, declared_by

SYSTEMS = {Sort.Z: Apply(Op.INTEGERS), Sort.Q: Apply(Op.RATIONALS), Sort.R: Apply(Op.REALS)}


@unique_record
class _Plan:
    """Names that get their range together, from a clause or as it stands."""

    names: tuple[str, ...]
    source: Node | Expression
    needs: frozenset[str] = frozenset()


def bind(
    node: Node,
    names: Sequence[str],
    points: Sequence[str],
    clauses: Sequence[Node],
    env: Env,
    usual: Mapping[str, Expression] | None = None,
) -> tuple[tuple[Range, ...], Expression, Env]:
    """The ranges of the names, the other clauses as a condition, and the surroundings under them.

    A name that no clause gives a range has the one in `usual`. Otherwise it ranges over X if it is among
    `points`, and is a parameter if not. The ranges are in the order of `names`, as far as they can be.
    """
    clauses = [*_shared_ranges(set(names) - {*points, *TOLERANCES}, clauses), *clauses]
    plans = _from_clauses(names, clauses, env)
    ranged = {name for plan in plans for name in plan.names} | set(usual or ())
    loose = [name for name in points if name not in ranged]
    if loose and (
        len(loose) == len(points) or len(points) == len(coordinates(element_type(env.universe(node))))
    ):
        plans = [
            _Plan(tuple(points), env.universe(node)),
            *(p for p in plans if set(p.names).isdisjoint(points)),
        ]
    for name in (name for name in names if name not in ranged and name != "x"):
        _refuse_choice_of_carrier(name, node, env)
    ranged = {name for plan in plans for name in plan.names}
    plans += [
        _Plan((name,), (usual or {}).get(name) or parameter_range(name, node, clauses, env))
        for name in names
        if name not in ranged
    ]
    plans.sort(key=lambda plan: min(map(names.index, plan.names)))
    ranges, used = [], set()
    while plans:
        waiting = {name for plan in plans for name in plan.names}
        plan = next(plan for plan in plans if waiting.isdisjoint(plan.needs))
        plans.remove(plan)
        place = plan.source if isinstance(plan.source, Node) else node
        used.add(place)
        found, env = env.over(
            plan.names, range_of(plan.source, env) if isinstance(plan.source, Node) else plan.source, place
        )
        ranges.append(found)
    conditions = [env.condition(clause) for clause in clauses if clause not in used]
    return tuple(ranges), joined_by(Op.AND, node, conditions), env


def _shared_ranges(names: Collection[str], clauses: Sequence[Node]) -> list[Node]:
    """The clause `m ∈ ℕ` that `m < n ∈ ℕ` implies, for each such name that has no range of its own."""
    ranged = {name.text for clause in clauses for name in declared_by(clause)}
    return [
        replace(clause, parts=(part, clause.parts[1]))
        for clause, chain in pairwise(clauses)
        if declared_by(clause) and chain.kind == "compare" and chain.parts[-1] is clause.parts[0]
        for part in chain.parts[:-1]
        if part.kind == "name" and part.text in names and part.text not in ranged
    ]


def _refuse_choice_of_carrier(name: str, node: Node, env: Env) -> None:
    """Among several arbitrary sets, X is only one that a variable might range over."""
    carriers = [one for one, let in env.file.declared.items() if let.over is None]
    if len(carriers) > 1 and name not in counted(node, env) | subscripts(node, env):
        hint = f"Give it a range, as in `{name} in {carriers[1]}`."
        raise node.error(f"{name} may range over {' or '.join(carriers)}", hint)


def _from_clauses(names: Collection[str], clauses: Sequence[Node], env: Env) -> list[_Plan]:
    """The first clause that gives each name a range, leaving out those that would go round in a circle."""
    candidates = []
    for clause in clauses:
        key = tuple(name.text for name in declared_by(clause))
        if not key or any(name not in names for name in key):
            continue
        needs = frozenset(mentions(clause.parts[1], env, names)).intersection(names)
        if clash := next((name for name in key if name in needs and env.knows(name)), None):
            message = f"{clash} is bound here, and also used in its own range"
            raise clause.error(message, "Rename one of the two.")
        if needs.isdisjoint(key):
            candidates.append(_Plan(key, clause, needs))
    chosen: list[_Plan] = []
    while candidates:
        waiting = {name for plan in candidates for name in plan.names}
        firsts = [
            one
            for at, one in enumerate(candidates)
            if all(set(one.names).isdisjoint(o.names) for o in candidates[:at])
        ]
        ready = [plan for plan in (*firsts, *candidates) if waiting.isdisjoint(plan.needs)]
        # Where ranges depend on one another in a circle, the first is read as a condition.
        settled = ready[0] if ready else candidates[0]
        chosen += ready[:1]
        candidates = [plan for plan in candidates if set(plan.names).isdisjoint(settled.names)]
    return chosen


def range_of(clause: Node, env: Env) -> Expression:
    """What the variable of `n in N`, `A in H` or `A ⊆ X` ranges over."""
    variable, source = clause.parts
    if clause.operators != ("in",):
        return power_set(env.set(source, Want.ANYTHING if source.kind == "braces" else Want.SET), env, source)
    return env.set(source, Want.ANYTHING if variable.kind == "name" else Want.SET)


def power_set(found: Expression, env: Env, node: Node) -> Expression:
    """The subsets. Like the members of any class, they are cut to X."""
    return built(Op.POWER_SET, node, cutting.cut(found, env, node))


def usual_sort(node: Node, env: Env) -> Sort:
    """The numbers that X is built from."""
    if env.file.space:
        return widest(axis.sort for axis in env.file.space.axes)
    parts = coordinates(element_type(env.universe(node)))
    return widest(part.sort for part in parts if isinstance(part, NumberType))


def parameter_range(name: str, node: Node, clauses: Sequence[Node], env: Env) -> Expression:
    """ℤ for a name that counts or is a subscript. Any other ranges over the numbers that X is built from."""
    if name in counted(node, env) or name in subscripts(node, env):
        return SYSTEMS[Sort.Z]
    universe = env.universe(node)
    if isinstance(element_type(universe), ElementType):
        return universe
    sort = usual_sort(node, env)
    if (
        sort is not Sort.Z
        and name in INDICES
        and not any(_tells_sort(one) for one in clauses if name in one.free)
    ):
        message = f"{name} may range over the integers or over {sort}, so this can be read in two ways"
        if env.takes_other_range(node, message, f"Write `{name} in Z` or `{name} in {sort}`."):
            return SYSTEMS[Sort.Z]
    return SYSTEMS[sort]


def _tells_sort(clause: Node) -> bool:
    """Whether a clause holds only of integers, as `n is odd` does, or is plainly not about them, as `0 < k < 1`."""
    if clause.kind == "congruent" or clause.text in ("even", "odd", "prime", "composite", "square"):
        return True
    ends = [part.text for part in clause.parts if part.kind == "number"]
    return any("." in end for end in ends) or (sorted(ends) == ["0", "1"] and "<" in clause.operators)
