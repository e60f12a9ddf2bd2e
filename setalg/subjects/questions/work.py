"""The limits of work of the methods for whole questions."""

from __future__ import annotations

from setalg.kernel.logic.budget import SECOND

FEW_VALUES = 12
"""The decisions that are made one by one, before a variable is treated symbolically."""

TRIED_VALUES = 12
"""The smallest values that are tried as an example."""

FIRST_VALUES = 40
"""The integers that are tried as the least or the greatest of a builder."""

SYMBOLIC = 20 * SECOND
INCLUSION = 8 * SECOND
TRYING = 20 * SECOND
INSTANCE = 6 * SECOND
QUICK_NO = SECOND // 2
PARTS = 3 * SECOND
IN_GENERAL = 3 * SECOND
EXAMPLE = 10 * SECOND
