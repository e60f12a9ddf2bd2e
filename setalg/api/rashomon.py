"""All the trees within an error."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any

from setalg.api.arguments import public
from setalg.api.coercion import coerce
from setalg.api.constructions import public_tree
from setalg.api.lazy import streamed
from setalg.api.trees import Tree
from setalg.api.wrapping import limited
from setalg.errors import Undecided
from setalg.kernel.rules.membership.trichotomy import tree_as_set
from setalg.kernel.rules.sets.rewriting import plain
from setalg.kernel.values import tree as trees
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.solve.elimination import Eliminator
from setalg.solve.optimal.rashomon import Rashomon
from setalg.subjects.loss.decide import loss, trees_over
from setalg.subjects.loss.series import as_real
from setalg.subjects.loss.weighted_points import Cut, cut
from setalg.subjects.membership.decide import member
from setalg.subjects.proportions import check_error


class RashomonSet:
    """The trees of at most a depth whose loss is at most ε.

    Counting and listing take hypotheses that agree on the support as one, and leave out trees with a
    test that changes nothing there. They rest on the exact search, and have no certificate.

    >>> trees = RashomonSet({1, 3}, "{ {x : x >= a} : a in Z }", 0, "uniform(X)", depth=2, domain="{0..3}")
    >>> trees.count(), all(tree in trees for tree in trees)
    (1, True)
    """

    def __init__(
        self,
        concept: Any,
        hypotheses: Any,
        epsilon: Any,
        distribution: Any,
        *,
        depth: int,
        domain: Any = None,
    ) -> None:
        given = self._lowered(concept, hypotheses, epsilon, distribution, depth, domain=domain)
        self._domain, self._concept, self._class, self._error, self._masses, self._depth = given

    @staticmethod
    @public
    def _lowered(
        concept: Subset, hypotheses: Hypotheses, epsilon: Fraction, distribution: Distribution, depth: int
    ) -> tuple[Any, ...]:
        check_error(epsilon)
        trees_over(hypotheses, depth)
        return concept.domain, *plain((concept, hypotheses, epsilon, distribution, depth), Eliminator())

    @cached_property
    def _search(self) -> tuple[Cut, Rashomon]:
        part = cut(self._concept, self._class, self._masses, 1)
        if part.tail:
            raise Undecided(
                "trees are counted and listed under a finite support, or over a small listed class"
            )
        return part, Rashomon(part.view.passes, part.view.labels, self._depth, self._error, part.weights)

    def count(self) -> int:
        """The number of trees, found without listing them."""
        with limited():
            return self._search[1].count()

    def __len__(self) -> int:
        return self.count()

    def __repr__(self) -> str:
        return f"<RashomonSet: depth at most {self._depth}, loss at most {self._error}>"

    def __iter__(self) -> Iterator[Tree]:
        """The trees, the best first."""

        def found() -> Iterator[Tree]:
            part, search = self._search
            return (public_tree(part.view.concrete(tree), self._domain) for tree in search)

        return streamed(found)

    def __contains__(self, item: object) -> bool:
        if not isinstance(item, Tree) or item.depth > self._depth:
            return False
        with limited():
            (tree,) = coerce([(item, trees.Node)], self._domain)
            tree = trees.map_tests(tree, lambda test: Subset(self._concept.domain, test.formula))
            if not all(member(test, self._class).value for test in set(trees.tests(tree))):
                return False
            guess = tree_as_set(tree, self._concept.domain)
            return bool(as_real(loss(guess, self._concept, self._masses).value) <= self._error)
