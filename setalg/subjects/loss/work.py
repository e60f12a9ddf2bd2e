"""The limits of work of the methods for loss, depth under a distribution and the edge, in units of the budget."""

from setalg.kernel.logic.budget import SECOND

RECOUNT = 10 * SECOND
"""For the kernel to recount a least error. Past it, the bound rests on the exact search."""
EXACT_TREE = 5 * SECOND
"""To see whether some member has no error at all."""
LIMIT_TREE = 2 * SECOND
"""To see whether the error 0 is approached."""
FEWER_PAIRS = 20 * SECOND
"""For a hard distribution on fewer pairs than the theorem asks."""
APPROACHING_TREE = SECOND
"""For a tree that comes close to a tree of limits."""
ALGEBRA = 10 * SECOND
"""For the case of the trichotomy, and again for the edge that it gives."""
