"""The words that divide an argument: its directions, the end of its cases, and the parts of an induction."""

from __future__ import annotations

import re
from dataclasses import replace

from setalg.language.proofs.cursor import tentative
from setalg.language.proofs.justifications import reason_after
from setalg.language.proofs.moves import Case, Induction, InductionHypothesis, Step, Turn
from setalg.language.proofs.reader import Mood, Reader
from setalg.language.proofs.templates import Declaration

_LABEL_OF_PART = (
    r"\(IH\)|\(?\w\s*(?:=\s*\d+\s*(?:\)|(?=[:,]|$| is | holds))|(?:->|→|=>|⇒|\\to)\s*\w\s*\+\s*1\s*\)?)"
)
_TELLS = ("gives", "tells", "says", "means", "implies", "yields")
_DIRECTIONS = {
    *("⊆", "⊇", "⊂", "⊃", "⇒", "⇐", "⟹", "⟸", "→", "←", "=>", "<=", ">=", "->", "<-", "==>", "<=="),
    *("\\subset", "\\subseteq", "\\supset", "\\supseteq", "\\implies", "\\impliedby", "\\to", "\\gets"),
    *(f"\\{size}arrow" for size in ("right", "left", "Right", "Left", "Longright", "Longleft")),
}


def _turn(reader: Reader, to: str, start: int) -> bool:
    reader.add(Turn, reader.since(start), to)
    reader.cases_follow = False
    return True


@tentative
def label(reader: Reader) -> bool:
    """As in "(⊆)", "⇐:" or "Injective:"."""
    start, token = reader.at, reader.token
    text = reader.written(token).strip("()[]\"“”'` ")
    is_worded = token.kind == "group" and text.lower() in ("if", "only if", "subset", "superset", "supset")
    if not reader.at and reader.take_here("property", "property as noun"):
        reader.attempt(lambda: reader.accept("of") and reader.expression())
        return (reader.token.word == ":" or reader.ended) and _turn(reader, "direction", start)
    if text not in _DIRECTIONS and not is_worded:
        return False
    reader.at += 1
    is_heading = reader.pauses or reader.sees("suppose", "let", "take", "part", "holds", "verb")
    if not (token.kind == "group" or is_heading or reader.written(reader.token) == "If"):
        return False
    reader.take("part")
    return reader.mood is Mood.CITED or _turn(reader, "direction", start)


@tentative
def turn(reader: Reader) -> bool:
    """As in "conversely", "in both cases" or "each step can be reversed"."""
    start = reader.at
    if reader.mood is Mood.ASSUMED:
        return False
    if reader.take_here("reversible"):
        return _turn(reader, "reverse", start)
    if reader.mood is Mood.CITED:
        return False
    if reader.take_here("direction"):
        if reader.peek(-1).word in ("part", "half") and reader.token.word in _TELLS:
            # In "the first part gives P" it is a part of the last statement.
            return True
        if reader.attempt(lambda: reader.take("is obvious") and reader.pauses):
            return _turn(reader, "obvious", start)
        reader.mood = (
            reader.mood if reader.token.word == ":" or reader.token.kind == "math" else Mood.ASSERTED
        )
        return _turn(reader, "direction", start)
    return bool(reader.take_here("after cases")) and _turn(reader, "after cases", start)


@tentative
def obvious(reader: Reader) -> bool:
    """With "the claim is obvious" the goal is a step."""
    if reader.peek(-1).word in ("one", "each", "other"):
        return False
    start = reader.at
    if not reader.take_here("obvious") or reader.token.word in ("that", "for"):
        return False
    span, is_reached = reader.since(start), reader.moves and isinstance(reader.moves[-1], Step)
    reason = reason_after(reader)
    if not is_reached:
        reader.add(Step, span, None, reason)
    reader.has_topic = True
    return True


@tentative
def induction(reader: Reader) -> bool:
    """As in "by strong induction on n". Once it has begun, such words are talk."""
    start = reader.at
    reader.take_here("by")
    reader.take("principle of")
    if not (kind := reader.take_here("induction")):
        return False
    name = _variable(reader)
    reader.has_topic = True
    if not reader.has_induction:
        is_late = not name and any(isinstance(move, (Step, Case)) for move in reader.moves)
        reader.add(Induction, reader.since(start), name, kind == "strong")
        if is_late:
            first = reader.moves[0]
            reader.moves.insert(0, replace(reader.moves.pop(), place=first.place, indent=first.indent))
    return True


@tentative
def _variable(reader: Reader) -> str:
    """The "on n" of an induction. Its range is the goal's, and may be repeated here."""
    bound = reader.item() if reader.accept("on", "over", "in") else None
    reader.attempt(
        lambda: reader.take("starting at", after_comma=True) and (reader.statement() or reader.term())
    )
    return bound.names[0] if bound else ""


@tentative
def part_of_induction(reader: Reader) -> bool:
    """The heading of a base, a step or a hypothesis."""
    start = reader.at
    is_first = all(
        token.kind in ("word", "mark") and token.word not in ("by", "from") for token in reader.tokens[:start]
    )
    if not is_first:
        return False
    part = reader.take_here("base", "step", "hypothesis")
    part = part or (reader.accept("step") if reader.has_induction and reader.peek().word == ":" else "")
    is_heading = reader.token.word == ":" or reader.ended or reader.is_aside()
    is_subject = reader.token.kind == "sign" or (reader.sees("holds", "verb") and reader.peek(2).word != "==")
    if not part or is_subject or (part == "hypothesis" and not is_heading):
        return False
    _turn(reader, "base" if part == "base" else "step", start)
    is_open = not reader.ended
    reader.accept(":", ",", "is")
    if found := re.match(_LABEL_OF_PART, reader.span.text[reader.token.start :]):
        end = reader.token.start + found.end()
        while not reader.ended and reader.token.start < end:
            reader.at += 1
    reader.mood = Mood.ASSUMED if part == "hypothesis" and is_open else Mood.ASSERTED
    return True


@tentative
def instance(reader: Reader) -> bool:
    """If "the claim holds for k" is assumed, it is the hypothesis of an induction. Else it is talk about the goal."""
    start = reader.at
    is_awaited = reader.mood in (Mood.ASSUMED, Mood.GOAL) and reader.has_induction
    if not reader.take_here("instance") and not (is_awaited and reader.take_here("for")):
        return False
    reader.take("determiner")
    reader.attempt(lambda: reader.name() and reader.accept("=="))
    bound = _one_name(reader)
    if not (bound or reader.expression() or reader.item(named=False)) or reader.has_verb():
        return False
    if reader.mood is Mood.ASSUMED:
        if not bound:
            return False
        reader.add(InductionHypothesis, reader.since(start), bound.names[0])
    elif not reader.has_passed("holds", "true", "works", start=start) and _statement_follows(reader):
        return False
    reader.mood, reader.has_topic = Mood.ASSERTED, True
    return True


@tentative
def _one_name(reader: Reader) -> Declaration | None:
    """The "k ≥ 1" of "the claim holds for k ≥ 1". After a comma a statement begins."""
    start, bound = reader.at, reader.declaration(several=False)
    if bound and bound.names[1:] and reader.has_passed(",", start=start):
        reader.at = start
        return Declaration((name,)) if (name := reader.name()) else None
    return bound if reader.token.kind != "math" else None


def _statement_follows(reader: Reader) -> bool:
    """Whether the words were a condition after all, as in "the formula for n = 0: 1 = 1"."""
    return bool(reader.foresee(lambda: reader.accept(",", ":") and reader.statement()))
