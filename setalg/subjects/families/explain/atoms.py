"""Words for atoms."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.logic.terms import Sort
from setalg.kernel.rules.families.atoms import Atoms, Blocks, Refined
from setalg.kernel.rules.families.forms import of_sort
from setalg.kernel.values.hypotheses import Piece
from setalg.render.text import Text, say
from setalg.subjects.families.explain.inclusion import brief
from setalg.subjects.wording import explains, states


@states(Atoms)
def _atoms(claim: Atoms) -> Text:
    values = {"F": brief(claim.family), "atoms": brief(claim.atoms)}
    if claim.concept is None:
        return say("The atoms of {F} are {atoms}", **values)
    real = any(isinstance(piece, Piece) and of_sort(piece, Sort.R) for piece in claim.atoms.pieces)
    union = "union" if real and not claim.atoms.domain.countable else "countable union"
    return say(f"{{c}} is the {union} of these atoms of {{F}}: {{atoms}}", c=claim.concept, **values)


@explains(Refined)
def _refined(rule: Refined, claim: Atoms, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say("Starting from the whole domain, each hypothesis in turn split the blocks that it cuts.")


@explains(Blocks)
def _blocks(rule: Blocks, claim: Atoms, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say("No hypothesis cuts one of these sets, and some hypothesis parts it from any point outside it.")
