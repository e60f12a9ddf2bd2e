"""Lower bounds on depth, as Lean proofs."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence

from setalg.kernel.logic.formulas import Formula, choose, differ, lt, truth
from setalg.kernel.logic.solver import solve, values_of
from setalg.kernel.rules.membership.depth import Misses, perfect_tree
from setalg.kernel.values.derived import any_ray, copies, leaf_variable
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.finite import Sample, positions
from setalg.kernel.values.levels import Level, Reach
from setalg.kernel.values.stump import Moves
from setalg.kernel.values.tree import Leaf, Node, Tree
from setalg.lean.classes import Known, Problem
from setalg.lean.formulas import Group, Value, by_cases, list_text
from setalg.lean.limits import AnyRay, along
from setalg.lean.props import FALSE, TRUE, Prop, all_of, any_of
from setalg.subjects.membership.traces import find_traces

_ADDED = 20


def labels(inside: Sequence[Prop], labelling: int) -> Prop:
    """What `Labels` of the prelude unfolds to."""
    return all_of([*(one if labelling >> at & 1 else ~one for at, one in enumerate(inside)), TRUE])


def _unfit_parts(sample: Sample, positive: int, traces: frozenset[int], depth: int) -> list[list[int]]:
    """For each depth from the greatest down, small parts of the sample that no tree of that depth fits.

    Whatever the root of a tree, one of its sides holds a whole part of the next depth.
    """

    def least(rows: int, depth: int) -> int:
        for row in positions(rows):
            if perfect_tree(rows ^ 1 << row, positive, traces, depth) is None:
                rows ^= 1 << row
        return rows

    levels = [[least(sample.everything, depth)]]
    for below in reversed(range(depth)):
        parts: list[int] = []
        for rows in levels[-1]:
            for trace in sorted(traces):
                sides = sorted((rows & trace, rows & ~trace), key=int.bit_count)
                if not any(part & side == part for part in parts for side in sides):
                    unfit = (side for side in sides if perfect_tree(side, positive, traces, below) is None)
                    parts.append(least(next(unfit, rows), below))
        levels.append(parts)
    return levels


def on_sample(problem: Problem, target: Level, points: Sequence[Point], traces: Collection[int]) -> Known:
    """No member of the level fits the concept on the points, where the class has only these traces."""
    script, p, sample = problem.script, problem.p, Sample(problem.hypotheses.domain, points)
    script.uses("Depth")
    values, positive = [problem.x.at(point) for point in points], sample.mask(problem.subset.formula)
    listed = script.declare(
        "noncomputable def", "sample", f" : List ({problem.x.type}) := {list_text(v.text for v in values)}"
    )
    inside = [problem.body(p, value) for value in values]
    every = any_of([*(labels(inside, trace) for trace in sorted(traces)), FALSE])
    arguments = [
        f"{problem.arguments} (c := {problem.concept.name})",
        f"(points := {listed}) (positive := {positive}) (traces := {list_text(sorted(traces))})",
        script.obligation([], [], all_of([*map(problem.domain, values), TRUE])),
        script.obligation([], [], labels([problem.concept(value) for value in values], positive)),
        f"(fun p => {script.obligation([p], [problem.guard(p)], every)})",
    ]
    lemma = "no_member_on_sample"
    if target.reach is Reach.DEPTH:
        (part,), *rest = _unfit_parts(sample, positive, frozenset(traces), target.depth)
        lemma = "no_tree_on_sample"
        arguments.append(f"{part} {list_text(map(list_text, rest))}")
    proof = "\n    ".join([lemma, *arguments, f"{len(points)} rfl (by decide +kernel)"])
    return problem.known("sample_bound", problem.level(target.reach, target.depth, closed=True), False, proof)


def refuting_sample(
    concept: Subset, target: Level, points: Sequence[Point]
) -> tuple[list[Point], Collection[int]] | None:
    """Points on which no member of the level fits the concept, with the traces there.

    As long as one fits, a point at which it errs is added. That need not end, so the search is bounded.
    """
    domain, hypotheses, found = concept.domain, target.hypotheses, list(points)
    while len(found) <= len(points) + _ADDED:
        sample, (traces, _) = Sample(domain, found), find_traces(hypotheses, found)
        positive = sample.mask(concept.formula)
        fitting: Tree[int] | None
        if target.reach is Reach.MEMBERS:
            fitting = Node(positive, Leaf(True), Leaf(False)) if positive in traces else None
        else:
            fitting = perfect_tree(sample.everything, positive, frozenset(traces), target.depth)
        if fitting is None:
            return found, traces
        says = _condition(
            fitting, sample.everything, {trace: s.body(hypotheses) for trace, s in traces.items()}
        )
        if (wrong := solve(domain.formula, differ(says, concept.formula))) is None:
            break
        found.append(values_of(domain.variables, wrong))
    return None


def _condition(tree: Tree[int], rows: int, tests: Mapping[int, Formula]) -> Formula:
    """Where a tree says yes. Each node holds the rows, of those that reach it, that pass its test."""
    if isinstance(tree, Leaf):
        return truth(tree.label)
    test = next(formula for trace, formula in tests.items() if trace & rows == tree.test)
    return choose(test, _condition(tree.yes, tree.test, tests), _condition(tree.no, rows ^ tree.test, tests))


class _Rivals:
    """The class whose members or trees are tried: H itself, or its limits along rays.

    The parameters of a limit are a base and a direction.
    """

    def __init__(self, problem: Problem, *, limits: bool) -> None:
        self.problem, self.limits = problem, limits
        self.guard, self.body, self.within = problem.guard, problem.body, ""
        self.kernel = problem.p.variables
        if limits:
            ray = AnyRay(problem.script, [(problem.guard, 0), (problem.body, 0)])
            guard, body = ray.settle(problem.guard, 0), ray.settle(problem.body, 0)
            self.guard, self.body = guard.limit, body.limit
            self.kernel = any_ray(problem.p.variables, "limit").base
            self.within = (
                f"(limits_along_rays (X := {problem.X}) (legal := fun q => {guard.limit.name} q.1 q.2) "
                f"(limit := fun q x => {body.limit.name} q.1 x q.2) {ray.arguments(problem.p)}\n"
                f"    fun _ p d ray => ⟨{guard.theorem} p d ray, fun x => {body.theorem} p x d ray⟩)"
            )

    def groups(self, node: int | None) -> list[Group]:
        """The parameters of a tree's node, or of a single member, under the names that the kernel gives them."""
        base = Group(f"p{node or ''}", self.kernel if node is None else copies(self.kernel, node))
        return [base, base.copy(f"d{node or ''}")] if self.limits else [base]

    def pattern(self, groups: Sequence[Group]) -> str:
        return f"⟨{groups[0].name}, {groups[1].name}⟩" if self.limits else groups[0].name


