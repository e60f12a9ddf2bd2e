"""Expressions in sentences, and the remarks that go with an answer."""

from __future__ import annotations

from collections.abc import Sequence

from setalg.kernel.reading.nodes import Expression
from setalg.language.printing.readings import show_expression
from setalg.render.text import Math, Text, say


def shown(node: Expression) -> Math:
    """An expression, for a sentence."""
    return Math(show_expression(node), show_expression(node, latex=True))


def listing(nodes: Sequence[Expression]) -> Text:
    """A, B and C."""
    *others, last = map(shown, nodes)
    return say("{others} and {last}", others=others, last=last) if others else say("{last}", last=last)


def just_if(condition: Expression, *, assuming: bool) -> Text:
    """When a false law holds."""
    template = (
        "Under the assumptions, it holds just if {condition}."
        if assuming
        else "It holds just if {condition}."
    )
    return say(template, condition=shown(condition))


def all_hold(axioms: Sequence[Expression]) -> Text:
    """That a family has all the properties of a definition."""
    return say("Each axiom holds: {axioms}.", axioms=listing(axioms))


def axiom_fails(axiom: Expression) -> Text:
    """Which property of a definition is lacking."""
    return say("The axiom that fails is: {axiom}.", axiom=shown(axiom))
