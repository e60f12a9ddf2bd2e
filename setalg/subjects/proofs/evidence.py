"""Evidence by hand. It goes to the same rules as found evidence, and the decision then starts from its fact."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from setalg.errors import InputError, Rejected, Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import negate
from setalg.kernel.logic.terms import Apply as Applied
from setalg.kernel.logic.terms import Number, Term, Var, term, total
from setalg.kernel.lowering.environment import Env
from setalg.kernel.lowering.lower import Compute, Lowering
from setalg.kernel.reading.nodes import Apply, Computed, Definition, Expression, Reading, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import walk
from setalg.kernel.reading.types import INTEGER, RATIONAL, is_class
from setalg.kernel.rules.membership.polynomial import STEP, CurvedPairs
from setalg.kernel.rules.membership.trichotomy import ByTree, Hard, Member, Unsplit
from setalg.kernel.rules.sets.rewriting import plain
from setalg.kernel.rules.vc.shattering import Dimension, ShatteredSet
from setalg.kernel.values import tree as trees
from setalg.kernel.values.domain import Point, Subset, listing
from setalg.kernel.values.family import Algebra, Closure, Family, generators
from setalg.kernel.values.finite import solutions
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.questions import as_class
from setalg.kernel.values.stump import CurveMove, Move, Ray, Split, Stump
from setalg.kernel.values.tree import Leaf, Node, Tree
from setalg.language.printing import show
from setalg.language.proofs.moves import Evidence, EvidenceKind
from setalg.solve.elimination import Eliminator
from setalg.solve.verdict import underlying
from setalg.subjects.membership.decide import member, tree_in
from setalg.subjects.membership.nonlinear.curve_limits import curve_ray
from setalg.subjects.proofs.state import State
from setalg.subjects.proofs.work import ONE_TEST, PAIR_COUNT, PAIR_COUNTS
from setalg.subjects.vc.shattering import shatters


@dataclass(frozen=True)
class Offered:
    """Evidence as it was read. `names` are the parameters of a limit."""

    written: Evidence
    parts: tuple[Expression, ...]
    names: tuple[str, ...] = ()


def offered(evidence: Evidence, state: State) -> Offered:
    """Read the evidence where its step stands."""
    clock: dict[str, Expression] = {
        evidence.clock: Variable(evidence.clock, INTEGER if evidence.far else RATIONAL)
    }
    more, parts, names = clock if evidence.clock else {}, list(evidence.parts), []
    for at, part in enumerate(parts if evidence.kind is EvidenceKind.LIMIT else ()):
        if part.node.operators != ("==",) or part.node.parts[0].kind != "name":
            raise InputError("this gives no parameter its value", part.place, "Write it as in a = t^2.")
        names.append(part.node.parts[0].text)
        parts[at] = replace(part, node=part.node.parts[1])
    return Offered(evidence, tuple(state.read(part, more) for part in parts), tuple(names))


def fact_from(step: Reading, offered: Offered, defined: Mapping[str, Definition], compute: Compute) -> Fact:
    """What the evidence proves of the step's concept and class. Raises `Rejected` if it does not hold."""
    lowering = Lowering(defined, step.domain, compute)
    kind, parts = offered.written.kind, offered.parts
    concept, hypotheses = _subject(step, lowering, offered.written)
    if kind is EvidenceKind.SHATTERED:
        return _shattered(hypotheses, lowering.value(parts[0]), offered.written)
    assert concept is not None
    if kind is EvidenceKind.TREE:
        return _tree(concept, hypotheses, lowering.value(parts[0]), offered.written)
    clock = STEP.term if offered.written.far else STEP.term**-1
    env = Env(lowering).binding({offered.written.clock: clock})
    points = [_point(env.value(part), offered.written) for part in parts]
    if kind is EvidenceKind.LIMIT:
        return _limit(
            concept,
            hypotheses,
            dict(zip(offered.names, (point[0] for point in points), strict=True)),
            offered.written,
        )
    return _either_way(concept, hypotheses, points, hard=kind is EvidenceKind.PAIRS)


