"""Words for Lebesgue measure."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.rules.analysis.measure import Cells, Measure, Translates
from setalg.render.text import Text, say
from setalg.subjects.wording import explains, states

_LISTED = 8


def _piece(claim: Measure) -> tuple[str, str]:
    return ("interval", "length") if len(claim.subset.domain.axes) == 1 else ("trapezoid", "area")


@states(Measure)
def _measure(claim: Measure) -> Text:
    if claim.value is None:
        return say("The set {A} has infinite measure", A=claim.subset)
    return say("The set {A} has measure {m}", A=claim.subset, m=claim.value)


@explains(Cells)
def _cells(rule: Cells, claim: Measure, premises: tuple[Fact, ...]) -> Iterator[Text]:
    (piece, size), sizes = _piece(claim), [cell.measure.number for cell in rule.cells]
    if not sizes:
        yield say(f"It lies within countably many {'points' if piece == 'interval' else 'curves'}.")
    elif len(sizes) == 1:
        yield say(f"Apart from a null set, it is one {piece}.")
    else:
        listed = f", with the {size}s {{sizes}}" * (len(sizes) <= _LISTED)
        yield say(f"Apart from a null set, it is {{n}} disjoint {piece}s{listed}.", n=len(sizes), sizes=sizes)


@explains(Translates)
def _translates(rule: Translates, claim: Measure, premises: tuple[Fact, ...]) -> Iterator[Text]:
    piece, size = _piece(claim)
    yield say(
        f"Apart from a null set, it holds infinitely many disjoint {piece}s of {size} {{m}}.",
        m=rule.cell.measure.number,
    )
