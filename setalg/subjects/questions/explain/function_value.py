"""Words for the value of a function."""

from __future__ import annotations

from typing import Any

from setalg.kernel.rules.questions.function_value import FunctionValue
from setalg.kernel.values.domain import Domain
from setalg.kernel.values.numbers import bare
from setalg.kernel.values.questions import Element
from setalg.kernel.values.tree import Leaf, Node
from setalg.kernel.wellformed import domain_of, values_in
from setalg.render.text import At, Text, say
from setalg.subjects.wording import states

_RELATIONS = {"=": "", "<=": "at most ", ">=": "at least "}


def _shown(value: Any, domain: Domain | None) -> Any:
    if isinstance(value, Node):
        parts = [_shown(part, domain) for part in (value.test, value.yes, value.no)]
        return say("{name}({parts})", name="tree", parts=parts)
    if isinstance(value, Element) and domain:
        return At(value.coordinates, domain)
    return (
        int(value.label)
        if isinstance(value, Leaf)
        else ("yes" if value else "no")
        if type(value) is bool
        else bare(value)
    )


def call(claim: FunctionValue) -> Text:
    """The function with its arguments."""
    return say(
        "${name}({arguments})$", name=claim.function, arguments=[_shown(one, None) for one in claim.arguments]
    )


def result(claim: FunctionValue) -> Text:
    """The value, or the bound on it."""
    domain = next(map(domain_of, values_in(claim.arguments)), None)
    return say(_RELATIONS[claim.relation] + "{value}", value=_shown(claim.result, domain))


@states(FunctionValue)
def _function_value(claim: FunctionValue) -> Text:
    return say("{call} is {result}", call=call(claim), result=result(claim))
