"""The only door to the solver: quantifier-free satisfiability, within the budget.

z3 can lose its way on a query that another of its settings solves at once. So the settings take turns,
each with a limit on work that grows from round to round.

A query about words or digits goes to the automata instead, and may then have quantifiers. So does one about
integers and powers such as 2ᵏ, for which z3 remains the fallback.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from setalg.errors import Undecided
from setalg.kernel.logic import budget, words
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Formula,
    all_of,
    applications,
    holds,
    negate,
    substitute,
    terms_of,
)
from setalg.kernel.logic.smtlib import Script, Writer
from setalg.kernel.logic.terms import PI, Number, Sort, Var, exponential, term
from setalg.kernel.logic.z3_backend import Engine, borrowed, kept

Checker: TypeAlias = Callable[[Formula | Script], bool]
"""Says whether a formula has no solution."""

_FIRST_ROUND = budget.SECOND // 20
_QUERY_COST = budget.SECOND // 1000
_LETTER_COST = 10
_TURNS = 25
_POWERS = budget.SECOND
_SMALL, _GLANCE = 4000, budget.SECOND // 200
"""A query of up to this many letters is first given this much work on a shared engine."""

_checker: ContextVar[Checker | None] = ContextVar("checker", default=None)


class Model(dict[Var, Number]):
    """A solution. A variable that the query does not constrain is 0."""

    def __missing__(self, key: Var) -> Number:
        return 0


class _Outcome(NamedTuple):
    model: Model | None


def needs_automata(formula: Formula) -> bool:
    """Whether the formula speaks of words or digits, which only the automata read."""
    return any(factor.function in words.FUNCTIONS for factor in applications(formula))


def suits_automata(formula: Formula) -> bool:
    """Whether the formula needs the automata, or is about integers and powers such as 2ᵏ."""
    applied = applications(formula)
    return any(factor.function in words.FUNCTIONS for factor in applied) or (
        any(map(exponential, applied))
        and all(variable.sort is Sort.Z for value in terms_of(formula) for variable in value.variables)
    )


def _by_automata(formula: Formula, *, solving: bool) -> _Outcome | None:
    """The outcome, with an empty model unless `solving`; or None if the formula is left to z3."""
    from setalg.kernel.logic.automata import decide

    def outcome() -> _Outcome:
        found = decide.solution(formula) if solving else {} if decide.satisfiable(formula) else None
        return _Outcome(None if found is None else Model(found))

    if formula == FALSE or needs_automata(formula):
        return outcome()
    return budget.attempt(outcome, _POWERS) if suits_automata(formula) else None


class Solver:
    """A growing conjunction.

    >>> from setalg.kernel.logic.formulas import eq
    >>> from setalg.kernel.logic.terms import Sort
    >>> x = Var("x", Sort.Z)
    >>> Solver(eq(3 * x.term, 12)).solve()[x]
    4
    """

    def __init__(self, *formulas: Formula) -> None:
        self._writer = Writer()
        self._texts: list[str] = []
        self._owner, self._small = object(), True
        self._contradictory = self._automatic = False
        self._formulas: list[Formula] = []
        self._written = 0
        self.add(*formulas)

    def add(self, *formulas: Formula) -> None:
        """Require the formulas from now on."""
        self._contradictory |= FALSE in formulas
        self._formulas += formulas
        self._automatic = self._automatic or any(map(suits_automata, formulas))
        if not self._automatic:
            self._write()

    def _write(self) -> None:
        texts = [self._writer.assertion(formula) for formula in self._formulas[self._written :]]
        self._written = len(self._formulas)
        self._texts.extend(texts)
        # Building a formula takes time that the solver does not count, roughly in step with its length.
        budget.spend(_LETTER_COST * sum(map(len, texts)))

    def solve(self, extra: Formula | None = None) -> Model | None:
        """A solution, or None if there is none. `extra` is required for this call only."""
        if outcome := self._automata(extra, solving=True):
            return outcome.model
        if (engine := self._decide(extra)) is None:
            return None
        values = engine.values(nonlinear=self._writer.nonlinear)
        if isinstance(near := values.get(self._writer.pi or ""), Fraction):
            values = {symbol: _with_pi(value, near) for symbol, value in values.items()}
        return Model({v: values[symbol] for v, symbol in self._writer.symbols.items() if symbol in values})

    def satisfiable(self, extra: Formula | None = None) -> bool:
        """Whether there is a solution; quicker than `solve`."""
        outcome = self._automata(extra, solving=False)
        return (outcome.model if outcome else self._decide(extra)) is not None

    def _automata(self, extra: Formula | None, *, solving: bool) -> _Outcome | None:
        if self._automatic or (extra is not None and suits_automata(extra)):
            if outcome := _by_automata(all_of([*self._formulas, extra or TRUE]), solving=solving):
                return outcome
            self._write()
        return None

    def _decide(self, extra: Formula | None) -> Engine | None:
        """The engine that found a solution, or None."""
        budget.spend(_QUERY_COST)
        if self._contradictory or extra == FALSE:
            return None
        switch = None
        if extra is not None and extra != TRUE:
            # The assertion is tied to a switch that only this call turns on.
            switch = f"on{len(self._texts)}"
            definitions, _, condition = self._writer.assertion(extra).rpartition("(assert ")
            self._texts.append(f"{definitions}(declare-const {switch} Bool)(assert (=> {switch} {condition})")
        for engine, assumed, work in self._turns(switch):
            if (solvable := engine.check(work, assumed)) is not None:
                return engine if solvable else None
        raise Undecided(f"the solver gave up: {engine.reason()}")

    def _turns(self, switch: str | None) -> Iterator[tuple[Engine, str | None, int]]:
        """Loaded engines, each with the switch to assume and the work to allow. Incremental ones come first."""
        linear = not self._writer.nonlinear
        self._small = self._small and sum(map(len, self._texts)) <= _SMALL
        if linear and self._small:
            (engine := borrowed(self._owner)).load(self._texts)
            yield engine, switch, _GLANCE
            self._small = False
        if linear:
            (engine := kept(self._owner)).load(self._texts)
            yield engine, switch, _FIRST_ROUND
        elif self._small and [variable.sort for variable in self._writer.symbols] == [Sort.Z]:
            # The tactics for polynomials are slow to start, and one integer seldom needs them.
            (engine := Engine()).load(self._texts)
            yield engine, switch, _FIRST_ROUND // 4
        for turn in range(linear, _TURNS):
            older = {"arith.solver": 2} if turn % 3 == 1 and linear else {}
            engine = Engine(tactics=turn % 3 == 0, random_seed=turn, **older)
            engine.load([*self._texts, f"(assert {switch or 'true'})"])
            yield engine, None, _FIRST_ROUND * 3 ** (turn // 3)


def _with_pi(value: Number, near: Fraction) -> Number:
    """A guess at what a value means, when the solver has taken `near` for π: a simple a + b·π, or itself."""
    for share in (Fraction(top, 24) for top in range(-240, 241)) if term(value).denominator > 10**20 else ():
        if term(value - share * near).denominator < 10**20:
            return (PI.term * share + (value - share * near)).number
    return value


def solve(*formulas: Formula) -> Model | None:
    """A solution of all the formulas, or None. Raises `Undecided` when neither is found."""
    return Solver(*formulas).solve()


def satisfiable(*formulas: Formula) -> bool:
    """Whether the formulas have a common solution, with rationals read as reals."""
    return Solver(*formulas).satisfiable()


def is_true(formula: Formula, assignment: Mapping[Var, Number]) -> bool:
    """As `holds`, except that the automata decide the quantifiers over words and powers that remain."""
    try:
        return holds(formula, assignment)
    except Undecided:
        if suits_automata(sentence := substitute(formula, assignment)):
            for answer, contrary in ((False, sentence), (True, negate(sentence))):
                if not satisfiable(contrary):
                    return answer
        raise


def values_of(variables: Iterable[Var], model: Model) -> tuple[Number, ...]:
    """The values of `variables` in a model."""
    return tuple(model[variable] for variable in variables)


def own_checker(formula: Formula | Script) -> bool:
    """Whether there is no solution, as the kernel finds out if it is given no other solver."""
    if isinstance(formula, Script):
        from setalg.kernel.logic.scripts import has_solution

        return not has_solution(formula)
    return not satisfiable(formula)


def impossible(formula: Formula | Script) -> bool:
    """Whether the formula has no solution: the one question that the kernel asks."""
    if formula == FALSE:
        return True
    if (checker := _checker.get()) is None:
        return own_checker(formula)
    if isinstance(formula, Script) or not suits_automata(formula):
        return checker(formula)
    # Another solver knows as little about powers as z3 does, so it only gets the first turn.
    if not needs_automata(formula) and budget.attempt(lambda: checker(formula)):
        return True
    outcome = _by_automata(formula, solving=False)
    return outcome.model is None if outcome else checker(formula)


def current_checker() -> Checker | None:
    """The solver that the kernel's questions go to now. What it has confirmed counts for no other."""
    return _checker.get()


@contextmanager
def checking_with(checker: Checker | None) -> Iterator[None]:
    """Put the kernel's questions to another solver; None stands for z3."""
    token = _checker.set(checker)
    try:
        yield
    finally:
        _checker.reset(token)
