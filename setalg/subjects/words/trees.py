"""Trees of one depth. A condition on the root says that both subtrees exist, so the tests are found top down."""

from __future__ import annotations

from setalg.errors import Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic.automata.decide import satisfiable
from setalg.kernel.logic.formulas import TRUE, Formula, all_of, negate
from setalg.kernel.rules.membership.trichotomy import Member
from setalg.kernel.rules.words.automatic import AutomaticMember, tree_rule
from setalg.kernel.rules.words.sentences import agrees, is_root, within
from setalg.kernel.values import tree as trees
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Family
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.levels import Reach, level
from setalg.kernel.values.stump import Split
from setalg.kernel.values.tree import Leaf, Node, Tree
from setalg.solve.simplify import simplify
from setalg.subjects.words.limits import hypothesis_with, limit_with


def tree_fact(concept: Subset, hypotheses: Hypotheses, tree: Tree[Split], *, single: bool = False) -> Fact:
    """That the concept is the tree, in the least family that holds it. With `single` it is the one test."""
    tidy = {test: simplify(Subset(concept.domain, test.formula)).formula for test in set(trees.tests(tree))}
    tree = trees.map_tests(tree, lambda test: Split(test.stump, tidy[test]))
    limits = any(split.stump.ray.moves for split in trees.tests(tree))
    base: Family = Closure(hypotheses) if limits else hypotheses
    family = base if single else Algebra(base, trees.depth(tree))
    return prove(Member(concept, family, True), tree_rule(tree))


def at_depth(concept: Subset, family: Family) -> Fact:
    """Whether the concept is in a class, in its closure, or among the trees of one depth over either."""
    target = level(family)
    search = _Search(concept, target.hypotheses, closed=target.closed)
    if target.reach is Reach.MEMBERS:
        test = search.test(TRUE, None)
        tree: Tree[Split] | None = Node(test, Leaf(True), Leaf(False)) if test else None
    else:
        tree = search.tree(TRUE, target.depth)
    if tree is None:
        return prove(Member(concept, family, False), AutomaticMember(()))
    return tree_fact(concept, target.hypotheses, tree, single=target.reach is Reach.MEMBERS)


class _Search:
    def __init__(self, concept: Subset, hypotheses: Hypotheses, *, closed: bool) -> None:
        self._concept, self._hypotheses, self._closed = concept, hypotheses, closed

    def test(self, region: Formula, depth: int | None) -> Split | None:
        """The root of a tree of this depth that is right on the region. For None, the concept as one test."""
        concept, near = self._concept, all_of([region, within(self._concept.domain.variables)])

        def serves(piece: Piece, where: Formula) -> Formula:
            if depth is None:
                return agrees(concept.domain, where, concept.formula, piece.body)
            return is_root(concept, self._hypotheses, where, depth, piece.body)

        found = hypothesis_with(self._hypotheses, lambda piece: serves(piece, region))
        if found is None and self._closed:
            return limit_with(self._hypotheses, lambda piece: serves(piece, near))
        return found

    def tree(self, region: Formula, depth: int, *, shallow: bool = False) -> Tree[Split] | None:
        """A tree of at most this depth that is right on the region; with `shallow`, one of the least depth."""
        for label, other in ((False, self._concept.inside), (True, self._concept.outside)):
            if not satisfiable(all_of([region, other])):
                return Leaf(label)
        for tried in range(1 if shallow else max(1, depth), depth + 1):
            if test := self.test(region, tried):
                sides = (all_of([region, side]) for side in (test.formula, negate(test.formula)))
                yes, no = (self.tree(side, tried - 1, shallow=True) for side in sides)
                if yes is None or no is None:
                    raise Undecided("a test that was found has no subtree")
                return Node(test, yes, no)
        return None
