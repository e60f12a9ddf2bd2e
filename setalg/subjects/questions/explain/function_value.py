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

_SIGNS = {"=": "=", "<=": "≤", ">=": "≥"}


def _shown(value: Any, domain: Domain | None) -> Any:
    if isinstance(value, Node):
        parts = [_shown(part, domain) for part in (value.test, value.yes, value.no)]
        return say("{name}({parts})", name="tree", parts=parts)
    if isinstance(value, Element) and domain:
        return At(value.coordinates, domain)
    return (
        int(value.label)
        if isinstance(value, Leaf)
        else str(value).lower()
        if type(value) is bool
        else bare(value)
    )


@states(FunctionValue)
def _function_value(claim: FunctionValue) -> Text:
    domain = next(map(domain_of, values_in(claim.arguments)), None)
    return say(
        f"${{name}}({{arguments}}) {_SIGNS[claim.relation]} {{value}}$",
        name=claim.function,
        arguments=[_shown(argument, domain) for argument in claim.arguments],
        value=_shown(claim.result, domain),
    )
