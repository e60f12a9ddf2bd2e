"""The limits of work in checking a proof."""

from setalg.kernel.logic.budget import SECOND

SMALL_STEP = SECOND // 3
"""For a step that should be small."""

GLANCE = SECOND // 10
"""For seeing whether a step `by setalg` is small after all."""

WHOLE_STEP = 2 * SECOND
"""For the certificate of a step that a law or the end of a block has justified."""

DIAGNOSIS = 3 * SECOND
"""For telling whether a faulty step is false or only too large."""

ADVICE = SECOND
"""For finding a law or a step that would close a gap."""

NEAR_LINES = 4
"""How many of the last lines, and of those that share an atom with a step, are tried before all of them are."""

MANY_LINES = 30
"""With more lines than this, a case is taken to reach the goal only by the lines near it."""

MOST_WITNESSES = 100
"""How many of the written numbers, or tuples of them, are tried for one `exists`."""

ONE_TEST = 2 * SECOND
"""For finding a test of a person's tree in the class."""

PAIR_COUNTS, PAIR_COUNT = (1, 2, 3, 4, 6), 4 * SECOND
"""The bounds to try on how many hard pairs one hypothesis splits, and the work for each."""
