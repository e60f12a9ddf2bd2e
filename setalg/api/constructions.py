"""Constructions that give more than one value: the game, TopDownLBL, and the mixture that defeats a rate."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, SupportsFloat

from setalg.api.answers import is_checked
from setalg.api.arguments import public
from setalg.api.distributions import Distribution
from setalg.api.functions.loss import over_sets
from setalg.api.trees import Tree
from setalg.api.verdicts import Certificate
from setalg.api.wrapping import wrap
from setalg.errors import InputError
from setalg.kernel.values import distribution as lowered
from setalg.kernel.values import tree as trees
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.family import Family
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.stump import Split
from setalg.render.text import aligned
from setalg.solve import verdict as inert
from setalg.subjects.loss import boosting, constructions
from setalg.subjects.loss import game as games
from setalg.subjects.loss.decide import trees_over


def public_tree(tree: trees.Tree[Split], domain: Domain) -> Tree:
    """The tree over the sets that its stumps stand for."""
    return Tree._on(over_sets(tree, domain), domain)


@dataclass(frozen=True)
class Proved:
    """A result with its evidence."""

    _verdict: inert.Verdict[Any] = field(repr=False, compare=False)

    @property
    def checked(self) -> bool:
        """Whether the kernel checked the result."""
        return is_checked(self._verdict)

    @property
    def reason(self) -> str:
        """The part of the result that has no certificate, if there is one."""
        return self._verdict.reason

    @property
    def certificate(self) -> Certificate | None:
        """The proof."""
        return Certificate(self._verdict.facts) if self._verdict.facts else None


@dataclass(frozen=True)
class Game(Proved):
    """Under `hardest` every tree errs at least ½ − edge; at each point the `mixture` errs at most that.

    Where the edge is only approached, `hardest` is None or `mixture` is empty.
    """

    edge: Fraction
    hardest: Distribution | None
    mixture: tuple[tuple[Fraction, Tree], ...]


@public
def game(concept: Subset, family: Family, depth: int) -> Game:
    """The weak-learning game between distributions and trees of a depth.

    >>> game({1, 3}, "{ {x : x >= a} : a in Z }", 1, domain="{0..3}").edge
    Fraction(1, 6)
    """
    verdict = games.game(concept, trees_over(family, depth))
    found = verdict.value
    mixture = tuple((Fraction(share), public_tree(tree, concept.domain)) for share, tree in found.mixture)
    return Game(verdict, Fraction(found.edge), wrap(found.hardest), mixture)


@dataclass(frozen=True)
class Phase:
    """The tree after some phases. The two irrational values are rounded for display."""

    depth: int
    error: Fraction
    surrogate: float
    bound: float


@dataclass(frozen=True)
class Boosting(Proved):
    """A run of TopDownLBL. `loss` bounds the tree's loss, and every weak tree had the advantage `gamma`."""

    tree: Tree
    loss: Fraction
    gamma: Fraction
    phases: tuple[Phase, ...]

    def __str__(self) -> str:
        rows = [["phase", "depth", "error", "surrogate", "bound"]]
        for at, row in enumerate(self.phases):
            shares = (float(row.error), row.surrogate, row.bound)
            rows.append([str(at), str(row.depth), *(f"{share:.4f}" for share in shares)])
        return "\n".join([*aligned(rows), f"γ = {self.gamma}, loss {self.loss}"])


@public
def boost(
    concept: Subset,
    hypotheses: Hypotheses,
    epsilon: Fraction,
    distribution: lowered.Distribution,
    *,
    depth: int = 1,
    gamma: Fraction | None = None,
) -> Boosting:
    """TopDownLBL with weak trees of a depth, until the surrogate loss is at most ε.

    The bound after m phases is (1 − 2γ²)^m times the first surrogate loss. Without `gamma`, γ is the
    least advantage that a weak tree had.

    >>> boost({1, 3}, "{ {x : x >= a} : a in Z }", 0.01, "uniform(X)", domain="{0..3}").loss
    Fraction(0, 1)
    """
    verdict = boosting.top_down(concept, hypotheses, epsilon, distribution, depth, gamma)
    run = verdict.value
    phases = tuple(Phase(p.depth, p.error, float(p.surrogate), float(p.bound)) for p in run.phases)
    return Boosting(
        verdict, public_tree(run.tree, concept.domain), Fraction(run.loss), Fraction(run.advantage), phases
    )


@dataclass(frozen=True)
class Defeat(Proved):
    """For each (ε, d) in `steps`, d is the rate at ε, and depth(ε | distribution) is more than d."""

    distribution: Distribution
    steps: tuple[tuple[Fraction, int], ...]


@public
def defeat(
    concept: Subset,
    hypotheses: Hypotheses,
    rate: Callable[[Fraction], Any],
    *,
    gamma: Fraction = 0.25,  # type: ignore[assignment]
    terms: int = 3,
) -> Defeat:
    """In case 1 or 2, the first terms of the mixture P* under which a given rate of depth is too slow.

    >>> defeat("N+", "{ {i} : i >= 1 }", lambda epsilon: 1 / epsilon, terms=2, domain="N").steps
    ((Fraction(1, 8), 8), (Fraction(1, 16), 16))
    """
    if not callable(rate):
        raise InputError("the rate must be a function from ε to a depth")

    def allowed(epsilon: Fraction) -> int:
        depth: float = rate(epsilon)
        if not (isinstance(depth, SupportsFloat) and math.isfinite(depth)):
            raise InputError(f"a rate gives a depth, but at ε = {epsilon} it gave {depth!r}")
        return math.floor(depth)

    verdict = constructions.defeat(concept, hypotheses, allowed, gamma, terms)
    return Defeat(verdict, wrap(verdict.value.distribution), verdict.value.steps)
