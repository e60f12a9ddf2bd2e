"""Counterexample-guided instantiation: "for all outer values there are inner ones", without quantifiers.

1. Ask for outer values that no guard covers. If there are none, the witnesses are the proof.
2. Ask for inner values that serve them. If there are none, the outer values are a counterexample.
3. Generalise the inner values to terms. The condition with those terms put in is the next guard.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    TRUE,
    Compare,
    Formula,
    all_of,
    free_variables,
    holds,
    is_linear,
    negate,
    substitute,
)
from setalg.kernel.logic.rays import period
from setalg.kernel.logic.solver import Model, Solver, solve
from setalg.kernel.logic.terms import Sort, Var, evaluate
from setalg.kernel.values.stump import Ray
from setalg.solve.projection import generalise, implicant

_STEP_COST = 30


def walk(base: Formula, wanted: Sequence[Formula], start: Model, steps: int) -> Model | None:
    """A solution of `base` and all of `wanted`, reached from a solution of `base`; None says nothing."""
    rng = random.Random(len(wanted) * steps)
    variables = sorted(free_variables(all_of([base, *wanted])))
    order = list(reversed(wanted))
    here = Model({variable: start[variable] for variable in variables})
    failures = len(order)
    for _ in range(steps if variables else 0):
        budget.spend(_STEP_COST * (5 + len(order)))
        trial = _neighbour(here, variables, base, rng)
        if not holds(base, trial):
            continue
        allowed, failed = failures + (rng.random() < 0.1), 0
        for condition in order:
            failed += not holds(condition, trial)
            if failed > allowed:
                break
        else:
            here, failures = trial, failed
            if not failed:
                return here
    return None


def _neighbour(here: Model, variables: list[Var], base: Formula, rng: random.Random) -> Model:
    """Move a variable or two, and mend the equations of `base` that this breaks."""
    trial = Model(here)
    moved = rng.sample(variables, min(len(variables), rng.choice((1, 1, 2, 3))))
    for variable in moved:
        reach = rng.choice((2, 6, 20, 100)) if variable.sort is Sort.Z else 2
        trial[variable] = rng.randint(-reach, reach) + (0 if rng.random() < 0.3 else trial[variable])
    if not holds(base, trial):
        for literal in implicant(base, here):
            if (
                isinstance(literal, Compare)
                and literal.relation == "="
                and (gap := evaluate(literal.term, trial))
            ):
                others = [v for v in variables if v not in moved and literal.term.coefficient(v)]
                if others and isinstance(gap, int):
                    moved.append(other := rng.choice(others))
                    trial[other] -= gap // literal.term.coefficient(other)
    return trial


W = TypeVar("W")

_QUICK = budget.SECOND // 20
_LONG = 4 * budget.SECOND
_STEP = 500


class Cover(Generic[W]):
    """Covers the solutions of `base`. `respond` gives a witness and its guard for one of them, or None.

    `choose`, if given, picks the solution of a formula that is answered next.
    """

    def __init__(
        self,
        base: Formula,
        respond: Callable[[Model], tuple[W, Formula] | None],
        choose: Callable[[Formula], Model | None] | None = None,
    ) -> None:
        self._choose = choose
        self.witnesses: list[W] = []
        self.guards: list[Formula] = []
        self._base, self._respond, self._solver = base, respond, Solver(base)
        self._open: list[Formula] = []
        self._last: Model | None = None
        self._hard = self._periodic = False

    @property
    def uncovered(self) -> Formula:
        """The solutions that have no witness yet."""
        return all_of([self._base, *self._open])

    def add(self, witness: W, guard: Formula) -> None:
        """Count the values that satisfy `guard` as served by `witness`."""
        self.witnesses.append(witness)
        self.guards.append(guard)
        self._periodic = self._periodic or (period(guard) > 1 and is_linear(guard, rational=True))
        self._open.append(negate(guard))
        self._solver.add(self._open[-1])

    def counterexample(self, extra: Formula | None = None) -> Model | None:
        """Outer values that satisfy `extra` and have no witness, or None once all such values are covered."""
        while (model := self._uncovered(extra)) is not None:
            response = self._respond(model)
            if response is None:
                return model
            if not holds(response[1], model):
                raise Undecided(
                    "a witness needs an irrational number where an integer or a rational is required"
                )
            self.add(*response)
        return None

    def _uncovered(self, extra: Formula | None) -> Model | None:
        """The solver's answer. Once it has been slow on congruences, a walk takes turns with it."""
        if self._choose is not None:
            return self._choose(all_of([self.uncovered, extra or TRUE]))
        wanted = self._open if extra is None else [*self._open, extra]
        work = _QUICK
        found: tuple[Model | None] | None = None
        while self._last is not None and self._periodic and work < _LONG and found is None:
            if self._hard and (model := walk(self._base, wanted, self._last, work // _STEP)) is not None:
                found = (model,)
            else:
                found = budget.attempt(lambda: (self._solver.solve(extra),), work)
                work, self._hard = work * (8 if self._hard else 1), self._hard or found is None
        (model,) = found or (self._solver.solve(extra),)
        self._last = self._last if model is None else model
        return model


def extend(body: Formula, inner: Sequence[Var], outer: Model) -> Model | None:
    """The outer values together with inner ones that satisfy `body`, or None."""
    fixed = {variable: outer[variable] for variable in free_variables(body).difference(inner)}
    rest = substitute(body, fixed)
    found = Model() if rest == TRUE else solve(rest)
    return (
        None
        if found is None
        else Model({**outer, **fixed, **{variable: found[variable] for variable in inner}})
    )


def cover(base: Formula, body: Formula, inner: Sequence[Var]) -> Cover[Ray]:
    """The loop for "every solution of `base` has values of `inner` that satisfy `body`".

    >>> from setalg.kernel.logic.formulas import lt
    >>> from setalg.kernel.logic.terms import Sort
    >>> x, y = Var("x", Sort.Z), Var("y", Sort.Z)
    >>> loop = cover(TRUE, lt(x.term, y.term), [y])
    >>> loop.counterexample(), loop.witnesses[0].values == (x.term + 1,)
    (None, True)
    """

    def respond(outer: Model) -> tuple[Ray, Formula] | None:
        model = extend(body, inner, outer)
        return None if model is None else generalise(body, inner, model)

    return Cover(base, respond)
