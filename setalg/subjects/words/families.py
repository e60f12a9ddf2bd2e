"""Inclusions, closures and atoms of classes on words and digits."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from setalg.errors import Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic.automata import machine
from setalg.kernel.logic.formulas import TRUE, all_of, eq, le, negate, substitute
from setalg.kernel.logic.terms import Sort, Var, apply
from setalg.kernel.rules.conditions import pieces_of
from setalg.kernel.rules.families.atoms import Atoms
from setalg.kernel.rules.families.counting import simpler
from setalg.kernel.rules.families.inclusion import Chain, SameFamily, Subfamily
from setalg.kernel.rules.words.automatic import AutomaticAtoms, AutomaticInclusion, PumpedLimits, with_limits
from setalg.kernel.rules.words.sentences import BOUND, REACH, membership, some, split_by_some, strays
from setalg.kernel.values.derived import copies, copy_of, renamed
from setalg.kernel.values.domain import Subset, WordAxis
from setalg.kernel.values.family import Algebra, Closure, Family
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.levels import Reach, level
from setalg.kernel.values.stump import Split
from setalg.solve.automata import automaton_for, automaton_of, first, lassos
from setalg.solve.scheduler import accepted
from setalg.solve.simplify import simplify
from setalg.subjects.words.limits import limit_along

_LIMITS = 6


def leads(small: Hypotheses, large: Family) -> Iterator[Fact | Subset]:
    """The proof that each member of a class is in the family, or the simplest members that may refute it."""
    target = level(large)
    narrower = target.reach is Reach.ALGEBRA and target.closed
    for family in (
        [Algebra(target.hypotheses), Algebra(Closure(target.hypotheses), 1)] if narrower else [large]
    ):
        found = False
        for piece in pieces_of(small):
            outside = all_of(
                [piece.guard, negate(membership(Subset(small.domain, piece.body), level(family)))]
            )
            if (values := first(automaton_for(outside, piece.parameters), piece.parameters)) is not None:
                found = True
                yield Subset(
                    small.domain, substitute(piece.body, dict(zip(piece.parameters, values, strict=True)))
                )
        if not found:
            fact = prove(Subfamily(small, family), AutomaticInclusion())
            yield prove(Subfamily(small, large), Chain(), fact) if narrower else fact
            return


def limits_of(hypotheses: Hypotheses) -> Iterator[Split]:
    """Limits of ever new hypotheses, each different from the last. If they end, they are all that there are."""
    found: list[Split] = []
    for at, piece in enumerate(pieces_of(hypotheses)):
        own = copy_of(piece, "stray")
        while True:
            astray = all_of([le(0, REACH.term), strays(hypotheses, own, found)])
            endless = negate(some([REACH], le(0, REACH.term), negate(some(own.parameters, astray))))
            if (
                bound := first(automaton_for(all_of([le(0, BOUND.term), endless]), [BOUND]), [BOUND])
            ) is None:
                break
            sequences = automaton_for(substitute(astray, {BOUND: bound[0]}), [*own.parameters, REACH])
            sequence = lassos(sequences, REACH)[0].on(own.parameters, eventually=True)
            found.append(limit_along(hypotheses, at, sequence))
            yield found[-1]


def closure(hypotheses: Hypotheses) -> tuple[Hypotheses, Fact]:
    """clos(H) as H with a few more sets, and the fact that it is."""
    found: list[Split] = []
    for limit in limits_of(hypotheses):
        found.append(limit)
        if len(found) > _LIMITS:
            raise Undecided(
                f"the closure has more than {_LIMITS} limits, and may be uncountable, so it is not written out; "
                "ask whether a given set is in it"
            )
    answer = with_limits(hypotheses, found)
    return answer, prove(SameFamily(Closure(hypotheses), answer), PumpedLimits(tuple(found)))


def atom_count(hypotheses: Hypotheses) -> int | None:
    """How many atoms the class has; None stands for infinitely many. Nothing is checked."""
    domain = hypotheses.domain
    others = copies(domain.variables, "other")
    earlier = simpler(others, domain.variables)
    mates = (
        renamed(domain.formula, domain.variables, others),
        earlier,
        negate(split_by_some(hypotheses, others)),
    )
    return machine.count(automaton_of(Subset(domain, negate(some(others, *mates)))))


def atoms(family: Family, hypotheses: Hypotheses, concept: Subset | None) -> tuple[Hypotheses, Fact]:
    """The atoms within the concept as one piece: single points, the words of one length, or else by definition."""
    domain, whole = hypotheses.domain, concept or Subset(hypotheses.domain, TRUE)
    here, others = domain.variables, copies(domain.variables, "other")
    names = "w" if len(here) == 1 and isinstance(domain.axes[0], WordAxis) else "a"
    points = tuple(Var(names + (f"_{at + 1}" if len(here) > 1 else ""), Sort.Z) for at in range(len(here)))
    legal = renamed(all_of([domain.formula, simplify(whole).formula]), here, points)
    bodies = [all_of(eq(x.term, point.term) for x, point in zip(here, points, strict=True))]
    if names == "w":
        bodies.append(eq(apply("length", here[0].term), apply("length", points[0].term)))
    bodies.append(negate(renamed(split_by_some(hypotheses, others), others, points)))
    for body in bodies:
        blocks = replace(hypotheses, pieces=(Piece(points, legal, body),))
        if fact := accepted(Atoms(family, blocks, concept), [AutomaticAtoms()]):
            return blocks, fact
    raise Undecided("the automaton for the atoms of the class is too large")
