"""Giving variables their ranges, and reading the conditions on them."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from setalg import limits
from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic.budget import spend
from setalg.kernel.logic.formulas import TRUE, Formula, all_of
from setalg.kernel.logic.terms import Sort, Var, widest
from setalg.kernel.values.finite import solutions
from setalg.language.meaning import classes, conditions, regions
from setalg.language.meaning.environment import AllSubsets, Env, Sets, Want, as_point, as_region
from setalg.language.meaning.regions import Coordinates, Region
from setalg.language.meaning.risks import example, weakened
from setalg.language.meaning.variables import counted, mentions, subscripts
from setalg.language.syntax import Node, declared_by

_CASES = 100_000
"""The most values that the subscripts of one builder may take."""


@dataclass(frozen=True)
class Binding:
    """Variables with the condition on them, and the surroundings in which they have their names."""

    env: Env
    variables: tuple[Var, ...] = ()
    guard: Formula = TRUE

    def over(self, names: Sequence[str], region: Region, node: Node) -> Binding:
        """Add variables that range over a region. One name may stand for a whole tuple."""
        axes = region.axes or (Sort.Z,) * len(names)
        if len(names) not in (1, len(axes)):
            hint = (
                f"Write {len(axes)} variables." if len(axes) > 1 else "Write one variable, without brackets."
            )
            raise node.error(f"({', '.join(names)}) ranges over a set of dimension {len(axes)}", hint)
        whole = len(names) < len(axes)
        labels = [f"{names[0]}_{at + 1}" for at in range(len(axes))] if whole else names
        variables, point, env = self.env.fresh_point(labels, axes)
        for name, meaning in zip(names, [point] if whole else point, strict=True):
            env = env.binding(name, meaning)
        return Binding(env, (*self.variables, *variables), self.guard).where(regions.contains(region, point))

    def among(self, name: str, sets: Sets, node: Node) -> Iterator[Binding]:
        """Add a variable that ranges over a class. This gives one binding for each of its pieces."""
        for member in classes.members(sets, node):
            member, env = classes.renamed(member, self.env)
            env = env.binding(name, classes.cut(member.region, env))
            yield Binding(env, (*self.variables, *member.parameters), self.guard).where(member.guard)

    def where(self, condition: Formula) -> Binding:
        return replace(self, guard=all_of([self.guard, condition]))

    def point(self, names: Sequence[str], node: Node) -> Coordinates:
        return tuple(value for name in names for value in as_point(self.env.bound[name], node))


def bind(
    node: Node, names: Sequence[str], points: Sequence[str], clauses: Sequence[Node], env: Env
) -> Iterator[Binding]:
    """Give each name its range, and read the other clauses as conditions.

    A name without a range of its own ranges over X if it is among `points`, and is a parameter otherwise.
    Whatever the caller reads before it asks for the next binding need be defined only under this one's guard.
    """
    ranges, rest = _ranges(names, clauses, env)
    ranged = {name.text for group in ranges for name in declared_by(group[0])}
    loose = [name for name in points if name not in ranged]
    start = len(env.risks)
    bindings = [_unannotated(node, [name for name in names if name not in ranged], points, env)]
    for group in ranges:
        bindings = [longer for shorter in bindings for longer in _declare(shorter, group)]
    indices = (
        [name for name in names if name in subscripts(node, env)]
        if "_" in node.source.text[node.start : node.end]
        else []
    )
    for binding in bindings:
        spend()
        if 0 < len(loose) < len(points) == len(env.universe(node).axes):
            binding = binding.where(regions.contains(env.universe(node), binding.point(points, node)))
        middle = len(env.risks)
        condition = conditions.conjunction(rest, binding.env)
        env.assume(binding.guard, middle)
        if middle == len(env.risks) and len(bindings) == 1:
            env.assume(condition, start, middle)
        for case in _unrolled(_ordered(binding.where(condition), names), indices):
            before = len(env.risks)
            yield case
            env.assume(case.guard, before)


def _ordered(binding: Binding, names: Sequence[str]) -> Binding:
    """The variables in the order in which they were written."""
    order = {name: at for at, name in enumerate(names)}

    def place(variable: Var) -> int:
        return order.get(variable.name, order.get(variable.name.partition("_")[0], len(order)))

    return replace(binding, variables=tuple(sorted(binding.variables, key=place)))


def _unannotated(node: Node, names: Sequence[str], points: Sequence[str], env: Env) -> Binding:
    binding, loose = Binding(env), [name for name in points if name in names]
    if loose and len(loose) == len(points):
        binding = binding.over(points, env.universe(node), node)
    elif loose and len(points) == len(env.universe(node).axes):
        for name, axis in zip(points, env.universe(node).axes, strict=True):
            binding = binding.over([name], regions.whole_axis(axis), node) if name in loose else binding
    else:
        loose = []
    parameters = [name for name in names if name not in loose]
    integers = counted(node, env) | subscripts(node, env) if parameters else set()
    for name in parameters:
        sort = Sort.Z if name in integers else widest(map(regions.sort_of, env.universe(node).axes))
        binding = binding.over([name], Region((sort,), TRUE), node)
    return binding


def _ranges(names: Collection[str], clauses: Sequence[Node], env: Env) -> tuple[list[list[Node]], list[Node]]:
    """The clauses that give ranges, grouped by variable and in order of dependence; and the others."""
    groups: dict[tuple[str, ...], dict[Node, set[str]]] = {}
    for clause in clauses:
        key = tuple(name.text for name in declared_by(clause))
        if not key or any(name not in names for name in key):
            continue
        needs = mentions(clause.parts[1], env, names)
        if clash := next((name for name in key if name in needs and env.knows(name)), None):
            raise clause.error(
                f"{clash} is bound here, and also used in its own range", "Rename one of the two."
            )
        if needs.isdisjoint(key) and (key in groups or all(set(key).isdisjoint(other) for other in groups)):
            groups.setdefault(key, {})[clause] = needs
    ordered = []
    while groups:
        waiting = {name for key in groups for name in key}
        ready = {
            key: [clause for clause in group if waiting.isdisjoint(group[clause])]
            for key, group in groups.items()
        }
        # Where ranges depend on one another in a circle, the first is read as a condition.
        key = next((key for key in ready if ready[key]), next(iter(groups)))
        del groups[key]
        ordered += [ready[key]] if ready[key] else []
    used = {clause for group in ordered for clause in group}
    return ordered, [clause for clause in clauses if clause not in used]


def _declare(binding: Binding, group: list[Node]) -> list[Binding]:
    env, names = binding.env, [name.text for name in declared_by(group[0])]
    start = len(env.risks)
    found = [range_of(clause, env) for clause in group]
    env.assume(binding.guard, start)
    if isinstance(found[0], Sets):
        members = binding.among(names[0], found[0], group[0])
        return [one.where(conditions.conjunction(group[1:], one.env)) for one in members]
    ranges = [as_region(one, clause.parts[1]) for one, clause in zip(found, group, strict=True)]
    return [binding.over(names, regions.intersection(ranges), group[0])]


def range_of(clause: Node, env: Env) -> Region | Sets:
    """What the variable of `n in N`, `A in H` or `A ⊆ X` ranges over."""
    variable, source = clause.parts
    if clause.operators != ("in",):
        return Sets((AllSubsets(env.region(source), TRUE, True),))
    single = variable.kind == "name"
    meaning = env.written_out(env.value(source, Want.ANYTHING if single else Want.SET))
    return meaning if isinstance(meaning, Sets) and single else as_region(meaning, source)


def _unrolled(binding: Binding, indices: Sequence[str]) -> list[Binding]:
    """One binding for each value of the variables that pick coordinates, if these are few."""
    chosen = [variable for variable in binding.variables if variable.name.rstrip("'") in indices]
    if not chosen or any(isinstance(meaning, Region) for meaning in binding.env.bound.values()):
        return [binding]
    own = all_of(part for part in logic.conjuncts(binding.guard) if logic.free_variables(part) <= set(chosen))
    box = all_of(all_of([logic.le(0, one.term), logic.le(one.term, limits.DIMENSION)]) for one in chosen)
    places = solutions(own, chosen, _CASES)
    if places is None and example(weakened(all_of([own, logic.negate(box)]))) is None:
        places = solutions(all_of([own, box]), chosen, _CASES)
    cases = []
    for place in places or []:
        values, env = dict(zip(chosen, place, strict=True)), binding.env
        for variable, value in values.items():
            env = env.binding(variable.name.rstrip("'"), value)
        others = tuple(variable for variable in binding.variables if variable not in values)
        cases.append(Binding(env, others, logic.substitute(binding.guard, values)))
    return [binding] if places is None else cases
