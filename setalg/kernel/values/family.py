"""The families that a class generates: clos, Alg and σ, nested in any order."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from setalg.kernel.values.hypotheses import Hypotheses


@dataclass(frozen=True)
class Closure:
    """clos(base): the sets that single members approximate under every distribution."""

    base: Family


@dataclass(frozen=True)
class Algebra:
    """Alg(base): the decision trees over `base`, of depth at most `depth` if that is given."""

    base: Family
    depth: int | None = None


@dataclass(frozen=True)
class Sigma:
    """σ(base): the least σ-algebra that holds `base`."""

    base: Family


Family: TypeAlias = Hypotheses | Closure | Algebra | Sigma


def generators(family: Family) -> Hypotheses:
    """The class at the bottom of the nesting."""
    return family if isinstance(family, Hypotheses) else generators(family.base)
