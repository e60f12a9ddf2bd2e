"""The evidence for and against membership, as Lean proofs. Each function proves all that its evidence shows."""

from __future__ import annotations

from collections.abc import Callable

from setalg.kernel.logic import formulas
from setalg.kernel.logic.formulas import le, lt
from setalg.kernel.logic.terms import Sort, Var, term, widest
from setalg.kernel.rules.membership.trichotomy import SparsePairs, Splitters, Unsplit, ray_pair
from setalg.kernel.values import tree as trees
from setalg.kernel.values.finite import stumps_of, whole
from setalg.kernel.values.levels import Reach
from setalg.kernel.values.stump import Ray, Stump
from setalg.kernel.values.tree import Leaf, Node, Tree
from setalg.lean.classes import Known, Problem
from setalg.lean.formulas import Group, Unsupported, Value, by_cases, names, rounded_fractions
from setalg.lean.limits import AnyRay, along, ray_filter
from setalg.lean.props import FALSE, TRUE, Prop, all_of, any_of


def _test(problem: Problem, ray: Ray, base: Value, *, closed: bool) -> tuple[Prop, Callable[[str], str]]:
    """A stump's guard, and the step from a proof of that to one that the stump lies in H, or in clos(H)."""
    script = problem.script
    guard, body = along(script, problem.guard, 0, ray.moves), along(script, problem.body, 0, ray.moves)

    def member(legal: str) -> str:
        if ray.moves:
            return f"(limit_member (X := {problem.X}) _ {guard.proof(base)} {body.proof(base)} {legal})"
        plain = f"(family.member {problem.arguments} {base.text} {legal})"
        return f"(clos.base _ {plain})" if closed else plain

    return guard.limit(base), member


def by_tree(problem: Problem, tree: Tree[Stump]) -> Known:
    script, x = problem.script, problem.x
    closed = any(stump.ray.moves for stump in trees.tests(tree))

    def test(stump: Stump) -> tuple[Prop, str]:
        ray = problem.ray(stump)
        base = problem.p.at(ray.values)
        guard, member = _test(problem, ray, base, closed=closed)
        body = along(script, problem.body, 0, ray.moves).limit
        return body(base, x), member(script.obligation([], [], guard))

    def build(part: Tree[Stump]) -> tuple[Prop, str]:
        if isinstance(part, Leaf):
            return (TRUE, "(tree_leaf True)") if part.label else (FALSE, "(tree_leaf False)")
        (passes, member), (yes, left), (no, right) = test(part.test), build(part.yes), build(part.no)
        return (passes & yes) | (~passes & no), f"(tree_node {member}\n    {left} {right})"

    if isinstance(tree, Node) and (tree.yes, tree.no) == (Leaf(True), Leaf(False)):
        (shown, member), level = test(tree.test), problem.level(Reach.MEMBERS, closed=closed)
    else:
        (shown, member), level = build(tree), problem.level(Reach.DEPTH, trees.depth(tree), closed=closed)
    same = script.obligation([x], [problem.domain(x)], shown.iff(problem.concept(x)))
    return problem.known("tree", level, True, f"same_member {member} fun x => {same}")


def by_partition(problem: Problem) -> Known:
    """A listed class that splits every pair across the concept gives a tree: always take the most even test."""
    sample, stumps = whole(problem.hypotheses.domain), stumps_of(problem.hypotheses)
    if sample is None or stumps is None:
        raise Unsupported("the domain or the class cannot be listed")
    masks = {sample.mask(stump.body(problem.hypotheses)): stump for stump in stumps}
    positive = sample.mask(problem.subset.formula)

    def grow(rows: int) -> Tree[Stump]:
        splitting = [mask for mask in masks if rows & mask not in (0, rows)]
        if rows & positive in (0, rows) or not splitting:
            return Leaf(bool(rows & positive))
        best = min(splitting, key=lambda mask: abs((rows & mask).bit_count() - (rows & ~mask).bit_count()))
        return Node(masks[best], grow(rows & best), grow(rows & ~best))

    return by_tree(problem, grow(sample.everything))


