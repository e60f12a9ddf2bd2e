"""The words that open a case: "Case 2:", "if P", "otherwise" and "in the first case"."""

from __future__ import annotations

import re
from itertools import takewhile

from setalg.language.proofs.atoms import Statement
from setalg.language.proofs.cursor import tentative
from setalg.language.proofs.formulas import formula
from setalg.language.proofs.hypotheses import NUMBERING, pass_asides, with_further
from setalg.language.proofs.introductions import definition, with_rider
from setalg.language.proofs.justifications import refute
from setalg.language.proofs.moves import Assume, Case, Move, Show, Step, Turn
from setalg.language.proofs.reader import Mood, Reader
from setalg.language.proofs.templates import NOTHING, joined

_MARKS = (":", ",", "-", "–", ".")


@tentative
def without_loss(reader: Reader) -> bool:
    """What is assumed without loss of generality is a case."""
    reader.take_here("without loss")
    reader.mood, reader.case = Mood.CASE, {"symmetric": True}
    return True


@tentative
def implicit(reader: Reader) -> bool:
    """A case whose condition follows from the lines before it, as in "otherwise" or "in the second case"."""
    start = reader.at
    if reader.follows("verb"):
        return False
    is_headed = reader.accept("case") or reader.mood is Mood.CASE
    number = int(reader.take_here("which case") or 0)
    if not (number or reader.take_here("otherwise")) or reader.sees("relation", "not", "property"):
        return False
    if not number and not is_headed and not _has_alternative(reader):
        _refutation(reader, start)
        return True
    reader.add(Case, reader.since(start), None, passing=not is_headed, number=number)
    reader.mood = Mood.ASSERTED
    return True


def _has_alternative(reader: Reader) -> bool:
    """Whether an "otherwise" has a case before it, or else no statement that it could deny."""
    earlier = takewhile(lambda move: not isinstance(move, Show), reversed(reader.moves))
    last = reader.moves[-1] if reader.moves else None
    is_statement = isinstance(last, (Step, Show)) and last.formula
    return not is_statement or any(isinstance(move, (Case, Assume)) for move in earlier)


def _refutation(reader: Reader, start: int) -> None:
    """In "P. Otherwise Q, which is absurd" the second sentence proves the first."""
    if isinstance(reader.moves[-1], Show):
        reader.add(Assume, reader.since(start), None)
        return
    step = reader.moves.pop()
    assert isinstance(step, Step) and step.formula
    refute(reader, Statement(step.formula.text, reader.since(start)))
    reader.moves.append(step)


@tentative
def refuted_alternative(reader: Reader) -> bool:
    """In "the former contradicts P" the first alternative is a case."""
    start, number = reader.at, int(reader.take_here("alternative"))
    is_refuted = reader.foresee(lambda: _is_absurd(reader))
    is_denied = reader.sees("is false") and reader.referents.alternatives
    if is_denied or not (is_refuted or reader.token.word == "would"):
        return False
    reader.add(Case, reader.since(start), None, passing=True, number=number)
    return True


def _is_absurd(reader: Reader) -> bool:
    reader.skip("auxiliary")
    return reader.sees("contradiction", "contradicts")


@tentative
def heading(reader: Reader) -> bool:
    """As in "Case 2a:", before its condition."""
    is_noun = reader.follows("article") and reader.peek(-1).word != "the"
    kind = reader.take_here("case")
    if is_noun:
        return False
    label = _label(reader)
    is_set_off = reader.accept(*_MARKS) or (reader.ended and (label or reader.at == 2))
    reader.accept("where", "when", "that")
    is_announced = reader.sees("suppose", "if", "let") or reader.tokens[-2].word == ":"
    if not (is_set_off or is_announced or reader.foresee(reader.statement)):
        return False
    is_nested = kind == "nested" or re.match(r"\d+\D", label) is not None
    reader.mood, reader.case = Mood.CASE, {"nested": is_nested}
    return True


def _label(reader: Reader) -> str:
    """The number of a case, unless it begins the condition."""
    word, after = reader.token.word, reader.peek()
    label = word.strip("()").lower()
    is_set_off = word.endswith(")") or after.kind in ("end", "group") or after.word in _MARKS
    if not re.fullmatch(NUMBERING, label) or after.word == "+":
        return ""
    if not is_set_off and reader.foresee(reader.statement):
        return ""
    reader.at += 1
    return label


@tentative
def condition(reader: Reader) -> bool:
    """As in "If P" or "For n = 0". Before a `let`, "For A ⊆ B" is a goal."""
    start, is_for = reader.at, reader.token.word == "for" and not reader.sees("if")
    if not (reader.take_here("if", "for") or reader.accept("if")):
        return False
    reader.attempt(lambda: reader.take("adverb", after_comma=True) and reader.accept(","))
    reader.take("repeated", "the part")
    if is_for and _gives_a_value(reader) and definition(reader):
        return True
    if not (said := reader.statement()) or said.text == NOTHING:
        return False
    said = with_rider(reader, said)
    said = _up_to_then(reader, said) or said
    stated = formula(said.span, said.text)
    is_followed = reader.foresee(lambda: reader.accept(",", ":") and reader.sees("let", "take", "suppose"))
    if is_for and is_followed and not said.text[0].islower():
        reader.add(Show, said.span, stated)
        return True
    pass_asides(reader)
    kind = reader.case if reader.mood is Mood.CASE else {"passing": True}
    reader.add(Case, reader.since(start), stated, **kind)
    reader.mood = Mood.ASSERTED
    return True


def _gives_a_value(reader: Reader) -> bool:
    """Whether this is the "m = 2k" of "for m = 2k", with a new name."""
    is_new = not reader.has_induction and not reader.has_named(reader.token.word)
    return is_new and reader.peek().word == "==" and not reader.peek(2).word.isdigit()


@tentative
def _up_to_then(reader: Reader, said: Statement) -> Statement | None:
    """The whole condition of "If P, Q and R, then"."""
    said = with_further(reader, said)
    return said if "then" in (reader.token.word, reader.peek().word) and reader.token.word != "and" else None


def similar(reader: Reader, last: Move | None) -> None:
    """What is left is like what is done. With "the case Q is similar" one also says that Q is all that is left."""
    named = last.formula if isinstance(last, Case) else None
    if named:
        reader.moves.pop()
    reader.add(Turn, reader.span, "similar")
    before = takewhile(lambda move: not isinstance(move, (Turn, Show)), reversed(reader.moves[:-1]))
    opened = [move for move in before if isinstance(move, (Case, Assume))]
    done = [move.formula for move in opened if isinstance(move, Case)] or [
        move.formula for move in opened[:1]
    ]
    if named and None not in done:
        text = joined("or", [one.text for one in (*done, named) if one])
        reader.add(Step, reader.span, formula(reader.span, text), None, True)
