"""Words about the proof, which assert nothing. They may stand anywhere between statements."""

from __future__ import annotations

from setalg.language.proofs.cursor import tentative
from setalg.language.proofs.formulas import formula
from setalg.language.proofs.lexicon import roles_of
from setalg.language.proofs.moves import Step
from setalg.language.proofs.reader import Mood, Reader
from setalg.language.proofs.templates import joined, split
from setalg.language.proofs.terms import is_number

_TOPICS = {
    *("remark", "topic", "claim", "definition", "direction", "cases follow", "after cases"),
    *("induction", "base", "step", "hypothesis"),
}
_TALK = {*_TOPICS, "talk", "adverb", "concludes", "operation", "preposition", "say", "premise", "ordinal"}
_MATHEMATICAL = ("noun", "operation on sets", "relation", "property")


@tentative
def mark(reader: Reader) -> bool:
    """A comma ends the reach of a "since", and that of a "to show" unless the goal is still to come."""
    if reader.token.kind != "mark":
        return False
    is_awaited = reader.token.word == ":" or reader.follows("goal", "restated", "verb")
    reader.at += 1
    keeps_goal = is_awaited or reader.sees("restated")
    if reader.mood is Mood.CITED or (reader.mood is Mood.GOAL and not keeps_goal):
        reader.mood = Mood.ASSERTED
    return True


@tentative
def talk(reader: Reader) -> bool:
    """Pass one phrase."""
    length, roles = _as_talk(reader)
    if roles.isdisjoint(_TALK) or (length == 1 and "needs more" in roles and reader.peek().kind == "end"):
        return False
    is_purpose = "to" in (reader.token.word, reader.peek(-1).word)
    reader.at += length
    if "verb" in roles and reader.mood is not Mood.GOAL and _says_something(reader):
        return False
    reader.has_topic |= not roles.isdisjoint({*_TOPICS, "operation"})
    moves_on = "concludes" in roles and "restated" not in roles and not reader.sees("verb")
    if reader.mood is Mood.GOAL and moves_on and not is_purpose:
        reader.mood = Mood.ASSERTED
    if "cases follow" in roles:
        reader.cases_follow = True
        _listed_cases(reader)
    return True


def _as_talk(reader: Reader) -> tuple[int, frozenset[str]]:
    """The length and the roles of what comes next, now that it has turned out to begin no move."""
    token, (length, roles, _) = reader.token, reader.phrase()
    if _is_general_condition(reader):
        return length, frozenset({"talk"})
    if token.word in ("implies", "->") or (reader.is_little_word() and length < 2):
        return 1, frozenset({"talk"})
    if reader.mood in (Mood.ASSUMED, Mood.GOAL) and token.word == "contradiction":
        return 1, frozenset({"concludes", "topic"})
    if token.kind != "word":
        return length, roles if length > 1 or "remark" in roles else frozenset()
    return (1, roles_of(token.word)) if roles.isdisjoint(_TALK) else (length, roles)


def _is_general_condition(reader: Reader) -> bool:
    """Whether this is the "if" of "if it holds for k", or of "two sets are equal if each ..."."""
    length, roles, _ = reader.phrase()
    if "if" in roles and "instance" in reader.phrase(length).readings:
        return True
    is_connective = "arrow" in roles or ("if" in roles and reader.peek().word in ("each", "they"))
    return is_connective and all(token.kind != "math" or token.word == "a" for token in reader.tokens)


def _says_something(reader: Reader) -> bool:
    """Whether the words after an "is" are about sets, as in "it is in the union". That cannot pass unchecked."""

    def is_mathematical() -> bool:
        reader.skip("article", "determiner")
        is_talk = reader.sees("remark", "contradiction", "contradicts") or reader.foresee(reader.statement)
        return not is_talk and (reader.sees(*_MATHEMATICAL) or reader.sees("which case"))

    return reader.foresee(is_mathematical)


