"""A question with its leading quantifiers opened, so that their variables are declared names like any other."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from setalg.kernel.reading.nodes import TRUE, Definition, Expression, Reading
from setalg.kernel.reading.traversal import conjuncts, free_variables, map_parts, needed, unfolded, walk
from setalg.kernel.rules.general.building import negation
from setalg.kernel.rules.general.examples import leading
from setalg.kernel.rules.general.preparation import with_targets


def names_of(reading: Reading) -> list[str]:
    """The names of the arbitrary sets, and then of the declared variables."""
    return [carrier.name for carrier in reading.carriers] + [variable.name for variable in reading.variables]


def opened(reading: Reading, truth: bool) -> Reading:
    """A question that fails at just those values that are an example of this answer to the reading."""
    reading = with_targets(reading)
    for bind in leading(reading, truth):
        if {variable.name for variable in bind.variables} & {variable.name for variable in reading.variables}:
            break
        assumed = reading.assumptions if bind.condition == TRUE else (*reading.assumptions, bind.condition)
        reading = replace(
            reading, expression=bind.body, declared=reading.declared + bind.ranges, assumptions=assumed
        )
    return replace(reading, expression=negation(reading.expression)) if truth else reading


def nodes_of(reading: Reading) -> Iterator[Expression]:
    """All that is written in a reading."""
    bodies = (definition.body for definition in reading.definitions)
    for node in (reading.expression, *reading.assumptions, *(one.over for one in reading.declared), *bodies):
        yield from walk(node)


def idle(reading: Reading, nodes: Iterable[Expression]) -> set[int]:
    """The places of the declarations on which none of the nodes depends."""
    nodes, unused = list(nodes), set(range(len(reading.declared)))
    for at, one in reversed(list(enumerate(reading.declared))):
        bodies = (definition.body for definition in needed(nodes, reading.defined))
        if any(not free_variables(node).isdisjoint(one.variables) for node in (*nodes, *bodies)):
            unused.remove(at)
            nodes.append(one.over)
    return unused


def spelled_out(node: Expression, reading: Reading) -> Expression:
    """The expression without uses of definitions."""
    return map_parts(unfolded(node, reading.defined), lambda part: spelled_out(part, reading))


def axioms_of(node: Expression, defined: Mapping[str, Definition]) -> list[Expression]:
    """The parts of a conjunction, also through defined words that are conjunctions."""
    parts = conjuncts(unfolded(node, defined))
    return [axiom for part in parts for axiom in axioms_of(part, defined)] if len(parts) > 1 else [node]
