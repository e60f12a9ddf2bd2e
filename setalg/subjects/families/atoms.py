"""The atoms of a family, and a member of σ(H) as a union of them."""

from __future__ import annotations

from setalg.errors import InputError, Undecided
from setalg.kernel.facts import prove
from setalg.kernel.logic.formulas import TRUE
from setalg.kernel.rules.conditions import is_automatic_problem
from setalg.kernel.rules.families.atoms import Atoms, Refined, listed_atoms
from setalg.kernel.rules.families.listed import generating
from setalg.kernel.rules.families.subsets import SingletonsSplit, holds_singletons
from setalg.kernel.rules.membership.subsets import subsets_in, with_singletons
from setalg.kernel.rules.membership.trichotomy import Unsplit
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Family
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.language.printing import show_point
from setalg.solve.verdict import Verdict, decision, underlying
from setalg.subjects.families.atom_blocks import blocks_evidence, find_blocks
from setalg.subjects.families.finite_tables import find_listing
from setalg.subjects.membership.decide import member


@decision
def atoms(family: Family, concept: Subset | None = None) -> Verdict[Hypotheses]:
    """The largest sets that no member cuts; with a concept, those of them whose union it is.

    Raises `InputError` if the concept cuts an atom.
    """
    hypotheses = generating(family)
    if subsets_in(hypotheses):
        if not holds_singletons(hypotheses):
            raise Undecided(
                "the atoms of a large class of arbitrary subsets are found only if it holds singletons"
            )
        inner = atoms(with_singletons(hypotheses), concept)
        return Verdict(
            inner.value, (prove(Atoms(family, inner.value, concept), SingletonsSplit(), inner.facts[0]),)
        )
    domain, known = hypotheses.domain, find_listing([hypotheses])
    if known and known.cells is None and (listed := listed_atoms(known.tables[0], concept)) is not None:
        return Verdict(listed, (prove(Atoms(family, listed, concept), Refined(), *known.premises),))
    if concept is not None:
        _refuse_cut(concept, hypotheses)
    whole = concept or Subset(domain, TRUE)
    if known:
        groups = sorted([known.sample.points[at] for at in atom] for atom in known.tables[0].atoms)
        bodies = (known.subset(points).formula for points in groups if points[0] in whole)
        blocks = Hypotheses(domain, tuple(Piece((), TRUE, body) for body in bodies))
    elif is_automatic_problem(hypotheses):
        from setalg.subjects.words import families

        blocks, fact = families.atoms(family, hypotheses, concept)
        return Verdict(blocks, (fact,))
    else:
        blocks = find_blocks(hypotheses, whole)
    return Verdict(
        blocks, (prove(Atoms(family, blocks, concept), blocks_evidence(hypotheses, blocks, whole)),)
    )


def _refuse_cut(concept: Subset, hypotheses: Hypotheses) -> None:
    verdict = member(concept, Closure(Algebra(hypotheses)))
    if verdict.answer is False and isinstance(pair := underlying(verdict.facts[0]).rule, Unsplit):
        inside, outside = (show_point(ray.values, concept.domain) for ray in (pair.inside, pair.outside))
        raise InputError(
            f"the set is no union of atoms: it holds {inside} but not {outside}, of the same atom"
        )
