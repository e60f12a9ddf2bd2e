"""The statements that are not asserted: what is supposed, and what is still to be shown."""

from __future__ import annotations

import re

from setalg.language.proofs.atoms import Statement
from setalg.language.proofs.cursor import tentative
from setalg.language.proofs.formulas import formula
from setalg.language.proofs.introductions import whole_declaration, with_rider
from setalg.language.proofs.justifications import aside
from setalg.language.proofs.moves import Assume, Case, Show, Turn
from setalg.language.proofs.reader import Mood, Reader
from setalg.language.proofs.templates import NOTHING, joined
from setalg.language.proofs.terms import is_label, is_number, is_range_of_lines

_INCLUSIONS = ("⊆", "⊇", "subset", "contained", "\\subseteq", "\\supseteq")
NUMBERING = r"\d+(?:\.\d+|[a-z]|\([a-z]+\))?|[ivx]+|[a-d]|one|two|three|four"
"""The label of a case or of a part."""


@tentative
def cue(reader: Reader) -> bool:
    """A word such as "suppose" or "we must show", which sets the mood."""
    if reader.take_here("suppose") or (_begins_argument(reader) and reader.accept("say", "given")):
        reader.mood = Mood.CASE if reader.mood is Mood.CASE else Mood.ASSUMED
        return True
    # In "cases 1 and 2 show" the verb concludes.
    before = reader.peek(-1)
    is_concluded = (reader.peek(-2).word == "and" and is_number(before)) or is_range_of_lines(before)
    if reader.mood is Mood.ASSUMED or is_concluded:
        return False
    if not ((is_heading := _heading(reader)) or reader.take_here("goal")):
        return False
    is_argued = is_heading and reader.foresee(lambda: _is_argued(reader))
    reader.mood = Mood.ASSERTED if is_argued else Mood.GOAL
    reader.cases_follow, reader.has_topic = False, True
    return True


def _is_argued(reader: Reader) -> bool:
    """Whether a statement comes next with its reason or its consequence, as in "Step 2: P by Q". It is no goal."""
    if not reader.statement():
        return False
    reader.accept(",")
    is_method = reader.peek().word in ("induction", "contradiction", "cases", "showing", "proving")
    return reader.sees("by", "since", "concludes") and not reader.sees("restated") and not is_method


def _begins_argument(reader: Reader) -> bool:
    """Whether only headings come before this place in its sentence. After a statement "say" gives an example."""
    is_after_move = reader.read_up_to > reader.span.start and not isinstance(reader.moves[-1], (Turn, Show))
    return reader.peek(-1).word == ":" or not (is_after_move or reader.has_passed("we", "I", "to", "is"))


@tentative
def _heading(reader: Reader) -> bool:
    """As in "Claim 2:" or "Part (a):"."""
    is_claim = reader.token.word == "claim"
    if reader.at or not reader.take_here("heading"):
        return False
    is_numbered = re.fullmatch(NUMBERING, reader.token.word.lower()) and not reader.begins_statement()
    reader.at += bool(is_numbered or is_label(reader.token))
    is_set_off = reader.accept(":", ",") or reader.is_aside()
    return bool(is_set_off or (is_claim and reader.foresee(reader.statement)))


@tentative
def part_of_goal(reader: Reader) -> bool:
    """As in "(A ⊆ B) Let x ∈ A" or "We start with A ⊆ B"."""
    is_bracketed = not reader.at and reader.token.kind == "group"
    if not is_bracketed and not reader.take_here("start with"):
        return False
    reader.take("the part")
    if not (said := reader.statement()):
        return False
    if is_bracketed:
        is_goal = reader.at == 1 and (reader.accept(":") or reader.sees("let", "take", "suppose"))
    else:
        is_goal = reader.ended and reader.referents.relation in _INCLUSIONS
    if not is_goal:
        return False
    reader.add(Show, said.span, formula(said.span, said.text))
    return True


