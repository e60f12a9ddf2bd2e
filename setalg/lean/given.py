"""The kernel's own sets, classes and numbers as expressions, for a statement that has no written form of them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from setalg.kernel.logic import formulas as kernel
from setalg.kernel.logic.terms import Factor, Sort, Term, Var
from setalg.kernel.reading.nodes import Apply, Expression, Given, Range, Variable, numeral
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import unused
from setalg.kernel.reading.types import NumberType
from setalg.kernel.rules.general.building import (
    all_of,
    any_of,
    call,
    exists,
    forall,
    joined,
    set_of,
    tuple_with,
)
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.lean.formulas import Unsupported

_Names = Mapping[Var, Variable]

_NUMBERS = {Sort.Z: Op.INTEGERS, Sort.Q: Op.RATIONALS, Sort.R: Op.REALS}
_FUNCTIONS = {"floor": Op.FLOOR, "max": Op.MAX, "power": Op.POWER}
_RELATIONS = {"<=": Op.AT_MOST, "<": Op.LESS, "=": Op.EQUAL, "!=": Op.EQUAL}


def written_out(node: Given) -> Expression:
    match node.value:
        case Term() as number:
            return _term(number, {})
        case Subset(domain) as subset:
            return _set(domain, subset.inside, {})
        case Hypotheses(domain, pieces) if all(isinstance(piece, Piece) for piece in pieces):
            return joined(Op.UNION, [_piece(domain, piece) for piece in pieces if isinstance(piece, Piece)])
    raise Unsupported("it has a distribution, or a class of arbitrary subsets")


def _bound(variables: Sequence[Var], wanted: Sequence[str], names: _Names) -> tuple[list[Range], _Names]:
    inner, ranges = dict(names), []
    for variable, name in zip(variables, wanted, strict=True):
        inner[variable] = Variable(
            unused(name, (one.name for one in inner.values())), NumberType(variable.sort)
        )
        ranges.append(Range((inner[variable],), Apply(_NUMBERS[variable.sort])))
    return ranges, inner


def _set(domain: Domain, formula: kernel.Formula, names: _Names) -> Expression:
    count = len(domain.axes)
    ranges, inner = _bound(
        domain.variables, "xyz"[:count] if count <= 3 else [f"x{n + 1}" for n in range(count)], names
    )
    return set_of(
        ranges, tuple_with([inner[variable] for variable in domain.variables]), _formula(formula, inner)
    )


def _piece(domain: Domain, piece: Piece) -> Expression:
    ranges, names = _bound(piece.parameters, [parameter.name for parameter in piece.parameters], {})
    return set_of(ranges, _set(domain, piece.body, names), _formula(piece.guard, names))


def _formula(formula: kernel.Formula, names: _Names) -> Expression:
    match formula:
        case kernel.And(parts) | kernel.Or(parts):
            return (all_of if isinstance(formula, kernel.And) else any_of)(
                *(_formula(part, names) for part in parts)
            )
        case kernel.Among():
            return _formula(kernel.spelled_out(formula), names)
        case kernel.Compare(value, relation):
            left = Term(tuple(part for part in value.parts if part[1] > 0))
            atom = call(_RELATIONS[relation], _term(left, names), _term(left - value, names))
            return call(Op.NOT, atom) if relation == "!=" else atom
        case kernel.Divides(modulus, value):
            result: Expression = call(Op.DIVIDES, numeral(modulus), _term(value, names))
        case kernel.Exists(variable, body, _, often):
            start = Var("#start", Sort.Z)
            (first, second), inner = _bound([start, variable], ["N", variable.name.strip("@#")], names)
            late = [call(Op.AT_MOST, inner[start], inner[variable])] * often
            result = exists([second], all_of(*late, _formula(body, inner)))
            result = forall([first], result) if often else result
    return result if formula.holds else call(Op.NOT, result)


def _term(value: Term, names: _Names) -> Expression:
    """With the constant last."""
    summands = []
    for monomial, coefficient in sorted(value.parts, key=lambda part: (not part[0], part[1] < 0)):
        scale = [numeral(max(coefficient, -coefficient))] * (abs(coefficient) != 1 or not monomial)
        product = joined(Op.MULTIPLY, [*scale, *(_factor(factor, names) for factor in monomial)])
        summands.append(call(Op.NEGATE, product) if coefficient < 0 else product)
    return joined(Op.ADD, summands) if summands else numeral(0)


def _factor(factor: Factor, names: _Names) -> Expression:
    if isinstance(factor, Var):
        return names[factor]
    arguments = [_term(argument, names) for argument in factor.arguments]
    if factor.function == "inverse":
        return call(Op.DIVIDE, numeral(1), *arguments)
    if factor.function not in _FUNCTIONS:
        raise Unsupported(f"it uses {factor.function}")
    return call(_FUNCTIONS[factor.function], *arguments)
