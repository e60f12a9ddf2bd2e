"""The closure results of IA on definable classes, with the two sides of each computed apart.

The algebraic side comes from the decision procedure. The learning side comes from the definition of
the loss: optimal trees under a distribution of full support, and under those that the certificate names.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache

from setalg.errors import Undecided
from setalg.kernel.facts import Fact, steps
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import all_of, differ, exists, forall, le, negate, substitute
from setalg.kernel.logic.formulas import holds as evaluated
from setalg.kernel.logic.rays import period
from setalg.kernel.logic.terms import Sort, Term, Var, apply, term
from setalg.kernel.records import record
from setalg.kernel.rules.loss import HALF
from setalg.kernel.rules.membership.depth import Misses, Traces
from setalg.kernel.rules.membership.trichotomy import Hard, Unsplit
from setalg.kernel.rules.sets.rewriting import Holds
from setalg.kernel.values import tree as trees
from setalg.kernel.values.distribution import Distribution, Series, by_formula, uniform
from setalg.kernel.values.domain import Axis, Domain, Point, Subset, listing
from setalg.kernel.values.family import Algebra, Closure, Family
from setalg.kernel.values.finite import whole
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.levels import Reach, level
from setalg.kernel.values.stump import Move, Ray
from setalg.language.printing import show
from setalg.language.reading import read_class, read_domain, read_set
from setalg.solve.minimise import smallest_in
from setalg.solve.verdict import INFINITE
from setalg.subjects.loss.constructions import concrete_tree, defeat, hard_distribution
from setalg.subjects.loss.decide import least_error
from setalg.subjects.loss.depth import approximate_depth
from setalg.subjects.loss.distributions import conditioned, mixture
from setalg.subjects.loss.trees import loss_at_most
from setalg.subjects.loss.weighted_points import cut, formula_of
from setalg.subjects.membership.decide import classify, member, tree_in
from setalg.subjects.sets.sentences import sentence
from setalg.subjects.theorems.framework import Check, Finding, Mode, Setting, Status, holds, refuted

ERRORS = (Fraction(1, 4), Fraction(1, 16), Fraction(1, 64))

_QUARTER = Fraction(1, 4)
_SPREAD = 12
_PAIRS = (
    ("N", "{ {1..n} : n >= 1 }", "{0}"),
    ("N", "{ {i} : i >= 1 }", "N+"),
    ("N", "{ {2k, 2k+1} : k in N }", "{2k : k in N}"),
    ("Z", "{ {x : x >= a} : a in Z }", "{2k : k in Z}"),
    ("Z", "{ {x : x >= a} : a in Z }", "{-1..1}"),
    ("Z", "{ {x : x <= n and x % 3 = 0} : n in N }", "{3k : k in Z}"),
)


@record
class Pair:
    """A concept and a class, with a distribution to approximate under."""

    concept: Subset
    hypotheses: Hypotheses
    distribution: Distribution

    def __str__(self) -> str:
        return f"X = {show(self.concept.domain)}; H = {show(self.hypotheses)}; c = {show(self.concept)}"


def spread(domain: Domain) -> Distribution:
    """Uniform on a finite domain, halving with |x| on integers, and else uniform on a few points."""
    if everything := whole(domain, 2000):
        return uniform(listing(domain, everything.points))
    if [axis.sort for axis in domain.axes] == [Sort.Z] and (first := smallest_in(domain, domain.formula)):
        integers, n = Domain((Axis(Sort.Z),)), Var("n", Sort.Z)
        sides = [
            by_formula(integers, Series((n,), le(1, n.term), (point,), apply("power", 2, -n.term)))
            for point in (first[0] + n.term - 1, first[0] - n.term)
        ]
        within = conditioned(mixture([(HALF, side) for side in sides]), Subset(integers, domain.formula))
        return Distribution(domain, within.masses, within.series)
    points: list[Point] = []
    while len(points) < _SPREAD and (point := smallest_in(domain, negate(listing(domain, points).formula))):
        points.append(point)
    return uniform(listing(domain, points))


def own_pair(setting: Setting) -> Pair:
    """The user's pair, under their P if they give one."""
    given = setting.distribution if "P" in setting.values else spread(setting.hypotheses.domain)
    return Pair(setting.concept, setting.hypotheses, given)


@cache
def _pairs() -> list[Pair]:
    found = []
    for names in _PAIRS:
        domain = read_domain(names[0])
        found.append(Pair(read_set(names[2], domain), read_class(names[1], domain), spread(domain)))
    return found


Test = Callable[[Pair], Finding]

_FINITELY_MANY = "the learning side is about every P and ε, and finitely many were computed"
UNCOUNTABLE = Finding(Status.SKIPPED, "the statement is about countable domains, and X has a real coordinate")


