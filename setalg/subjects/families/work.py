"""The limits of work of the methods for whole families, in units of the budget."""

from setalg.kernel.logic.budget import SECOND

SUSPECT = 6 * SECOND
"""For the membership of a set that may refute an inclusion."""
STUMPS = 4 * SECOND
"""To show that each test of one class is a stump of another."""
DIRECT_MATCH = 2 * SECOND
"""To match two classes member by member, before the algebra is tried."""
PRUNING = 15 * SECOND
"""To drop the redundant shapes of trees."""
ONE_SHAPE = 2 * SECOND
"""To show one shape redundant. A shape that is kept needlessly changes no answer."""
RUNS = 20 * SECOND
"""To match the sets with so many runs against a shape."""
CHANGING_SEQUENCE = 3 * SECOND
"""For a sequence of hypotheses that keeps changing."""
BLOCK = 5 * SECOND
"""For the points of one block of atoms."""
