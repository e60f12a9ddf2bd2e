"""The limits of work of the methods for words and digits, in units of the budget."""

from setalg.kernel.logic.budget import SECOND

FIRST_ROUND = SECOND // 2
"""For each method's first turn at Alg(clos(H))."""
POOL_SHARE = 4
"""The pool gets so many times the work of the trees of one depth, as it settles most problems."""
ROUNDS = 4
"""The rounds after which those methods give up. Each has three times the work of the last."""
THEOREM = SECOND // 2
"""For the VC dimension, where it only tells which theorem a classification falls under."""
