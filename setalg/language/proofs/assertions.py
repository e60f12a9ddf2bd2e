"""The statements that a proof asserts: single steps, and chains."""

from __future__ import annotations

from dataclasses import replace

from setalg.errors import InputError
from setalg.language.parsing.spellings import SYMBOLS
from setalg.language.proofs.atoms import Statement, chain
from setalg.language.proofs.cursor import tentative
from setalg.language.proofs.formulas import formula
from setalg.language.proofs.introductions import with_rider
from setalg.language.proofs.justifications import better, reason_after, since_otherwise
from setalg.language.proofs.layout import Span
from setalg.language.proofs.lexicon import roles_of
from setalg.language.proofs.moves import Case, Contradiction, Define, Reason, Step
from setalg.language.proofs.reader import Mood, Reader
from setalg.language.proofs.statements import is_free
from setalg.language.proofs.templates import MEMBERSHIP, NOTHING, filled, is_set, joined, mentions
from setalg.language.proofs.tokens import Token


@tentative
def assertion(reader: Reader) -> bool:
    """A statement with what stands after it. What that cites is a step of its own, and comes first."""
    if _leads_in(reader):
        return False
    cited = reader.mood is Mood.CITED or _is_operated_on(reader)
    readings = (
        _instance_meant,
        _rewritten,
        Reader.echo,
        _passed_on,
        Reader.statement,
        Reader.short_answer,
        _elliptical,
    )
    if not (said := next(filter(None, (read(reader) for read in readings)), None)):
        return False
    reader.mood, reader.has_topic = Mood.ASSERTED, True
    if said.text == NOTHING or (cited and said.text == "LHS = RHS") or _repeats_a_let(reader, said):
        return True
    said = with_rider(reader, said)
    if not cited and reader.token.word == "would" and not reader.has_passed("would"):
        # In "P would give Q" nobody asserts P.
        reader.add(Case, said.span, formula(said.span, said.text), passing=True)
        return True
    # In "P for each i, since Q" the quantifier also binds Q.
    outer, reader.for_all = reader.for_all, said.bound or reader.for_all
    later = None if since_otherwise(reader, said) else reason_after(reader, cited=cited)
    reader.for_all = outer
    earlier = reader.waiting
    if cited:
        earlier = earlier and replace(earlier, optional=True)
    else:
        reader.waiting = None
    _add_steps(reader, said, better(earlier, later), cited=cited)
    reader.last = said
    if said.each and not mentions(said.span.text, said.each.letters[0]):
        reader.for_all = reader.for_all or said.each
    return True


def _leads_in(reader: Reader) -> bool:
    """Whether a word such as "clearly" or "then" comes next, which is no part of a statement."""
    roles = reader.phrase().roles
    return "adverb" in roles or reader.token.word in ("then", "so", "hence", "thus", "therefore")


def _is_operated_on(reader: Reader) -> bool:
    """Whether this is the P or the Q of "Substituting P into Q gives R"."""
    for token in reversed(reader.tokens[: reader.at]):
        roles = roles_of(token.word)
        if token.kind == "mark" or not roles.isdisjoint({"concludes", "before a result"}):
            return False
        if "operation" in roles and token.word not in ("write", "written"):
            return True
    return False


@tentative
def _instance_meant(reader: Reader) -> Statement | None:
    """The "A = {a}" of "applying it to A = {a}" only names the value, which must make sense."""
    is_applied = reader.has_passed("apply", "applying", "applied") and reader.follows("preposition")
    if not (is_applied and reader.name() and reader.accept("==")):
        return None
    start, value = reader.at, reader.term()
    return reader.made(f"{value} = {value}", start) if value else None


@tentative
def _rewritten(reader: Reader) -> Statement | None:
    """As in "write n as 2k" or "we can express it in the form 2k"."""
    start = reader.at
    left = reader.accept("write", "rewrite", "express") and reader.term()
    right = left and reader.take("in the form") and reader.term()
    return reader.made(f"{left} = {right}", start) if right and reader.token.kind != "sign" else None


@tentative
def participle(reader: Reader) -> bool:
    """In "Being in A, x is in B" and "As a subset of A, S is finite" the first words are cited."""
    start = reader.at
    is_opened = reader.token.word == "being" or (reader.accept("as") and reader.token.word in ("a", "an"))
    said = reader.predicates() if is_opened else ""
    span = reader.since(start)
    if said in ("", NOTHING) or not reader.accept(",") or not reader.begins_statement():
        return False
    if subject := reader.foresee(reader.subject):
        reader.add(Step, span, formula(span, subject.satisfy(said)), None, True)
    return subject is not None


