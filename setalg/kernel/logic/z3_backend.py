"""z3 itself. No z3 object leaves this module, and each belongs to one thread."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

import z3

from setalg.kernel.logic import budget
from setalg.kernel.logic.enclosures import isolates, shifted
from setalg.kernel.logic.terms import Number, Rational, radical, root

_MOST = 2**32 - 1
_KEPT = 16
_EXACT_DEGREE = 24
_BRIEF = budget.SECOND // 100
_PATIENCE = 0.1
_HAS_THREADS = sys.platform != "emscripten"


class Engine:
    """One z3 solver, fed with SMT-LIB text. `loaded` counts the texts that it has read."""

    def __init__(self, *, tactics: bool = False, **settings: int) -> None:
        context = _cache().context
        self._solver = z3.Solver(ctx=context) if tactics else z3.SimpleSolver(context)
        self._context, self._scoped = context.ref(), False
        self.loaded = 0
        for name, value in settings.items():
            self._solver.set(name, value)

    def load(self, texts: list[str]) -> None:
        """Read those of the texts that are new."""
        # The parser has scopes of its own, and forgets the last owner's declarations only now.
        forget = "(pop 1)(push 1)" if self._scoped and not self.loaded else ""
        self._solver.from_string("".join([forget, *texts[self.loaded :]]))
        self.loaded = len(texts)

    def clear(self) -> None:
        """Forget every declaration and assertion since the last `clear`."""
        if self._scoped:
            self._solver.pop()
        self._solver.push()
        if not self._scoped:
            self._solver.from_string("(push 1)")
        self._scoped, self.loaded = True, 0

    def check(self, work: float, *switches: str | None) -> bool | None:
        """Whether there is a solution with the Boolean `switches` on. None if `work` was not enough to tell."""
        solver = self._solver
        settings = z3.ParamsRef(solver.ctx)
        settings.set("rlimit", max(1, int(min(work, budget.work_left(), _MOST))))
        settings.set("timeout", max(1, int(min(budget.seconds_left() * 1000 + 1, _MOST))))
        settings.set("ctrl_c", False)
        z3.Z3_solver_set_params(self._context, solver.solver, settings.params)
        assumed = [z3.Bool(switch, solver.ctx) for switch in switches if switch is not None]
        asts = (z3.Ast * len(assumed))(*(condition.ast for condition in assumed))
        counting = budget.work_left() != float("inf")
        before = self._work_done() if counting else 0
        run = partial(z3.Z3_solver_check_assumptions, self._context, solver.solver, len(assumed), asts)
        outcome = self._watched(run) if work > _BRIEF and _HAS_THREADS else run()
        budget.spend((self._work_done() - before) % (_MOST + 1) if counting else 0)
        return None if outcome == z3.Z3_L_UNDEF else bool(outcome == z3.Z3_L_TRUE)

    def _watched(self, run: Callable[[], int]) -> int:
        """Run a check in a thread, so that the time limit and Ctrl-C hold even while z3 does not listen.

        z3 cannot be stopped in the middle of long arithmetic. It is then left to finish, and is not used again.
        """
        outcomes: list[int | Exception] = []

        def work(engine: Engine) -> None:
            """Holding the engine keeps z3's objects alive."""
            try:
                outcomes.append(run())
            except Exception as error:
                outcomes.append(error)

        thread = threading.Thread(target=work, args=(self,), daemon=True)
        try:
            thread.start()
            while not outcomes:
                thread.join(_PATIENCE)
                if not outcomes and budget.seconds_left() < -_PATIENCE:
                    budget.spend()
        except BaseException:
            z3.Z3_interrupt(self._context)
            start_afresh()
            raise
        if isinstance(outcomes[0], Exception):
            raise outcomes[0]
        return outcomes[0]

    def reason(self) -> str:
        """Why the last check could not tell."""
        return str(self._solver.reason_unknown())

    def solution(self) -> str:
        """The solution of the last check, in SMT-LIB."""
        return str(self._solver.model().sexpr())

    def core(self) -> set[str]:
        """Switches of the last check that are enough to leave no solution."""
        return {switch.decl().name() for switch in self._solver.unsat_core()}

    def _work_done(self) -> int:
        statistics = self._solver.statistics()
        places = (self._context, statistics.stats)
        for at in reversed(range(len(statistics))):
            if z3.Z3_stats_get_key(*places, at) == "rlimit count":
                whole = z3.Z3_stats_is_uint(*places, at)
                return int(
                    (z3.Z3_stats_get_uint_value if whole else z3.Z3_stats_get_double_value)(*places, at)
                )
        return 0

    def values(self, *, nonlinear: bool) -> dict[str, Number]:
        """The numbers in the solution of the last check, by symbol."""
        found, context, values = self._solver.model(), self._context, dict[str, Number]()
        for at in range(z3.Z3_model_get_num_consts(context, found.model)):
            declared = z3.Z3_model_get_const_decl(context, found.model, at)
            name = z3.Z3_get_symbol_string(context, z3.Z3_get_decl_name(context, declared))
            if name.startswith("v"):
                value = z3.Z3_model_get_const_interp(context, found.model, declared)
                irrational = nonlinear and z3.Z3_is_algebraic_number(context, value)
                values[name] = self._algebraic(value) if irrational else self._rational(value)
        return values

    def _rational(self, numeral: Any) -> Rational:
        top, _, bottom = z3.Z3_get_numeral_string(self._context, numeral).partition("/")
        return Fraction(int(Decimal(top)), int(Decimal(bottom))) if bottom else int(Decimal(top))

    def _algebraic(self, numeral: Any) -> Number:
        """The number exactly; past a degree, a rational nearby, which the caller's check may refuse."""
        value = z3.AlgebraicNumRef(numeral, self._solver.ctx)
        polynomial = [self._rational(coefficient.ast) for coefficient in value.poly()]
        if len(polynomial) > _EXACT_DEGREE + 1:
            return self._rational(value.approx(20).ast)
        return _root_near(polynomial, self._rational(value.approx(60).ast))


