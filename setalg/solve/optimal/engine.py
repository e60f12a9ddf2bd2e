"""When to pay for starting the compiled code."""

from __future__ import annotations

import importlib
import sys
from typing import TYPE_CHECKING, Literal, TypeAlias, get_args

from setalg.errors import InputError, import_extra
from setalg.kernel.logic.budget import progress, seconds_left
from setalg.solve.optimal.depth_two import STORED_TESTS
from setalg.solve.optimal.problem import Part, Problem

if TYPE_CHECKING:
    from setalg.solve.optimal.bitsets import PackedRows

Engine: TypeAlias = Literal["auto", "numpy", "numba"]

_PACKED = "setalg.solve.optimal.bitsets"
_LOAD_SECONDS = 0.4
_COMPILE_SECONDS = 8.0


class EngineChoice:
    """Uses NumPy until its estimated time would have paid for starting numba, and numba from then on."""

    def __init__(self, problem: Problem, engine: Engine) -> None:
        if engine not in get_args(Engine):
            raise InputError(f"the engine must be auto, numpy or numba, not {engine!r}")
        if engine == "numba" and import_extra("numba", "fast").config.DISABLE_JIT:
            engine = "numpy"
        suits = problem.signed.dtype != object and problem.passes.shape[1] <= STORED_TESTS
        self._problem, self._forced, self._open = problem, engine == "numba", suits and engine != "numpy"
        self._numpy_seconds = 0.0
        self._rows: PackedRows | None = None

    @property
    def is_compiled(self) -> bool:
        """Whether the compiled code has taken over."""
        return self._rows is not None

    def compiled_for(self, part: Part, depth: int) -> PackedRows | None:
        """The packed rows, if the compiled code should solve `part` at depth two or three."""
        if self._open and self._repays(part, depth):
            from setalg.solve.optimal.bitsets import is_ready, pack

            self._rows, self._open = pack(self._problem), False
            if self._rows and not self._forced and not is_ready():
                progress("Compiling the search; later runs skip this")
                self._rows.compile(part)
        return self._rows

    def _repays(self, part: Part, depth: int) -> bool:
        if self._forced:
            return True
        tests = len(part.offered)
        self._numpy_seconds += tests ** (depth - 2) * (
            5e-5 + tests**2 * (2e-9 + 1e-11 * part.mask.bit_count())
        )
        if _PACKED not in sys.modules and min(self._numpy_seconds, seconds_left() / 2) < _LOAD_SECONDS:
            return False
        try:
            packed = importlib.import_module(_PACKED)
        except (ImportError, RuntimeError):  # numba is absent, or has nowhere to keep its cache
            self._open = False
            return False
        if import_extra("numba", "fast").config.DISABLE_JIT:
            self._open = False
            return False
        return bool(packed.is_ready()) or min(self._numpy_seconds, seconds_left() / 4) >= _COMPILE_SECONDS