@tentative
def _passed_on(reader: Reader) -> Statement | None:
    """After the step "x ∈ S", the words "which equals T" make the chain x ∈ S = T."""
    start, before = reader.at, reader.referents
    if reader.token.word != "which" or before.relation not in MEMBERSHIP or not reader.last:
        return None
    among = before.objects[-1]
    if reader.last.text != f"{before.subject} {before.relation} {among}" or not reader.accept("which"):
        return None
    said = reader.predicates()
    sign, term = said.removeprefix("$1 ").partition(" ")[0], reader.referents.objects[-1]
    if sign not in ("=", "⊆", "subset", "contained") or said != f"$1 {sign} {term}" or not is_set(term):
        return None
    if sign == "=" and among != before.last_set:
        return None
    links = [("in", reader.made(among, start)), ("=" if sign == "=" else "⊆", reader.made(term, start))]
    return chain(reader.made(before.subject, start), links, reader.since(start))


@tentative
def _elliptical(reader: Reader) -> Statement | None:
    """A predicate of the last subject, as in "x is in A, hence in B" or "x belongs to A, and so to B"."""
    start, subject = reader.at, reader.referents.subject
    is_worded = reader.token.kind == "word" or reader.is_little_word()
    is_defined = reader.at and any(
        isinstance(move, Define) and move.name == subject for move in reader.moves[-2:]
    )
    is_linked = reader.follows("concludes", "adverb", "and") or _is_apposition(reader)
    if not (subject and is_worded and (is_defined or is_linked)):
        return None
    between = (one for one in reader.tokens[:start] if reader.span.start + one.start >= reader.read_up_to)
    if not is_defined and not all(_links(token) for token in between):
        return None
    if not is_defined and reader.token.word in ("is", "are") and reader.peek().kind != "word":
        return None
    said = reader.further_object() if reader.token.word in ("to", "of") else reader.predicates()
    is_whole = reader.pauses or reader.is_aside() or reader.sees("and", "concludes", "since", "by", "adverb")
    return reader.made(filled(said, subject), start) if said not in ("", NOTHING) and is_whole else None


def _is_apposition(reader: Reader) -> bool:
    """Whether words such as "an even number" come next, after an equation and a comma."""
    is_set_off = reader.peek(-1).word == "," and reader.token.word in ("a", "an")
    return is_set_off and reader.referents.relation == "="


def _links(token: Token) -> bool:
    """Whether a token is a comma, or one of the small words in "and so, in particular,"."""
    is_small = token.word in ("in", "particular", "fact", "turn", "that", "is", "which")
    return (
        token.kind == "mark"
        or is_small
        or not roles_of(token.word).isdisjoint({"concludes", "adverb", "and"})
    )


def _repeats_a_let(reader: Reader, said: Statement) -> bool:
    """Whether this is "x ∈ A was arbitrary", after a line that said so. Without one it is checked as a step."""
    if not reader.attempt(lambda: reader.sees("verb") and reader.predicate() == NOTHING):
        return False
    earlier = (getattr(move, "condition", None) or getattr(move, "formula", None) for move in reader.moves)
    return any(one and one.text.startswith(said.text) for one in earlier)


def _add_steps(reader: Reader, said: Statement, reason: Reason | None, *, cited: bool) -> None:
    """A step for the statement, or one for each link of a chain."""
    if said.bound and said.span.text.lower().startswith("for "):
        body = said.parts[0]
        is_equivalence = body.signs and _meaning(body.signs[0]) == "iff"
        if is_equivalence and not cited:
            # The quantifier reaches over the whole chain, which may go on in later lines.
            reader.let(said.bound, said.span)
        else:
            reader.for_all = said.bound
        said = body if body.signs[1:] or (is_equivalence and not cited) else said
    if len(said.signs) == 1 and _meaning(said.signs[0]) == "implies" and _names_a_witness(reader, said):
        # In "f onto ⇒ ∃x with f(x) = y" the arrow means "so", as the proof goes on with x.
        _add_steps(reader, said.parts[0], None, cited=True)
        _add_steps(reader, said.parts[1], reason, cited=cited)
    elif said.signs[1:]:
        _add_chain(reader, said, reason, cited=cited)
    elif not said.signs and not said.bound and any(part.signs for part in said.parts):
        for part in said.parts:
            _add_steps(reader, part, reason and replace(reason, optional=True), cited=cited)
    else:
        reader.add(Step, said.span, formula(said.span, _under_for_all(reader, said.text)), reason, cited)


