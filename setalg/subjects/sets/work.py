"""The limits of work of the methods for relations between sets and their sizes, in units of the budget."""

from setalg.kernel.logic.budget import SECOND

COUNTING = 6 * SECOND
"""To count the points of a grid."""
LINEAR_RAY = 100 * SECOND
"""For a ray in a linear set, where the search is complete."""
RAY = SECOND
"""For a ray in any other set."""
CURVE = 2 * SECOND
"""For a curve of points in a set."""
GLANCE = SECOND // 10
"""For a grid around a set, or one likely member."""
SIZE_AS_WRITTEN = 3 * SECOND
"""For a size, before quantifiers are eliminated."""
EMPTINESS = 3 * SECOND
"""To prove that a quantified condition has no solution."""
GUESSED_MEMBER = SECOND
"""To check one guess at a member, or to count them all."""
COMPARISON_AS_WRITTEN = 5 * SECOND
"""To compare two sets before quantifiers are eliminated."""
AS_LIST = 2 * SECOND
"""To count and list a set whose condition is not linear."""
SIMPLIFIED = 10 * SECOND
"""To prove a shorter form equal to the set."""
SENTENCE = 10 * SECOND
"""For a closed sentence, and again for its negation."""
HASH = 2 * SECOND
"""For the places at which a set first changes, from which its hash is made."""
PROGRESSION = 2 * SECOND
"""For a progression of powers or primes in the set."""