def _subject(step: Reading, lowering: Lowering, evidence: Evidence) -> tuple[Subset | None, Hypotheses]:
    """The concept and the class that a step is about, in the form in which the searches see them."""
    wants_concept = evidence.kind is not EvidenceKind.SHATTERED
    for node in walk(step.expression):
        if isinstance(node, Computed) or (isinstance(node, Apply) and node.op is Op.IN):
            family = next((one for one in node.arguments if is_class(one.type)), None)
            concept = lowering.value(node.arguments[0]) if wants_concept and family else None
            if family and (isinstance(concept, Subset) or not wants_concept):
                value = lowering.value(family)
                if (found := value if isinstance(value, Family) else as_class(value)) is not None:
                    return plain((concept, generators(found)), Eliminator())  # type: ignore[return-value]
    example = "`c in Alg(H)`, `depth(c, H) <= 3` or `case(c, H) == 2`" if wants_concept else "`VC(H) >= 3`"
    raise InputError(
        "this evidence is not about such a step",
        evidence.parts[0].place,
        f"It serves a step such as {example}.",
    )


def _point(meaning: object, evidence: Evidence) -> Point:
    coordinates = meaning if isinstance(meaning, tuple) else (meaning,)
    if not all(isinstance(value, (int, Fraction, Term)) for value in coordinates):
        raise InputError("a number or a tuple of numbers is needed here", evidence.parts[0].place)
    return tuple(coordinates)


def _shattered(hypotheses: Hypotheses, given: object, evidence: Evidence) -> Fact:
    if not isinstance(given, Subset) or (points := solutions(given.inside, given.domain.variables)) is None:
        raise InputError(
            "a shattered set is a list of points", evidence.parts[0].place, "Write it as in {1, 2, 3}."
        )
    verdict = shatters(hypotheses, points)
    if not verdict.value:
        missing = getattr(underlying(verdict.facts[0]).rule, "labelling", None)
        cut = [point for at, point in enumerate(points) if missing is not None and missing >> at & 1]
        raise Rejected(
            f"no hypothesis picks out just {show(listing(given.domain, cut))}"
            if missing is not None
            else "the set is not shattered"
        )
    return prove(Dimension(hypotheses, ">=", len(points)), ShatteredSet(), verdict.facts[0])


def _tree(concept: Subset, hypotheses: Hypotheses, given: object, evidence: Evidence) -> Fact:
    if not isinstance(given, (Leaf, Node)):
        raise InputError(
            "this is no tree", evidence.parts[0].place, "Write it as in `if x in A then 1 else 0`."
        )
    found: dict[Subset, tuple[Split, bool]] = {}

    def node(test: Subset, yes: Tree[Split], no: Tree[Split]) -> Tree[Split]:
        split, same = found[test] = found.get(test) or _split(plain(test, Eliminator()), hypotheses)
        return Node(split, yes, no) if same else Node(split, no, yes)

    tree: Tree[Split] = trees.fold(given, Leaf, node)
    limits = any(split.stump.ray.moves for split, _ in found.values())
    return prove(
        Member(concept, Algebra(Closure(hypotheses) if limits else hypotheses, trees.depth(tree)), True),
        ByTree(tree),
    )


def _split(test: Subset, hypotheses: Hypotheses) -> tuple[Split, bool]:
    """The hypothesis or the limit that is the test, or with False its complement."""
    undecided = ""
    for family in (hypotheses, Closure(hypotheses)):
        for same, side in ((True, test), (False, Subset(test.domain, negate(test.formula)))):
            verdict = budget.attempt(partial(member, side, family), ONE_TEST)
            if verdict and verdict.answer and isinstance(tree := tree_in(verdict.facts), Node):
                return tree.test, same == (tree.yes == Leaf(True))
            undecided = undecided or ("" if verdict and verdict.answer is False else "it")
    if undecided:
        raise Undecided(
            f"the test {show(test)} was not found in the class; first show that it is a limit, with its curve"
        )
    raise Rejected(f"the test {show(test)} is no hypothesis and no limit of hypotheses")


