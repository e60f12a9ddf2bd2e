"""The limits of work of the methods for the line and the plane, in units of the budget."""

from setalg.kernel.logic.budget import SECOND

BOUND = 3 * SECOND
"""For each way to find a supremum."""
