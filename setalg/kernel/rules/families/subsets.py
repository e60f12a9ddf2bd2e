"""Comparing and writing out classes of arbitrary subsets. Proofs: `docs/rules/classes.md`."""

from __future__ import annotations

from dataclasses import replace

from setalg.kernel.facts import Rule, Statement, need, require
from setalg.kernel.logic.formulas import TRUE, holds
from setalg.kernel.records import record
from setalg.kernel.rules.families.atoms import Atoms
from setalg.kernel.rules.families.inclusion import SameFamily, Subfamily
from setalg.kernel.rules.families.listed import generating
from setalg.kernel.rules.membership.subsets import subsets_in, with_singletons
from setalg.kernel.values.family import Algebra, Closure, Family, Sigma
from setalg.kernel.values.hypotheses import SIZE, Hypotheses, Subsets
from setalg.kernel.values.levels import level

EVERY_SET = Subsets(TRUE, TRUE, infinite=True)


def holds_singletons(hypotheses: Hypotheses) -> bool:
    """Whether each piece of subsets allows the size 1."""
    return all(holds(piece.sizes, {SIZE: 1}) for piece in subsets_in(hypotheses))


def from_singletons(hypotheses: Hypotheses) -> Family | None:
    """A family over `with_singletons` that holds the class, if there is one."""
    if not any(piece.infinite for piece in subsets_in(hypotheses)):
        return Algebra(with_singletons(hypotheses))
    return Sigma(with_singletons(hypotheses)) if hypotheses.domain.countable else None


def exhausted(hypotheses: Hypotheses) -> Hypotheses | None:
    """The closure of a class that is all finite subsets of some sets, on a countable domain; else None."""
    pieces = subsets_in(hypotheses)
    if not hypotheses.domain.countable or [piece.sizes for piece in pieces] != [TRUE] * len(
        hypotheses.pieces
    ):
        return None
    return Hypotheses(hypotheses.domain, tuple(replace(piece, infinite=True) for piece in pieces))


@record
class SingletonsGenerate(Rule[Subfamily], name="singletons-generate", proves=Subfamily):
    """Singletons are among the subsets, and a countable subset is a countable union of singletons."""

    def check(self, claim: Subfamily, premises: tuple[Statement, ...]) -> None:
        small, large = claim.small, claim.large
        down = isinstance(large, Hypotheses) and holds_singletons(large) and small == with_singletons(large)
        up = isinstance(small, Hypotheses) and large == from_singletons(small)
        require(claim.holds and (down or up), "the two sides are not subsets and their singletons")


@record
class SingletonsSplit(Rule[Atoms], name="singletons-split", proves=Atoms):
    """A subset splits two points only if the singleton of one of them does."""

    def check(self, claim: Atoms, premises: tuple[Statement, ...]) -> None:
        hypotheses = generating(claim.family)
        require(holds_singletons(hypotheses), "a piece does not hold singletons")
        need(premises, replace(claim, family=with_singletons(hypotheses)))


@record
class PowerSet(Rule[Subfamily], name="power-set", proves=Subfamily):
    """A class of all subsets of the domain holds every family."""

    def check(self, claim: Subfamily, premises: tuple[Statement, ...]) -> None:
        full = isinstance(claim.large, Hypotheses) and EVERY_SET in claim.large.pieces
        require(claim.holds and full, "the larger class is not that of all sets")


@record
class AllSubsets(Rule[SameFamily], name="all-subsets", proves=SameFamily):
    """A countable set is the limit of its finite parts, and a limit of subsets of a set is one too."""

    def check(self, claim: SameFamily, premises: tuple[Statement, ...]) -> None:
        hypotheses = level(claim.left).hypotheses
        right = claim.left == Closure(hypotheses) and claim.right == exhausted(hypotheses)
        require(claim.holds and right, "the class is not that of all subsets of the same countable sets")
