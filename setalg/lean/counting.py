"""Bounds on depth by counting points or changes, as Lean proofs. A set is counted as a union of runs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from setalg.kernel.logic import formulas as kernel
from setalg.kernel.logic.formulas import Compare, Formula, atoms, eq, holds, le, lt, substitute
from setalg.kernel.logic.rays import period
from setalg.kernel.logic.solver import Solver, values_of
from setalg.kernel.logic.terms import Number, Sort, Var, floor, term
from setalg.kernel.rules.membership.counting import (
    ListPoints,
    SplitChanges,
    TooManyChanges,
    TooManyPoints,
    fresh_points,
)
from setalg.kernel.values.levels import Reach
from setalg.kernel.values.stump import Stump
from setalg.lean.classes import Known, Problem
from setalg.lean.formulas import Group, Unsupported, Value, names, number
from setalg.lean.orders import Order, same_point
from setalg.lean.props import FALSE, TRUE, Prop, all_of, any_of

Property = Callable[[Value], Prop]

_RUNS = 100
_K = Group("k", (Var("#k", Sort.Z),))


@dataclass(frozen=True)
class _Run:
    """`count` points from `first` on, each `step` further along the last axis. A single point has the step 0."""

    first: tuple[Number, ...]
    step: int
    count: int

    def point(self, k: Number) -> list[Number]:
        return [*self.first[:-1], term(k) * self.step + self.first[-1]]

    def index(self, point: Sequence[Number]) -> Number:
        return floor((term(point[-1]) - self.first[-1]) / self.step) if self.step else 0


def _stretches(formula: Formula, k: Var, enough: int) -> Iterator[tuple[int, int]]:
    """The intervals of integers that satisfy linear comparisons. One without an end is cut after `enough`."""
    comparisons = [atom.term for atom in atoms(formula) if isinstance(atom, Compare)]
    roots = {-value.constant // slope for value in comparisons if (slope := value.coefficient(k))}
    cuts = sorted({root + after for root in roots for after in (0, 1)} or {0})
    cuts = [cuts[0] - enough, *cuts, cuts[-1] + enough]
    for inside, group in groupby(pairwise(cuts), key=lambda ends: holds(formula, {k: ends[0]})):
        if inside:
            ends = list(group)
            yield ends[0][0], ends[-1][1] - ends[0][0]


def _runs(formula: Formula, variables: Sequence[Var], enough: int) -> list[_Run]:
    """Disjoint runs within a linear set, with `enough` points; or with all its points, if it has fewer."""
    (k,), last, runs = _K.variables, variables[-1], list[_Run]()
    solver, step = Solver(formula), period(formula)
    while enough > 0 and (model := solver.solve()) is not None:
        point = values_of(variables, model)
        fixed = dict(zip(variables[:-1] if last.sort is Sort.Z else variables, point, strict=False))
        row, found = kernel.all_of(eq(v.term, value) for v, value in fixed.items()), [_Run(point, 0, 1)]
        if last.sort is Sort.Z:
            residue = int(term(point[-1]).constant) % step
            row = kernel.all_of([row, kernel.divides(step, last.term - residue)])
            along = substitute(formula, {**fixed, last: k.term * step + residue})
            found = [
                _Run((*point[:-1], at * step + residue), step, n) for at, n in _stretches(along, k, enough)
            ]
        solver.add(kernel.negate(row))
        for run in found:
            if enough > 0:
                runs.append(_Run(run.first, run.step, min(run.count, enough)))
                enough -= runs[-1].count
        if len(runs) > _RUNS:
            raise Unsupported(f"a set that it counts has more than {_RUNS} runs of points")
    return runs


def _counted(problem: Problem, runs: Sequence[_Run]) -> tuple[Property, str]:
    """The property of lying in one of the runs, and the theorem that says how many points have it."""
    script, x = problem.script, problem.x
    script.uses("Counting")
    covered, total = script.predicate("covered", [x], kernel.FALSE), 0
    proof = script.theorem("count", f"Count {covered.name} 0", "Count.none")
    for run in runs:
        (k,), index = _K.value.terms, run.index(x.value.terms)
        point, place = x.at(run.point(k), _K), script.predicate("place", [_K, x], eq(index, k))
        within = Prop(f"(0 ≤ k ∧ k < {run.count})", kernel.all_of([le(0, k), lt(k, run.count)]))
        text = number(index, x.scope, Sort.Z)
        new = Prop(f"((fun {x.binder} => {text}) {point.text} = k)", place(_K, point).formula) & ~covered(
            point
        )
        bounds = Prop(
            f"0 ≤ {text} ∧ {text} < {run.count}", kernel.all_of([le(0, index), lt(index, run.count)])
        )
        back = same_point(Value(f"((fun {_K.binder} => {point.text}) {text})", tuple(run.point(index))), x)
        added = Prop(f"({bounds.text} ∧ {back.text})", (bounds & back).formula) | covered(x)
        covered, total = script.predicate("covered", [x], added.formula), total + run.count
        proof = script.theorem(
            "count",
            f"Count {covered.name} {total}",
            f"({proof}.run (fun k => {point.text}) (fun x => {text}) {run.count} {total} rfl\n"
            f"    fun k => {script.obligation([_K], [within], new)}).congr "
            f"fun x => {script.obligation([x], [], added.iff(covered(x)))}",
        )
    return covered, proof


def _many(problem: Problem, wanted: Property, count: int) -> str:
    """The proof that at least `count` points have the property."""
    x = problem.x
    covered, proof = _counted(problem, _runs(wanted(x.value).formula, x.variables, count))
    return f"({proof}.many fun x => {problem.script.obligation([x], [covered(x.value)], wanted(x.value))})"


def _exactly(problem: Problem, wanted: Property, most: int) -> tuple[int, str]:
    """How many points have the property, which is at most `most`, and the proof."""
    x = problem.x
    runs = _runs(wanted(x.value).formula, x.variables, most)
    covered, proof = _counted(problem, runs)
    same = problem.script.obligation([x], [], covered(x.value).iff(wanted(x.value)))
    return sum(run.count for run in runs), f"({proof}.congr fun x => {same})"


def _unknown(problem: Problem, count: int) -> list[Group]:
    return [Group(f"x{at}", own) for at, own in enumerate(fresh_points(problem.hypotheses.domain, count))]


def _side(problem: Problem, *, complement: bool) -> Property:
    return lambda x: problem.sides(x, x)[complement]


def _changes(problem: Problem, inside: Property) -> Property:
    """What `Changes` of the prelude unfolds to."""
    problem.script.uses("Changes")
    if problem.x.type != "Int":
        raise Unsupported("changes are counted on the integers only")

    def changes(x: Value) -> Prop:
        after = Value(f"({x.text} + 1)", (x.terms[0] + 1,))
        return all_of([problem.domain(x), problem.domain(after), ~inside(x).iff(inside(after))])

    return changes


def _rising(points: Sequence[Group]) -> Prop:
    pairs = (Prop(f"({a.name} < {b.name})", lt(*a.value.terms, *b.value.terms)) for a, b in pairwise(points))
    return all_of([*pairs, TRUE])


def too_many_points(problem: Problem, depth: int, rule: TooManyPoints) -> Known:
    p, order, points = problem.p, Order(problem.script, problem.x), _unknown(problem, rule.per_test + 1)
    inside = all_of([*(problem.domain(x) & problem.body(p, x) for x in points), TRUE])
    few = problem.script.obligation([p, *points], [problem.guard(p), order.chain(points), inside])
    sides = (
        _many(problem, _side(problem, complement=side), depth * rule.per_test + 1) for side in (False, True)
    )
    head = f"too_many_points {rule.per_test} {depth} {order.arguments()}"
    proof = "\n    ".join([head, f"(fun p legal{names(points)} => {few} legal)", *sides])
    return problem.known("counted", problem.level(Reach.DEPTH, depth, closed=True), False, proof)


def too_many_changes(problem: Problem, depth: int, rule: TooManyChanges) -> Known:
    p, points = problem.p, _unknown(problem, rule.per_test + 1)
    changes = _changes(problem, lambda x: problem.body(p, x))
    given = [problem.guard(p), _rising(points), all_of([*(changes(x.value) for x in points), TRUE])]
    few = problem.script.obligation([p, *points], given)
    many = _many(problem, _changes(problem, problem.concept), rule.per_test * (2**depth - 1) + 1)
    head = f"too_many_changes {rule.per_test} {depth} {many} (by decide)"
    proof = f"{head}\n    fun p legal{names(points)} => {few} legal"
    return problem.known("counted", problem.level(Reach.DEPTH, depth, closed=True), False, proof)


def _one_test(
    problem: Problem,
    points: Sequence[Group],
    given: Sequence[Prop],
    wanted: Property,
    stumps: Sequence[tuple[Stump, bool]],
) -> str:
    """The proof that one of the stumps, or its complement, is the wanted set, whatever the points are."""
    steps, errors, failures = [], [], []
    for at, (stump, flip) in enumerate(stumps):
        p, x = problem.p.at(problem.ray(stump).values, *points), problem.x.copy(f"z{at}")
        wrong = ~problem.body(p, x).iff(~(TRUE if flip else FALSE)).iff(wanted(x.value))
        steps.append(f"one_test {p.text} {flip} fun {x.name} failure{at} =>")
        errors.append(x)
        failures.append(~problem.guard(p) | (problem.domain(x) & wrong))
    none = problem.script.obligation([*points, *errors], [*given, *failures])
    known = "".join(f" given{at}" for at in range(len(given)))
    failed = "".join(f" failure{at}" for at in range(len(stumps)))
    return "\n    ".join([f"(fun{names(points)}{known} =>", *steps, f"False.elim ({none}{known}{failed}))"])


def list_points(problem: Problem, depth: int, rule: ListPoints) -> Known:
    side, points = _side(problem, complement=rule.complement), _unknown(problem, rule.per_test)
    _, count = _exactly(problem, side, depth * rule.per_test)
    placed = all_of([*(side(x.value) for x in points), TRUE])
    tests = _one_test(
        problem, points, [placed], lambda x: any_of([*(same_point(x, y) for y in points), FALSE]), rule.stumps
    )
    chosen = f"(side := fun x => {'¬ ' * rule.complement}{problem.concept.name} x)"
    lemma = f"list_points (X := {problem.X}) (H := {problem.text}) {chosen}"
    proof = f"{lemma} {rule.per_test} {depth} {count} (by decide)\n    {tests}"
    if rule.complement:
        proof = f"Set.mem_of_same (AlgDepth.compl ({proof})) fun _ => Classical.not_not"
    return problem.known("counted", problem.level(Reach.DEPTH, depth), True, proof)


def split_changes(problem: Problem, depth: int, rule: SplitChanges) -> Known:
    changes = _changes(problem, problem.concept)
    total, count = _exactly(problem, changes, rule.per_test * 2**depth)
    problem.script.uses("Halving")
    full, rest = divmod(total, rule.per_test)

    def testable(size: int, stumps: Sequence[tuple[Stump, bool]]) -> str:
        points = _unknown(problem, size)

        def odd(x: Value) -> Prop:
            result = FALSE
            for place in reversed(points):
                result = ~Prop(f"({place.name} < {x.text})", lt(*place.value.terms, *x.terms)).iff(result)
            return result

        given = [_rising(points), all_of([*(changes(x.value) for x in points), TRUE])]
        return _one_test(problem, points, given, odd, stumps) if size else "Testable.none"

    x, y, z = _unknown(problem, 3)
    between = Prop("(x0 < x1 ∧ x1 < x2)", _rising([x, y, z]).formula)
    interval = problem.script.obligation(
        [x, y, z], [problem.domain(x), problem.domain(z), between], problem.domain(y)
    )
    arguments = [
        f"(fun x0 x1 x2 => {interval})",
        testable(rule.per_test, rule.stumps),
        testable(rest, rule.rest),
    ]
    proof = "\n    ".join(
        [f"split_changes {rule.per_test} {full} {rest} {depth} {count} (by decide)", *arguments]
    )
    return problem.known("counted", problem.level(Reach.DEPTH, depth), True, proof)
