"""The case of the trichotomy, and the depth of a concept."""

from __future__ import annotations

from fractions import Fraction

from setalg.api.function import function
from setalg.errors import InputError
from setalg.kernel.rules.questions.membership_functions import MembershipFunction
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Family
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.solve.verdict import Verdict
from setalg.subjects.membership.bounded_depth import depth_bounds
from setalg.subjects.membership.decide import classify, least_depth, member
from setalg.subjects.membership.explain.classification import explain_case


@function(MembershipFunction())
def case(concept: Subset, hypotheses: Hypotheses) -> Verdict[int]:
    """1 if the concept is not approximable, 2 if it is but is not interpretable, 3 if one depth serves.

    >>> from setalg import N, case
    >>> case("N+", "{ {i} : i >= 1 }", domain=N)
    2
    """
    verdict = classify(concept, hypotheses)
    if verdict.answer is None:
        return verdict
    return Verdict(verdict.answer, verdict.facts, notes=tuple(explain_case(concept, hypotheses, verdict)))


def _depth_at_most(
    concept: Subset, family: Family, epsilon: object = None, distribution: object = None, *, limit: int
) -> Verdict[bool]:
    if epsilon is not None or distribution is not None or limit < 0:
        return Verdict(None)
    return member(concept, Algebra(family, limit))


@function(MembershipFunction(), bounds=depth_bounds, at_most=_depth_at_most)
def depth(
    concept: Subset, family: Family, epsilon: Fraction | None = None, distribution: Distribution | None = None
) -> Verdict[int | float]:
    """The least depth of a tree over the family that equals the concept, or infinity if there is none.

    With ε and a distribution, the tree may err with probability up to ε.

    >>> from setalg import N, HypothesisClass, clos, depth
    >>> H = HypothesisClass("{ {1..n} : n >= 1 }", domain=N)
    >>> depth({0}, clos(H)), depth({0}, H)
    (1, inf)
    """
    if epsilon is None and distribution is None:
        return least_depth(concept, family)
    if epsilon is None or distribution is None:
        raise InputError(
            "depth needs both an error and a distribution, or neither", None, "Write depth(c, H, 1/10, P)."
        )
    from setalg.subjects.loss.depth import approximate_depth

    return approximate_depth(concept, family, epsilon, distribution)
