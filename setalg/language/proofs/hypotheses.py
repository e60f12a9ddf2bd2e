"""The statements that are not asserted: what is supposed, the condition of a case, and a goal."""

from __future__ import annotations

import re

from setalg.language.proofs.cursor import tentative
from setalg.language.proofs.formulas import formula
from setalg.language.proofs.introductions import definition, whole_declaration, with_rider
from setalg.language.proofs.justifications import aside
from setalg.language.proofs.moves import Assume, Case, Show
from setalg.language.proofs.reader import Mood, Reader
from setalg.language.proofs.statements import Statement
from setalg.language.proofs.templates import NOTHING, joined
from setalg.language.proofs.terms import is_label

_INCLUSIONS = ("⊆", "⊇", "subset", "contained", "\\subseteq", "\\supseteq")
_CASE_LABEL = r"\d+(?:\.\d+|[a-z]|\([a-z]+\))?|[ivx]+|[a-d]|one|two|three|four"


@tentative
def cue(reader: Reader) -> bool:
    """A word such as "suppose" or "we must show", which sets the mood."""
    if reader.take_here("suppose") or (not reader.at and reader.accept("say", "given")):
        reader.mood = Mood.CASE if reader.mood is Mood.CASE else Mood.ASSUMED
        return True
    if reader.mood is Mood.ASSUMED or not (_heading(reader) or reader.take_here("goal")):
        return False
    reader.mood, reader.cases_follow, reader.has_topic = Mood.GOAL, False, True
    return True


@tentative
def _heading(reader: Reader) -> bool:
    """As in "Claim 2:" or "Part (a):"."""
    is_claim = reader.token.word == "claim"
    if reader.at or not reader.take_here("heading"):
        return False
    reader.at += is_label(reader.token) or (
        bool(re.fullmatch(_CASE_LABEL, reader.token.word.lower())) and not reader.begins_statement()
    )
    return bool(
        reader.accept(":", ",") or reader.is_aside() or (is_claim and reader.foresee(reader.statement))
    )


@tentative
def part_of_goal(reader: Reader) -> bool:
    """As in "(A ⊆ B) Let x ∈ A" or "We start with A ⊆ B"."""
    is_bracketed = not reader.at and reader.token.kind == "group"
    if not is_bracketed and not reader.take_here("start with"):
        return False
    reader.take("the part")
    if not (said := reader.statement()):
        return False
    if is_bracketed and not (
        reader.at == 1 and (reader.accept(":") or reader.sees("let", "take", "suppose"))
    ):
        return False
    if not is_bracketed and (reader.referents.relation not in _INCLUSIONS or not reader.ended):
        return False
    reader.add(Show, said.span, formula(said.span, said.text))
    return True


@tentative
def sought(reader: Reader) -> bool:
    """As in "We must find an x with P"."""
    if not reader.take_here("sought"):
        return False
    start = reader.at
    if bound := reader.declaration() or reader.item(named=False):
        reader.add(Show, reader.since(start), formula(reader.since(start), bound.exists()))
        reader.mood = Mood.ASSERTED
    return bound is not None


@tentative
def opposite(reader: Reader) -> bool:
    """The rest of "Suppose not" or "Assume that the claim is false"."""
    if reader.mood is not Mood.ASSUMED or not reader.take_here("opposite", "is false", "otherwise"):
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
    if mood in (Mood.ASSERTED, Mood.CITED) or "adverb" in reader.phrase().roles:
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
    said = _with_further(reader, with_rider(reader, said))
    _pass_asides(reader)
    if mood is Mood.ASSUMED and reader.take("without loss", after_comma=True):
        mood, reader.case = Mood.CASE, {"symmetric": True}
    if mood is Mood.CASE:
        reader.add(Case, reader.since(0), formula(said.span, said.text), **reader.case)
    else:
        reader.add(Show if mood is Mood.GOAL else Assume, said.span, formula(said.span, said.text))
    if mood is Mood.GOAL and reader.at > start and reader.take("restated", after_comma=True):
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


def _with_further(reader: Reader, said: Statement) -> Statement:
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
    return (
        None if reader.sees("if", "concludes", "exists") and not reader.follows("and") else reader.statement()
    )


