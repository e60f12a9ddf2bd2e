"""The families that a class generates: clos, Alg and σ, nested in any order."""

from __future__ import annotations

from typing import TypeAlias

from setalg.kernel.records import record
from setalg.kernel.values.hypotheses import Hypotheses


@record
class Closure:
    """clos(base): the sets that single members approximate under every distribution."""

    base: Family


@record
class Algebra:
    """Alg(base): the decision trees over `base`, of depth at most `depth` if that is given."""

    base: Family
    depth: int | None = None


@record
class Sigma:
    """σ(base): the least σ-algebra that holds `base`."""

    base: Family


Family: TypeAlias = Hypotheses | Closure | Algebra | Sigma


def generators(family: Family) -> Hypotheses:
    """The class at the bottom of the nesting."""
    return family if isinstance(family, Hypotheses) else generators(family.base)
