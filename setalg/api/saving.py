"""Facts as a certificate's JSON. Writing needs no trust: the kernel checks whatever it reads."""

from __future__ import annotations

import json
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from setalg import limits
from setalg.kernel.certificate import FORMAT, VERSION
from setalg.kernel.codec import field_types
from setalg.kernel.facts import Fact, steps
from setalg.kernel.logic.formulas import Among, And, Compare, Divides, Formula, Or
from setalg.kernel.logic.terms import Factor, Term, Var
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.tree import Leaf, Node


def to_json(facts: Sequence[Fact]) -> str:
    """The certificate that proves `facts`."""
    encoder = Encoder()
    places = {fact: at for at, fact in enumerate(steps(*facts))}
    written = [
        {
            "statement": encoder.record(fact.statement, fact.statement.name),
            "rule": encoder.record(fact.rule, fact.rule.name),
            "premises": [places[premise] for premise in fact.premises],
        }
        for fact in places
    ]
    proves = [places[fact] for fact in facts]
    document = {
        "format": FORMAT,
        "version": VERSION,
        "proves": proves,
        "values": encoder.values,
        "steps": written,
    }
    return json.dumps(document, separators=(",", ":")) + "\n"


class Encoder:
    """Turns values into JSON, collecting the shared ones in `values`."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self._places: dict[object, int] = {}

    def record(self, item: Any, kind: str) -> dict[str, Any]:
        """A dataclass as an object."""
        return {"kind": kind} | {
            name: self.encode(getattr(item, name)) for name in field_types(item.__class__)
        }

    def encode(self, item: Any) -> Any:
        """Any value that a statement or a rule may hold."""
        if item is None or isinstance(item, (bool, str)):
            return item
        if isinstance(item, (int, Fraction)):
            if item.denominator == 1 and abs(item.numerator) < 2**53:
                return item.numerator
            if item.denominator == 1 and item > 10**limits.DIGITS:
                return hex(item.numerator)
            return f"{Decimal(item.numerator):f}/{Decimal(item.denominator):f}".removesuffix("/1")
        if isinstance(item, Term):
            return [[self.encode(value), *map(self._factor, monomial)] for monomial, value in item.parts]
        if isinstance(item, Var):
            return self._factor(item)
        if isinstance(item, (tuple, frozenset)):
            return [self.encode(part) for part in (item if isinstance(item, tuple) else sorted(item))]
        if isinstance(item, Formula):
            return self._formula(item)
        if isinstance(item, Leaf):
            return item.label
        if isinstance(item, Node):
            return [self.encode(part) for part in (item.test, item.yes, item.no)]
        if not isinstance(item, (Domain, Subset, Hypotheses)):
            return self.record(item, type(item).__name__)
        if item not in self._places:
            self.values.append(self.record(item, type(item).__name__))
            self._places[item] = len(self.values) - 1
        return {"value": self._places[item]}

    def _factor(self, factor: Factor) -> Any:
        if isinstance(factor, Var):
            return f"{factor.name}:{factor.sort}"
        return [factor.function, *map(self.encode, factor.arguments)]

    def _formula(self, formula: Formula) -> Any:
        if isinstance(formula, (And, Or)):
            return ["and" if isinstance(formula, And) else "or", *map(self._formula, formula.parts)]
        if isinstance(formula, Compare):
            return [formula.relation, self.encode(formula.term)]
        if isinstance(formula, Divides):
            atom = ["divides", self.encode(formula.modulus), self.encode(formula.term)]
        elif isinstance(formula, Among):
            atom = ["among", self.encode(formula.terms), self.encode(formula.points)]
        else:
            atom = [
                "often" if formula.often else "exists",
                self.encode(formula.variable),
                self.encode(formula.body),
            ]
        return atom if formula.holds else ["not", atom]
