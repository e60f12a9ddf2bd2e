"""From sentences to moves.

A sentence is read from left to right. A cue such as "suppose" or "we must show" sets the mood, which says what the
next statement is for. With no cue it is asserted, and so checked. Talk about the proof may stand anywhere between
statements. Anything else is an error. Which words play which role is said in `lexicon.txt`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from setalg.errors import InputError
from setalg.language.proofs import assertions, cases, hypotheses, introductions, justifications, talk, turns
from setalg.language.proofs.blocks import ProofText
from setalg.language.proofs.formulas import FORMS
from setalg.language.proofs.layout import Sentence, Span, sentences
from setalg.language.proofs.lexicon import roles_of
from setalg.language.proofs.moves import Case, Move, Step
from setalg.language.proofs.reader import Mood, Reader, Rule
from setalg.language.proofs.reasons import key_of, points_back

_ASSERTING = (Mood.ASSERTED, Mood.CITED)
_BEFORE_A_CASE = (Mood.ASSERTED, Mood.CASE)
_RULES = (
    Rule(talk.mark),
    Rule(turns.label),
    Rule(introductions.named_statement),
    Rule(turns.induction, "by", "principle of", "induction"),
    Rule(turns.part_of_induction, "base", "step", "hypothesis", "heading", moods=(Mood.ASSERTED, Mood.GOAL)),
    Rule(turns.instance, "instance", "for"),
    Rule(turns.turn, "reversible", "direction", "after cases"),
    Rule(turns.obvious, "obvious", moods=(Mood.ASSERTED,)),
    Rule(assertions.contradiction, "contradiction", "contradicts", "refuted", moods=_ASSERTING),
    Rule(cases.without_loss, "without loss"),
    Rule(cases.implicit, "which case", "otherwise", "case", moods=_BEFORE_A_CASE),
    Rule(cases.refuted_alternative, "alternative", moods=(Mood.ASSERTED,)),
    Rule(cases.heading, "case", moods=_BEFORE_A_CASE),
    Rule(cases.condition, "if", "for", "which case", "otherwise", moods=_BEFORE_A_CASE),
    Rule(hypotheses.part_of_goal),
    Rule(introductions.abbreviation, "say"),
    Rule(introductions.witness, "let", "take", "say"),
    Rule(introductions.candidate),
    Rule(introductions.introduction, "let", "take", "define"),
    Rule(hypotheses.sought, "sought"),
    Rule(hypotheses.cue, "suppose", "say", "let", "heading", "goal"),
    Rule(assertions.continuation, moods=_ASSERTING),
    Rule(assertions.participle, moods=(Mood.ASSERTED,)),
    Rule(assertions.assertion, moods=_ASSERTING),
    Rule(hypotheses.opposite, "opposite", "is false", "otherwise", moods=(Mood.ASSUMED,)),
    Rule(hypotheses.hypothesis_or_goal, moods=(Mood.ASSUMED, Mood.GOAL, Mood.CASE)),
    Rule(introductions.open_quantifier, "forall", moods=(Mood.ASSERTED,)),
    Rule(justifications.reason_before),
    Rule(talk.whether, "whether"),
    Rule(talk.talk),
    Rule(talk.quantity, "quantity"),
    Rule(talk.mention),
)
"""What can come next in a sentence, in the order in which it is tried."""


def read_moves(proof: ProofText, names: Iterable[str] = ()) -> tuple[Move, ...]:
    """The moves of a proof, in a file that has these names. A line that cannot be read raises `InputError`."""
    reader = Reader(Span(proof.source, proof.start, ""), names, _RULES)
    written = [sentence for sentence in sentences(proof) if sentence.span]
    for sentence in written:
        try:
            _read(reader, sentence, is_last=sentence is written[-1])
        except RecursionError:
            message = "this sentence is nested too deeply"
            raise InputError(message, sentence.span.place, "Split it into several.") from None
    _refuse_unknown_reasons(reader)
    return tuple(reader.moves)


def _refuse_unknown_reasons(reader: Reader) -> None:
    """The reason of a step is looked up when the step is checked. Any other must be understood here."""
    taken = {
        name for move in reader.moves if isinstance(move, Step) and move.reason for name in move.reason.names
    }
    for reason in reader.given:
        for name in set(reason.names) - taken:
            lemmas = re.findall(r"^[ \t]*lemma +([^:\n]+):", reader.span.source.text, re.MULTILINE)
            if not (points_back(name) or "morgan" in key_of(name) or key_of(name) in map(key_of, lemmas)):
                raise InputError(f"this cannot be read: {name} is not understood here", reason.place, FORMS)


def _read(reader: Reader, sentence: Sentence, *, is_last: bool) -> None:
    reader.begin(sentence.span)
    reader.indent, reader.for_all, reader.has_topic = sentence.indent, None, False
    if sentence.is_item and reader.cases_follow and not reader.sees("concludes", "after cases"):
        reader.mood, reader.case = Mood.CASE, {}
    count = len(reader.moves)
    reader.rest_of_sentence()
    is_idle = len(reader.moves) == count and not reader.has_topic
    if not is_last and (_announces(reader) or (is_idle and _only_leads_on(reader))):
        return
    if reader.mood is Mood.ASSUMED and not reader.has_passed(
        "hypothesis", "hypotheses", "premise", "premises"
    ):
        raise InputError("this cannot be read: nothing is assumed", reader.span.place, FORMS)
    if not _use_reason_left(reader, count, is_last=is_last) and is_idle and reader.mood is not Mood.CASE:
        raise InputError(
            "this cannot be read as a step or as a remark on the proof", reader.span.place, FORMS
        )
    reader.waiting = None
    reader.mood = Mood.CASE if reader.mood is Mood.CASE else Mood.ASSERTED


def _announces(reader: Reader) -> bool:
    """Whether the sentence breaks off before what its cue or its reason is for, as "We must show:" does."""
    *_, word, last = ("", "", *(token.word for token in reader.tokens[:-1]))
    if reader.mood is Mood.GOAL and last == ":":
        return word in ("that", "following") or not roles_of(word).isdisjoint({"goal", "heading"})
    return last in (":", "that")


def _only_leads_on(reader: Reader) -> bool:
    """Whether the sentence has only words such as "Then", which wait for the next line."""
    reader.at = 0
    reader.skip("concludes", "adverb", "and")
    return reader.ended


def _use_reason_left(reader: Reader, count: int, *, is_last: bool) -> bool:
    """A reason with no statement is for the goal, as in "By setalg" and "The other case is similar"."""
    if not (reason := reader.waiting) or reason.optional:
        return reason is not None
    added = reader.moves[count:]
    is_in_case = (
        reader.moves and isinstance(reader.moves[-1], Case) and (not added or reader.has_passed(":", ","))
    )
    if reason.analogy and is_in_case:
        reader.add(Step, reader.span, None, reason)
    elif reason.analogy and not any(isinstance(move, Step) for move in added):
        cases.similar(reader, added[-1] if added else None)
    elif reason.automatic or reason.evidence or (is_last and not all(map(points_back, reason.names))):
        reader.add(Step, reader.span, None, reason)
    return True
