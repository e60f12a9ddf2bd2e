"""Whether a concrete family is an algebra, a partition or the like: one axiom at a time, to name the one that fails."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from setalg.kernel.facts import prove
from setalg.kernel.reading.nodes import Apply, Reading
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import unfolded
from setalg.kernel.rules.general.axioms import GENERATED
from setalg.kernel.rules.general.building import applies
from setalg.kernel.rules.questions.answer import Answer, Connectives, about, holds
from setalg.solve.scheduler import Scheduler
from setalg.solve.verdict import Verdict
from setalg.subjects.general import work
from setalg.subjects.general.direct import directly
from setalg.subjects.general.explain.remarks import all_hold, axiom_fails
from setalg.subjects.general.opening import axioms_of, nodes_of
from setalg.subjects.general.search import derive


def by_axioms(reading: Reading, evaluate: Callable[[Reading], Verdict[Any]]) -> Verdict[bool] | None:
    """The answer to a closed question that is a defined word, if each axiom that counts has a checked answer."""
    if fact := Scheduler().attempt(partial(directly, reading), work.CONCRETE):
        assert isinstance(fact.statement, Answer)
        return Verdict(fact.statement.truth, (fact,), headlines=(fact,))
    if any(applies(node, *GENERATED) for node in nodes_of(reading)) and (
        fact := derive(reading, work=work.FIRST_ROUND)
    ):
        return Verdict(True, (fact,), headlines=(fact,))
    found = _of_parts(reading, evaluate)
    if found is not None and found.answer:
        return replace(found, notes=(all_hold(axioms_of(reading.expression, reading.defined)),))
    return found


def _of_parts(reading: Reading, evaluate: Callable[[Reading], Verdict[Any]]) -> Verdict[bool] | None:
    node = unfolded(reading.expression, reading.defined)
    if not (isinstance(node, Apply) and node.op is Op.AND):
        return None
    parts: list[Verdict[Any] | None] = []
    for axiom in node.arguments:
        nested = len(axioms_of(axiom, reading.defined)) > 1
        part = (
            _of_parts(about(reading, axiom), evaluate)
            if nested
            else _of_axiom(about(reading, axiom), evaluate)
        )
        if part is not None and not part.answer:
            fact = prove(holds(reading, False), Connectives(), part.facts[0])
            return replace(part, facts=(fact, *part.facts[1:]))
        parts.append(part)
    facts = [part.facts[0] for part in parts if part is not None]
    return (
        Verdict(True, (prove(holds(reading), Connectives(), *facts),)) if len(facts) == len(parts) else None
    )


def _of_axiom(reading: Reading, evaluate: Callable[[Reading], Verdict[Any]]) -> Verdict[bool] | None:
    found = evaluate(reading)
    if found.conclusion is None:
        return None
    return found if found.answer else replace(found, notes=(*found.notes, axiom_fails(reading.expression)))