def _root_near(polynomial: list[Rational], near: Rational) -> Number:
    """The root that `near` approximates: by a radical if one serves, and else with a short isolating interval."""
    degree, lead = len(polynomial) - 1, polynomial[-1]
    centre = Fraction(-polynomial[-2], degree * lead)
    constant, *middle, _ = shifted(polynomial, centre)
    if not any(middle):
        return (radical(abs(Fraction(constant, lead)), degree) * (1 if near > centre else -1) + centre).number
    for width in (Fraction(1, 10**digits) for digits in range(58)):
        if isolates(polynomial, low := near // width * width, low + width):
            return root(low, low + width, polynomial)
    return near


class _SolverCache:
    def __init__(self) -> None:
        self.context = z3.Context()
        # The garbage collector may free a stray object from any thread.
        z3.Z3_enable_concurrent_dec_ref(self.context.ref())
        self.kept: dict[object, Engine] = {}
        self.scratch: Engine | None = None
        self.borrower: object = None


_threads = threading.local()


def _cache() -> _SolverCache:
    if (cache := vars(_threads).get("cache")) is None:
        cache = _threads.cache = _SolverCache()
    return cache


def start_afresh() -> None:
    """Drop this thread's state. z3's choices depend on all that it has seen, and an answer should not."""
    _threads.cache = None


def borrowed(owner: object) -> Engine:
    """The shared engine, cleared if another owner used it last. That is far quicker than making one."""
    cache = _cache()
    cache.scratch = cache.scratch or Engine()
    if cache.borrower is not owner:
        # If clearing is interrupted, the engine is not used again.
        scratch, cache.scratch, cache.borrower = cache.scratch, None, None
        scratch.clear()
        cache.scratch, cache.borrower = scratch, owner
    return cache.scratch


def kept(owner: object) -> Engine:
    """The owner's own engine, which remembers what it learnt. Only those used last are kept."""
    engines = _cache().kept
    engines[owner] = engines.pop(owner) if owner in engines else Engine()
    if len(engines) > _KEPT:
        del engines[next(iter(engines))]
    return engines[owner]
