"""Whether anything satisfies the declarations and assumptions of a question."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from setalg.kernel.facts import Fact
from setalg.kernel.reading.nodes import Expression, Reading
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import parts
from setalg.kernel.rules.general.building import applies
from setalg.solve.scheduler import Scheduler
from setalg.solve.verdict import Verdict
from setalg.subjects.general import work

_NEVER_EMPTY = (Op.POWER_SET, Op.NATURALS, Op.INTEGERS, Op.RATIONALS, Op.REALS)


def contradiction(absurd: Reading, lowered: Callable[[Reading], Verdict[Any]]) -> Fact | None:
    """The yes to a question whose expression is `false`, if that is soon found."""
    if not absurd.assumptions and all(_is_inhabited(one.over) for one in absurd.declared):
        return None
    verdict = None if absurd.carriers else Scheduler().attempt(partial(lowered, absurd), work.CONCRETE)
    if verdict and verdict.answer is not None:
        return verdict.facts[0] if verdict.answer and not verdict.reason else None
    from setalg.subjects.general.search import derive

    return derive(absurd, work=work.CONTRADICTION)


def _is_inhabited(over: Expression) -> bool:
    return _is_inhabited(parts(over)[1]) if applies(over, Op.FUNCTIONS) else applies(over, *_NEVER_EMPTY)
