"""Where a reason stands: before its statement, after it, in brackets or in a column of its own."""

from __future__ import annotations

import re

from setalg.errors import InputError
from setalg.language.proofs.atoms import Statement
from setalg.language.proofs.cursor import tentative
from setalg.language.proofs.formulas import formula
from setalg.language.proofs.lexicon import roles_of
from setalg.language.proofs.moves import Assume, Contradiction, Reason
from setalg.language.proofs.reader import Mood, Reader
from setalg.language.proofs.terms import is_label


@tentative
def reason_before(reader: Reader) -> bool:
    """As in "since", "by De Morgan", "similarly", or a law that is only mentioned."""
    start = reader.at
    if reader.is_aside() or reader.token.word[0] in '"“`':
        return aside(reader)
    if reader.mood is Mood.ASSUMED:
        return False
    if reader.take_here("similar"):
        reader.waiting = Reason(reader.since(start).text, reader.since(start).place, analogy=True)
    elif reader.take_here("law") or _lemma(reader):
        earlier = reader.waiting.names if reader.waiting and reader.waiting.optional else ()
        names = (*earlier, reader.since(start).text)
        reader.waiting = Reason(" and ".join(names), reader.since(start).place, names, optional=True)
    elif reader.take_here("since") and not reader.ended:
        reader.mood = Mood.CITED
    elif (
        reader.mood is not Mood.GOAL and not _is_by_doing(reader) and reader.take_here("by") and _cite(reader)
    ):
        reader.has_topic = True
        if reader.token.word == "that" and not reader.has_passed("follows"):
            reader.mood = Mood.CITED
    else:
        return False
    return True


@tentative
def _lemma(reader: Reader) -> bool:
    return bool(reader.accept("lemma") and not reader.phrase().length and reader.expression(short=True))


def _is_by_doing(reader: Reader) -> bool:
    """Whether words such as "by adding 1 to both sides" come next, which are talk."""
    verb = reader.peek().word
    is_doing = (
        verb.endswith("ing") and "operation" in roles_of(verb) and roles_of(verb).isdisjoint({"by", "law"})
    )
    return reader.token.word == "by" and is_doing


def _cite(reader: Reader) -> bool:
    """The words after "by" are the reason for the next step, or else statements to be checked."""
    is_statement = reader.foresee(reader.statement)
    if is_statement and not (reader.token.word.isdigit() and reader.peek().word in (",", "and")):
        reader.grounds()
        return True
    if reason := reader.reason():
        reader.waiting = reason
        reader.given.append(reason)
    return reason is not None


def reason_after(reader: Reader, *, cited: bool = False) -> Reason | None:
    """The reason after a statement. The statements that it cites become steps."""
    before, found = (reader.waiting, reader.referents, reader.last), None
    reader.waiting = None
    while not reader.ended and _afterthought(reader, cited=cited):
        found, reader.waiting = better(found, reader.waiting), None
    reader.waiting, reader.referents, reader.last = before
    return found


def better(earlier: Reason | None, later: Reason | None) -> Reason | None:
    """The later of two reasons for one step, unless only the earlier names a law or a definition."""
    if later and (later.automatic or later.evidence):
        return later
    is_specific = [bool(one and (one.names or one.definition)) for one in (earlier, later)]
    return earlier if is_specific == [True, False] else later or earlier


@tentative
def _afterthought(reader: Reader, *, cited: bool) -> bool:
    if reader.take("is evident") or reader.attempt(
        lambda: reader.take("after cases") and not reader.has_verb()
    ):
        return reader.pauses or reader.sees("by", "since", "and", "concludes") or reader.is_aside()
    comma = reader.accept(",")
    if comma and cited:
        return False
    if reader.is_aside():
        return aside(reader)
    if reader.take("since", "where") and not reader.ended:
        reader.grounds()
        return True
    if reader.take("by"):
        return _after_by(reader, after_comma=bool(comma))
    is_set_off = comma or reader.token.start > reader.peek(-1).end + 1
    is_column = reader.sees("law", "definition") or (is_set_off and reader.sees("premise", "hypothesis"))
    if not is_column or reader.foresee(reader.statement):
        return False
    return bool(reader.foresee(lambda: reader.reason() and reader.ended)) and _cite(reader)


def _after_by(reader: Reader, *, after_comma: bool) -> bool:
    """After a comma, a reason that runs on into a statement belongs to that statement."""

    def runs_on() -> bool:
        return bool(reader.reason()) and (reader.token.word in ("we", "it", "I") or reader.begins_statement())

    is_induction = reader.sees("induction") and reader.peek().word in ("on", "over")
    if is_induction or (after_comma and reader.token.word not in ("the", "our") and reader.foresee(runs_on)):
        return False
    if not _cite(reader):
        place = reader.since(reader.at - 1).place
        raise InputError("no reason follows", place, "Name a law or a lemma, or write `by setalg`.")
    if reader.follows("premise") and (reader.token.word == "that" or reader.begins_statement()):
        reader.grounds()
    return True


def aside(reader: Reader) -> bool:
    """A bracket with a reason, a cited statement or a comment. One that is a whole sentence is read as such."""
    if is_label(reader.token):
        reader.at += 1
        return True
    mood, reader.mood, is_sentence = reader.mood, Mood.ASSERTED, len(reader.tokens) == 2

    def is_reason() -> bool:
        is_other = reader.sees("by", "since", "take", "concludes") or reader.foresee(reader.statement)
        return not is_other and bool(reader.reason()) and reader.token.word in ("", ".")

    with reader.inside():
        if reader.foresee(is_reason):
            _cite(reader)
        elif not reader.attempt(lambda: reader.take("or both") and reader.ended):
            reader.rest_of_sentence(cited=not is_sentence)
    reader.mood, reader.has_topic = mood, True
    return True


@tentative
def since_otherwise(reader: Reader, said: Statement) -> bool:
    """After a statement, "since otherwise Q" is a short proof of it by contradiction."""
    reader.accept(",")
    if reader.is_aside():
        with reader.inside():
            return since_otherwise(reader, said)
    is_cause = not reader.at or reader.take("since", "for") or reader.token.word == "or"
    reader.accept(",")
    is_denial = re.search(r"\bnot\b|[∉≠⊈]|!=|\\notin|\\neq", said.text)
    if not is_cause or not (
        reader.take("otherwise") or (is_denial and reader.at and reader.take_here("if it were"))
    ):
        return False
    refute(reader, said)
    return True


def refute(reader: Reader, said: Statement) -> None:
    """The rest of the sentence leads from the denial of a statement to a contradiction."""
    before = reader.waiting, reader.referents
    reader.waiting = None
    reader.add(Assume, said.span, formula(said.span, f"not ({said.text})"))
    reader.rest_of_sentence()
    if not isinstance(reader.moves[-1], Contradiction):
        reader.add(Contradiction, said.span)
    reader.waiting, reader.referents = before
