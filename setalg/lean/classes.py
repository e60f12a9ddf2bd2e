"""A class and a concept in the form that the proofs use, and the families that the class generates."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from setalg.kernel.logic.terms import Number, Sort, Var
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.hypotheses import SELECTOR, Hypotheses, Piece
from setalg.kernel.values.levels import Level, Reach
from setalg.kernel.values.stump import Move, Ray, Stump
from setalg.lean.formulas import Group, Unsupported, Value
from setalg.lean.limits import straight
from setalg.lean.props import Prop
from setalg.lean.script import Script

_UNUSED = Var("#unused", Sort.Z)
"""The parameter of a class that has none."""


class Class:
    """The class `family X guard body`. Several pieces are merged, with a first parameter that selects one."""

    def __init__(self, script: Script, hypotheses: Hypotheses) -> None:
        if not all(isinstance(piece, Piece) for piece in hypotheses.pieces):
            raise Unsupported("the class holds arbitrary subsets")
        self.script, self.hypotheses, merged = script, hypotheses, hypotheses.merged
        self.x, self.p = Group("x", hypotheses.domain.variables), Group("p", merged.parameters or (_UNUSED,))
        self.domain = script.predicate("domain", [self.x], hypotheses.domain.formula)
        self.guard = script.predicate("guard", [self.p], merged.guard)
        self.body = script.predicate("body", [self.p, self.x], merged.body)
        self.X = f"(setOf {self.domain.name})"
        self.text = f"(family {self.X} {self.guard.name} {self.body.name})"

    @property
    def arguments(self) -> str:
        """The class, as the named arguments of a lemma."""
        return f"(X := {self.X}) (guard := {self.guard.name}) (body := {self.body.name})"

    def ray(self, stump: Stump) -> Ray:
        """A stump's ray, in the parameters of the merged class."""
        own = stump.source(self.hypotheses).parameters

        def spread(values: Sequence[Number], selector: int) -> tuple[Number, ...]:
            given = {SELECTOR: selector, **dict(zip(own, values, strict=True))}
            return tuple(given.get(parameter, 0) for parameter in self.p.variables)

        moves = (Move(move.far, spread(move.direction, 0)) for move in straight(stump.ray.moves))  # type: ignore[arg-type]
        return Ray(spread(stump.ray.values, stump.piece), tuple(moves))

    def family(self, level: Level) -> str:
        """The family of a level."""
        if level.reach is Reach.SIGMA and not level.closed:
            return f"(σ {self.text})"
        if level.closed and not self.hypotheses.domain.countable:
            raise Unsupported("limits of sets of real numbers need measure theory")
        base = f"(clos {self.text})" if level.closed else self.text
        return {
            Reach.MEMBERS: base,
            Reach.DEPTH: f"(AlgDepth {base} {level.depth})",
            Reach.ALGEBRA: f"(Alg {base})",
        }.get(level.reach, f"(σ {self.text})")


class Problem(Class):
    """A class with a concept."""

    def __init__(self, script: Script, concept: Subset, hypotheses: Hypotheses) -> None:
        super().__init__(script, hypotheses)
        script.uses("Separation")
        self.subset = concept
        self.concept = script.predicate("concept", [self.x], concept.formula)
        self.c = f"(subset {self.X} {self.concept.name})"

    def sides(self, x: Value | Group, y: Value | Group) -> tuple[Prop, Prop]:
        """That x lies in the concept, and that y lies in the rest of the domain."""
        return self.domain(x) & self.concept(x), self.domain(y) & ~self.concept(y)

    def known(self, stem: str, level: Level, holds: bool, proof: str) -> Known:
        """Add the theorem that the concept lies in a level, or does not."""
        statement = f"{self.c} {'∈' if holds else '∉'} {self.family(level)}"
        return Known(self, level, holds, self.script.theorem(stem, statement, proof))

    def level(self, reach: Reach, depth: int = 0, *, closed: bool = False) -> Level:
        return Level(self.hypotheses, closed, reach, depth)


@dataclass(frozen=True)
class Known:
    """A theorem which says that the concept lies in a level, or does not."""

    problem: Problem
    level: Level
    holds: bool
    theorem: str

    def at(self, wanted: Level) -> Known:
        """The same for a larger family, or for a smaller one if the concept does not lie in it."""
        wanted = replace(wanted, hypotheses=self.level.hypotheses)
        if self.problem.family(wanted) == self.problem.family(self.level):
            return self
        if self.holds:
            return self.problem.known("larger", wanted, True, _included(self.theorem, self.level, wanted))
        proof = f"fun member => {self.theorem} {_included('member', wanted, self.level)}"
        return self.problem.known("smaller", wanted, False, proof)


def _included(member: str, small: Level, large: Level) -> str:
    """From a proof that a set lies in the small level, one that it lies in the large level."""

    def apply(lemma: str) -> None:
        nonlocal member
        member = f"({lemma} _ {member})"

    closed = small.closed
    if large.closed and not closed and large.reach <= Reach.ALGEBRA:
        monotone = {Reach.DEPTH: "AlgDepth.mono ", Reach.ALGEBRA: "Alg.mono "}
        apply(monotone.get(small.reach, "") + "clos.base")
    if large.reach is Reach.DEPTH:
        base = small.reach is Reach.MEMBERS
        apply("AlgDepth.base (by decide)" if base else f"AlgDepth.deeper (d := {small.depth}) (by decide)")
    elif large.reach >= Reach.ALGEBRA > small.reach:
        apply("Alg.holds" if small.reach is Reach.MEMBERS else "AlgDepth.within_alg")
    if large.reach >= Reach.SIGMA > small.reach:
        apply("Level.limits_within_σ" if closed else "Level.alg_within_σ")
    return member