@tentative
def sought(reader: Reader) -> bool:
    """As in "We must find an x with P"."""
    if not reader.take_here("sought"):
        return False
    start = reader.at
    if bound := reader.declaration() or reader.unnamed():
        reader.add(Show, reader.since(start), formula(reader.since(start), bound.exists()))
        reader.mood = Mood.ASSERTED
    return bound is not None


@tentative
def opposite(reader: Reader) -> bool:
    """The rest of "Suppose not" or "Assume that the claim is false"."""
    if not reader.take_here("opposite", "is false", "otherwise"):
        return False
    if not reader.pauses and not reader.sees("concludes", "and", "remark", "restated"):
        return False
    reader.add(Assume, reader.since(0), None)
    reader.mood = Mood.ASSERTED
    return True


@tentative
def hypothesis_or_goal(reader: Reader) -> bool:
    """The statement that a cue has announced."""
    mood, start = reader.mood, reader.at
    if "adverb" in reader.phrase().roles:
        return False
    if mood is Mood.ASSUMED and _assumed_declaration(reader):
        return True
    if not (said := reader.statement() or (_value_of_case(reader) if mood is Mood.CASE else None)):
        return False
    reader.mood = Mood.ASSERTED
    if said.text == NOTHING or (mood is Mood.GOAL and said.text == "LHS = RHS"):
        return True
    if mood is Mood.ASSUMED and said.bound and reader.has_passed("arbitrary", start=start):
        # "Assume P for an arbitrary k" is about one k.
        said = Statement(said.bound.exists(said.parts[0].text), said.span)
    said = with_further(reader, with_rider(reader, said))
    pass_asides(reader)
    if mood is Mood.ASSUMED and reader.take("without loss", after_comma=True):
        mood, reader.case = Mood.CASE, {"symmetric": True}
    if mood is Mood.CASE:
        reader.add(Case, reader.since(0), formula(said.span, said.text), **reader.case)
    else:
        reader.add(Show if mood is Mood.GOAL else Assume, said.span, formula(said.span, said.text))
    if mood is Mood.GOAL and reader.take("restated", after_comma=True):
        reader.accept(",")
        reader.mood = Mood.GOAL
    return True


@tentative
def _assumed_declaration(reader: Reader) -> bool:
    """Both "Suppose x ∈ A satisfies P" and "Suppose x is arbitrary" are a `let`."""
    start = reader.at
    bound = None if reader.token.word == "some" else whole_declaration(reader)
    if not bound or reader.has_passed("for", start=start):
        return False
    is_described = reader.has_passed("such", "with", "st", "satisfy", "satisfies", "satisfying", start=start)
    if not (is_described and bound.ranges) and not reader.has_passed("arbitrary", "any", start=start):
        return False
    reader.let(bound, reader.since(start))
    reader.mood = Mood.ASSERTED
    return True


@tentative
def _value_of_case(reader: Reader) -> Statement | None:
    """The "n + 1" of `case n + 1:`."""
    start, value = reader.at, reader.expression()
    return reader.made(value, start) if value and reader.token.word == ":" else None


def with_further(reader: Reader, said: Statement) -> Statement:
    """A hypothesis, in which a comma means "and"."""
    further = [more.text for more in iter(lambda: _after_comma(reader), None)]
    span = reader.span.cut(said.span.start - reader.span.start, reader.peek(-1).end)
    return Statement(joined("and", [said.text, *further]), span) if further else said


@tentative
def _after_comma(reader: Reader) -> Statement | None:
    if not reader.accept(","):
        return None
    if reader.take("and"):
        reader.skip("adverb")
        reader.accept("that")
    elif reader.sees("adverb", "relative"):
        return None
    is_new_clause = reader.sees("if", "concludes", "exists") and not reader.follows("and")
    return None if is_new_clause else reader.statement()


def pass_asides(reader: Reader) -> None:
    """What brackets after a hypothesis cite is checked first. A reason in them has no step to serve."""
    referents = reader.referents
    while reader.is_aside():
        aside(reader)
    reader.referents, reader.waiting = referents, None
