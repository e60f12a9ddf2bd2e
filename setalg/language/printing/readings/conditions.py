"""Connectives, relations and properties, and the words of the prelude."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from setalg.kernel.reading.nodes import (
    Apply,
    Expression,
    Named,
    Numeral,
    is_of_prelude,
)
from setalg.kernel.reading.operators import CLOSURE_PROPERTIES, Op
from setalg.kernel.reading.traversal import free_variables
from setalg.kernel.reading.types import INTEGER, TRUTH
from setalg.language.printing.readings.writer import Level, Writer, Written, is_whole

_RELATIONS = {
    Op.EQUAL: "=",
    Op.LESS: "<",
    Op.AT_MOST: "≤",
    Op.IN: "∈",
    Op.SUBSET: "⊆",
    Op.PROPER_SUBSET: "⊊",
    Op.PRECEDES: "≤",
}
_DENIED = {Op.EQUAL: "≠", Op.IN: "∉", Op.SUBSET: "⊈"}
_PROPERTIES = {
    **{op: op.value for op in (Op.EVEN, Op.ODD, Op.PRIME, Op.COMPOSITE, Op.FINITE, Op.COUNTABLE)},
    **{op: op.replace("_", " ") for op in CLOSURE_PROPERTIES},
    Op.SQUARE: "a square",
}
_OPPOSITES = {Op.FINITE: "infinite", Op.COUNTABLE: "uncountable"}
_VERBS = {
    Op.DIVIDES: "divides",
    Op.PREFIX: "is a prefix of",
    Op.SUFFIX: "is a suffix of",
    Op.SUBWORD: "is a substring of",
    Op.MATCHES: "matches",
}
_CONNECTIVES = {Op.AND: Level.AND, Op.OR: Level.OR, Op.IMPLIES: Level.IMPLIES, Op.IFF: Level.IFF}
_ADJECTIVE = re.compile(r"(ive|ed|ble|ic|ous|nt|open|dense|compact|convex|null)$|^closed_|^bounded_|^finite$")


def named(writer: Writer, node: Named) -> Written:
    """A definition by its name. A word of the prelude is said as it is in prose."""
    is_word, takes_whole = is_of_prelude(node.key), node.key.endswith(".X")
    subjects = node.arguments[:-1] if takes_whole else node.arguments
    around = [one for one in node.arguments[len(subjects) :] if not is_whole(one)]
    is_adjective = bool(_ADJECTIVE.search(node.name))
    if not is_word or node.type != TRUTH or (len(subjects) > 1 and not is_adjective):
        name = writer.call(node.name) if is_word else writer.variable(node.name)
        return writer.applied(name, (*subjects, *around)), Level.ATOM
    said = re.sub(r"^(sigma|pi|lambda)_", r"\1-", node.name).replace("_", " ")
    article = "" if is_adjective else "an " if said[0] in "aeiou" else "a "
    text = writer.words(" and ").join(writer.loose(one, Level.SETS) for one in subjects)
    text += writer.words(f" {'are' if subjects[1:] else 'is'} {article}{said}{' on ' * len(around)}")
    text += "".join(writer.at(one, Level.SETS) for one in around)
    return text, Level.OR if subjects[1:] else Level.COMPARE


def condition(writer: Writer, node: Apply) -> Written | None:
    """A connective, a choice, a relation or a property. None for anything else."""
    op, parts = node.op, node.arguments
    if op in (Op.TRUE, Op.FALSE):
        return writer.words(op), Level.ATOM
    if op in _CONNECTIVES:
        sign = {Op.IMPLIES: r" \Rightarrow ", Op.IFF: r" \Leftrightarrow "}.get(op) if writer.latex else None
        # `and` inside `or` gets brackets too, which the reader's eye needs more than the parser does.
        texts = (
            _chained(writer, parts)
            if op is Op.AND
            else [writer.at(one, Level.NOT if op is Op.OR else Level.OR) for one in parts]
        )
        return (sign or writer.words(f" {op} ")).join(texts), _CONNECTIVES[op]
    if op is Op.IF:
        texts = [writer.at(parts[0], Level.IFF), writer.loose(parts[1], Level.IFF), writer.loose(parts[2])]
        pairs = zip(("if ", " then ", " else "), texts, strict=True)
        return "".join(writer.words(word) + text for word, text in pairs), Level.BINDER
    if op is Op.ONLY_IF:
        return (
            rf"\begin{{cases}} {writer.loose(parts[1])} & {writer.words('if ')}{writer.loose(parts[0])} \end{{cases}}",
            Level.SUM,
        )
    inner = parts[0] if op is Op.NOT else node
    if isinstance(inner, Apply) and (text := _atom(writer, inner, denied=op is Op.NOT)):
        return text, Level.COMPARE
    return (writer.words("not ") + writer.at(inner, Level.ATOM), Level.NOT) if op is Op.NOT else None


def _atom(writer: Writer, node: Apply, denied: bool) -> str | None:
    """A relation or a property, or None if it is none or has no sign for its denial."""
    op, parts = node.op, node.arguments
    if op in _PROPERTIES:
        word = _OPPOSITES.get(op, "not " + _PROPERTIES[op]) if denied else _PROPERTIES[op]
        if op is Op.SQUARE and parts[0].type != INTEGER:
            word = word.replace("square", "perfect square")
        return writer.at(parts[0], Level.SETS) + writer.words(f" is {word}")
    if op is Op.CONGRUENT:
        left, right, modulus = (writer.at(one, Level.SUM) for one in parts)
        tail = rf" \pmod{{{modulus}}}" if writer.latex else f" (mod {modulus})"
        return writer.fill("§ ≢ §" if denied else "§ ≡ §", left, right) + tail
    if op in _VERBS and not denied:
        return writer.words(f" {_VERBS[op]} ").join(writer.at(one, Level.SUM) for one in parts)
    if op not in (_DENIED if denied else _RELATIONS):
        return None
    sign = (_DENIED if denied else _RELATIONS)[op]
    if op in (Op.LESS, Op.AT_MOST) and _prominence(parts[0]) < _prominence(parts[1]):
        sign, parts = ">" if op is Op.LESS else "≥", parts[::-1]
    write = writer.loose if op is Op.EQUAL else writer.at
    return writer.fill(f"§ {sign} §", *(write(one, Level.SETS) for one in parts))


def _chained(writer: Writer, parts: Sequence[Expression]) -> Iterator[str]:
    """The parts of a conjunction, with `a < x and x < b` as `a < x < b`."""
    runs: list[list[Apply] | Expression] = []
    for part in parts:
        if not (isinstance(part, Apply) and part.op in (Op.LESS, Op.AT_MOST)):
            runs.append(part)
        elif (
            runs
            and isinstance(last := runs[-1], list)
            and last[-1].arguments[1] == part.arguments[0]
            and _prominence(part.arguments[0])
        ):
            last.append(part)
        else:
            runs.append([part])
    for run in runs:
        if isinstance(run, list) and len(run) > 1:
            rest = (
                writer.fill(f" {_RELATIONS[one.op]} ") + writer.at(one.arguments[1], Level.SUM) for one in run
            )
            yield writer.at(run[0].arguments[0], Level.SUM) + "".join(rest)
        else:
            yield writer.at(run[0] if isinstance(run, list) else run, Level.NOT)


def _prominence(node: Expression) -> int:
    """Which side of an inequality comes first: one with the point x, y or z, and a plain number last."""
    return 0 if isinstance(node, Numeral) else 1 + any(one.name in "xyz" for one in free_variables(node))
