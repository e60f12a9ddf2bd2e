"""Reading sympy's sets and conditions by walking their trees. No text is ever evaluated."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sympy
from sympy.core.facts import InconsistentAssumptions
from sympy.core.symbol import Str

from setalg.api.exchange.sympy_terms import ExpressionReader, is_name, unreadable
from setalg.errors import InputError
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Formula,
    all_of,
    among,
    any_of,
    choose,
    conjuncts,
    differ,
    divides,
    eq,
    exists,
    le,
    lt,
    ne,
    negate,
)
from setalg.kernel.logic.solver import satisfiable
from setalg.kernel.logic.terms import Number, Sort, Term, Var, term, widest
from setalg.kernel.lowering.regions import has_sort
from setalg.kernel.values.domain import Axis, Domain, Subset
from setalg.kernel.values.hypotheses import Piece, Subsets
from setalg.render.text import plural
from setalg.solve.elimination import quantifier_free

S = sympy.S
_SYSTEMS = {S.Naturals: Sort.Z, S.Naturals0: Sort.Z, S.Integers: Sort.Z, S.Rationals: Sort.Q, S.Reals: Sort.R}
_RELATIONS: dict[str, Callable[[Term, Term], Formula]] = {
    "==": eq,
    "!=": ne,
    "<=": le,
    "<": lt,
    ">=": lambda a, b: le(b, a),
    ">": lambda a, b: lt(b, a),
}


def _flat(item: Any) -> list[Any]:
    return (
        [leaf for part in item for leaf in _flat(part)] if isinstance(item, (tuple, sympy.Tuple)) else [item]
    )


def _sort_of(symbol: Any, default: Sort) -> Sort:
    return Sort.Z if symbol.is_integer else Sort.Q if symbol.is_rational else default


def _assumed(symbol: Any, value: Term) -> Formula:
    """What a symbol was declared to be. An assumption that does not follow from those read here is refused."""
    meanings = {
        "zero": eq(value, 0),
        "positive": lt(0, value),
        "negative": lt(value, 0),
        "even": divides(2, value),
        "odd": divides(2, value - 1),
        "integer": divides(1, value),
        "rational": has_sort(value, Sort.Q),
    }
    declared, chosen = symbol.assumptions0, dict[str, bool]()
    # A stronger assumption comes first, and those that it implies are left out.
    for truth in (True, False):
        for name in meanings if truth else reversed(meanings):
            if declared.get(name) is truth and name not in _implied(chosen):
                chosen[name] = truth
    implied = _implied(chosen)
    if unread := sorted(name for name, truth in declared.items() if implied.get(name) is not truth):
        name = next((name for name in unread if declared[name]), unread[0])
        raise InputError(
            f"the symbol {symbol} is assumed to have {name}={declared[name]}, which setalg does not read",
            hint="It reads signs, even, odd, integer and rational, and their negations, of real numbers.",
        )
    return all_of(meanings[name] if truth else negate(meanings[name]) for name, truth in chosen.items())


def _implied(assumptions: Mapping[str, bool]) -> Mapping[str, bool]:
    """All that sympy knows of a real number with these assumptions."""
    try:
        known: Mapping[str, bool] = sympy.Dummy(real=True, **assumptions).assumptions0
    except InconsistentAssumptions:
        return {}
    return known


def _agree(symbols: Sequence[Any], point: Sequence[Term], base: Formula) -> None:
    """Refuse a bound symbol that is assumed to be less than its base set allows: either could be meant."""
    for symbol, value in zip(symbols, point, strict=True):
        further = all_of(part for part in conjuncts(_assumed(symbol, value)) if part not in conjuncts(base))
        if further != TRUE and satisfiable(quantifier_free(all_of([base, negate(further)]))):
            raise InputError(
                f"the assumptions on the symbol {symbol} do not hold throughout its base set",
                hint="Use a symbol without assumptions, and put the restriction in the base set.",
            )


@dataclass(frozen=True)
class _Reader(ExpressionReader):
    """Reads conditions and sets. `default` is the sort of a symbol that declares none."""

    default: Sort = Sort.R

    def condition(self, item: Any) -> Formula:
        """A Boolean expression as a formula."""
        if item is True or item is False or item in (sympy.true, sympy.false):
            return TRUE if item else FALSE
        if isinstance(item, sympy.Rel):
            if infinite := [side for side in item.args if side in (sympy.oo, -sympy.oo)]:
                finite = [side if side in infinite else S.Zero for side in item.args]
                return TRUE if item.func(*finite) else FALSE
            return all_of(
                [self.defined(item), _RELATIONS[item.rel_op](self.term(item.lhs), self.term(item.rhs))]
            )
        if isinstance(item, sympy.Contains):
            return self.member(item.args[1], [self.term(part) for part in _flat(item.args[0])])
        if not isinstance(item, sympy.logic.boolalg.BooleanFunction):
            raise unreadable(item, "a condition")
        parts = [self.condition(part) for part in item.args]
        match type(item).__name__:
            case "And":
                return all_of(parts)
            case "Or":
                return any_of(parts)
            case "Not":
                return negate(parts[0])
            case "Implies":
                return any_of([negate(parts[0]), parts[1]])
            case "Xor":
                return functools.reduce(differ, parts)
            case "Equivalent":
                return any_of([all_of(parts), all_of(map(negate, parts))])
            case "ITE":
                return choose(*parts)
        raise unreadable(item, "a condition")

    def member(self, item: Any, point: Sequence[Term]) -> Formula:
        """The condition that a point lies in a sympy set."""
        if item is S.EmptySet or item is S.UniversalSet:
            return FALSE if item is S.EmptySet else TRUE
        if isinstance(item, (sympy.Union, sympy.Intersection, sympy.Complement, sympy.SymmetricDifference)):
            parts = [self.member(part, point) for part in item.args]
            if isinstance(item, sympy.Complement):
                return all_of([parts[0], negate(parts[1])])
            if isinstance(item, sympy.SymmetricDifference):
                return differ(*parts)
            return any_of(parts) if isinstance(item, sympy.Union) else all_of(parts)
        if len(_axes(item, self.default)) != len(point):
            raise InputError(f"the points of {str(item)[:60]} do not have {len(point)} coordinates")
        if isinstance(item, sympy.FiniteSet):
            return self._listed(item, point)
        if isinstance(item, sympy.ProductSet):
            rest, parts = list(point), []
            for factor in item.args:
                width = len(_axes(factor, self.default))
                parts.append(self.member(factor, rest[:width]))
                rest = rest[width:]
            return all_of(parts)
        if isinstance(item, sympy.ConditionSet):
            symbols = _flat(item.sym)
            inner, base = self.binding(symbols, point), self.member(item.base_set, point)
            if item.base_set is S.UniversalSet:
                base = all_of(map(_assumed, symbols, point))
            _agree(symbols, point, base)
            return all_of([base, inner.condition(item.condition)])
        if isinstance(item, sympy.ImageSet):
            variables, inner, guard = self.ranging(item)
            values = _flat(item.lamda.expr)
            equal = (eq(x, inner.term(value)) for x, value in zip(point, values, strict=True))
            return exists(variables, all_of([guard, inner.defined(item.lamda.expr), *equal]))
        return self._numbers(item, point[0])

    def ranging(self, image: Any) -> tuple[list[Var], _Reader, Formula]:
        """The variables of an `ImageSet`, a reader that knows them, and their range."""
        base = sympy.ProductSet(*image.base_sets) if len(image.base_sets) > 1 else image.base_sets[0]
        symbols = _flat(image.lamda.signature)
        sorts = [axis.sort for axis in _axes(base, self.default)]
        if len(sorts) != len(symbols):
            raise InputError("the function of an ImageSet needs one symbol for each coordinate of its base")
        variables, inner = self.fresh(symbols, sorts)
        point = [variable.term for variable in variables]
        _agree(symbols, point, guard := self.member(base, point))
        return variables, inner, guard

    def _listed(self, item: Any, point: Sequence[Term]) -> Formula:
        rational, others = [], []
        for element in item.args:
            parts = _flat(element)
            if len(parts) != len(point):
                raise InputError("the points do not all have the same number of coordinates")
            axes = self.names if len(self.names) == len(point) else [()] * len(point)
            values = [self.term(part, names).number for part, names in zip(parts, axes, strict=True)]
            if any(isinstance(value, Term) for value in values):
                others.append(all_of([self.defined(element), *map(eq, point, values)]))
            else:
                rational.append(tuple(term(value).constant for value in values))
        return any_of([among(point, rational), *others])

    def _numbers(self, item: Any, x: Term) -> Formula:
        if item in _SYSTEMS:
            least = {S.Naturals: le(1, x), S.Naturals0: le(0, x)}.get(item, TRUE)
            return all_of([has_sort(x, _SYSTEMS[item]), least])
        if isinstance(item, sympy.Interval):
            low = (
                TRUE if item.start == -sympy.oo else (lt if item.left_open else le)(self.term(item.start), x)
            )
            high = TRUE if item.end == sympy.oo else (lt if item.right_open else le)(x, self.term(item.end))
            return all_of([self.defined(sympy.Tuple(item.start, item.end)), low, high])
        if not isinstance(item, sympy.Range) or not item.step.is_Integer:
            raise unreadable(item, "a set")
        step = int(item.step)
        start, stop = (None if end.is_infinite else self.term(end) for end in (item.start, item.stop))
        anchor = next((end for end in (start, stop) if end is not None), term(0))
        after = TRUE if start is None else le(start * step, x * step)
        return all_of([after, TRUE if stop is None else lt(x * step, stop * step), divides(step, x - anchor)])


def _axes(item: Any, default: Sort) -> list[Axis]:
    """Axes that can hold the points of a set. `default` is the sort of a symbol that declares none."""
    if item in _SYSTEMS:
        return [Axis(_SYSTEMS[item])]
    if isinstance(item, (sympy.Range, sympy.Interval)) or item is S.EmptySet:
        return [Axis(Sort.R if isinstance(item, sympy.Interval) else Sort.Z)]
    if isinstance(item, sympy.ProductSet):
        return [axis for factor in item.args for axis in _axes(factor, default)]
    if isinstance(item, sympy.ConditionSet):
        declared = [Axis(_sort_of(symbol, default)) for symbol in _flat(item.sym)]
        return declared if item.base_set is S.UniversalSet else _axes(item.base_set, default)
    if isinstance(item, (sympy.Complement, sympy.PowerSet)):
        return _axes(item.args[item.args[0] is S.UniversalSet], default)
    if isinstance(item, sympy.FiniteSet):
        rows = [_value_axes(element, {}, default) for element in item.args]
    elif isinstance(item, sympy.ImageSet):
        bases = [axis for base in item.base_sets for axis in _axes(base, default)]
        sorts = dict(zip(_flat(item.lamda.signature), (axis.sort for axis in bases), strict=False))
        return _value_axes(item.lamda.expr, sorts, default)
    elif isinstance(item, (sympy.Union, sympy.Intersection, sympy.SymmetricDifference)):
        rows = [_axes(part, default) for part in item.args if part is not S.UniversalSet]
    else:
        raise unreadable(item, "a set")
    if len({len(row) for row in rows}) != 1:
        raise InputError("the points do not all have the same number of coordinates")
    narrowest = isinstance(item, sympy.Intersection)
    return [
        Axis((min if narrowest else max)((axis.sort for axis in column), key=list(Sort).index))
        for column in zip(*rows, strict=True)
    ]


def _value_axes(item: Any, sorts: Mapping[Any, Sort], default: Sort) -> list[Axis]:
    if isinstance(item, sympy.Set):
        return _axes(item, default)
    if isinstance(item, Str):
        return [Axis(Sort.Z)]
    symbols = sorted(item.free_symbols, key=sympy.default_sort_key)
    _, reader = _Reader({}).fresh(symbols, [sorts.get(s) or _sort_of(s, default) for s in symbols])
    return [Axis(Sort.Z if isinstance(part, Str) else reader.term(part).sort) for part in _flat(item)]


def constant(item: Any) -> Number | str:
    """A sympy number as a value, or a symbol without assumptions as a name."""
    return str(item.name) if is_name(item) else _Reader({}).term(item).number


def _coordinates(condition: Any, parameters: Sequence[Any]) -> list[Any]:
    return sorted(condition.free_symbols - set(parameters), key=sympy.default_sort_key)


def space(item: Any, parameters: Sequence[Any] = ()) -> Domain:
    """The least power of ℤ, ℚ and ℝ that holds a set. A symbol that declares no sort is real."""
    if isinstance(item, sympy.Set):
        return Domain(tuple(_axes(item, Sort.R)))
    if not (symbols := _coordinates(item, parameters)):
        raise InputError("the condition has no symbol for a point", None, "Give the domain.")
    return Domain(tuple(Axis(_sort_of(symbol, Sort.R)) for symbol in symbols))


def _reader(domain: Domain) -> _Reader:
    return _Reader({}, tuple(axis.names for axis in domain.axes), widest(axis.sort for axis in domain.axes))


def _body(item: Any, domain: Domain, reader: _Reader) -> Formula:
    point = [variable.term for variable in domain.variables]
    if isinstance(item, sympy.Set):
        return reader.member(item, point)
    symbols = _coordinates(item, list(reader.values))
    symbols = [symbol for symbol in symbols if not any(symbol.name in names for names in reader.names)]
    if symbols and len(symbols) != len(point):
        listed = ", ".join(symbol.name for symbol in symbols)
        message = f"the condition is about {listed}, and a point has {plural(len(point), 'coordinate')}"
        raise InputError(
            message, None, "Name the coordinates with ConditionSet((x, y), ...), or the parameters."
        )
    inner = reader.binding(symbols, point[: len(symbols)])
    return all_of([*map(_assumed, symbols, point), inner.condition(item)])


def subset(item: Any, domain: Domain | None) -> Subset:
    """A set, or a condition whose symbols in alphabetical order are the coordinates."""
    domain = domain or space(item)
    return Subset(domain, _body(item, domain, _reader(domain)))


def is_class(item: Any) -> bool:
    """Whether the members of a sympy set are sets."""
    if isinstance(item, sympy.Union):
        return any(map(is_class, item.args))
    inner = (
        item.args
        if isinstance(item, sympy.FiniteSet)
        else [item.lamda.expr]
        if isinstance(item, sympy.ImageSet)
        else []
    )
    return isinstance(item, sympy.PowerSet) or any(isinstance(part, sympy.Set) for part in inner)


def pieces(item: Any, domain: Domain, parameters: Sequence[Any], where: Any) -> list[Piece | Subsets]:
    """A set of sets, or one set or condition in the parameters. A set's free symbols are parameters too."""
    if is_class(item) and isinstance(item, (sympy.Union, sympy.FiniteSet)):
        return [piece for part in item.args for piece in pieces(part, domain, parameters, where)]
    reader = _reader(domain)
    if isinstance(item, sympy.PowerSet):
        return [Subsets(_body(item.args[0], domain, reader), infinite=True)]
    if not all(isinstance(symbol, sympy.Symbol) for symbol in parameters):
        raise InputError("a parameter is a sympy Symbol")
    free = {*getattr(where, "free_symbols", ()), *(item.free_symbols if isinstance(item, sympy.Set) else ())}
    unnamed = (symbol for symbol in free if not any(symbol.name in names for names in reader.names))
    symbols = list(dict.fromkeys([*parameters, *sorted(unnamed, key=sympy.default_sort_key)]))
    sorts = [_sort_of(symbol, Sort.R if symbol.is_real else reader.default) for symbol in symbols]
    variables, reader = reader.fresh(symbols, sorts)
    guard = all_of([*map(_assumed, symbols, (v.term for v in variables)), reader.condition(where)])
    if is_class(item):
        more, reader, ranges = reader.ranging(item)
        variables, guard, item = variables + more, all_of([guard, ranges]), item.lamda.expr
    return [Piece(tuple(variables), guard, _body(item, domain, reader))]