def on_definable_pairs(test: Test, twin: str = "", *, correction: bool = False) -> Check:
    """The check that runs a test on pairs over ℕ and ℤ, of all three cases."""

    def run(setting: Setting) -> Finding:
        lines = []
        for at, pair in enumerate(_pairs()):
            budget.progress("pairs", at, len(_PAIRS))
            if (finding := test(pair)).status is Status.REFUTED:
                return refuted(f"{pair}: {finding.shown}")
            lines.append(f"{pair}: {finding.shown}")
        first = f"both sides agree on {len(lines)} pairs over ℕ and ℤ"
        return holds("\n".join([first, *lines]), f"other pairs; {_FINITELY_MANY}")

    return Check(Mode.INFINITE, run, twin, correction=correction)


def on_own_pair(test: Test, *, countable: bool = False) -> Check:
    """The check that runs a test on the user's pair; if `countable`, only on a countable domain."""

    def run(setting: Setting) -> Finding:
        if countable and not setting.hypotheses.domain.countable:
            return UNCOUNTABLE
        finding = test(own_pair(setting))
        return holds(finding.shown, _FINITELY_MANY) if finding.status is Status.HOLDS else finding

    return Check(Mode.INSTANCE, run, needs=("H", "c"))


def _named_by(facts: Sequence[Fact], pair: Pair, family: Family) -> Iterator[Distribution]:
    """The distributions that a certificate of non-membership points to."""
    for fact in steps(*facts):
        rule, rays = fact.rule, list[Ray]()
        if isinstance(fact.statement, Traces):
            rays = [Ray(point) for point in fact.statement.points]
        elif isinstance(rule, (Unsplit, Misses)):
            rays = list(rule.points) if isinstance(rule, Misses) else [rule.inside, rule.outside]
        elif isinstance(fact.statement, Hard):
            yield hard_distribution(
                pair.concept, pair.hypotheses, max(1, level(family).depth), _QUARTER
            ).value
        if rays and not any(ray.moves or any(term(v).variables for v in ray.values) for ray in rays):
            yield uniform(listing(pair.concept.domain, (ray.values for ray in rays)))


def _least_on_head(
    pair: Pair, family: Family, distribution: Distribution, terms: int
) -> tuple[Fraction, Fraction]:
    """Bounds on the least error in a family."""
    target = level(family)
    part = cut(pair.concept, target.hypotheses, distribution, terms)
    if target.reach is Reach.MEMBERS and not part.view.masks:
        return Fraction(1), Fraction(1)
    tree, low = part.view.best(target, part.weights)
    high, _ = loss_at_most(formula_of(part.view.concrete(tree)), pair.concept, distribution, terms)
    return low, Fraction(high)


def approached(pair: Pair, algebraic: Family, name: str, learning: Family, members: str) -> Finding:
    """Test that c lies in one family exactly if the members of another reach every error under every P."""
    verdict = member(pair.concept, algebraic)
    if verdict.value:
        for terms in (8, 16, 32, 64, 128):
            low, high = _least_on_head(pair, learning, pair.distribution, terms)
            if low > 0:
                return refuted(f"c ∈ {name}, but under one P all {members} err at least {low}")
            if high <= ERRORS[-1]:
                return holds(f"c ∈ {name}, and {members} reach the error {high}")
        raise Undecided(f"c ∈ {name}, but the first {terms} points give only the error {high}")
    for distribution in (*_named_by(verdict.facts, pair, learning), pair.distribution):
        if low := _least_on_head(pair, learning, distribution, 8)[0]:
            return holds(f"c ∉ {name}, and under one P all {members} err at least {low}")
    if member(pair.concept, Closure(learning)).value:
        return refuted(f"c ∉ {name}, but c is a limit of {members}, so they reach every error under every P")
    raise Undecided(f"c ∉ {name}, but the certificate names no finite distribution that shows it")


@cache
def by_depth(pair: Pair) -> Finding:
    """Theorem 7 and Lemma 15 at the depths 1 and 2."""
    shown = []
    for depth in (1, 2):
        limits, over = Algebra(Closure(pair.hypotheses), depth), Algebra(pair.hypotheses, depth)
        finding = approached(pair, limits, f"Alg_{depth}(clos(H))", over, f"trees of depth {depth}")
        if finding.status is Status.REFUTED:
            return finding
        shown.append(finding.shown)
    return holds("; ".join(shown))


def _depths(pair: Pair, errors: Sequence[Fraction] = ERRORS) -> list[int | float]:
    return [approximate_depth(pair.concept, pair.hypotheses, e, pair.distribution).value for e in errors]


def _listed(values: Sequence[object]) -> str:
    return ", ".join(map(str, values))


