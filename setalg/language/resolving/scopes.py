"""How far a quantifier reaches over connectives that no bracket encloses."""

from __future__ import annotations

from dataclasses import replace

from setalg.kernel.lowering.meanings import written
from setalg.kernel.reading.types import is_point
from setalg.language.customs import TOLERANCES
from setalg.language.parsing.clauses import bound_by
from setalg.language.resolving.context import Env
from setalg.language.resolving.variables import is_new, mentions
from setalg.language.syntax import Node, joined, walk

_ARROWS = ("implies", "->", "iff")
_QUANTIFIERS = ("exists", "forall")


def scoped(node: Node, env: Env) -> Node:
    """A condition in which the outermost quantifier, if there is one, holds just what it reaches."""
    quantifier = node.parts[0] if node.kind == "not" else node
    if _is_open(quantifier):
        _refuse_unclear_end(node, quantifier, env)
    if quantifier.text != "trailing" or quantifier.kind not in _QUANTIFIERS or node.start != quantifier.start:
        return node
    variables, restriction, body = quantifier.parts
    names = _names(quantifier, env)

    def around(part: Node) -> Node:
        found = replace(quantifier, parts=(variables, restriction, part), start=part.start)
        return found if node is quantifier else found.derived("not", found)

    def moved_into(part: Node) -> Node | None:
        """After its body, a quantifier reaches back only to the first operand that has its variable."""
        if part.kind == "not" and part.text == "xor":
            inner = moved_into(part.parts[0])
            return replace(part, parts=(inner,)) if inner else None
        if part.kind not in ("and", "or", *_ARROWS):
            return None
        order = -1 if part.text == "⇐" else 1
        operands = part.parts[::order]
        first = next((at for at, one in enumerate(operands) if names & mentions(one, env, names)), 0)
        if not first:
            return None
        rest = operands[first:]
        last = joined(part.kind, *rest, operators=part.operators[first:]) if rest[1:] else rest[0]
        parts = (*operands[:first], moved_into(last) or around(last))
        return replace(part, parts=parts[::order], operators=part.operators[:first], end=node.end)

    return moved_into(scoped(body, env)) or node


def _names(quantifier: Node, env: Env) -> set[str]:
    """Its variables, with those that only a clause brings in, as in `for some a in A, b in B`."""
    variables, restriction, _ = quantifier.parts
    further = (
        one.text for clause in restriction.parts if clause.kind == "compare" for one in bound_by([clause])
    )
    return {*variables.free, *(name for name in further if is_new(name, env))}


def _is_open(node: Node) -> bool:
    """Whether it is a quantifier that stands before its body, and that no bracket ends."""
    return node.kind in _QUANTIFIERS and node.text not in ("closed", "trailing")


def _refuse_unclear_end(whole: Node, quantifier: Node, env: Env) -> None:
    """In `∀x ∈ A : x ∈ B iff A ⊆ B` the quantifier may well end before `iff`, since x does not come again.

    `whole` is the quantifier, or its negation.
    """
    body, names = quantifier.parts[2], _names(quantifier, env)
    while _is_open(body):
        body, names = body.parts[2], names | _names(body, env)
    if body.kind not in ("and", "or", *_ARROWS) or body.parts[0].start != body.start:
        return
    *first, last = body.parts
    if names & mentions(last, env, names) or not any(names & mentions(one, env, names) for one in first):
        return
    if whole is quantifier and not _end_matters(quantifier, body, env):
        return
    head = " ".join(whole.source.text[whole.start : body.start].split())
    word = "implies" if body.kind == "->" else body.kind
    raise whole.ambiguous(
        f"({head} {joined(body.kind, *first).written}) {word} {last.written}", f"{head} ({body.written})"
    )


def _end_matters(quantifier: Node, body: Node, env: Env) -> bool:
    """Whether ending it before the last operand of `body` gives another statement, and a likely one."""
    is_universal, names = quantifier.kind == "forall", _names(quantifier, env)
    if body.kind == "iff" or quantifier.operators == ("!",):
        return True
    if body.kind in _ARROWS:
        # It is usual to conclude about another variable in `∀k : n = 2k implies n is even` and in
        # `∃δ > 0 : |x| < δ implies |2x| < ε`, but not with the quantifiers exchanged.
        is_usual = is_universal == names.isdisjoint(TOLERANCES)
        concluded = (body.derived("name", text=name) for name in mentions(body.parts[1], env))
        return not (is_usual and any(_varies(name, env) for name in concluded))
    # `∀x : p(x) and q` and `∃x : p(x) or q` depend on the end only if the range is empty.
    restriction = quantifier.parts[1]
    is_open_range = any(name in env.bound or name in env.file.declared for name in restriction.free - names)
    is_empty = any(one.kind == "braces" and not one.parts for one in walk(restriction))
    may_be_empty = is_empty or (is_open_range and not _has_bound_member(restriction, env))
    return is_universal == (body.kind == "and") and may_be_empty


def _has_bound_member(restriction: Node, env: Env) -> bool:
    """Whether it is `y in S`, where a variable around it already ranges over `S`."""
    clause, *others = restriction.parts
    is_range = not others and clause.kind == "compare" and clause.operators == ("in",)
    return is_range and clause.parts[1].written in map(written, env.ranges.values())


def _varies(name: Node, env: Env) -> bool:
    """Whether it is a bound variable, or a point that `let` declares."""
    return name.text in env.bound or (name.text in env.file.declared and is_point(env.file.named(name).type))
