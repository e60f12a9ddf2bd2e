"""The limits of work of the methods for VC dimension and growth, in units of the budget.

Where a method has several, the kind of problem chooses: a method gets little where a better one follows.
"""

from setalg.kernel.logic.budget import SECOND

GUESS = SECOND // 2
"""To check a guessed bound."""
GLANCE = SECOND // 10
"""For a plainer reason or witness, and for a side question."""
SPAN = SECOND // 4
"""To check a guess at the comparisons of a class."""
FINITE_RANGE = SECOND // 4
"""To see whether folding leaves finitely many values."""
FEWER_LABELLINGS = SECOND // 5
"""To drop the forbidden labellings that a proof does not need."""
FOLDING = 4 * SECOND

# The dimension.
RANK = 2 * SECOND
INTERPOLATION = 5 * SECOND
THRESHOLDS = 2 * SECOND
ENCODINGS, ONE_ENCODING = SECOND, 0.3 * SECOND
SAMPLING_NONLINEAR, SAMPLING_LINEAR = 6 * SECOND, 3 * SECOND
CLIMB_NONLINEAR, CLIMB_LISTED = 10 * SECOND, 2 * SECOND
COMPLETION, ONE_LABELLING = SECOND, SECOND // 200

# The growth function.
COVER = SECOND
DIMENSION_SMALL, DIMENSION_LINEAR, DIMENSION_NONLINEAR = SECOND, 8 * SECOND, 3 * SECOND
RUNS_LINEAR, RUNS_NONLINEAR = 6 * SECOND, 0.3 * SECOND
PATTERNS = 3 * SECOND
LINEARISING = 5 * SECOND
FIRST_SAMPLE, LATER_SAMPLE = 10 * SECOND, SECOND
PIECES = 3 * SECOND
EXHAUSTING_LISTED, EXHAUSTING = 5 * SECOND, 0.3 * SECOND
CASES_SMALL, CASES_NONLINEAR = SECOND // 2, 10 * SECOND
TABLE_ROW = 5 * SECOND
