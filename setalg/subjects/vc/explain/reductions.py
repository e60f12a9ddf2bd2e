"""Words for the bounds that come from other classes."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.rules.vc.reductions import Assouad, Encodes, OneThreshold, PieceByPiece, Pullback
from setalg.kernel.rules.vc.shattering import Dimension, Growth
from setalg.render.text import Block, say
from setalg.subjects.vc.explain.shattering import because
from setalg.subjects.wording import explains, reasons

_RELATIONS = {
    "multiple": "$n$ divides $x$",
    "divisor": "$x$ divides $n$",
    "digit": "$⌊x/n⌋$ is a multiple of {base}",
}


@explains(Pullback)
def _pullback(rule: Pullback, claim: Dimension | Growth, premises: tuple[Fact, ...]) -> Iterator[Block]:
    yield say("After a change of variables, each hypothesis is a member of ${target}$.", target=rule.target)
    yield from reasons(premises[0])


@explains(Assouad)
def _assouad(rule: Assouad, claim: Dimension, premises: tuple[Fact, ...]) -> Iterator[Block]:
    yield say("By Assouad's bound, the dual of a class of dimension $d$ has a dimension below $2^(d+1)$.")
    yield from because(premises[0])


@explains(Encodes)
def _encodes(rule: Encodes, claim: Dimension, premises: tuple[Fact, ...]) -> Iterator[Block]:
    tool = "digits" if rule.relation == "digit" else "prime factors"
    yield say(
        f"Some points and hypotheses, numbered by positive integers $x$ and $n$, copy the relation "
        f"“{_RELATIONS[rule.relation]}”{' or rather its negation' * rule.negated}. By choosing {tool}, it holds "
        "every finite table of labels, so sets of every size are shattered.",
        base=rule.base,
    )


@explains(PieceByPiece)
def _piece_by_piece(rule: PieceByPiece, claim: Growth, premises: tuple[Fact, ...]) -> Iterator[Block]:
    counts = [max(0, count - 2) for count in rule.counts]
    yield say("Beside the two constant traces, the parts of the class have at most {counts}.", counts=counts)


@explains(OneThreshold)
def _one_threshold(rule: OneThreshold, claim: Dimension, premises: tuple[Fact, ...]) -> Iterator[Block]:
    yield say(
        "One condition is a threshold. A hypothesis that holds the most extreme point lets all pass it, "
        "so the other conditions must shatter the other points."
    )
    yield from because(premises[0])
