"""Words for the bounds on finite classes."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.rules.vc.finite import Exhaustive, FewHypotheses
from setalg.kernel.rules.vc.shattering import Dimension, Growth
from setalg.render.text import Block, say
from setalg.subjects.wording import explains


@explains(Exhaustive)
def _exhaustive(rule: Exhaustive, claim: Dimension | Growth, premises: tuple[Fact, ...]) -> Iterator[Block]:
    yield say(
        "The class comes down to a finite table, and a search of all its sets of points finds none better."
    )


@explains(FewHypotheses)
def _few_hypotheses(rule: FewHypotheses, claim: Growth, premises: tuple[Fact, ...]) -> Iterator[Block]:
    yield say("The class has no more members than that.")
