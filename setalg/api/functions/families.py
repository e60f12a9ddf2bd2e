"""What a family is made of: its atoms, and the shapes of its members."""

from __future__ import annotations

from setalg.api.function import function
from setalg.kernel.rules.questions.family_functions import FamilyFunction
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Family
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.solve.verdict import Verdict
from setalg.subjects.families.atoms import atoms as find_atoms
from setalg.subjects.families.expansion import written_out


@function(FamilyFunction())
def atoms(family: Family, concept: Subset | None = None) -> Verdict[Hypotheses]:
    """The largest sets that no member cuts. With a concept, those of them whose union it is.

    >>> from setalg import N, atoms
    >>> atoms("{ {0..2n + 1} : n in N }", domain=N)
    { {2k, 2k + 1} : k ∈ ℕ }
    """
    return find_atoms(family, concept)


@function(FamilyFunction())
def shapes(family: Family) -> Verdict[Hypotheses]:
    """A family of bounded depth as finitely many parametrised forms.

    >>> from setalg import Z, Alg, shapes, HypothesisClass
    >>> H = HypothesisClass("{ {a} : a in Z }", domain=Z)
    >>> shapes(Alg(H, 1)) == H | "{ {}, Z } union { Z minus {a} : a in Z }"
    True
    """
    return written_out(family, listed=False)