@tentative
def quantity(reader: Reader) -> bool:
    """A word such as "each" or "both" is talk only before a word about the proof."""
    word = reader.token.word
    if not reader.take_here("quantity"):
        return False
    if reader.mood is Mood.GOAL and reader.sees("noun"):
        return True
    if word in ("each", "both", "either") and reader.sees("verb", "has", "holds"):
        return True
    return reader.foresee(lambda: _is_about_proof(reader))


def _is_about_proof(reader: Reader) -> bool:
    reader.accept("of")
    if reader.accept("the", "these", "our", "them") in ("these", "them"):
        return True
    reader.accept("two", "three", "four")
    return reader.sees(*_TOPICS, "counted")


@tentative
def _listed_cases(reader: Reader) -> bool:
    """With "there are two cases, P and Q" one asserts P or Q."""
    reader.attempt(lambda: reader.accept("to") and reader.take("talk"))
    said = reader.statement() if reader.accept(",", ":") and not reader.sees("if", "case") else None
    if not said or not reader.ended or said.signs:
        return False
    text = joined("or", [part.text for part in said.parts]) or said.text
    if split(text, " or ")[1:]:
        reader.add(Step, said.span, formula(said.span, text))
    return bool(split(text, " or ")[1:])


@tentative
def whether(reader: Reader) -> bool:
    """With "depending on whether P" one asserts that P holds or does not, or the alternatives that are listed."""
    if not reader.take_here("whether"):
        return False
    reader.has_topic = reader.cases_follow = True
    if said := reader.statement():
        text = said.text if split(said.text, " or ")[1:] else f"({said.text}) or not ({said.text})"
        reader.add(Step, said.span, formula(said.span, text), None, True)
    return True


@tentative
def mention(reader: Reader) -> bool:
    """Pass a term that is spoken of, as the 1 of "adding 1 to both sides". Nothing may be said of it."""
    token, before = reader.token, reader.peek(-1)
    is_operator = token.kind == "sign" or (token.opens and token.dangles)
    if is_operator and before.kind in ("word", "end") and reader.peek().kind in ("word", "mark", "end"):
        reader.at += 1
        return True
    is_reference = _is_numbered(reader) or (is_number(token) and reader.peek().kind == "word")
    is_attribute = before.word in ("of", "for") and "topic" in roles_of(reader.peek(-2).word)
    if (
        token.kind == "word"
        or not (is_reference or _is_governed(reader))
        or not reader.expression(short=True)
    ):
        return False
    is_subject = reader.sees("verb", "has", "relation") and not reader.sees("preposition")
    return reader.token.kind != "sign" and (is_reference or is_attribute or not is_subject)


def _is_governed(reader: Reader) -> bool:
    """Whether the next term is the object of a word such as "adding", "choice" or "swapped" in its clause."""
    if reader.peek(-1).word in ("this", "that", "such", "our", "same") and reader.foresee(reader.name):
        return True
    if reader.peek(-1).word == "in":
        return "operation" in roles_of(reader.peek(-2).word)
    if reader.has_induction and reader.follows("let"):
        return True
    if not reader.follows("preposition", "operation", "similar", "topic", "noun", "and"):
        return False
    for token in reversed(reader.tokens[: reader.at]):
        roles = roles_of(token.word)
        if reader.span.start + token.start < reader.read_up_to:
            return False
        if token.word in ("this", "that", "it", "which", "both", "there", "here"):
            # In "feeding this into g" the verb stands before the pronoun.
            is_object = token.word in ("this", "that", "it") and reader.follows("preposition")
            if not is_object:
                return False
        elif not roles.isdisjoint({"operation", "similar", "topic", "premise", "goal"}):
            return True
        if token.kind in ("mark", "sign") or not roles.isdisjoint({"concludes", "verb"}):
            return False
    return False


def _is_numbered(reader: Reader) -> bool:
    """Whether the next token is the number in "line 2"."""
    is_listed = reader.peek(-1).word == "and" and reader.peek(-2).word.isdigit()
    return reader.token.word.isdigit() and (is_listed or reader.follows("premise"))
