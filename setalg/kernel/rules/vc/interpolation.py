"""Shattering many points at once, by one witness whose parameters are terms in the labels."""

from __future__ import annotations

from setalg.kernel.facts import Rule, Statement, refute, require
from setalg.kernel.logic.formulas import all_of, any_of, differ, eq, negate
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import check_points, check_stump
from setalg.kernel.rules.vc.shattering import Shatters
from setalg.kernel.values.stump import Stump


def labels_of(count: int) -> list[Var]:
    """The variables for the labels, 0 or 1, of `count` points."""
    return [Var(f"#label{at}", Sort.Z) for at in range(count)]


@record
class Interpolates(Rule[Shatters], name="interpolates", proves=Shatters):
    """Whatever the labels are, the witness is legal and gives each point its label. Proof: `docs/rules/vc.md`."""

    witness: Stump

    def check(self, claim: Shatters, premises: tuple[Statement, ...]) -> None:
        hypotheses, domain, labels = claim.hypotheses, claim.hypotheses.domain, labels_of(len(claim.points))
        require(claim.holds, "it proves that a set is shattered")
        require(not self.witness.ray.moves, "a limit is not a hypothesis")
        check_points(domain, claim.points)
        check_stump(hypotheses, self.witness, labels)
        binary = all_of(any_of([eq(label.term, 0), eq(label.term, 1)]) for label in labels)
        refute("the witness's parameters are not legal", binary, negate(self.witness.guard(hypotheses)))
        body = self.witness.body(hypotheses)
        for point, label in zip(claim.points, labels, strict=True):
            refute("the witness mislabels a point", binary, differ(domain.at(body, point), eq(label.term, 1)))
