"""The size of a set, its first and last points, and the limit of a sequence of sets."""

from __future__ import annotations

from setalg.api.function import function
from setalg.errors import InputError
from setalg.kernel.logic.terms import Number
from setalg.kernel.rules.questions.set_functions import SetFunction
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Family
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.questions import Element
from setalg.kernel.values.words import has_words
from setalg.solve.verdict import Verdict
from setalg.subjects.sets import decide
from setalg.subjects.sets import size as sizes


@function(SetFunction())
def size(collection: Subset | Family) -> Verdict[int | float]:
    """How many points a set has, or how many sets a family has. It is `math.inf` if they are not finite.

    >>> size("{x in {1..10^12} : x % 3 == 0}", domain="N")
    333333333333
    """
    if isinstance(collection, Subset):
        return sizes.size(collection)
    from setalg.subjects.families.counting import family_size

    return family_size(collection)


def _refuse_if_unattained(subset: Subset, greatest: bool) -> None:
    from setalg.kernel.rules.analysis.suprema import is_line
    from setalg.subjects.analysis.suprema import supremum

    bound = supremum(subset, upper=greatest).answer if is_line(subset) else None
    if isinstance(bound, float) or (bound is not None and decide.contains(subset, (bound,)).answer is False):
        which, name = ("greatest", "sup") if greatest else ("least", "inf")
        raise InputError(
            f"the set has no {which} element: its {name} is no member", None, f"Ask for its {name}."
        )


def _extreme(subset: Subset, *, greatest: bool) -> Verdict[Number | Element]:
    verdict, axes = decide.extreme(subset, greatest=greatest), subset.domain.axes
    if (point := verdict.answer) is None:
        _refuse_if_unattained(subset, greatest)
        return Verdict(None, verdict.facts, verdict.reason)
    number = len(axes) == 1 and not axes[0].names and not has_words(subset.domain)
    return Verdict(point[0] if number else Element(point), verdict.facts)


@function(SetFunction())
def min(subset: Subset) -> Verdict[Number | Element]:
    """The least point of a set. Tuples are in lexicographic order, words in dictionary order,
    and names in that of the domain.

    >>> min("{x : x > 100 and x % 7 == 0}", domain="N")
    105
    """
    return _extreme(subset, greatest=False)


@function(SetFunction())
def max(subset: Subset) -> Verdict[Number | Element]:
    """The greatest point of a set.

    >>> max("{x : x^2 < 1000}", domain="Z")
    31
    """
    return _extreme(subset, greatest=True)


@function(SetFunction())
def limit(sequence: Hypotheses) -> Verdict[Subset]:
    """The pointwise limit of a sequence of sets, with the proof that it exists.

    >>> limit("{ (-1/n, 2 - 1/n] : n in N+ }", domain="R")
    [0, 2)
    """
    return decide.limit(sequence)
