"""Bounds and measure, on the line and in the plane."""

from __future__ import annotations

from setalg.api.function import function
from setalg.kernel.logic.terms import Number
from setalg.kernel.rules.analysis.functions import AnalysisFunction
from setalg.kernel.values.domain import Subset
from setalg.solve.verdict import Verdict
from setalg.subjects.analysis import measure as measures
from setalg.subjects.analysis.suprema import supremum


@function(AnalysisFunction())
def sup(subset: Subset) -> Verdict[Number | float]:
    """The least upper bound of a set of numbers that is not empty, or `math.inf`.

    >>> sup("{n / (2n + 1) : n in N}", domain="R")
    Fraction(1, 2)
    """
    return supremum(subset, upper=True)


@function(AnalysisFunction())
def inf(subset: Subset) -> Verdict[Number | float]:
    """The greatest lower bound of a set of numbers that is not empty, or `-math.inf`.

    >>> inf("(0, 1]", domain="R")
    0
    """
    return supremum(subset, upper=False)


@function(AnalysisFunction())
def measure(subset: Subset) -> Verdict[Number | float]:
    """The Lebesgue measure of a set of reals, or of a linear set in the plane.

    >>> measure("{(x, y) : 0 <= y <= x <= 1}", domain="R^2")
    Fraction(1, 2)
    """
    return measures.measure(subset)
