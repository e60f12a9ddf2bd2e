"""What a text can mean once it is read. All of these are inert: answering is the evaluator's job."""

from __future__ import annotations

from dataclasses import field
from typing import TYPE_CHECKING, Literal, TypeAlias

from setalg.errors import Place
from setalg.kernel.logic.formulas import FALSE, Formula
from setalg.kernel.logic.terms import Term
from setalg.kernel.records import record
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.family import Family
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.tree import Leaf, Node

if TYPE_CHECKING:
    from setalg.kernel.values.distribution import Distribution


@record
class Infinity:
    """∞ or −∞."""

    sign: int = 1


@record
class Element:
    """A tuple or a named point. It has the domain's dimension, but may lie outside the domain."""

    coordinates: Point


@record
class Call:
    """A function whose value the evaluator computes, such as `VC(H)`. No argument is itself a call."""

    name: str
    arguments: tuple[Value, ...]
    place: Place | None = field(default=None, compare=False)


@record
class Relation:
    """`left operator right`. Between sets or classes, `<=` and `<` mean subset and proper subset."""

    operator: Literal["in", "==", "<=", "<"]
    left: Value
    right: Value
    place: Place | None = field(default=None, compare=False)


@record
class Sentence:
    """A condition with no free variable."""

    formula: Formula
    place: Place | None = field(default=None, compare=False)


@record
class Connective:
    """The negation, conjunction or disjunction of questions."""

    operator: Literal["not", "and", "or"]
    parts: tuple[Question | Call, ...]


Question: TypeAlias = Relation | Sentence | Connective
Value: TypeAlias = (
    "Term | Infinity | Element | Subset | Family | Distribution | Leaf | Node[Subset] | Call | Question"
)


def as_class(value: object) -> Hypotheses | None:
    """The value as a class. `{}` is read as a set, and is the empty class too."""
    if isinstance(value, Subset) and value.formula == FALSE:
        return Hypotheses(value.domain, ())
    return value if isinstance(value, Hypotheses) else None
