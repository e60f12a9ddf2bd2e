"""Rules whose obligations have quantifiers, which the automata decide. Proofs: `docs/rules/words.md`.

No lemma here assumes linear conditions or a finite VC dimension. Each needs integer coordinates and parameters.
"""

from __future__ import annotations

from collections.abc import Sequence

from setalg import limits
from setalg.kernel.facts import Rule, Statement, require
from setalg.kernel.logic.automata import machine
from setalg.kernel.logic.automata.decide import Translation, satisfiable
from setalg.kernel.logic.formulas import (
    TRUE,
    Formula,
    all_of,
    any_of,
    differ,
    eq,
    free_variables,
    le,
    negate,
)
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.records import record
from setalg.kernel.rules.families.atoms import Atoms
from setalg.kernel.rules.families.inclusion import SameFamily, Subfamily
from setalg.kernel.rules.families.listed import generating
from setalg.kernel.rules.membership.trichotomy import ByTree, Hard, Member
from setalg.kernel.rules.sets.relations import Size
from setalg.kernel.rules.vc.shattering import Dimension
from setalg.kernel.rules.words.sentences import (
    BOUND,
    REACH,
    STARTED,
    along,
    integer_pieces,
    membership,
    often,
    some,
    split_by_some,
    splits,
    splits_more,
    strays,
)
from setalg.kernel.values import tree as trees
from setalg.kernel.values.derived import copies, copy_of, renamed
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.family import Closure
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.levels import Level, Reach, level
from setalg.kernel.values.stump import Split
from setalg.kernel.values.tree import Tree
from setalg.kernel.values.words import CLOCK, is_sequence


def _refute(failure: str, *formulas: Formula) -> None:
    require(not satisfiable(all_of(formulas)), failure)


