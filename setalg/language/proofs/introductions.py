"""The words that bring in a name: "let", "take", "put", and the "where" after a statement."""

from __future__ import annotations

import re

from setalg.language.proofs.atoms import Statement
from setalg.language.proofs.cursor import tentative
from setalg.language.proofs.formulas import canonical, formula
from setalg.language.proofs.justifications import reason_after
from setalg.language.proofs.moves import Assume, Define, Let
from setalg.language.proofs.reader import Mood, Reader
from setalg.language.proofs.templates import MEMBERSHIP, Declaration, mentions
from setalg.language.proofs.terms import NAME


@tentative
def named_statement(reader: Reader) -> bool:
    """As in "Let P(n) be the statement ..."."""
    reader.attempt(lambda: reader.take_here("for", "forall") and reader.item() and reader.accept(","))
    reader.take_here("let", "define")
    reader.attempt(lambda: reader.accept("the") and reader.take("claim"))
    found = re.fullmatch(r"([A-Z])\(([a-z])\)", reader.token.word)
    reader.at += bool(found)
    if not found or found[1] in reader.named_statements or not reader.take("statement name"):
        return False
    reader.accept(":")
    if not (said := reader.statement()):
        return False
    formula(said.span, said.text)
    reader.named_statements[found[1]] = found[2], said.text
    reader.has_topic = True
    return True


@tentative
def witness(reader: Reader) -> bool:
    """As in "call it a", "pick such an x" or "let a be such an element", after a line that says there is one."""
    start = reader.at
    reader.accept("let") and reader.accept("us")
    if reader.take_here("say") or (reader.take_here("let", "take") and reader.take("such a")):
        reader.take("noun")
        name = reader.name()
    else:
        name = reader.name() if reader.at > start else ""
        name = name if reader.accept("be") and reader.take("such a") and reader.take("noun") else ""
    if not name or reader.has_verb() or reader.token.word == "of" or reader.sees("such that"):
        return False
    reader.has_topic = True
    said = getattr(reader.moves[-1], "formula", None) if reader.moves else None
    if not said or mentions(said.text, name):
        return reader.has_named(name)
    if found := re.fullmatch(
        r"(.+) (?:(?:!=|≠|\\neq?) (?:∅|\{\}|\\\w+)|is nonempty)|not \((.+) is empty\)", said.text
    ):
        bound = Declaration((name,), (f"{name} in {found[1] or found[2]}",))
    elif found := re.fullmatch(r"exists (\w)( in [^:,]+)? : (.+)", said.text):
        body = re.sub(rf"(?<![^\W_]){found[1]}\b", lambda _: name, found[3])
        bound = Declaration((name,), (name + found[2],) if found[2] else (), (body,))
    else:
        return False
    reader.let(bound, reader.since(start), witness=True)
    return True


@tentative
def abbreviation(reader: Reader) -> bool:
    """In "k^2 + k is an integer, call it m" the name is for the subject."""
    start, value = reader.at, reader.referents.subject
    is_placed = reader.last and reader.last.text.startswith((f"{value} in ", f"{value} ∈ ", f"{value} \\in "))
    if re.fullmatch(NAME, value) or not is_placed or not reader.take_here("say"):
        return False
    reader.take("property", "noun")
    name = reader.name()
    if not name or reader.has_named(name) or not (reader.pauses or reader.sees("and", "concludes")):
        return False
    reader.add(Define, reader.since(start), canonical(name), formula(reader.since(start), value))
    reader.names.add(name)
    return True


@tentative
def candidate(reader: Reader) -> bool:
    """As in "we claim that x = g(y) works", which defines x."""

    def works() -> bool:
        return bool(reader.name() and reader.accept("==", ":=") and reader.term() and reader.take("works"))

    if reader.peek().word not in ("==", ":=") or not (
        reader.has_passed("candidate") or reader.foresee(works)
    ):
        return False
    is_defined = definition(reader)
    reader.take("works")
    reader.mood = Mood.ASSERTED if is_defined else reader.mood
    return is_defined


