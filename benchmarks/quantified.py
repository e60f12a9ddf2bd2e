"""The baseline for the trichotomy: z3 given the three ∃∀ sentences directly. It yields no certificate."""

import time

import z3

from setalg.kernel.logic.formulas import all_of, free_variables, negate, substitute
from setalg.kernel.logic.smtlib import Writer
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.rules.sets.rewriting import plain
from setalg.solve.elimination import Eliminator
from setalg.subjects.membership.pairs import Pairs


def sentences(concept, hypotheses):
    """For σ(H), Alg(H) and Alg(clos(H)): "some pair is split by no stump", in pure integer arithmetic."""
    concept, hypotheses = plain((concept, hypotheses), Eliminator())
    texts = []
    for rays, limits in ((False, False), (True, False), (True, True)):
        pairs = Pairs(concept, hypotheses, rays=rays)
        unknown, splits = pairs.splitter(limits=limits)
        whole = {v: Var(v.name, Sort.Z).term for v in free_variables(all_of([pairs.across, splits]))}
        writer = Writer()
        across = writer.assertion(substitute(pairs.across, whole))
        declared, _, unsplit = writer.assertion(negate(substitute(splits, whole))).rpartition("(assert ")
        inner = [writer.symbols.get(Var(v.name, Sort.Z)) for v in unknown.piece.parameters]
        bound = "".join(f"({symbol} Int)" for symbol in inner if symbol) or "(unused Int)"
        texts.append(f"{across}{declared}(assert (forall ({bound}) {unsplit})")
    return texts


def memberships(texts, seconds):
    """Whether c is in σ(H), Alg(H) and Alg(clos(H)); None if z3 does not finish. Inclusions save queries."""
    deadline = time.monotonic() + seconds

    def inside(text):
        solver = z3.Solver()
        solver.set("timeout", max(1, int((deadline - time.monotonic()) * 1000)))
        solver.from_string(text)
        outcome = solver.check()
        return None if outcome == z3.unknown else outcome == z3.unsat

    if algebra := inside(texts[1]):
        return True, True, True
    if (sigma := inside(texts[0])) is False:
        return False, False, False
    found = sigma, algebra, inside(texts[2])
    return None if None in found else found