@record
class AutomaticMember(Rule[Member], name="automatic-member", proves=Member):
    """The automata decide the sentence that says that the concept lies in the family.

    With `limits`, that is Alg(clos(H)), and the sentence is the one for the algebra of H and these limits.
    """

    limits: tuple[Split, ...]

    def check(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        target = level(claim.family)
        if self.limits:
            require(
                claim.holds and target.holds_limits, "limits show membership only, where they are allowed"
            )
            for limit in self.limits:
                _check_limit(limit, target.hypotheses)
            target = Level(
                with_limits(target.hypotheses, self.limits),
                False,
                min(target.reach, Reach.ALGEBRA),
                target.depth,
            )
        truth = satisfiable(membership(claim.concept, target))
        require(truth == claim.holds, "the sentence has the other truth value")


@record
class AutomaticInclusion(Rule[Subfamily], name="automatic-inclusion", proves=Subfamily):
    """That sentence holds of every member of the smaller class."""

    def check(self, claim: Subfamily, premises: tuple[Statement, ...]) -> None:
        require(claim.holds, "it proves an inclusion only")
        require(isinstance(claim.small, Hypotheses), "the smaller family is not a plain class")
        small = level(claim.small).hypotheses
        for piece in integer_pieces(small):
            inside = membership(Subset(small.domain, piece.body), level(claim.large))
            _refute("a member is not in the larger family", piece.guard, negate(inside))


@record
class AutomaticAtoms(Rule[Atoms], name="automatic-atoms", proves=Atoms):
    """Each block has a point, and holds just the points that no hypothesis splits from any point of it."""

    def check(self, claim: Atoms, premises: tuple[Statement, ...]) -> None:
        hypotheses, blocks = generating(claim.family), integer_pieces(claim.atoms)
        domain, others = hypotheses.domain, copies(hypotheses.domain.variables, "other")
        split = split_by_some(hypotheses, others)
        for block in blocks:
            inside = Subset(domain, block.body).inside
            _refute("a block is empty", block.guard, negate(some(domain.variables, inside)))
            there, also = (renamed(each, domain.variables, others) for each in (domain.formula, block.body))
            _refute("a block is not an atom", block.guard, inside, there, differ(also, negate(split)))
        covered = any_of(some(block.parameters, block.guard, block.body) for block in blocks)
        whole = claim.concept.formula if claim.concept else TRUE
        _refute("the blocks do not make up the set", domain.formula, differ(covered, whole))


@record
class AutomaticSize(Rule[Size], name="automatic-size", proves=Size):
    """The paths through the set's automaton are counted."""

    def check(self, claim: Size, premises: tuple[Statement, ...]) -> None:
        automaton = Translation(claim.subset.inside, free=claim.subset.domain.variables).automaton()
        require(machine.count(automaton) == claim.count, "the count is another")


def _check_limit(split: Split, hypotheses: Hypotheses) -> None:
    """Require that the stump's values end up legal, and that their members converge to the test."""
    stump, pieces = split.stump, integer_pieces(hypotheses)
    require(0 <= stump.piece < len(pieces), "a stump names no piece of the class")
    piece, values = pieces[stump.piece], stump.ray.values
    require(free_variables(split.formula) <= set(hypotheses.domain.variables), "a limit has a stray variable")
    _refute("a stump's parameters are not legal", often(negate(along(values, piece.parameters, piece.guard))))
    gap = differ(along(values, piece.parameters, piece.body), split.formula)
    _refute("a stump is not the set that is shown for it", hypotheses.domain.formula, often(gap))


@record
class PumpedTree(ByTree, name="pumped-tree", proves=Member):
    """The rule `tree`, where a stump with moves is the limit of the sequence that its values give."""

    def check_test(self, split: Split, hypotheses: Hypotheses) -> None:
        moving = is_sequence(split.stump.ray.values)
        require(bool(split.stump.ray.moves) or not moving, "a sequence is not marked as a limit")
        _check_limit(split, hypotheses)


def tree_rule(tree: Tree[Split]) -> ByTree:
    """The rule that checks this tree."""
    return (
        PumpedTree(tree)
        if any(is_sequence(test.stump.ray.values) for test in trees.tests(tree))
        else ByTree(tree)
    )


def with_limits(hypotheses: Hypotheses, tests: Sequence[Split]) -> Hypotheses:
    """The class with these sets added."""
    return Hypotheses(hypotheses.domain, hypotheses.pieces + tuple(Piece((), TRUE, t.formula) for t in tests))


@record
class PumpedLimits(Rule[SameFamily], name="pumped-limits", proves=SameFamily):
    """The `limits` are limits, and on any finite set all but finitely many hypotheses agree with one of them."""

    limits: tuple[Split, ...]

    def check(self, claim: SameFamily, premises: tuple[Statement, ...]) -> None:
        hypotheses = level(claim.left).hypotheses
        wanted = SameFamily(Closure(hypotheses), with_limits(hypotheses, self.limits))
        require(claim == wanted, "it proves only that the closure is the class with these limits")
        for limit in self.limits:
            _check_limit(limit, hypotheses)
        for piece in (copy_of(each, "stray") for each in integer_pieces(hypotheses)):
            settled = some(
                [REACH],
                le(0, REACH.term),
                negate(some(piece.parameters, strays(hypotheses, piece, self.limits))),
            )
            _refute("the class has another limit", le(0, BOUND.term), negate(settled))


@record
class PumpedPairs(Rule[Hard | Member], name="pumped-pairs", proves=Hard | Member):
    """No hypothesis splits more than `count` of a sequence of pairs across the concept, so the concept is hard.

    None stands for finitely many, which keeps the concept out of Alg(H).
    """

    inside: Point
    outside: Point
    count: int | None

    def check(self, claim: Hard | Member, premises: tuple[Statement, ...]) -> None:
        if isinstance(claim, Hard):
            hypotheses = claim.hypotheses
            require(self.count is not None, "hardness needs one count for all hypotheses")
        else:
            hypotheses, target = level(claim.family).hypotheses, level(claim.family)
            require(not claim.holds and not target.holds_limits, "it rules out trees over the class only")
        require(0 <= (self.count or 0) <= limits.DIMENSION, "the count is out of range")
        concept, pieces = claim.concept, integer_pieces(hypotheses)
        for point, side in ((self.inside, concept.inside), (self.outside, concept.outside)):
            placed = along(point, concept.domain.variables, side)
            _refute("a sequence of points leaves its side", STARTED, negate(placed))
        for piece in pieces:
            split = splits(hypotheses, piece, self.inside, self.outside)
            endless = all_of([piece.guard, often(split)])
            many = endless if self.count is None else splits_more(self.count, piece, split)
            _refute("a hypothesis splits too many pairs", many)


@record
class Independent(Rule[Dimension], name="independent-sequence", proves=Dimension):
    """Every labelling of the first terms of a sequence extends to the next term in both ways.

    The terms are points, which members of the piece label; or, if `dual`, members of it, which points label.
    """

    piece: int
    values: Point
    dual: bool

    def check(self, claim: Dimension, premises: tuple[Statement, ...]) -> None:
        pieces, domain = integer_pieces(claim.hypotheses), claim.hypotheses.domain
        require((claim.relation, claim.value) == (">=", None), "it proves an infinite dimension only")
        require(0 <= self.piece < len(pieces), "it names no piece of the class")
        piece = pieces[self.piece]
        roles = [(domain.variables, domain.formula), (piece.parameters, piece.guard)]
        (moving, allowed), (judges, legal) = roles[::-1] if self.dual else roles
        _refute("a term of the sequence is not legal", STARTED, negate(along(self.values, moving, allowed)))
        require(satisfiable(legal), "there is no labelling to start from")
        label, rivals = along(self.values, moving, piece.body), copies(judges, "rival")
        changed, last = differ(label, renamed(label, judges, rivals)), Var("#last", Sort.Z).term
        wrong = some([CLOCK], STARTED, le(CLOCK.term, last), differ(changed, eq(CLOCK.term, last)))
        flipped = some(rivals, renamed(legal, judges, rivals), negate(wrong))
        _refute("a labelling does not extend in both ways", legal, le(1, last), negate(flipped))
