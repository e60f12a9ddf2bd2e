"""How far a quantifier reaches over connectives that no bracket encloses."""

from __future__ import annotations

from dataclasses import replace

from setalg.kernel.reading.types import is_point
from setalg.language.parsing.clauses import bound_by
from setalg.language.resolving.context import Env
from setalg.language.resolving.variables import is_new, mentions
from setalg.language.syntax import Node, joined

_ARROWS = ("implies", "->", "iff")


def scoped(node: Node, env: Env) -> Node:
    """A condition in which the outermost quantifier, if there is one, holds just what it reaches."""
    quantifier = node.parts[0] if node.kind == "not" and node.start == node.parts[0].start else node
    if quantifier.kind not in ("exists", "forall") or quantifier.text == "closed":
        return node
    if quantifier.text != "trailing":
        _refuse_unclear_end(quantifier, env)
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


def _refuse_unclear_end(quantifier: Node, env: Env) -> None:
    """In `∀x ∈ A : x ∈ B iff A ⊆ B` the quantifier may well end before `iff`, since x does not come again.

    An implication may conclude about another variable, as in `∃δ > 0 : |x| < δ implies |2x| < ε`.
    """
    body, names = quantifier.parts[2], _names(quantifier, env)
    if body.kind not in _ARROWS or body.parts[0].start != body.start:
        return
    left, right = body.parts
    concluded = mentions(right, env, names)
    if names & concluded or not names & mentions(left, env, names):
        return
    if body.kind != "iff" and any(_varies(right.derived("name", text=name), env) for name in concluded):
        return
    head = " ".join(quantifier.source.text[quantifier.start : body.start].split())
    word = "iff" if body.kind == "iff" else "implies"
    raise quantifier.ambiguous(f"({head} {left.written}) {word} {right.written}", f"{head} ({body.written})")


def _varies(name: Node, env: Env) -> bool:
    """Whether it is a bound variable, or a point that `let` declares."""
    return name.text in env.bound or (name.text in env.file.declared and is_point(env.file.named(name).type))
