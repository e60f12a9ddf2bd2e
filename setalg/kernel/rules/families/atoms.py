"""The atoms of a family: the classes of points that no member splits. Proofs: `docs/rules/classes.md`."""

from __future__ import annotations

from setalg.kernel.facts import Rule, Statement, refute, require
from setalg.kernel.logic.formulas import TRUE, Among, all_of, any_of, negate
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import check_ray, check_stump, pieces_of
from setalg.kernel.rules.families.listed import Table, generating, sample_for, table
from setalg.kernel.rules.membership.trichotomy import Splitters
from setalg.kernel.values.derived import copies, copy_of, renamed
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Family
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Ray, Stump


@record
class Atoms(Statement, name="atoms"):
    """The members of `atoms` are atoms of the family, and their union is `concept`, or else the domain."""

    family: Family
    atoms: Hypotheses
    concept: Subset | None = None


def listed_atoms(known: Table, concept: Subset | None) -> Hypotheses | None:
    """The atoms that make up the concept, as lists of a listed domain's rational points; None if it cuts one."""
    sample = known.sample
    inside = set(sample.points) if concept is None else Table(sample, (concept.formula,)).sets[0]
    atoms = [[sample.points[at] for at in atom] for atom in known.atoms if sample.points[atom[0]] in inside]
    if sum(map(len, atoms)) != len(inside) or not all(map(inside.issuperset, atoms)):
        return None
    coordinates = tuple(variable.term for variable in sample.domain.variables)
    pieces = (Piece((), TRUE, Among(coordinates, frozenset(atom))) for atom in atoms)  # type: ignore[arg-type]
    return Hypotheses(sample.domain, tuple(pieces))


@record
class Refined(Rule[Atoms], name="refined", proves=Atoms):
    """On a listed domain, each hypothesis in turn splits the blocks that it cuts."""

    def check(self, claim: Atoms, premises: tuple[Statement, ...]) -> None:
        hypotheses = generating(claim.family)
        known = table(hypotheses, sample_for([hypotheses], None), premises)
        require(claim.atoms == listed_atoms(known, claim.concept), "the blocks are not the ones stated")


@record
class Blocks(Rule[Atoms], name="blocks", proves=Atoms):
    """No hypothesis cuts a block, one of the `splitters` parts it from any other point, it holds one of the
    `points`, and one of the `holders` holds each point. The first two have a list for each piece."""

    splitters: tuple[tuple[Stump, ...], ...]
    points: tuple[tuple[Ray, ...], ...]
    holders: tuple[Stump, ...]

    def check(self, claim: Atoms, premises: tuple[Statement, ...]) -> None:
        hypotheses, blocks = generating(claim.family), pieces_of(claim.atoms)
        domain, coordinates = hypotheses.domain, hypotheses.domain.variables
        whole, others = claim.concept or Subset(domain, TRUE), copies(coordinates, "other")
        require(len(self.splitters) == len(self.points) == len(blocks), "the evidence is for other pieces")
        tests = [copy_of(piece, "test") for piece in pieces_of(hypotheses)]
        split = any_of(all_of([t.guard, t.body, negate(renamed(t.body, coordinates, others))]) for t in tests)
        for block, splitters, points in zip(blocks, self.splitters, self.points, strict=True):
            inside = Subset(domain, block.body).inside
            refute(
                "a hypothesis cuts a block", block.guard, inside, renamed(inside, coordinates, others), split
            )
            refute("a block leaves the concept", block.guard, inside, negate(whole.formula))
            Splitters(splitters, rays=False, limits=True).check_pairs(block, hypotheses)
            for point in points:
                check_ray(point, coordinates, block.parameters)
            refute("a block is empty", block.guard, *(negate(p.settle(inside, coordinates)) for p in points))
        for holder in self.holders:
            check_stump(claim.atoms, holder, coordinates)
        held = (all_of([holder.guard(claim.atoms), holder.body(claim.atoms)]) for holder in self.holders)
        refute("a point lies in no block", whole.inside, negate(any_of(held)))
