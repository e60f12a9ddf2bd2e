"""Checked facts in words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from setalg.kernel.facts import Fact, steps
from setalg.kernel.rules.sets.rewriting import Rewrite
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.wellformed import values_in
from setalg.render.text import Block, Style, say
from setalg.subjects.wording import reasons, sentence

CONTRADICTORY = say(
    "The declarations and assumptions contradict each other, so every claim follows from them."
)


def explain(facts: Sequence[Fact]) -> list[Block]:
    """The main fact, which is the first, and why it holds."""
    if not facts:
        return []
    return [say("{statement}.", statement=sentence(facts[0].statement)), *reasons(facts[0])]


def style_for(facts: Sequence[Fact], names: Mapping[Any, str], *, latex: bool = False) -> Style:
    """The style in which a set or class keeps its name and its form where a proof goes on with its plain form."""
    known, written = dict(names), dict[Hypotheses, Hypotheses]()
    for fact in reversed(steps(*facts)):
        if fact.rule.name in ("rewrite", "rational-parameters") and fact.premises:
            pairs = list(zip(values_in(fact.statement), values_in(fact.premises[0].statement), strict=False))
            typed = {given for given, _ in pairs}
            known = {
                plain: known[given] for given, plain in pairs if given in known and plain not in typed
            } | known
            for given, plain in pairs if isinstance(fact.rule, Rewrite) else ():
                if isinstance(given, Hypotheses) and isinstance(plain, Hypotheses) and _by_parameters(given):
                    written[plain] = given
    return Style(known, latex, written)


def _by_parameters(hypotheses: Hypotheses) -> bool:
    return all(isinstance(piece, Piece) for piece in hypotheses.pieces)
