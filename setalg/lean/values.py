"""Statements that come without a question, as those of format 1 do. Their sets are the kernel's own."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from setalg.kernel.facts import Fact
from setalg.kernel.logic.terms import Sort
from setalg.kernel.reading.embedding import given
from setalg.kernel.reading.nodes import (
    Apply,
    Computed,
    Definition,
    Expression,
    Given,
    Named,
    Numeral,
    Reading,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import map_parts
from setalg.kernel.reading.types import INTEGER
from setalg.kernel.rules.membership.depth import Depth
from setalg.kernel.rules.membership.trichotomy import Case, Hard, Member
from setalg.kernel.rules.sets.relations import Contains, Related
from setalg.kernel.rules.sets.rewriting import Holds
from setalg.kernel.rules.vc.shattering import Dimension
from setalg.kernel.values.domain import Axis, Domain, Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.questions import Element
from setalg.kernel.wellformed import domain_of, values_in
from setalg.lean.formulas import Unsupported

_RELATIONS = {"=": Op.EQUAL, "<=": Op.SUBSET, "<": Op.PROPER_SUBSET}


def as_question(
    fact: Fact, context: Reading | None = None, written: Mapping[object, Expression] | None = None
) -> tuple[Reading, Expression]:
    """A question and its answer that say what the statement says.

    In the context of a reading, `written` gives the expressions of its sets. Otherwise they are called X, H and c.
    """
    expression, answer = _asked(fact)
    if context is not None and written is not None:

        def as_written(node: Expression) -> Expression:
            return written.get(node.value, node) if isinstance(node, Given) else map_parts(node, as_written)

        return replace(context, expression=as_written(expression)), answer
    values, definitions = values_in(fact.statement), dict[str, Definition]()
    domain = given(domain_of(values[0])) if values else None

    def named(node: Expression) -> Expression:
        if not isinstance(node, Given) or not isinstance(node.value, (Subset, Hypotheses)) or domain is None:
            return map_parts(node, named)
        name = "X" if node == domain else "H" if isinstance(node.value, Hypotheses) else "c"
        while definitions.setdefault(name, Definition(name, (), node)).body != node:
            name += "'"
        return Named(name, node.type)

    expression, domain_name = named(expression), domain and named(domain)
    return Reading(expression, domain_name, tuple(definitions.values())), answer


def _asked(fact: Fact) -> tuple[Expression, Expression]:
    def call(function: str, arguments: Sequence[object]) -> tuple[Expression, Expression]:
        return Computed(function, tuple(map(given, arguments)), INTEGER), Numeral(0)

    match fact.statement:
        case Member(concept, family, holds):
            return Apply(Op.IN, (given(concept), given(family))), given(holds)
        case Related(left, relation, right, holds):
            return Apply(_RELATIONS[relation], (given(left), given(right))), given(holds)
        case Contains(subset, point, holds):
            return Apply(Op.IN, (given(Element(point)), given(subset))), given(holds)
        case Holds(sentence):
            return Apply(Op.IN, (Numeral(0), Given(Subset(Domain((Axis(Sort.Z),)), sentence)))), given(True)
        case Case(concept, hypotheses) | Hard(concept, hypotheses):
            return call(fact.statement.name, [concept, hypotheses])
        case Depth(concept, family):
            return call("depth", [concept, family])
        case Dimension(hypotheses):
            return call("VC", [hypotheses])
    raise Unsupported("")