@tentative
def introduction(reader: Reader) -> bool:
    """A word such as "let", and then a definition, a declaration, or a statement that it assumes."""
    is_taken, only_defines = reader.sees("take"), not reader.sees("let", "take")
    if not reader.take_here("let", "take", "define"):
        return False
    reader.accept(",", ":")
    reader.skip("adverb", "remark")
    reader.accept(",")
    start = reader.at
    if reader.mood is Mood.CASE:
        return not only_defines and bool(reader.foresee(reader.statement))
    # "Write x = 2k" and "with x = 2k" say something of an x that is known.
    is_known = reader.has_named(reader.token.word) or reader.peek().word == "as"
    is_known = is_known and only_defines and not reader.peek(-1).word.endswith("ing")
    if not is_known and not reader.foresee(lambda: _is_existence(reader)) and definition(reader):
        while reader.attempt(lambda: reader.separator() and definition(reader)):
            pass
        return True
    if only_defines:
        return False
    if bound := whole_declaration(reader):
        span, is_arbitrary = (
            reader.since(start),
            reader.has_passed("any", "arbitrary", "arbitrarily", start=start),
        )
        reason_after(reader)
        reader.let(bound, span, witness=is_taken and not is_arbitrary)
        reader.mood, reader.waiting = Mood.ASSERTED, None
        return True
    if reader.foresee(reader.statement):
        reader.mood = Mood.ASSUMED
    return reader.mood is Mood.ASSUMED and bool(reader.foresee(reader.statement))


def _is_existence(reader: Reader) -> bool:
    """Whether this is "n = 2k for some k", which is no definition of n."""
    said = reader.statement()
    return bool(said and (said.text.startswith("exists") or _range_in(reader, said)))


@tentative
def definition(reader: Reader) -> bool:
    """As in "y = f(x)" after "put". What follows in "y = f(x) ∈ B" is left to be read as a chain."""
    start = reader.at
    if reader.peek(-1).word == "denote" and (value := reader.term()) and reader.accept("by", "as"):
        value_span, name = reader.since(start), reader.name()
    else:
        reader.at = start
        name = reader.name() or (reader.expression() if reader.peek().word in ("==", ":=") else "")
        is_equation = reader.token.word in ("==", ":=")
        if not (name.isidentifier() or reader.peek(-1).kind == "math") or not reader.take("defined as"):
            return False
        value_start = reader.at
        value = (
            reader.term() if is_equation or reader.token.kind != "word" or reader.token.word == "the" else ""
        )
        value_span = reader.since(value_start)
    if not name or not value or "(" in name:
        return False
    reader.add(Define, reader.since(start), canonical(name), formula(value_span, value))
    reader.names.add(name)
    reader.referents = reader.referents._replace(subject=name, relation="")
    reader.last = Statement(f"{name} = {value}", reader.since(start))
    return True


@tentative
def whole_declaration(reader: Reader) -> Declaration | None:
    """A declaration with the conditions that commas or an "and" add to it."""
    bound = reader.declaration(verbs=True)
    if not bound or (reader.token.kind in ("sign", "math") and not reader.is_little_word()):
        return None
    if _is_equation(bound):
        return None
    if reader.token.word in ("in", "of", "be") and reader.phrase().length == 1:
        return None
    while condition := _further_condition(reader, bound):
        bound = bound.such_that(condition)
    reader.attempt(lambda: reader.take("arbitrary", after_comma=True) and reader.pauses)
    return bound


def _is_equation(bound: Declaration) -> bool:
    """Whether all that a declaration has to say begins as "a = b" or "a ≠ b" does."""
    words = bound.said.split() if not bound.ranges and not bound.names[1:] else []
    return words[:1] == [*bound.names] and words[1] in ("=", "==", "!=", "≠")


