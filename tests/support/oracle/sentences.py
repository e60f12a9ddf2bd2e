"""Deciding quantified sentences: by isl on the integers, and otherwise by z3's quantifier solvers.

The translations are written afresh here, so that a fault in the product's own does not recur.
"""

import itertools
from fractions import Fraction
from functools import lru_cache

import islpy
import z3

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.automata import decide as automata
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Among,
    And,
    Compare,
    Divides,
    Exists,
    Or,
    all_of,
    any_of,
    eq,
    free_variables,
    le,
    lt,
    negate,
    substitute,
)
from setalg.kernel.logic.solver import suits_automata
from setalg.kernel.logic.terms import Sort, Var, term
from setalg.kernel.logic.unfold import unfold

_ISL_WORK, _Z3_WORK, _Z3_MILLISECONDS = 2_000_000, 1_000_000, 600
_SOME_RATIONALS = [*range(-3, 12), Fraction(1, 2), Fraction(-1, 2), Fraction(1, 3), Fraction(3, 2)]
_numbers = itertools.count()


class Unknown(Undecided):
    """The oracle cannot tell."""


def first_known(*methods):
    """The answer of the first method that has one."""
    for method in methods:
        try:
            if (answer := method()) is not None:
                return answer
        except Undecided:
            continue
    raise Unknown


def fresh(variables):
    """New variables of the same sorts."""
    return tuple(Var(f"#oracle{next(_numbers)}", variable.sort) for variable in variables)


def new(sort):
    return fresh([Var("", sort)])[0]


def terms(variables):
    return tuple(variable.term for variable in variables)


def some(variables, *conditions):
    body = all_of(conditions)
    for variable in reversed(variables):
        body = Exists(variable, body) if variable in free_variables(body) else body
    return body


def every(variables, condition, conclusion):
    return negate(some(variables, condition, negate(conclusion)))


def _expanded(formula):
    """The formula without lists, "arbitrarily large", `max`, division or variable roots."""
    match formula:
        case And(parts) | Or(parts):
            return (all_of if isinstance(formula, And) else any_of)(map(_expanded, parts))
        case Among(values, points):
            result = _expanded(any_of(all_of(map(eq, values, point)) for point in sorted(points)))
        case Exists(variable, body, often=True):
            start = new(Sort.Z)
            result = every([start], TRUE, some([variable], le(start.term, variable.term), _expanded(body)))
        case Exists(variable, body):
            result = some([variable], _expanded(body))
        case _:
            return unfold(formula)
    return result if formula.holds else negate(result)


def _isl_term(value, names):
    summands = []
    for monomial, scale in value.parts:
        if len(monomial) > 1:
            raise Unknown
        if not monomial:
            summands.append(str(scale))
        elif isinstance(factor := monomial[0], Var):
            summands.append(f"{scale}*{names[factor]}")
        elif factor.function == "floor":
            (inner,) = factor.arguments
            summands.append(
                f"{scale}*floor(({_isl_term(inner * inner.denominator, names)})/{inner.denominator})"
            )
        else:
            raise Unknown
    return " + ".join(summands).replace("+ -", "- ")


def _isl(formula, variables):
    if any(variable.sort is not Sort.Z for variable in variables):
        raise Unknown
    names = {variable: f"v{at}" for at, variable in enumerate(variables)}

    def where(condition):
        return islpy.Set(f"{{ [{', '.join(f'v{at}' for at in range(len(variables)))}] : {condition} }}")

    match formula:
        case And(parts) | Or(parts):
            both = isinstance(formula, And)
            result = where("true" if both else "false")
            for part in (_isl(part, variables) for part in parts):
                result = (result.intersect(part) if both else result.union(part)).coalesce()
            return result
        case Compare(value, relation):
            return where(f"{_isl_term(value, names)} {relation} 0")
        case Divides(modulus, value):
            return where(f"({_isl_term(value, names)}) mod {modulus} {'=' if formula.holds else '>'} 0")
    inner = _isl(formula.body, [*variables, formula.variable])
    result = inner.project_out(islpy.dim_type.set, len(variables), 1).coalesce()
    return result if formula.holds else result.complement().coalesce()


def on_integers(formula, variables, question):
    """The answer to a question about the isl set of a formula's solutions."""
    context = islpy.DEFAULT_CONTEXT
    context.reset_operations()
    context.set_max_operations(_ISL_WORK)
    try:
        return question(_isl(_expanded(formula), list(variables)))
    except islpy.Error:
        raise Unknown from None
    finally:
        context.set_max_operations(0)


