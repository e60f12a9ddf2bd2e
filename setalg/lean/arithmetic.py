"""The tactics that refute a formula without quantifiers.

Lean's `grind` decides linear conditions on integers, and on an ordered field. Two kinds need help. Where integers
meet a field, it is told how the two orders agree. Where a condition is not linear, its variables are enumerated.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence

from setalg.kernel.logic import formulas
from setalg.kernel.logic.formulas import (
    Among,
    Atom,
    Compare,
    Formula,
    all_of,
    any_of,
    atoms,
    exists,
    free_variables,
    holds,
    is_linear,
    le,
    lt,
    map_atoms,
    spelled_out,
    substitute,
    terms_of,
)
from setalg.kernel.logic.solver import Solver
from setalg.kernel.logic.terms import Apply, Factor, Number, Sort, Term, Var, floor, total
from setalg.kernel.logic.unfold import unfold
from setalg.kernel.values.finite import solutions
from setalg.lean.formulas import (
    TYPES,
    Group,
    Scope,
    Unsupported,
    list_text,
    number,
    rounded_fractions,
    scope_of,
    sort_of,
)
from setalg.lean.props import Prop, Rounded
from setalg.solve.elimination import quantifier_free
from setalg.solve.projection import implicant

_EVALUATED = 100_000
"""The most combinations of values that Lean's kernel is asked to evaluate."""
_CASES = 200
"""The most combinations that are each left to arithmetic."""
_HINTS = 60

_CAST = re.compile(r": Int\) : (Rat|𝕂)\)")
_DEFINITIONS = {"abs": "abs", "max": "Max.max", "min": "Min.min"}


def tactics(context: Sequence[Group], denial: Prop, text: str) -> list[str]:
    """The steps that prove a goal. `text` is the goal with its definitions, and `denial` its negation."""
    counterexample, scope, steps = denial.formula, scope_of(context), []
    if words := [name for word, name in _DEFINITIONS.items() if re.search(rf"\b{word}\b", text)]:
        steps.append(f"simp only [{', '.join(dict.fromkeys([*words, 'Max.max']))}]")
    if "∣" in text and "Int.fdiv" in text:
        steps.append("simp only [dvd_iff_remainder]")
    if "Int.fmod" in text:
        steps.append("simp only [Int.fmod_def, Int.mul_comm]")
    if _is_evaluated(text) or not is_linear(unfold(counterexample), rational=True):
        return _enumerated(context, counterexample, text, steps)
    hints = [*_floor_values(denial, scope), *_hints(denial, scope, text)]
    return [*hints, " <;> ".join([*steps, "arithmetic"])]


def _floor_values(denial: Prop, scope: Scope) -> Iterator[str]:
    """Each floor of the text, in the simpler form that it has in the formula."""
    for text, value in dict.fromkeys(one for one in denial.lost if isinstance(one, Rounded)):
        simpler = floor(value)
        inner = (number(f.arguments[0], scope, Sort.Q) for f in simpler.factors() if isinstance(f, Apply))
        bounds = "".join(f"have := floor_bounds {one}; " for one in inner)
        yield f"have : Rat.floor {text} = {number(simpler, scope, Sort.Z)} := (by {bounds}by_bounds)"
        yield "have := congrArg (fun k : Int => (k : Rat)) this"


def _is_evaluated(text: str) -> bool:
    """Whether the goal has a function that Lean can evaluate, but knows no laws of."""
    return any(word in text for word in ("IsPrime", "Int.gcd", "Int.lcm", "⁻¹"))


def _enumerated(
    context: Sequence[Group], counterexample: Formula, text: str, unfolding: list[str]
) -> list[str]:
    """Confine the variables that have few values. Then evaluate; or if others are left, take each case in turn."""
    scope, steps = dict[Var, str](), list[str]()
    for group in context:
        parts = [f"{group.name}_{at}" for at in range(len(group.variables))]
        scope |= dict(zip(group.variables, parts if len(parts) > 1 else [group.name], strict=True))
        steps += [f"obtain ⟨{', '.join(parts)}⟩ := {group.name}"] * (len(parts) > 1)
    steps += [f"all_goals try {step}" for step in ["dsimp only", *unfolding]]
    used = [variable for variable in scope if variable in free_variables(counterexample)]
    ranges = {v: values for v in scope if (values := _values(v, counterexample)) is not None}
    count = math.prod(map(len, ranges.values()))
    evaluate = set(used) <= ranges.keys() and count <= _EVALUATED and "𝕂" not in text
    if not evaluate:
        curved = {v for value in terms_of(counterexample) for v in _curved(value)}
        ranges = {v: values for v, values in ranges.items() if v in curved}
        first = substitute(counterexample, {v: max(values, default=1) for v, values in ranges.items()})
        if math.prod(map(len, ranges.values())) > _CASES or not is_linear(unfold(first), rational=True):
            raise Unsupported("a condition is not linear, and its variables have too many values to try")
    for variable, values in ranges.items():
        steps.append(f"confine {scope[variable]}, {_listed(values, variable.sort, short=evaluate)}")
    steps += [f"revert {scope[variable]}" for variable in reversed(ranges)]
    if evaluate:
        return [*steps, "decide +kernel"]
    cases = "simp only [List.forall_mem_cons, List.not_mem_nil, false_implies, implies_true]"
    return [*steps, cases, "all_goals (and_intros <;> arithmetic)"]


