"""A checked proof as sentences and aligned chains, from which a page or a paper is set."""

from __future__ import annotations

from dataclasses import dataclass, field

from setalg.kernel.reading.nodes import Apply, Expression
from setalg.kernel.reading.operators import Op
from setalg.language.printing.readings import show_expression
from setalg.language.proofs.moves import (
    Assume,
    Case,
    Contradiction,
    Define,
    Induction,
    InductionHypothesis,
    Let,
    Reason,
    Show,
    Step,
    Turn,
)
from setalg.render.text import Math, Text, say
from setalg.subjects.proofs.review import Finding, Outcome, Review

_SIGNS = {
    Op.EQUAL: "=",
    Op.SUBSET: "⊆",
    Op.LESS: "<",
    Op.AT_MOST: "≤",
    Op.IFF: "⇔",
    Op.IMPLIES: "⇒",
    Op.IN: "∈",
}
_TURNED = {"⊆": "⊇", "<": ">", "≤": "≥"}
_TURNS = {
    "base": "Base case.",
    "step": "Inductive step.",
    "after cases": "This covers every case.",
    "similar": "The rest is similar.",
    "reverse": "Each step can be reversed.",
}
_CONSEQUENCES = ("Then", "So", "Hence")


@dataclass(frozen=True)
class Passage:
    """Sentences in a row, inside `depth` blocks. A `fault` is a remark on the passage before it."""

    depth: int
    sentences: list[Text] = field(default_factory=list)
    fault: bool = False


@dataclass(frozen=True)
class Chain:
    """The first side, and for each link its sign, its right side and its reason."""

    depth: int
    first: Math
    links: list[tuple[str, Math, str]] = field(default_factory=list)


def _math(node: Expression) -> Math:
    return Math(show_expression(node), show_expression(node, latex=True))


def typeset(review: Review) -> list[Passage | Chain]:
    """The proof in the order of its lines, with a remark after each fault."""
    parts: list[Passage | Chain] = []
    for finding, following in zip(review.findings, [*review.findings[1:], None], strict=False):
        last = parts[-1] if parts else None
        if sides := _link(finding) if _is_link(finding) or _is_link(following) else None:
            left, sign, right = sides
            if not (isinstance(last, Chain) and _is_link(finding)):
                parts.append(last := Chain(finding.depth, _math(left)))
            reason = finding.move.reason if isinstance(finding.move, Step) else None
            last.links.append((sign, _math(right), _reason(reason)))
        else:
            opens = isinstance(finding.move, (Case, Show, Turn)) and not getattr(
                finding.move, "passing", False
            )
            if (
                not isinstance(last, Passage)
                or last.fault
                or last.depth != finding.depth
                or (opens and last.sentences)
            ):
                parts.append(last := Passage(finding.depth))
            last.sentences.extend(filter(None, [_sentence(finding, len(last.sentences))]))
        if finding.outcome is not Outcome.ACCEPTED:
            remark = say(
                "Line {line}, {outcome}: {why}",
                line=str(finding.line),
                outcome=finding.outcome.value,
                why=finding.message,
            )
            parts.append(Passage(finding.depth, [remark], fault=True))
    if review.assumptions and not review.faults:
        parts.append(
            Passage(
                0, [say("This rests on the assumption {one}.", one=_math(one)) for one in review.assumptions]
            )
        )
    return [part for part in parts if isinstance(part, Chain) or part.sentences]


def _is_link(finding: Finding | None) -> bool:
    return finding is not None and isinstance(finding.move, Step) and finding.move.link is not None


def _link(finding: Finding) -> tuple[Expression, str, Expression] | None:
    """The two sides of a step and the sign between them, in the order in which they were written."""
    said, move = finding.says, finding.move
    if not (isinstance(said, Apply) and said.op in _SIGNS and isinstance(move, Step) and move.formula):
        return None
    (left, right), sign = said.arguments, _SIGNS[said.op]
    turned = sign in _TURNED and any(one in move.formula.node.operators for one in (">", ">=", "⊇"))
    return (right, _TURNED[sign], left) if turned else (left, sign, right)


def _reason(reason: Reason | None) -> str:
    if reason is None:
        return ""
    return (
        "similarly"
        if reason.analogy
        else f"by {reason.text.replace('_', ' ') if reason.names else reason.text}"
    )


def _sentence(finding: Finding, position: int) -> Text | None:
    move, said = finding.move, finding.says and _math(finding.says)
    match move:
        case Step(_, reason, cited) if said:
            opening = (
                "We have" if cited or not position else _CONSEQUENCES[(position - 1) % len(_CONSEQUENCES)]
            )
            return say(opening + " {said}" + (", {why}." if reason else "."), said=said, why=_reason(reason))
        case Let(names, _, witness):
            listed = [Math(name, name) for group in names for name in group]
            if witness and said:
                return say("Choose {names} with {said}.", names=listed, said=said)
            return say("Let {said}.", said=said) if said else say("Let {names} be arbitrary.", names=listed)
        case Define(name) if said:
            return say("Put ${name} = {said}$.", name=Math(name, name), said=said)
        case Assume() | InductionHypothesis() if said:
            return say("Suppose that {said}.", said=said)
        case Case(symmetric=True) if said:
            return say("Without loss of generality, {said}.", said=said)
        case Case(_, passing) if said:
            return say("Suppose that {said}." if passing else "Case {said}.", said=said)
        case Show() if said:
            return say("We show that {said}.", said=said)
        case Contradiction():
            return say("This is a contradiction.")
        case Induction(name):
            return (
                say("We use induction on {name}.", name=Math(name, name))
                if name
                else say("We use induction.")
            )
        case Turn(to) if to in _TURNS:
            return say(_TURNS[to])
    return None