class _Script:
    """A formula as SMT-LIB text. `exact` says whether it keeps its meaning when rationals are read as reals."""

    def __init__(self, formula, variables):
        self.names, self._roots, self._plain = {}, [], True
        declared = [f"(declare-const {self._name(v)} {self._sort(v)})" for v in variables]
        body = self._formula(formula)
        self.text = "".join([*declared, *self._roots, f"(assert {body})"])
        sorts = {variable.sort for variable in self.names if isinstance(variable, Var)}
        self.exact = Sort.Q not in sorts or (self._plain and Sort.R not in sorts)

    def _name(self, factor):
        return self.names.setdefault(factor, f"v{len(self.names)}")

    def _sort(self, variable):
        return "Int" if variable.sort is Sort.Z else "Real"

    def _term(self, value, real):
        summands = ["0.0" if real else "0"]
        for monomial, scale in value.parts:
            self._plain &= len(monomial) <= 1
            top, bottom = abs(scale.numerator), scale.denominator
            number = f"(/ {top}.0 {bottom}.0)" if real else str(top)
            factors = (self._factor(factor) for factor in monomial)
            factors = (
                f"(to_real {t})" if real and f.sort is Sort.Z else t
                for t, f in zip(factors, monomial, strict=True)
            )
            summands.append(f"(* {number if scale > 0 else f'(- {number})'} {' '.join(factors)})")
        return f"(+ {' '.join(summands)})"

    def _factor(self, factor):
        if isinstance(factor, Var):
            return self._name(factor)
        if factor.function not in ("floor", "inverse", "sqrt"):
            raise Unknown
        (inner,) = factor.arguments
        if factor.function == "floor":
            if (whole := inner * inner.denominator).sort is Sort.Z:
                return f"(div {self._term(whole, False)} {inner.denominator})"
            return f"(to_int {self._term(inner, True)})"
        self._plain, text = False, self._term(inner, True)
        if factor.function == "inverse":
            return f"(ite (= {text} 0.0) 0.0 (/ 1.0 {text}))"
        if inner.variables:
            raise Unknown
        if factor not in self.names:
            root = self._name(factor)
            self._roots.append(
                f"(declare-const {root} Real)(assert (and (> {root} 0) (= (* {root} {root}) {text})))"
            )
        return self.names[factor]

    def _formula(self, formula):
        match formula:
            case And(parts):
                return f"(and true {' '.join(map(self._formula, parts))})"
            case Or(parts):
                return f"(or false {' '.join(map(self._formula, parts))})"
            case Compare(value, relation):
                return (
                    f"({relation.replace('!=', 'distinct')} {self._term(value, value.sort is not Sort.Z)} 0)"
                )
            case Divides(modulus, value):
                text = f"(= (mod {self._term(value, False)} {modulus}) 0)"
            case Exists(variable, body):
                text = f"(exists (({self._name(variable)} {self._sort(variable)})) {self._formula(body)})"
        return text if formula.holds else f"(not {text})"


def _check(solver):
    budget.spend()
    solver.set(rlimit=_Z3_WORK, timeout=_Z3_MILLISECONDS)
    if (outcome := solver.check()) == z3.unknown:
        raise Unknown
    return outcome == z3.sat


def _by_z3(sentence):
    """The truth of a sentence with its rationals read as reals."""
    text = _Script(sentence, ()).text

    def ask(solver):
        solver.from_string(text)
        return _check(solver)

    return first_known(
        lambda: ask(z3.Solver()), lambda: ask(z3.Then("simplify", "qe-light", "qe", "smt").solver())
    )


def _strengthened(formula):
    """A formula that implies this one: a rational that must exist is one of a few, or any in an interval."""
    match formula:
        case And(parts) | Or(parts):
            return (all_of if isinstance(formula, And) else any_of)(map(_strengthened, parts))
        case Exists(variable, body, False):
            return every([variable], TRUE, _strengthened(negate(body)))
        case Exists(variable, body) if variable.sort is Sort.Q:
            low, high, value = new(Sort.R), new(Sort.R), variable.term
            ends = any_of(
                [
                    lt(low.term, high.term),
                    *(all_of([eq(low.term, q), eq(high.term, q)]) for q in _SOME_RATIONALS),
                ]
            )
            between = all_of([le(low.term, value), le(value, high.term)])
            return some([low, high], ends, every([variable], between, _strengthened(body)))
        case Exists(variable, body):
            return some([variable], _strengthened(body))
    return formula


@lru_cache(maxsize=10_000)
def is_true(sentence):
    """The truth of a sentence. Raises `Unknown`."""
    if (sentence := _expanded(sentence)) in (TRUE, FALSE):
        return sentence == TRUE
    return first_known(
        lambda: not on_integers(sentence, (), islpy.Set.is_empty),
        lambda: automata.satisfiable(sentence) if suits_automata(sentence) else None,
        lambda: _by_z3(sentence) if _Script(sentence, ()).exact else None,
        lambda: _by_z3(_strengthened(sentence)) or None,
        lambda: False if _by_z3(_strengthened(negate(sentence))) else None,
    )


def solutions(formula, variables, hidden=(), most=300):
    """The values of `variables` for which some values of `hidden` satisfy a formula, if they are few and rational."""
    script = _Script(_expanded(formula), [*variables, *hidden])
    solver, found = z3.Solver(), []
    solver.from_string(script.text)
    symbols = [(z3.Int if v.sort is Sort.Z else z3.Real)(script.names[v]) for v in variables]
    while _check(solver):
        model = solver.model()
        values = [model.eval(symbol, model_completion=True) for symbol in symbols]
        if len(found) == most or any(map(z3.is_algebraic_value, values)):
            raise Unknown
        found.append(tuple(term(Fraction(value.as_string())).number for value in values))
        solver.add(z3.Or([symbol != value for symbol, value in zip(symbols, values, strict=True)]))

    def confirmed(values):
        return is_true(some(hidden, substitute(formula, dict(zip(variables, values, strict=True)))))

    return sorted(found if script.exact else filter(confirmed, found))