def _pass_asides(reader: Reader) -> None:
    """What brackets after a hypothesis cite is checked first. A reason in them has no step to serve."""
    referents = reader.referents
    while reader.is_aside():
        aside(reader)
    reader.referents, reader.waiting = referents, None


@tentative
def case(reader: Reader) -> bool:
    """The words that open a case."""
    start = reader.at
    if reader.take_here("without loss"):
        reader.mood, reader.case = Mood.CASE, {"symmetric": True}
        return True
    if reader.mood not in (Mood.ASSERTED, Mood.CASE):
        return False
    number = int(reader.take_here("which case") or 0)
    is_heading = not number and reader.peek().word == "otherwise" and reader.accept("case")
    if not number and not reader.take_here("otherwise"):
        return _heading_of_case(reader) or _condition_of_case(reader)
    if reader.peek(start - 1 - reader.at).word in ("is", "are") or reader.sees("relation", "not", "property"):
        reader.at = start
        return _condition_of_case(reader)
    reader.add(
        Case,
        reader.since(start),
        None,
        passing=not is_heading and reader.mood is not Mood.CASE,
        number=number,
    )
    reader.mood = Mood.ASSERTED
    return True


@tentative
def _heading_of_case(reader: Reader) -> bool:
    """As in "Case 2a:", before its condition."""
    if (reader.follows("article") and reader.peek(-1).word != "the") or not (
        kind := reader.take_here("case")
    ):
        return False
    label, after = reader.token.word.strip("()").lower(), reader.peek()
    is_set_off = reader.token.word.endswith(")") or (
        after.kind in ("mark", "end", "group") or after.word in ("-", "–")
    )
    is_labelled = bool(re.fullmatch(_CASE_LABEL, label)) and (
        is_set_off or not reader.foresee(reader.statement)
    )
    reader.at += is_labelled and after.word != "+"
    is_heading = (
        reader.accept(":", ",", "-", "–", ".")
        or (reader.ended and is_labelled)
        or (reader.at == 2 and reader.ended)
    )
    reader.accept("where", "when", "that")
    is_heading = is_heading or reader.sees("suppose", "if", "let") or reader.tokens[-2].word == ":"
    if not is_heading and not reader.foresee(reader.statement):
        return False
    is_nested = kind == "nested" or (is_labelled and re.match(r"\d+\D", label) is not None)
    reader.mood, reader.case = Mood.CASE, {"nested": is_nested}
    return True


@tentative
def _condition_of_case(reader: Reader) -> bool:
    """As in "If P" or "For n = 0". Before a `let`, "For A ⊆ B" is a goal."""
    start, is_for = reader.at, reader.token.word == "for" and not reader.sees("if")
    if not reader.take_here("if", "for"):
        return False
    reader.attempt(lambda: reader.take("adverb", after_comma=True) and reader.accept(","))
    reader.take("repeated")
    if (
        is_for
        and not reader.has_induction
        and not reader.has_named(reader.token.word)
        and reader.peek().word == "=="
        and not reader.peek(2).word.isdigit()
        and definition(reader)
    ):
        return True
    is_for and reader.take("the part")
    if not (said := reader.statement()) or said.text == NOTHING:
        return False
    said = with_rider(reader, said)
    said = _up_to_then(reader, said) or said
    stated = formula(said.span, said.text)
    is_followed = reader.foresee(lambda: reader.accept(",", ":") and reader.sees("let", "take", "suppose"))
    if is_for and is_followed and not said.text[0].islower():
        reader.add(Show, said.span, stated)
        return True
    _pass_asides(reader)
    reader.add(
        Case, reader.since(start), stated, **(reader.case if reader.mood is Mood.CASE else {"passing": True})
    )
    reader.mood = Mood.ASSERTED
    return True


@tentative
def _up_to_then(reader: Reader, said: Statement) -> Statement | None:
    """The whole condition of "If P, Q and R, then"."""
    said = _with_further(reader, said)
    return said if "then" in (reader.token.word, reader.peek().word) and reader.token.word != "and" else None