def misses(problem: Problem, target: Level, rule: Misses, varies: Known | None) -> Known:
    """Every member, or complete tree, errs at one of the rule's points. `varies` rules out the constants."""
    script, rivals = problem.script, _Rivals(problem, limits=target.closed)
    script.uses("Depth")
    depth = target.depth
    nodes = {n: rivals.groups(n) for n in range(1, 2**depth)} if target.reach is Reach.DEPTH else {}
    leaves = {n: Group(f"leaf{n}", (leaf_variable(n),)) for n in range(2**depth, 2 ** (depth + 1))}

    def test(groups: Sequence[Group], moves: Moves, x: Value) -> tuple[Prop, str]:
        ends = along(script, rivals.body, 1, moves)
        return ends.limit(groups[0], x, *groups[1:]), ends.proof(groups[0], x, *groups[1:])

    def accepts(node: int, at: Callable[[Sequence[Group]], tuple[Prop, str]]) -> tuple[Prop, str]:
        if node in leaves:
            label = Prop(f"(@LT.lt Int _ 0 {leaves[node].name})", lt(0, leaf_variable(node).term))
            return label, f"(Filter.Settles.const {label.text})"
        (passes, ends), (yes, left), (no, right) = (
            at(nodes[node]),
            accepts(2 * node, at),
            accepts(2 * node + 1, at),
        )
        return (passes & yes) | (~passes & no), f"(({ends}.and {left}).or ({ends}.not.and {right}))"

    def legal(node: int) -> Prop:
        return (
            all_of([rivals.guard(*nodes[node]), legal(2 * node), legal(2 * node + 1)])
            if node in nodes
            else TRUE
        )

    def pattern(node: int) -> str:
        if node in leaves:
            return leaves[node].name
        return f"⟨{rivals.pattern(nodes[node])}, {pattern(2 * node)}, {pattern(2 * node + 1)}⟩"

    single = rivals.groups(None) if target.reach is Reach.MEMBERS else None
    context = single or [*(group for groups in nodes.values() for group in groups), *leaves.values()]
    wrong, cases = [], []
    for ray in rule.points:
        x = problem.x.at(ray.values, *context)
        domain, concept = (along(script, one, 0, ray.moves) for one in (problem.domain, problem.concept))

        def at(groups: Sequence[Group], x: Value = x, moves: Moves = ray.moves) -> tuple[Prop, str]:
            return test(groups, moves, x)

        says, ends = at(single) if single else accepts(1, at)
        wrong.append(domain.limit(x) & ~says.iff(concept.limit(x)))
        cases.append(
            f"({domain.proof(x)}.and (Filter.Settles.iff {ends} {concept.proof(x)}).not).witness found"
        )
    some = script.obligation(
        context, [rivals.guard(*single) if single else legal(1)], any_of([*wrong, FALSE])
    )
    errs = f"fun {rivals.pattern(single) if single else pattern(1)} legal =>\n    {by_cases(f'{some} legal', cases)}"
    member = "member"
    if rivals.limits:
        member = f"({'' if single else 'AlgDepth.mono '}{rivals.within} _ member)"
    lemma = (
        "refute_member"
        if single
        else f"refute_tree {depth} ({f'.inr {varies.theorem}' if varies else '.inl rfl'})"
    )
    return problem.known("misses", target, False, f"fun member => {lemma} {member}\n    {errs}")