def _limit(concept: Subset, hypotheses: Hypotheses, values: dict[str, Number], evidence: Evidence) -> Fact:
    pieces = {at: piece for at, piece in enumerate(hypotheses.pieces) if isinstance(piece, Piece)}
    fitting = [at for at, piece in pieces.items() if {one.name for one in piece.parameters} == values.keys()]
    if not fitting:
        lists = " or ".join(
            dict.fromkeys(", ".join(one.name for one in piece.parameters) for piece in pieces.values())
        )
        raise InputError(
            "these are not the parameters of the class",
            evidence.parts[0].place,
            f"Give a value for each of {lists}.",
        )
    failure = Rejected()
    for at in fitting:
        stump = Stump(at, _ray([values[one.name] for one in pieces[at].parameters], pieces[at].parameters))
        single = Node(Split(stump, concept.formula), Leaf(True), Leaf(False))
        try:
            return prove(Member(concept, Closure(hypotheses), True), ByTree(single))
        except Rejected as error:
            failure = Rejected(
                str(error).replace("a stump is not the set that the tree shows", "the limit is another set")
            )
    raise failure


def _either_way(concept: Subset, hypotheses: Hypotheses, points: Sequence[Point], *, hard: bool) -> Fact:
    """A pair, or a sequence of pairs, whichever of its two sides lies in the concept."""
    prover = _hard_pairs if hard else _unsplit_pair
    try:
        return prover(concept, hypotheses, *points)
    except Rejected as failure:
        if "side" not in str(failure):
            raise
        return prover(concept, hypotheses, *reversed(points))


def _unsplit_pair(concept: Subset, hypotheses: Hypotheses, inside: Point, outside: Point) -> Fact:
    rays = [_ray(point, concept.domain.variables) for point in (inside, outside)]
    family: Family = Algebra(hypotheses) if any(ray.moves for ray in rays) else Closure(Algebra(hypotheses))
    return prove(Member(concept, family, False), Unsplit(*rays))


def _hard_pairs(concept: Subset, hypotheses: Hypotheses, inside: Point, outside: Point) -> Fact:
    for count in PAIR_COUNTS:
        attempt = partial(prove, Hard(concept, hypotheses), CurvedPairs(inside, outside, count))
        try:
            if fact := budget.attempt(attempt, PAIR_COUNT):
                return fact
        except Rejected as failure:
            if "too many" not in str(failure) or count == PAIR_COUNTS[-1]:
                raise
    raise Undecided("it could not be settled how many of the pairs one hypothesis splits")


def _ray(values: Sequence[Number], variables: Sequence[Var]) -> Ray:
    """The limit of values that are sums of powers of the clock, as that grows."""
    if len(values) != len(variables):
        raise Rejected("a point has the wrong number of coordinates")
    ray = curve_ray([_by_powers(term(value)) for value in values], variables)
    match ray.moves:
        case (CurveMove((1 | -1 as power,), (direction,)),):
            # A straight move also passes through remainders, which a curve does not.
            steps = tuple(step for step in direction if not isinstance(step, Term))
            return Ray(ray.values, (Move(power == 1, steps),)) if len(steps) == len(direction) else ray
    return ray


def _by_powers(value: Term) -> dict[int, Number]:
    rows: dict[int, list[Term]] = {}
    for monomial, scale in value.parts:
        power, coefficient = 0, term(scale)
        for factor in monomial:
            own, by = _power_of(factor)
            power, coefficient = power + own, coefficient * by
        rows.setdefault(power, []).append(coefficient)
    return {power: total(row).number for power, row in rows.items()}


def _power_of(factor: Var | Applied) -> tuple[int, Number]:
    """The k and the c with which the factor is c·tᵏ."""
    if isinstance(factor, Var) or not factor.term.variables:
        return (1, 1) if isinstance(factor, Var) else (0, factor.term)
    if factor.function == "inverse" and len(below := _by_powers(factor.arguments[0])) == 1:
        ((power, coefficient),) = below.items()
        return -power, (term(1) / coefficient).number
    raise Undecided("a limit must run along sums of powers, such as t^2 + 1/t")
