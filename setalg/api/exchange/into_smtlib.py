"""A set as an SMT-LIB script."""

from __future__ import annotations

import json

from setalg.errors import Undecided
from setalg.kernel.logic.formulas import terms_of
from setalg.kernel.logic.smtlib import Writer
from setalg.kernel.logic.terms import Sort
from setalg.kernel.values.domain import Subset
from setalg.subjects.sets.decide import simplified


def to_smtlib(subset: Subset) -> str:
    """A script whose solutions for x1, x2, … are the set's points.

    >>> from setalg.api.exchange import subset_from
    >>> print(to_smtlib(subset_from(range(3, 8))))  # doctest: +ELLIPSIS
    (set-logic ALL)
    (declare-const x1 Int)
    ...
    (check-sat)
    <BLANKLINE>
    """
    domain, writer = subset.domain, Writer()
    inside = simplified(subset).value.inside
    used = {factor.name for value in terms_of(inside) for factor in value.factors()}
    if inexact := sorted(used & {"pi()", "power()", "prime()"}):
        raise Undecided(f"SMT-LIB has no exact way to write {inexact[0].removesuffix('()')}")
    assertion = writer.assertion(inside)
    declarations, links = [], []
    for at, (variable, axis) in enumerate(zip(domain.variables, domain.axes, strict=True), 1):
        note = " ; stands for a rational" if axis.sort is Sort.Q else ""
        note = f" ; a position in {json.dumps(axis.names)}" if axis.names else note
        declarations.append(f"(declare-const x{at} {'Int' if axis.sort is Sort.Z else 'Real'}){note}\n")
        links += [f"(assert (= x{at} {writer.symbols[variable]}))\n"] if variable in writer.symbols else []
    return "".join(["(set-logic ALL)\n", *declarations, assertion, *links, "(check-sat)\n"])