def _ends_on_its_side(problem: Problem, ray: Ray, *, inside: bool) -> str:
    """The proof that a ray ends up in the concept, or in the rest of the domain."""
    base = problem.x.at(ray.values)
    domain, concept = (along(problem.script, p, 0, ray.moves) for p in (problem.domain, problem.concept))
    label = concept.limit(base) if inside else ~concept.limit(base)
    there = problem.script.obligation([], [], domain.limit(base) & label)
    return f"(({domain.proof(base)}.and {concept.proof(base)}{'' if inside else '.not'}).holds {there})"


def not_constant(problem: Problem, rule: Unsplit) -> Known:
    sides = (
        _ends_on_its_side(problem, rule.inside, inside=True),
        _ends_on_its_side(problem, rule.outside, inside=False),
    )
    proof = f"not_constant (Filter.witness _ {sides[0]}) (Filter.witness _ {sides[1]})"
    return problem.known("varies", problem.level(Reach.DEPTH), False, proof)


def unsplit(problem: Problem, rule: Unsplit) -> Known:
    script, p, rays = problem.script, problem.p, (rule.inside, rule.outside)
    x, y = (problem.x.at(ray.values) for ray in rays)
    if not any(ray.moves for ray in rays):
        sides = " ".join(script.obligation([], [], side) for side in problem.sides(x, y))
        alike = script.obligation([p], [problem.guard(p)], problem.body(p, x).iff(problem.body(p, y)))
        proof = f"unsplit_points {x.text} {y.text} {sides} fun p => {alike}"
        return problem.known("unsplit", problem.level(Reach.SIGMA), False, proof)
    left, right = (along(script, problem.body, 1, ray.moves) for ray in rays)
    alike = script.obligation([p], [problem.guard(p)], left.limit(p, x).iff(right.limit(p, y)))
    arguments = [
        *(
            f"({ray_filter(script, problem.x, ray.moves)} {z.text})"
            for ray, z in zip(rays, (x, y), strict=True)
        ),
        _ends_on_its_side(problem, rule.inside, inside=True),
        _ends_on_its_side(problem, rule.outside, inside=False),
        f"(fun p => {left.proof(p, x)})",
        f"(fun p => {right.proof(p, y)})",
    ]
    proof = "\n    ".join(["unsplit_rays", *arguments, f"fun p => {alike}"])
    return problem.known("unsplit", problem.level(Reach.ALGEBRA), False, proof)


def split_points(problem: Problem, rule: Splitters) -> Known:
    if not problem.hypotheses.domain.countable:
        raise Unsupported("σ-algebras on real numbers need Lusin's theorem")
    script, pair = problem.script, ray_pair(problem.subset, problem.hypotheses, moving=False)
    x, y = Group("x", pair[0].base), Group("y", pair[1].base)
    serves, cases = [], []
    for ray in map(problem.ray, rule.stumps):
        base = problem.p.at(ray.values, x, y)
        guard, body = along(script, problem.guard, 0, ray.moves), along(script, problem.body, 0, ray.moves)
        serves.append(guard.limit(base) & ~body.limit(base, x).iff(body.limit(base, y)))
        cases.append(
            f"({guard.proof(base)}.and ({body.proof(base, x)}.iff {body.proof(base, y)}).not).witness found"
        )
    some = script.obligation([x, y], problem.sides(x, y), any_of([*serves, FALSE]))
    proof = f"split_points fun x y inside outside =>\n    {by_cases(f'{some} inside outside', cases)}"
    return problem.known("splitters", problem.level(Reach.SIGMA), True, proof)


