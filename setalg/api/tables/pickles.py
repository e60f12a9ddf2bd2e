"""Estimators and fits pickled with setalg 1.0, whose classes lived in other modules.

A pickle names each class by its module. It first asks for a class of this package, and importing the package
registers the earlier names, so that the rest of the pickle finds its classes.
"""

from __future__ import annotations

import sys

from setalg.kernel.values import tree
from setalg.subjects.tables import column_tests, columns, conflicts, decide, examples, targets

_RELEASED_NAMES = {
    "setalg.learning.tables.columns": columns,
    "setalg.learning.tables.conflicts": conflicts,
    "setalg.learning.tables.examples": examples,
    "setalg.learning.tables.fitting": decide,
    "setalg.learning.tables.questions": column_tests,
    "setalg.learning.tables.targets": targets,
    "setalg.sets.tree": tree,
}


def register_released_names() -> None:
    """Let `pickle` find each of these modules under the name that it had."""
    sys.modules.update(_RELEASED_NAMES)
