"""Conditions as formulas: comparisons, membership, congruences, properties and connectives."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from setalg.errors import Undecided
from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic import terms
from setalg.kernel.logic.formulas import FALSE, Formula, all_of, any_of, negate
from setalg.kernel.logic.terms import Number, Sort, Term
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.kernel.values.questions import Call, Infinity
from setalg.language.meaning import arithmetic, classes, regions
from setalg.language.meaning.environment import (
    Condition,
    Env,
    Meaning,
    Sets,
    Sized,
    Want,
    as_number,
    as_point,
    as_region,
    between,
    mismatch,
)
from setalg.language.meaning.regions import Region, has_sort
from setalg.language.parsing.spellings import OF_SETS
from setalg.language.syntax import Node, joined

_FACTORED = 10**12
_REVERSED = {">": "<", ">=": "<=", "∋": "in", "⊇": "⊆", "⊋": "⊊", "⊃": "⊂", "multiple-of": "divides"}


def conjunction(parts: Sequence[Node], env: Env, negated: bool = False) -> Formula:
    """All the parts hold, or with `negated` all fail.

    A part need be defined only where the earlier parts allow it, and the later ones that always are.
    """
    formulas, marks = [], [len(env.risks)]
    for part in parts:
        formula = env.condition(part)
        formulas.append(negate(formula) if negated else formula)
        marks.append(len(env.risks))
    spans = list(pairwise(marks))
    for at, (since, until) in enumerate(spans):
        if since < until:
            safe = (formulas[other] for other, (low, high) in enumerate(spans) if other < at or low == high)
            env.assume(all_of(safe), since, until)
    return all_of(formulas)


def read_connective(node: Node, env: Env, want: Want) -> Meaning:
    parts = node.parts
    match node.kind:
        case "truth":
            formula = logic.truth(node.text == "true")
        case "not":
            formula = negate(env.condition(parts[0]))
        case "and":
            formula = conjunction(parts, env)
        case "or":
            formula = negate(conjunction(parts, env, negated=True))
        case "iff":
            formula = negate(logic.differ(env.condition(parts[0]), env.condition(parts[1])))
        case _:
            formula = negate(conjunction([parts[0], parts[1].derived("not", parts[1])], env))
    return Condition(formula)


def links(node: Node) -> list[tuple[bool, str, Node, Node]]:
    """The comparisons of a chain, each turned to face left, with whether it is negated."""
    if len(node.operators) > 1 and "!=" in node.operators and len(set(node.operators)) == 1:
        raise node.error("a chain of != does not say which pairs differ", "Write each pair, joined by `and`.")
    found = []
    for operator, (left, right) in zip(node.operators, pairwise(node.parts), strict=False):
        negated, operator = operator.startswith("not "), operator.removeprefix("not ")
        if operator == "!=":
            negated, operator = not negated, "=="
        found.append(
            (negated, _REVERSED[operator], right, left)
            if operator in _REVERSED
            else (negated, operator, left, right)
        )
    return found


def read_comparison(node: Node, env: Env, want: Want) -> Meaning:
    if node.operators in (("==",), ("!=",)) and node.parts[1].kind == "mod":
        left, (residue, modulus) = node.parts[0], node.parts[1].parts
        if not residue.free and left.free:
            return read_congruence(replace(node, parts=(left, residue, modulus)), env, want)
        if left.free:
            congruence = f"{left.written} ≡ {residue.written} (mod {modulus.written})"
            raise node.ambiguous(congruence, f"{left.written} = ({residue.written}) % {modulus.written}")
    formulas = []
    for negated, operator, left, right in links(node):
        formula = _link(operator, left, right, env)
        formulas.append(negate(formula) if negated else formula)
    return Condition(all_of(formulas))


def _link(operator: str, left: Node, right: Node, env: Env) -> Formula:
    node = joined("compare", left, right)
    if operator == "in":
        return _membership(left, right, env)
    if operator in ("|", "divides"):
        divisor = env.number(left)
        if divisor == 0:
            raise left.error("the modulus is zero")
        return divides(divisor, env.number(right))
    for side in (left, right) if operator in ("==", "<", "<=") else ():
        if cases := _values_by_case(side, env):
            named = side.derived("name", text=f"@value{side.start}")
            pair = (named, right) if side is left else (left, named)
            return any_of(
                all_of([case, _link(operator, *pair, env.binding(named.text, value))])
                for value, case in cases
            )
    if operator == "power-of":
        exponent, _ = env.fresh("k", Sort.Z)
        power = arithmetic.power(env.number(right), exponent.term, env, right)
        return logic.exists(
            [exponent], all_of([logic.le(0, exponent.term), logic.eq(env.number(left), power)])
        )
    if operator == "≡":
        raise node.error("a congruence needs a modulus", "Write it as in x ≡ 1 (mod 3).")
    first, second = sides(operator, left, right, env)
    first, second = (
        env.reader.computed(side, env) if isinstance(side, Call) else side for side in (first, second)
    )
    if isinstance(first, Sized) or isinstance(second, Sized):
        sized, other = (first, second) if isinstance(first, Sized) else (second, first)
        if operator == "==" and isinstance(sized, Sized) and other == regions.EMPTY:
            return between(sized.size, 0, False)
        raise mismatch(left if sized is first else right, sized, "")
    if isinstance(first, Region) or isinstance(second, Region) or operator in "⊆⊊⊂":
        first, second = as_region(first, left), as_region(second, right)
        if operator == "==":
            return classes.same(first, second, env)
        lists_variables = left.kind == "braces" and all(part.text in env.bound for part in left.parts)
        inside = classes.included(first if lists_variables else classes.cut(first, env), second, env)
        proper = operator in ("<", "⊊")
        return (
            all_of([inside, negate(classes.included(classes.cut(second, env), first, env))])
            if proper
            else inside
        )
    if operator == "==":
        return _equality(first, second, left, right)
    low, high = (
        side if isinstance(side, Infinity) else as_number(side, at)
        for side, at in ((first, left), (second, right))
    )
    return between(low, high, operator == "<")


def _values_by_case(call: Node, env: Env) -> list[tuple[int, Formula]]:
    """For `sign(t)`, or `gcd(t, m)` with a constant m, each value with the condition under which it is taken."""
    if call.kind != "call" or call.text not in ("sign", "sgn", "gcd") or env.knows(call.text):
        return []
    match call.text, [env.number(part) for part in call.parts]:
        case "sign" | "sgn", [value]:
            return [(-1, logic.lt(value, 0)), (0, logic.eq(value, 0)), (1, logic.lt(0, value))]
        case "gcd", [Term() as value, int(fixed)] | [int(fixed), Term() as value] if 0 < fixed <= _FACTORED:
            from sympy import divisors, primefactors

            def exactly(common: int) -> Formula:
                larger = (logic.divides(common * p, value) for p in primefactors(fixed // common))
                return all_of([logic.divides(common, value), *map(negate, larger)])

            return [(common, exactly(common)) for common in divisors(fixed)]
    return []


def sides(operator: str, left: Node, right: Node, env: Env) -> tuple[Meaning, Meaning]:
    """The meanings of two things that are compared. Each side settles what is ambiguous in the other."""
    open_left, open_right = (
        side.kind in ("tuple", "braces") or env.is_point_name(side.text) for side in (left, right)
    )
    if open_left and not open_right:
        second = env.inert(right)
        return env.inert(left, _like(second, operator)), second
    first = env.inert(left, _first_want(left))
    return first, env.inert(right, _like(first, operator))


def _first_want(node: Node) -> Want:
    return Want.POINT if node.kind == "tuple" and node.free else Want.ANYTHING


def _like(other: Meaning, operator: str) -> Want:
    if isinstance(other, (Sets, Algebra, Closure, Sigma)):
        return Want.CLASS
    if isinstance(other, Region):
        return Want.SET if other.axes else Want.ANYTHING
    return (
        Want.POINT if isinstance(other, (tuple, str, regions.Coded)) and operator == "==" else Want.ANYTHING
    )


def _equality(first: Meaning, second: Meaning, left: Node, right: Node) -> Formula:
    if isinstance(first, Condition) or isinstance(second, Condition):
        return negate(logic.differ(as_truth(first, left), as_truth(second, right)))
    if isinstance(first, Infinity) or isinstance(second, Infinity):
        return logic.truth(first == second)
    one, other = as_point(first, left), as_point(second, right)
    if len(one) != len(other):
        raise right.error(f"{right.written} has dimension {len(other)}, but {left.written} has {len(one)}")
    return all_of(map(regions.equal, one, other))


def as_truth(meaning: Meaning, node: Node) -> Formula:
    """A condition, or the label 0 or 1."""
    if isinstance(meaning, Condition):
        return meaning.formula
    if isinstance(meaning, int) and meaning in (0, 1):
        return logic.truth(meaning == 1)
    raise mismatch(node, meaning, "a condition, 0 or 1")


def container(left: Node, right: Node, env: Env) -> Meaning:
    """What stands to the right of `in`. A list there is one of points if a tuple is looked up in it."""
    meaning = env.inert(
        right, Want.SET if left.kind == "tuple" and left.free and right.kind == "braces" else Want.ANYTHING
    )
    return as_region(meaning, right) if isinstance(meaning, tuple) else meaning


def _membership(left: Node, right: Node, env: Env) -> Formula:
    outer = container(left, right, env)
    outer = env.reader.computed(outer, env) if isinstance(outer, Call) else outer
    if isinstance(outer, Sets):
        return classes.belongs(env.region(left), outer, env, right)
    if isinstance(outer, (Algebra, Closure, Sigma)):
        raise Undecided(f"membership in {right.written} can be asked only outside a builder or a quantifier")
    region, inner = as_region(outer, right), env.value(left, Want.POINT)
    if isinstance(inner, Region):
        if not region.axes:
            return FALSE
        raise mismatch(left, inner, "a point", f"For inclusion write {left.written} <= {right.written}.")
    return FALSE if isinstance(inner, Infinity) else regions.contains(region, as_point(inner, left))


def divides(divisor: Number, value: Number) -> Formula:
    """value is an integer multiple of divisor. Since 1/0 is 0 in a term, this holds of 0 and 0 too."""
    if isinstance(divisor, Term):
        return logic.eq(value, divisor * terms.floor(value * terms.inverse(divisor)))
    return logic.divides(divisor.numerator, value * divisor.denominator)


def read_congruence(node: Node, env: Env, want: Want) -> Meaning:
    *values, modulus = map(env.number, node.parts)
    arithmetic.require(logic.eq(modulus, 0), env, node.parts[-1], "the modulus is zero")
    formulas = [divides(modulus, left - right) for left, right in pairwise(values)]
    pairs = zip(formulas, node.operators, strict=True)
    return Condition(
        all_of(formula if operator in ("==", "≡") else negate(formula) for formula, operator in pairs)
    )


def read_property(node: Node, env: Env, want: Want) -> Meaning:
    (subject,), word = node.parts, node.text
    if word not in OF_SETS:
        return Condition(number_is(word, env.number(subject)))
    meaning = env.value(subject, Want.SET)
    if word in ("empty", "nonempty"):
        empty = _link("==", subject, subject.derived("braces"), env)
        return Condition(empty if word == "empty" else negate(empty))
    if word == "cofinite" and not isinstance(meaning, Sized):
        subject, word = subject.derived("call", subject, text="complement"), "finite"
    if word == "cofinite":
        raise Undecided("a class of all cofinite sets is not supported; Alg({ {x} : x in X }) holds them")
    size = env.end(subject.derived("call", subject, text="size"))
    return Condition(logic.truth(isinstance(size, Infinity) == (word == "infinite")))


def number_is(word: str, value: Number) -> Formula:
    """The condition that a number is even, prime, positive and so on."""
    match word:
        case "even" | "odd":
            return logic.divides(2, value - (word == "odd"))
        case "positive" | "nonnegative":
            return between(0, value, word == "positive")
        case "negative" | "nonpositive":
            return between(value, 0, word == "negative")
        case "nonzero":
            return logic.ne(value, 0)
        case "irrational":
            return negate(has_sort(value, Sort.Q))
        case "square":
            return all_of([logic.le(0, value), has_sort(terms.sqrt(value).number, Sort.Z)])
    prime = FALSE if isinstance(value, Fraction) else logic.eq(terms.apply("prime", terms.term(value)), 1)
    return all_of([has_sort(value, Sort.Z), logic.le(2, value), prime if word == "prime" else negate(prime)])