def split_rays(problem: Problem, rule: Splitters) -> Known:
    script, rays = problem.script, [problem.ray(stump) for stump in rule.stumps]
    bodies = [along(script, problem.body, 0, ray.moves if rule.limits else ()).limit for ray in rays]
    any_ray = AnyRay(script, [(problem.domain, 0), (problem.concept, 0), *((body, 1) for body in bodies)])
    domain, concept = any_ray.settle(problem.domain, 0), any_ray.settle(problem.concept, 0)
    pair = ray_pair(problem.subset, problem.hypotheses, moving=True)
    x, y = Group("x", pair[0].base), Group("y", pair[1].base)
    d, e = x.copy("d"), y.copy("e")
    serves, cases = [], []
    for ray, body in zip(rays, bodies, strict=True):
        base, ends = problem.p.at(ray.values, x, y), any_ray.settle(body, 1)
        if rule.limits:
            guard, member = _test(problem, ray, base, closed=True)
            serves.append(guard & ~ends.limit(base, x, d).iff(ends.limit(base, y, e)))
            sides = f"({ends.proof(base, x, d)} first), ({ends.proof(base, y, e)} second)"
            cases.append(f"⟨_, {member('found.1')}, _, _, {sides}, found.2⟩")
        else:
            legal, far = along(script, problem.guard, 0, ray.moves), along(script, ends.limit, 0, ray.moves)
            serves.append(legal.limit(base) & ~far.limit(base, x, d).iff(far.limit(base, y, e)))
            apart = f"({far.proof(base, x, d)}.iff {far.proof(base, y, e)}).not"
            exists = f"({legal.proof(base)}.and {apart}).witness found"
            sides = f"(fun p => {ends.theorem} p x d first) (fun p => {ends.theorem} p y e second)"
            cases.append(f"Splits.of_parameters {sides} ({exists})")
    placed = [domain.limit(x, d) & concept.limit(x, d), domain.limit(y, e) & ~concept.limit(y, e)]
    some = script.obligation([x, d, y, e], placed, any_of([*serves, FALSE]))
    inside = f"((({domain.proof(x, d)} first).and ({concept.proof(x, d)} first)).value inside)"
    outside = f"((({domain.proof(y, e)} second).and ({concept.proof(y, e)} second).not).value outside)"
    proof = (
        f"split_rays {any_ray.arguments(x)} fun _ x d first _ y e second inside outside =>\n"
        f"    {by_cases(f'{some} {inside} {outside}', cases)}"
    )
    return problem.known("splitters", problem.level(Reach.ALGEBRA, closed=rule.limits), True, proof)


def sparse_pairs(problem: Problem, rule: SparsePairs) -> str:
    """The theorem that the concept is hard. An index of the sequence is a step s with its gap, which stands for 1/s."""
    script, p = problem.script, problem.p
    script.uses("Sparse")
    sorts = [variable.sort for variable in problem.x.variables]
    if not problem.hypotheses.domain.countable:
        raise Unsupported("limits of sets of real numbers need measure theory")
    # Arithmetic is quicker in one sort, so the step is an integer only where that can matter.
    rounds = any(rounded_fractions(one.formula) for one in (problem.domain, problem.concept, problem.body))
    i = Group(
        "i", (Var("#step", Sort.Z if Sort.Z in sorts or rounds else Sort.Q), Var("#gap", widest(sorts)))
    )
    j, k = i.copy("j"), i.copy("k")
    (s, gap), (t, later) = i.value.terms, j.value.terms
    dense, ratio = Sort.Q in sorts, max(rule.ratio, 2)
    legal = script.predicate("legal", [i], formulas.all_of([le(1, s), *[lt(0, gap), le(gap, 1)] * dense]))
    rising = [le(s * ratio, t), *[le(later * ratio, gap)] * dense]
    before = script.predicate("before", [i, j], formulas.all_of(rising))
    first, following = i.at([1, 1]), i.at([s * ratio, term(gap) / ratio if dense else gap], i)

    def pair(index: Group) -> tuple[Value, Value]:
        x, y = (problem.x.at(track.at(*index.value.terms), index) for track in (rule.inside, rule.outside))
        return x, y

    chain = [i.copy(f"i{at}") for at in range(rule.count + 1)]
    order = all_of([*map(before, chain, chain[1:]), TRUE])
    splits = [legal(one) & ~problem.body(p, pair(one)[0]).iff(problem.body(p, pair(one)[1])) for one in chain]
    few = script.obligation([p, *chain], [problem.guard(p), order, all_of([*splits, TRUE])])
    transitive = script.obligation([i, j, k], [legal(i), legal(j), before(i, j), before(j, k)], before(i, k))
    arguments = [
        f"sparse_pairs {rule.count}",
        *(f"(fun {i.binder} => {point.text})" for point in pair(i)),
        f"{legal.name} {before.name} {first.text} (fun i => {following.text})",
        script.obligation([], [], legal(first)),
        f"(fun i => {script.obligation([i], [legal(i)], legal(following) & before(i, following))})",
        f"(fun i j k => {transitive})",
        *(f"(fun i => {script.obligation([i], [legal(i)], side)})" for side in problem.sides(*pair(i))),
        f"fun p legal{names(chain)} => {few} legal",
    ]
    return script.theorem("hard", f"Hard {problem.text} {problem.c}", "\n    ".join(arguments))
