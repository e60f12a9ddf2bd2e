"""Keeping a long chain of unions and intersections shallow, so that it can grow without end.

A layer turns a condition A into (A ∧ U) ∨ V. Two layers make one: ((A ∧ U) ∨ V) ∧ U′ ∨ V′ is
(A ∧ U ∧ U′) ∨ (V ∧ U′) ∨ V′. Merging layers of like size, as a binary counter carries, leaves logarithmic depth.
"""

from __future__ import annotations

from setalg.kernel.logic.formulas import FALSE, TRUE, And, Formula, Or, all_of, any_of

_SHALLOW = 24
"""Up to this depth a condition stays as it was written."""


def balanced(formula: Formula) -> Formula:
    """An equivalent condition. Applied after each operation of a chain, it keeps the depth logarithmic."""
    while _measure(formula)[1] > _SHALLOW:
        inner, last_kept, last_added = _outer_layer(formula)
        core, kept, added = _outer_layer(inner)
        if core is inner or _size(kept, added) > 2 * _size(last_kept, last_added):
            break
        formula = any_of([all_of([core, kept, last_kept]), all_of([added, last_kept]), last_added])
    return formula


def _outer_layer(formula: Formula) -> tuple[Formula, Formula, Formula]:
    """A, U and V such that the formula is (A ∧ U) ∨ V, where A is its largest part."""
    added, kept = FALSE, TRUE
    if isinstance(formula, Or) and formula.parts:
        formula, *others = _largest_first(formula)
        added = any_of(others)
    if isinstance(formula, And) and formula.parts:
        formula, *others = _largest_first(formula)
        kept = all_of(others)
    return formula, kept, added


def _largest_first(formula: And | Or) -> list[Formula]:
    return sorted(formula.parts, key=_size, reverse=True)


def _size(*formulas: Formula) -> int:
    return sum(_measure(formula)[0] for formula in formulas)


def _measure(formula: Formula) -> tuple[int, int]:
    """The number of atoms and the depth, which each connective remembers."""
    if not isinstance(formula, (And, Or)):
        return 1, 0
    known: dict[str, tuple[int, int]] = formula.__dict__
    if "measure" not in known:
        parts = list(map(_measure, formula.parts))
        known["measure"] = sum(size for size, _ in parts), 1 + max((depth for _, depth in parts), default=0)
    return known["measure"]
