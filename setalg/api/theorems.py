"""The checks of the two texts' theorems, from Python."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

from setalg.api.evaluator import Evaluator
from setalg.api.questions import evaluator_for
from setalg.errors import InputError
from setalg.subjects.proportions import as_meant
from setalg.subjects.theorems.catalogue import select
from setalg.subjects.theorems.framework import DEFAULT_SIZE, Setting
from setalg.subjects.theorems.runner import Outcome, run


def setting_of(evaluator: Evaluator, size: int, given: Iterable[str] = ()) -> Setting:
    """The size, with the value of every definition in the user's instance, and of the further names `given`."""
    scope = evaluator.scope
    scope.check()
    readers = {"c": scope.subset, "H": scope.hypotheses}
    names = [*scope.document.definitions, *(name for name in given if name != "X")]
    return Setting(size, {name: readers.get(name, scope.lookup)(name) for name in names})


def verify(
    name: str | None = None,
    *,
    size: int = DEFAULT_SIZE,
    jobs: int = 1,
    file: str | os.PathLike[str] | None = None,
    **definitions: Any,
) -> list[Outcome]:
    """Check the theorems that `name` picks, or all. With a file or definitions, check them on that instance.

    There is no default time limit. With several jobs, a script needs the usual `__main__` guard.

    >>> [(outcome.status.value, outcome.failed) for outcome in verify("IA Lemma 19")]
    [('holds', False), ('refuted', False)]
    """
    if not (isinstance(size, int) and isinstance(jobs, int) and isinstance(name, str | None)):
        raise InputError("the name of a theorem is a text, and the size and the number of jobs are integers")
    evaluator = evaluator_for(file, {key: as_meant(value) for key, value in definitions.items()})
    return list(run(select(name), setting_of(evaluator, size, definitions), jobs))