@tentative
def _further_condition(reader: Reader, bound: Declaration) -> str:
    separator = reader.accept(":") or reader.separator()
    is_body = separator == "," and (reader.token.kind == "word" or reader.has_passed("given"))
    said = reader.junction() if separator and not is_body and not reader.sees("adverb", "if") else None
    return said.text if said and bound.occurs_in(said.text) else ""


def with_rider(reader: Reader, said: Statement) -> Statement:
    """A statement with a "where" after it, which defines one of its names or says that there is a value for it."""
    if _definition_in(reader, said):
        return said
    if bound := _range_in(reader, said):
        return Statement(bound.exists(said.text), said.span)
    name, sign, *_ = (*said.text.split(), "")
    is_example = re.search(r", *say\b", reader.since(0).text)
    if is_example and " = " in said.text and not said.text.startswith(("exists", "forall")):
        # In "n is even, say n = 2k" the k is a witness.
        letters = (one for one in formula(said.span, said.text).node.free if re.fullmatch("[a-z]", one))
        if new := sorted(one for one in letters if one != name and not reader.has_named(one)):
            return Statement(Declaration(tuple(new)).exists(said.text), said.span)
    is_new = not reader.has_named(name) or not reader.sees("where")
    if len(name) == 1 and sign in MEMBERSHIP and not said.parts and is_new and not reader.sees("concludes"):
        # "We obtain x ∈ A with P."
        bound = reader.with_conditions(Declaration((name,), (said.text,)))
        return Statement(bound.exists(), said.span) if bound.conditions else said
    return said


@tentative
def _definition_in(reader: Reader, said: Statement) -> bool:
    name = reader.take("where", after_comma=True) and reader.foresee(reader.name)
    return bool(name) and mentions(said.text, name) and not reader.has_named(name) and definition(reader)


@tentative
def _range_in(reader: Reader, said: Statement) -> Declaration | None:
    """The "k ∈ ℤ" of "n = 2k, k ∈ ℤ" or "n = 2k with k ∈ ℤ"."""
    if reader.is_aside() and "=" in said.text:
        with reader.inside():
            reader.take("where", "for some")
            inner = reader.declaration(verbs=True, within=said.text)
            is_whole = (
                reader.ended and inner and inner.ranges and not any(map(reader.has_named, inner.letters))
            )
        return inner if inner and is_whole and inner.occurs_in(said.text) else None
    comma, where = reader.accept(","), reader.take("where", "for some")
    bound = reader.declaration(verbs=bool(where), within=said.text) if comma or where else None
    if not bound or not bound.ranges or not bound.occurs_in(said.text) or reader.token.kind == "sign":
        return None
    is_new = not any(map(reader.has_named, bound.letters))
    # A letter that an earlier witness had may be used again.
    is_free = all(letter.islower() and letter not in reader.names for letter in bound.letters)
    is_renamed = bool(where) and is_free and ("=" in said.text or _is_left_behind(reader, bound))
    return bound if said.text.split()[0] not in bound.letters and (is_new or is_renamed) else None


def _is_left_behind(reader: Reader, bound: Declaration) -> bool:
    """Whether the names were last used before the latest hypothesis, as in the other direction of a proof."""
    for move in reversed(reader.moves):
        said = getattr(move, "formula", None) or getattr(move, "condition", None)
        if said and any(name in said.node.free for name in bound.letters):
            return False
        if isinstance(move, Assume) or (isinstance(move, Let) and not move.witness):
            return True
    return True


@tentative
def open_quantifier(reader: Reader) -> bool:
    """A "for every x" that no statement follows at once. It reaches to the end of its sentence, or is a `let`."""
    start = reader.at
    bound = reader.declaration(several=False) if reader.take_here("forall") else None
    if not bound:
        return False
    reader.accept(",", ":")
    if reader.ended or reader.sees("take", "suppose"):
        reader.let(bound, reader.since(start))
    else:
        reader.for_all = bound
    return True