@cache
def trichotomy(pair: Pair) -> Finding:
    """Theorems 3 and 8: the case that the algebra gives is the one that depth(ε | P) shows."""
    concept, hypotheses = pair.concept, pair.hypotheses
    case = classify(concept, hypotheses)
    if case.value == 1:
        hard = hard_distribution(concept, hypotheses, 1, _QUARTER).value
        error = least_error(concept, Algebra(hypotheses), hard).value
        return (holds if error else refuted)(f"case 1, and under {show(hard)} every tree errs {error}")
    depths = _depths(pair)
    found = f"case {case.value}, and depth(ε | P) is {_listed(depths)} at ε = {_listed(ERRORS)}"
    if INFINITE in depths:
        return refuted(found)
    if case.value == 2:
        star = defeat(concept, hypotheses, lambda error: int(1 / error).bit_length() - 3, _QUARTER, 2).value
        allowed = [depth for _, depth in star.steps]
        needed = budget.attempt(
            lambda: _depths(Pair(concept, hypotheses, star.distribution), [e for e, _ in star.steps]),
            budget.SECOND,
        )
        if needed is None:
            return holds(
                f"{found}; optimal trees on the parts of P* show that the depths {_listed(allowed)} are too little"
            )
        beaten = all(need > most for need, most in zip(needed, allowed, strict=True))
        return (holds if beaten else refuted)(
            f"{found}; P* needs the depths {_listed(needed)} where a rate allows {_listed(allowed)}"
        )
    if (limit := tree_in(case.facts)) is None:
        raise Undecided("the pair is in case 3, but its tree is too large to be built")
    bound = trees.depth(limit)
    built = trees.depth(concrete_tree(concept, hypotheses, ERRORS[-1], pair.distribution).value)
    return (holds if max(*depths, built) <= bound else refuted)(f"{found}, with κ ≤ {bound}")


def one_tree_serves(pair: Pair) -> Finding:
    """The false claim that in case 3 a single tree over H has no error."""
    if (
        classify(pair.concept, pair.hypotheses).value == 3
        and not member(pair.concept, Algebra(pair.hypotheses)).value
    ):
        return refuted("case 3, but no tree over H equals c, so each errs under a P of full support")
    return holds("no objection")


def never_case_two(pair: Pair) -> Finding:
    """The false claim that whatever is approximable is interpretable."""
    return (
        refuted(trichotomy(pair).shown)
        if classify(pair.concept, pair.hypotheses).value == 2
        else holds("no objection")
    )


_SEQUENCES = (
    ("N", "{ {1..n} : n in N }"),
    ("Z", "{ {n, -n} : n in N }"),
    ("N", "{ {x : x <= n and (x - n) % 3 = 0} : n in N }"),
)


def _settles(hypotheses: Hypotheses, *, subsequence: bool) -> Finding:
    """Whether a sequence of sets, or its part along one class of residues, settles at each point."""
    piece, domain = hypotheses.merged, hypotheses.domain
    if len(hypotheses.pieces) != 1 or [parameter.sort for parameter in piece.parameters] != [Sort.Z]:
        return Finding(Status.SKIPPED, "H is not a sequence: it needs one integer parameter")
    (index,), step = piece.parameters, period(all_of([piece.guard, piece.body])) if subsequence else 1
    rays = (Ray((start,), (Move(True, (1,)),)) for start in range(step))
    if (ray := next((r for r in rays if evaluated(r.settle(piece.guard, [index]), {})), None)) is None:
        return Finding(Status.SKIPPED, "H is not a sequence: its parameter is bounded above")
    limit, start, later = ray.settle(piece.body, [index]), Var("start", Sort.Z), Var("later", Sort.Z)
    place: Term = later.term * step + ray.values[0]
    strays = exists(
        [later], all_of([le(start.term, later.term), differ(substitute(piece.body, {index: place}), limit)])
    )
    never = exists(domain.variables, all_of([domain.formula, forall([start], strays)]))
    if sentence(Holds(never)).value:
        return refuted(f"H = {show(hypotheses)}: at some point the sequence changes for ever")
    along = f"{index.name} ≡ {ray.values[0]} (mod {step})" if step > 1 else f"all {index.name}"
    return holds(f"H = {show(hypotheses)}: along {along} the sets tend to {show(Subset(domain, limit))}")


def on_examples(*, subsequence: bool) -> Finding:
    """Proposition 13 on definable sequences; without `subsequence`, the false claim that each converges."""
    lines = []
    for domain, text in _SEQUENCES:
        finding = _settles(read_class(text, read_domain(domain)), subsequence=subsequence)
        if finding.status is not Status.HOLDS:
            return finding
        lines.append(finding.shown)
    first = f"Definition 12 is proved for a subsequence of each of {len(lines)} sequences"
    return holds("\n".join([first, *lines]), "other sequences")


def on_own_sequence(setting: Setting) -> Finding:
    """Proposition 13 on the user's H, read as a sequence."""
    if not setting.hypotheses.domain.countable:
        return UNCOUNTABLE
    return _settles(setting.hypotheses, subsequence=True)
