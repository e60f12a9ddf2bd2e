"""Quantifiers, builders, sums and declarations, each with the ranges of its variables."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from setalg.kernel.reading.nodes import (
    TRUE,
    Apply,
    Bind,
    Binder,
    Expression,
    Named,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import conjuncts, free_variables
from setalg.kernel.reading.types import is_class
from setalg.language.printing.readings.writer import Level, Writer, Written, is_whole


def bound(writer: Writer, node: Bind) -> Written:
    """A quantifier, a function, a sum or a builder."""
    first = node.ranges[0]
    if node.binder in (Binder.FORALL, Binder.EXISTS):
        template = "∀§ : §" if node.binder is Binder.FORALL else "∃§ : §"
        body = writer.loose(node.body, Level.NOT if _may_end_early(node) else Level.BINDER)
        return writer.fill(template, clauses(writer, node), body), Level.BINDER
    if node.binder is Binder.FUNCTION:
        if isinstance(node.body, Named) and node.body.arguments == first.variables and is_whole(first.over):
            return writer.variable(node.body.name), Level.ATOM
        return writer.fill("(§ ↦ §)", clauses(writer, node), writer.loose(node.body)), Level.ATOM
    if node.binder is Binder.SUM and writer.latex:
        return rf"\sum_{{{clauses(writer, node)}}} {writer.at(node.body, Level.PRODUCT)}", Level.SETS
    if node.binder is Binder.SUM:
        return f"sum({writer.at(node.body, Level.SUM)} : {clauses(writer, node)})", Level.ATOM
    if len(node.ranges) == 1 and node.body == first.subject and node.condition != TRUE:
        head, tail = (
            _range(writer, writer.loose(node.body), first.over),
            clauses(writer, node, ranges=False),
        )
    else:
        head, tail = writer.loose(node.body, Level.IMPLIES), clauses(writer, node)
    return writer.braced(f"{head} : {tail}", node), Level.ATOM


def _may_end_early(quantifier: Bind) -> bool:
    """Whether its variables are missing after its last connective, so that brackets must show its reach."""
    body = quantifier.body
    if not isinstance(body, Apply) or body.op not in (Op.IFF, Op.IMPLIES, Op.AND, Op.OR):
        return False
    return free_variables(body.arguments[-1]).isdisjoint(quantifier.variables)


def clauses(writer: Writer, node: Bind, *, ranges: bool = True) -> str:
    """The ranges, with `a ∈ ℤ, b ∈ ℤ` as `a, b ∈ ℤ`, and then the condition."""
    texts = [
        _range(writer, ", ".join(writer.loose(one.subject) for one in same), over)
        for over, same in groupby(node.ranges if ranges else (), lambda one: one.over)
    ]
    if node.condition != TRUE:
        is_last = node.binder not in (Binder.FORALL, Binder.EXISTS) and len(conjuncts(node.condition)) == 1
        texts.append(writer.at(node.condition, Level.BINDER if is_last and not ranges else Level.OR))
    return ", ".join(texts)


def declaration(writer: Writer, variables: Sequence[Variable], over: Expression) -> str:
    """What follows `let`."""
    names = ", ".join(writer.variable(one.name) for one in variables)
    if not (isinstance(over, Apply) and over.op is Op.FUNCTIONS):
        return _range(writer, names, over)
    source, target = over.arguments
    if not is_class(target.type):
        return writer.fill("§ : § → §", names, writer.at(source, Level.SETS), writer.at(target, Level.SETS))
    index = Variable("n" if source.type == Apply(Op.NATURALS).type else "i", source.type)
    terms = ", ".join(writer.subscripted(one, index) for one in variables)
    return _range(writer, terms, target) + writer.words(" for ") + _range(writer, index.name, source)


def _range(writer: Writer, subject: str, over: Expression) -> str:
    if isinstance(over, Apply) and over.op is Op.POWER_SET:
        return writer.fill("§ ⊆ §", subject, writer.at(over.arguments[0], Level.SETS))
    return writer.fill("§ ∈ §", subject, writer.at(over, Level.SETS))