def _curved(value: Term) -> Iterator[Var]:
    """The variables that occur in a product, or under a function other than floor and max."""
    for monomial, _ in value.parts:
        for factor in monomial:
            if len(monomial) > 1 or (isinstance(factor, Apply) and factor.function not in ("floor", "max")):
                yield from factor.term.variables
            elif isinstance(factor, Apply):
                yield from (variable for argument in factor.arguments for variable in _curved(argument))


def _values(variable: Var, formula: Formula) -> list[Number] | None:
    """All values that the linear atoms of the formula leave to a variable, if they are few."""
    linear = map_atoms(formula, lambda atom: unfold(atom) if is_linear(unfold(atom)) else formulas.TRUE)
    others = sorted(free_variables(linear) - {variable})
    found = solutions(quantifier_free(exists(others, linear)), [variable], _EVALUATED)
    return None if found is None else [value for (value,) in found]


def _listed(values: Sequence[Number], sort: Sort, *, short: bool) -> str:
    if short and sort is Sort.Z and len(values) > 3 and values[-1] == values[0] + len(values) - 1:
        return f"integers ({values[0]}) {len(values)}"
    return f"({list_text(number(value, {}, sort) for value in values)} : List {TYPES[sort]})"


def _hints(denial: Prop, scope: Scope, text: str) -> list[str]:
    """Facts that tie integers to their images in a field, enough to make the two theories agree.

    Each integer gets an unrelated twin in the field. While that leaves a solution, some linear form in the
    integers, which its field part constrains, has another sign at the twins. That form is the next hint.
    """
    counterexample = denial.formula
    field, floors = _CAST.search(text), rounded_fractions(counterexample)
    if field is None and not floors:
        return []
    formula = map_atoms(unfold(counterexample), lambda a: spelled_out(a) if isinstance(a, Among) else a)
    twins: dict[Factor, Var] = {}

    def relaxed(value: Term) -> Term:
        for factor in (factor for monomial, _ in value.parts for factor in monomial if factor.sort is Sort.Z):
            twins.setdefault(factor, Var(f"#twin{len(twins)}", Sort.Q))
        return total(
            math.prod((twins.get(f, f).term for f in monomial), start=k) for monomial, k in value.parts
        )

    def apart(atom: Atom) -> Formula:
        mixed = isinstance(atom, Compare) and sort_of(atom.term) is not Sort.Z
        return formulas.compare(relaxed(atom.term), atom.relation) if mixed else atom  # type: ignore[union-attr]

    def cuts(atom: Compare) -> Iterator[Term]:
        """Integer forms e such that knowing each of e ≤ 0 or e ≥ 1 settles the atom."""
        for value, relation in ((atom.term, "<="), (atom.term, "<")):
            if isinstance(cut := formulas.compare(value, relation), Compare):  # type: ignore[arg-type]
                yield cut.term

    def agrees(form: Term) -> Formula:
        return any_of(
            [all_of([le(form, 0), le(relaxed(form), 0)]), all_of([le(1, form), le(1, relaxed(form))])]
        )

    bounds = [all_of([le(f.term, f.arguments[0]), lt(f.arguments[0], f.term + 1)]) for f in floors]
    # An atom in the field may have lost its last field variable by substitution, and so look like one of integers.
    whole = (
        a for a in (*atoms(formula), *denial.lost) if isinstance(a, Compare) and sort_of(a.term) is Sort.Z
    )
    forms = dict.fromkeys(form for atom in whole for form in cuts(atom))
    separate = map_atoms(all_of([formula, *bounds]), apart)
    solver = Solver(separate, *map(agrees, forms))
    for _ in range(_HINTS):
        if (model := solver.solve()) is None:
            break
        literals = all_of(a for a in implicant(separate, model) if sort_of(a.term) is not Sort.Z)
        shadow = quantifier_free(exists(sorted(free_variables(literals) - set(twins.values())), literals))
        back = {twin: factor.term for factor, twin in twins.items()}
        asked = (
            Compare(a.term.substitute(back), a.relation) for a in atoms(shadow) if isinstance(a, Compare)
        )
        new = [form for atom in asked for form in cuts(atom) if not holds(agrees(form), model)]
        if not new:
            break
        forms |= dict.fromkeys(new)
        solver.add(*map(agrees, new))
    kind = field[1] if field else "Rat"
    return [
        *(f"have := floor_bounds {number(factor.arguments[0], scope, Sort.Q)}" for factor in floors),
        *(f"have := whole_number {kind} {number(form, scope, Sort.Z)}" for form in forms),
    ]
