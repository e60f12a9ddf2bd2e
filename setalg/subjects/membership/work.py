"""The limits of work of the methods for membership and depth, in units of the budget."""

from setalg.kernel.logic.budget import SECOND

TREE = 2 * SECOND
"""For a tree, and the proof that it is least, where the answer does not depend on it."""
FIRST_ROUND = SECOND // 5
"""For each method's first turn at one depth."""
COUNTING = 5 * SECOND
"""For bounds on depth from the number of changes or points."""
CONSTANT = SECOND
"""To tell whether a concept that is not linear is empty or everything."""
SMALLEST_PAIR = SECOND // 2
"""To make an unsplit pair small."""
BETTER_TREE = SECOND // 10
"""To improve on a greedy tree."""
WHOLE_CELL = SECOND // 10
"""For one stump that splits a whole cell."""
SIZE = SECOND
"""For the size of a set that is compared with arbitrary subsets."""
PAIR_IN_SAMPLE = 3 * SECOND
"""For an unsplit pair among the points at which a concept was evaluated."""
DEPTH_ON_SAMPLE = 2 * SECOND
"""For a lower bound on depth from those points."""
NONLINEAR = 4 * SECOND
"""For each method of a problem that is not linear."""
PROBE = SECOND // 3
"""For one question that such a method puts to the solver."""
CURVE = SECOND // 5
"""For the coefficients of one curve of parameters."""
SHOWN_PAIRS = SECOND
"""For the first pairs of a hard distribution, which only illustrate it."""
ONE_BOUNDARY = SECOND
"""For the limits that follow one part of a concept's boundary."""