def _names_a_witness(reader: Reader, implication: Statement) -> bool:
    return implication.parts[1].text.startswith("exists ") and not reader.for_all


def _under_for_all(reader: Reader, text: str) -> str:
    """In "For each i we have P, so Q" the quantifier also binds Q."""
    bound = reader.for_all
    return bound.forall(text) if bound and is_free(bound, text) else text


def _add_chain(
    reader: Reader, said: Statement, reason: Reason | None, *, cited: bool = False, continued: bool = False
) -> None:
    sides, signs = said.parts, said.signs
    reason = replace(reason, optional=True) if reason and signs[1:] else reason
    for at, sign in enumerate(signs):
        left, right = sides[at : at + 2]
        link = (sign, formula(right.span, right.text)) if at or continued else None
        span = _from_sign(reader, sign, right.span) if link else said.span
        text = _under_for_all(reader, joined(sign, [left.text, right.text]))
        reader.add(Step, span, formula(span, text), reason, cited, link)
    first, *later = map(_meaning, signs)
    passes_on = {"in": {"==", "⊆"}, "not in": {"=="}}.get(first, set()).issuperset(later)
    if passes_on and later and not continued:
        # "x ∈ S = T" also says that x ∈ T.
        text = _under_for_all(reader, f"{sides[0].text} {signs[0]} {sides[-1].text}")
        reader.add(Step, said.span, formula(said.span, text), None, cited)


def _from_sign(reader: Reader, sign: str, side: Span) -> Span:
    """A side of a chain with the sign before it."""
    start = side.start - reader.span.start
    before = reader.span.text[:start].rstrip()
    return reader.span.cut(
        len(before) - len(sign) if before.endswith(sign) else start, start + len(side.text)
    )


def _meaning(sign: str) -> str:
    return " ".join(SYMBOLS.get(sign, [sign]))


@tentative
def continuation(reader: Reader) -> bool:
    """Links that begin with their sign, and go on from the last assertion. A ⇒ after a plain one means "so"."""
    start, last = reader.at, reader.last
    last = last.parts[0] if last and last.bound and last.parts[0].signs else last
    has_arrows = bool(last and last.signs and _meaning(last.signs[0]) in ("iff", "implies"))
    is_logical = reader.token.kind != "sign"
    if reader.token.word in ("implies", "->") and not has_arrows:
        return False
    if not (links := list(iter(reader.arrow_link if is_logical else reader.comparison_link, None))):
        return False
    if last and is_logical:
        first: Statement | None = last.parts[-1] if has_arrows else last
    else:
        first = _right_side(last) if last and not has_arrows else None
    if not first:
        hint = "Begin a chain with both sides, as in `S = T by LAW`."
        raise InputError("this line continues no chain", reader.since(start).place, hint)
    said = chain(first, links, reader.since(start))
    reason, reader.waiting = reason_after(reader) or reader.waiting, None
    _add_chain(reader, said, reason, continued=True)
    reader.last = said
    return True


def _right_side(said: Statement) -> Statement | None:
    if said.parts:
        return said.parts[-1] if said.signs else _right_side(said.parts[-1])
    node = formula(said.span, said.text).node
    return Statement(node.parts[-1].written, said.span) if node.kind == "compare" else None


@tentative
def contradiction(reader: Reader) -> bool:
    """As in "which is absurd", "contradicting P" or "so there is no such x"."""
    start = reader.at
    if reader.token.word in ("which", "this", "that") and reader.foresee(reader.statement):
        return False
    kind = reader.take_here("contradiction", "contradicts", "refuted")
    span = reader.since(start)
    if kind == "contradicts":
        reader.grounds()
    if kind == "refuted" and any(isinstance(move, Contradiction) for move in reader.moves[-2:]):
        reader.has_topic = True
    elif kind:
        reason_after(reader)
        reader.add(Contradiction, span)
        reader.waiting = None
    return bool(kind)
