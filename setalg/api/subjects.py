"""The subjects that take a reading which lowering cannot settle. Each is imported when its turn comes.

A subject's module has `decide(reading, evaluate)`. It gives None if the reading is not of its kind, and otherwise a
verdict whose first fact is the reading's `Answer`. `evaluate` answers any other reading in the same way.
"""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterator
from typing import TypeAlias

from setalg.api.answers import Result
from setalg.kernel.reading.nodes import Reading

Evaluate: TypeAlias = Callable[[Reading], Result]

SUBJECTS = ("setalg.subjects.general.decide",)


def deciders() -> Iterator[Callable[[Reading, Evaluate], Result | None]]:
    """Each subject's way to answer, in turn."""
    return (importlib.import_module(name).decide for name in SUBJECTS)
