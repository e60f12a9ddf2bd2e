"""The limits of work for general statements."""

from setalg.kernel.logic.budget import SECOND

PROOF = 3 * SECOND
"""For one search for instances, where the caller sets no other limit."""

FIRST_ROUND = SECOND // 4
ROUNDS = 4
"""The search for a proof and the search for a counterexample take turns, each round with three times the work."""

GUESS = SECOND // 50
"""What each guess at an infinite example costs, beside the work that checking it counts."""

PRUNING = SECOND
"""For dropping the steps that a proof does not need."""

EVALUATION = 30 * SECOND
"""For a question about listed sets."""

CONCRETE = 2 * SECOND
"""For a question that is put to another subject on the way."""

REMARK = SECOND // 2
"""For what accompanies an answer, such as the condition under which a false law holds."""

DEFINEDNESS = 3 * SECOND
"""For each condition under which the terms of a question have values."""

CONTRADICTION = SECOND // 4
"""For the proof that the assumptions contradict each other."""
