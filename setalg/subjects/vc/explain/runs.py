"""Words for the bounds on growth from runs and patterns of labels."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.rules.vc.runs import Patterns, Runs
from setalg.kernel.rules.vc.shattering import Growth
from setalg.render.text import Block, say
from setalg.subjects.vc.explain.shattering import bits
from setalg.subjects.wording import explains


@explains(Runs)
def _runs(rule: Runs, claim: Growth, premises: tuple[Fact, ...]) -> Iterator[Block]:
    yield say(
        "Any sample of that size attains it. Of $m$ points, $C(m − 1, k − 1)$ labellings have $k$ runs of equal labels "
        "and a given first label. Hypotheses give all of these:"
    )
    for first in (False, True):
        if counts := sorted(shape.runs for shape, _ in rule.shapes if shape.first == first):
            yield say("  first label {first}, with $k = {counts}$", first=int(first), counts=counts)


@explains(Patterns)
def _patterns(rule: Patterns, claim: Growth, premises: tuple[Fact, ...]) -> Iterator[Block]:
    shown = [bits(pattern.labelling, pattern.length) for pattern in rule.patterns]
    yield say(
        "Points in order are never labelled {shown}, and no more labellings than that avoid this.",
        shown=shown,
    )
