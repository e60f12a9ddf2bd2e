"""Lowering that keeps the meanings of recent definitions, since each claim of a file uses the same ones."""

from __future__ import annotations

from functools import lru_cache

from setalg.kernel.logic.solver import current_checker
from setalg.kernel.lowering.lower import Lowering
from setalg.kernel.lowering.meanings import Meaning
from setalg.kernel.reading.nodes import Definition
from setalg.kernel.reading.traversal import needed
from setalg.kernel.values.questions import Call, Relation, Sentence

_KEPT = 32


@lru_cache(maxsize=_KEPT)
def _place_of(*_key: object) -> list[Meaning]:
    """Where a meaning is kept. It is empty at first."""
    return []


class SharingLowering(Lowering):
    """A meaning is shared only if it took no decision, as each step must have its own premises for those."""

    _has_computed = False

    def computed(self, asked: Call | Relation | Sentence) -> Meaning:
        self._has_computed = True
        return super().computed(asked)

    def _define(self, definition: Definition) -> None:
        if len(self._defined) > _KEPT:
            super()._define(definition)
            return
        used = needed([*filter(None, [self._domain]), definition.body], self._defined)
        if place := _place_of(definition, self._domain, used, current_checker()):
            self._meanings[definition.key] = place[0]
            return
        super()._define(definition)
        meaning = self._meanings[definition.key]
        if not self._has_computed and meaning is not None and meaning is not self.universe:
            place.append(meaning)
