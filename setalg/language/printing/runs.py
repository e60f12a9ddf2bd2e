"""Conditions on one coordinate that have a notation of their own: intervals, progressions and lists."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from setalg.kernel.logic.formulas import Among, Compare, Divides, Formula, Or, conjuncts, negate
from setalg.kernel.logic.terms import Apply, Number, Rational, Sort, Term, Var, floor, is_exact, term
from setalg.kernel.records import record
from setalg.language.printing.terms import with_remainders


@record
class End:
    """One end of an interval."""

    value: Term
    closed: bool = True


@dataclass
class Run:
    """The numbers between two ends, on the grid `offset` + `step`·ℤ unless `step` is 0, less the `holes`.

    If `only` is given, they are also among those values.
    """

    low: End | None = None
    high: End | None = None
    step: Rational = 0
    offset: Rational = 0
    only: list[Number] | None = None
    missing: list[Number] = field(default_factory=list)
    holes: list[Formula] = field(default_factory=list)


def run_of(formula: Formula, variable: Var, context: Iterable[Formula] = ()) -> Run | None:
    """The run that a conjunction spells, if it does. It is narrowed by the parts of `context` that fit."""
    run = Run(step=1 if variable.sort is Sort.Z else 0)
    if not all(_narrow(run, part, variable) for part in conjuncts(formula)):
        return None
    for part in context:
        excludes = isinstance(part, Or) or (isinstance(part, Among) and not part.holds)
        if not excludes and not (isinstance(part, Compare) and part.relation == "!="):
            _narrow(run, part, variable)
    if run.step:
        for end in (run.low, run.high):
            if (
                end
                and not is_exact(end.value)
                and (run.step != 1 or run.offset or end.value.sort is not Sort.Z)
            ):
                return None
        run.low, run.high = _on_grid(run, run.low, -1), _on_grid(run, run.high, 1)
    return run


def _on_grid(run: Run, end: End | None, side: int) -> End | None:
    """The last point of the grid before an end; `side` is 1 for the upper end and -1 for the lower."""
    if end is None:
        return None
    steps = (end.value - run.offset) * (side / Fraction(run.step))
    whole = floor(steps) if end.closed else -floor(-steps) - 1
    return End(whole * side * run.step + run.offset)


def _narrow(run: Run, part: Formula, variable: Var) -> bool:
    """Take in one more condition, unless a run cannot say it."""
    if isinstance(part, Or):
        run.holes.append(negate(part))
        return True
    if isinstance(part, Among):
        return part.terms == (variable.term,) and _list(run, [p[0] for p in sorted(part.points)], part.holds)
    if isinstance(part, Divides):
        offset = (variable.term - part.term).number
        if isinstance(offset, Term) or not (part.holds or part.modulus == 2):
            return False
        return _space(run, part.modulus, offset + (not part.holds))
    if not isinstance(part, Compare):
        return False
    if not (scale := part.term.coefficient(variable)):
        return False
    value = variable.term - part.term * (1 / Fraction(scale))
    if variable in value.variables:
        return part.relation == "=" and _remainder(run, part.term, variable)
    if variable.sort is Sort.Z and value.variables and value.sort is not Sort.Z:
        return False
    if part.relation in ("=", "!="):
        return _list(run, [value.number], part.relation == "=")
    end, old = End(value, part.relation == "<="), run.high if scale > 0 else run.low
    if old and not is_exact(old.value - value):
        return False
    if not old or (value - old.value) * scale < 0 or (value == old.value and old.closed):
        run.low, run.high = (run.low, end) if scale > 0 else (end, run.high)
    return True


def _list(run: Run, values: list[Number], inside: bool) -> bool:
    if not inside:
        run.missing += values
    elif run.only is None:
        run.only = values
    else:
        return False
    return True


def _space(run: Run, step: Rational, offset: Rational) -> bool:
    """Move to a coarser grid inside the present one."""
    if run.step and (step % run.step or (offset - run.offset) % run.step):
        return False
    run.step, run.offset = step, offset % step
    return True


def _remainder(run: Run, value: Term, variable: Var) -> bool:
    """(a·x + b) mod m = r puts x on a grid."""
    value = with_remainders(value)
    match (value - value.constant).parts:
        case [((Apply("mod()") as remainder,), scale)]:
            dividend, modulus = remainder.arguments
            slope, wanted = dividend.coefficient(variable), Fraction(-value.constant, scale)
            if (
                slope
                and dividend == variable.term * slope + term(dividend.constant)
                and 0 <= wanted < modulus.constant
            ):
                return _space(
                    run, abs(Fraction(modulus.constant, slope)), (wanted - dividend.constant) / slope
                )
    return False
