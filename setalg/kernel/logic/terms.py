"""Terms: polynomials with rational coefficients in variables and applied functions.

The functions that have a meaning here are `floor`, `sqrt`, `inverse` and `max`. To keep them total,
1/0 and the root of a negative number are 0; the language refuses input that would reach those values.
`pi` is π. `root(low, high, a₀, …, aₙ)` is the least root of Σ aᵢ·xⁱ in [low, high], or 0 if there is none.
`power`, `factorial`, `prime` and the functions of `words.py` are evaluated at constants only. A function of
any other name is just carried along.

Real algebraic numbers of any degree are exact: each is a polynomial in constant factors, such as √2, 2^(1/3)
or an isolated root, that have a defining equation. Proofs: `docs/rules/algebraic.md`.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias

from setalg import limits
from setalg.errors import Undecided
from setalg.kernel.logic import budget, enclosures, primes, words

Rational: TypeAlias = int | Fraction

_FINE = 2**64


class Sort(StrEnum):
    """The numbers that a variable ranges over."""

    Z = "Z"
    Q = "Q"
    R = "R"

    def within(self, other: Sort) -> bool:
        """Whether every number of this sort has the other sort too."""
        return self is other or self is Sort.Z or other is Sort.R


class Var(NamedTuple):
    """A variable."""

    name: str
    sort: Sort

    @property
    def term(self) -> Term:
        """The variable as a term."""
        return Term((((self,), 1),))


class Apply(NamedTuple):
    """A function applied to terms. Its name ends in `()`, so it never ties with a variable's in sorting."""

    name: str
    packed: tuple[Parts, ...]

    @property
    def function(self) -> str:
        """The function's name."""
        return self.name[:-2]

    @property
    def arguments(self) -> tuple[Term, ...]:
        """The terms that the function is applied to."""
        return tuple(map(Term, self.packed))

    @property
    def term(self) -> Term:
        """The application as a term."""
        return Term((((self,), 1),))

    @property
    def sort(self) -> Sort:
        """A sort that every value has."""
        if (
            self.function in ("floor", "prime", "factorial")
            or self.function in words.FUNCTIONS
            or self.name[0] == "#"
        ):
            return Sort.Z
        if exponential(self):
            return Sort.Q
        if self.function not in ("max", "inverse"):
            return Sort.R
        least = Sort.Z if self.function == "max" else Sort.Q
        return widest([least, *(argument.sort for argument in self.arguments)])


PI = Apply("pi()", ())

Factor: TypeAlias = Var | Apply
Monomial: TypeAlias = tuple[Factor, ...]
Parts: TypeAlias = tuple[tuple[Monomial, Rational], ...]


def widest(sorts: Iterable[Sort]) -> Sort:
    """The least sort that holds all of `sorts`."""
    seen = set(sorts)
    return Sort.R if Sort.R in seen else Sort.Q if Sort.Q in seen else Sort.Z


class Term:
    """A sum of monomials, kept sorted with the constant first. `==` compares form, `<` compares constants.

    >>> x = Var("x", Sort.Z).term
    >>> (x + 1) * (x - 1) == x**2 - 1
    True
    """

    __slots__ = ("_hash", "_sort", "_variables", "parts")

    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self._hash = 0
        self._sort: Sort | None = None
        self._variables: frozenset[Var] | None = None

    @property
    def constant(self) -> Rational:
        """The coefficient of the empty monomial."""
        return self.parts[0][1] if self.parts and not self.parts[0][0] else 0

    @property
    def number(self) -> Number:
        """The term as a plain rational if it is one, and otherwise itself."""
        return self if self.parts and self.parts[-1][0] else self.constant

    @property
    def sort(self) -> Sort:
        """A sort that every value has."""
        if self._sort is None:
            sorts = [factor.sort for monomial, _ in self.parts for factor in monomial]
            self._sort = widest(sorts if self.denominator == 1 else [Sort.Q, *sorts])
        return self._sort

    @property
    def denominator(self) -> int:
        """The least positive integer that makes every coefficient whole."""
        multiple = 1
        for _, coefficient in self.parts:
            if type(coefficient) is not int:
                multiple = math.lcm(multiple, coefficient.denominator)
        return multiple

    @property
    def variables(self) -> frozenset[Var]:
        """The variables, at any depth."""
        if self._variables is None:
            found: list[Var] = []
            for monomial, _ in self.parts:
                for factor in monomial:
                    if isinstance(factor, Var):
                        found.append(factor)
                    else:
                        found.extend(v for argument in factor.arguments for v in argument.variables)
            self._variables = frozenset(found)
        return self._variables

    @property
    def applications(self) -> frozenset[Apply]:
        """The applications of functions, at any depth."""
        for monomial, _ in self.parts:
            for factor in monomial:
                if isinstance(factor, Apply):
                    return frozenset(factor for factor in self.factors() if isinstance(factor, Apply))
        return frozenset()

    def factors(self) -> Iterator[Factor]:
        """Every factor, each application after those inside it."""
        for monomial, _ in self.parts:
            for factor in monomial:
                if isinstance(factor, Apply):
                    for argument in factor.arguments:
                        yield from argument.factors()
                yield factor

    def coefficient(self, factor: Factor) -> Rational:
        """The coefficient of the monomial that is `factor` alone."""
        alone = (factor,)
        for monomial, value in self.parts:
            if monomial == alone:
                return value
        return 0

    def powers(self, factor: Factor) -> list[Term]:
        """The terms a₀, a₁, … with self = Σ aᵢ·factorⁱ. Occurrences inside an application stay in the aᵢ."""
        rows: dict[int, list[tuple[Monomial, Rational]]] = {0: []}
        for monomial, value in self.parts:
            rest = tuple(other for other in monomial if other != factor)
            rows.setdefault(len(monomial) - len(rest), []).append((rest, value))
        return [_collect(rows.get(power, ())) for power in range(max(rows) + 1)]

    def substitute(self, values: Mapping[Var, Number] | Mapping[Factor, Number]) -> Term:
        """Replace variables, or whole applications, all at once."""
        parts: list[tuple[Monomial, Rational]] = []
        for monomial, coefficient in self.parts:
            if len(monomial) == 1 and isinstance(monomial[0], Var):
                value = values.get(monomial[0])
                if isinstance(value, Term):
                    for inner, scale in value.parts:
                        parts.append((inner, coefficient * scale))
                else:
                    parts.append((monomial, coefficient) if value is None else ((), coefficient * value))
                continue
            product: Number = coefficient
            for factor in monomial:
                value = values.get(factor)  # type: ignore[arg-type]
                if value is None and isinstance(factor, Apply):
                    value = apply(factor.function, *(inner.substitute(values) for inner in factor.arguments))
                product = product * (factor.term if value is None else value)
            parts.extend(product.parts if isinstance(product, Term) else [((), product)])
        return _collect(parts)

    def __add__(self, other: Number) -> Term:
        if isinstance(other, Term):
            return _collect(self.parts + other.parts)
        constant = self.constant
        moving = self.parts[1:] if constant else self.parts
        return Term((((), _plain(constant)), *moving) if (constant := constant + other) else moving)

    def __sub__(self, other: Number) -> Term:
        return self + -other

    def __rsub__(self, other: Number) -> Term:
        return -self + other

    def __neg__(self) -> Term:
        return Term(tuple([(monomial, -value) for monomial, value in self.parts]))

    def __mul__(self, other: Number) -> Term:
        if isinstance(other, Term):
            return _collect(_products(self.parts, other.parts))
        if other == 1:
            return self
        return Term(tuple([(monomial, _plain(value * other)) for monomial, value in self.parts if other]))

    def __truediv__(self, other: Number) -> Term:
        return self * inverse(other)

    def __rtruediv__(self, other: Number) -> Term:
        return inverse(self) * other

    def __pow__(self, exponent: int) -> Term:
        return math.prod([self if exponent >= 0 else inverse(self)] * abs(exponent), start=term(1))

    __radd__ = __add__
    __rmul__ = __mul__

    def __lt__(self, other: Number) -> bool:
        return sign(self - other) < 0

    def __le__(self, other: Number) -> bool:
        return sign(self - other) <= 0

    def __gt__(self, other: Number) -> bool:
        return sign(self - other) > 0

    def __ge__(self, other: Number) -> bool:
        return sign(self - other) >= 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Term) and self.parts == other.parts

    def __hash__(self) -> int:
        self._hash = self._hash or hash(self.parts)
        return self._hash

    def __reduce__(self) -> tuple[type[Term], tuple[Parts]]:
        return Term, (self.parts,)

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __repr__(self) -> str:
        def show(factor: Factor) -> str:
            return factor.name if isinstance(factor, Var) else f"{factor.function}{list(factor.arguments)}"

        return (
            " + ".join("*".join([str(value), *map(show, monomial)]) for monomial, value in self.parts) or "0"
        )


Number: TypeAlias = Rational | Term
"""A value. Among the coordinates of a point, a `Term` is an irrational constant such as √2."""


def _plain(value: Rational) -> Rational:
    return value.numerator if value.denominator == 1 else value


def _collect(parts: Iterable[tuple[Monomial, Rational]]) -> Term:
    sums: dict[Monomial, Rational] = {}
    for monomial, value in parts:
        sums[monomial] = sums[monomial] + value if monomial in sums else value
    kept = []
    for part in sorted(sums.items()):
        if part[1]:
            kept.append(part if type(part[1]) is int else (part[0], _plain(part[1])))
    return Term(tuple(kept))


@lru_cache(maxsize=4096)
def _equation(factor: Apply) -> tuple[Term, ...]:
    arguments = factor.arguments
    numbers = [number for argument in arguments if not isinstance(number := argument.number, Term)]
    if factor.function == "root":
        rational = len(numbers) == len(arguments) > 4 and numbers[-1] != 0
        isolated = rational and enclosures.isolates(numbers[2:], numbers[0], numbers[1])
        return tuple(term(Fraction(-a, numbers[-1])) for a in numbers[2:-1]) if isolated else ()
    exponent = Fraction(1, 2) if factor.function == "sqrt" else arguments[1].number
    if not isinstance(exponent, Fraction) or max(map(abs, exponent.as_integer_ratio())) > limits.DEGREE:
        return ()
    if not is_algebraic(arguments[0]) or sign(arguments[0]) <= 0:
        return ()
    return (arguments[0] ** exponent.numerator, *[term(0)] * (exponent.denominator - 1))


def defining_equation(factor: Factor) -> tuple[Term, ...]:
    """For an algebraic factor α, the simpler algebraic numbers with αⁿ = a₀ + a₁·α + … + aₙ₋₁·αⁿ⁻¹; else ()."""
    if isinstance(factor, Apply) and factor.name in ("sqrt()", "power()", "root()"):
        return _equation(factor)
    return ()


def _products(these: Parts, those: Parts) -> Iterator[tuple[Monomial, Rational]]:
    if len(these) * len(those) > limits.LISTED:
        raise Undecided(f"a product expands past the limit of {limits.LISTED:,} summands")
    for left, a in these:
        if len(those) > 10:
            budget.spend()
        for right, b in those:
            yield from _monomial_product(left + right, a * b)


def _monomial_product(factors: Monomial, coefficient: Rational) -> Parts:
    """Sort the factors, and lower the power of an algebraic one by its equation: √k·√k = k."""
    ordered = tuple(sorted(factors))
    for at, factor in enumerate(ordered[1:]):
        if factor == ordered[at] and (equation := defining_equation(factor)):
            end = at + len(equation)
            if ordered[end - 1 : end] == (factor,):
                lower = total(a * Term((((factor,) * power, 1),)) for power, a in enumerate(equation) if a)
                return (Term(((ordered[:at] + ordered[end:], coefficient),)) * lower).parts
    return ((ordered, coefficient),)


def term(value: Number) -> Term:
    """`value` as a term."""
    return value if isinstance(value, Term) else Term((((), _plain(value)),) if value else ())


def total(terms: Iterable[Number]) -> Term:
    """The sum, in linear time."""
    return _collect([part for summand in terms for part in term(summand).parts])


def derivative(value: Term, variable: Var) -> Term:
    """The derivative of a polynomial."""
    row = value.powers(variable)
    return total(a * power * variable.term ** (power - 1) for power, a in enumerate(row) if power)


def is_algebraic(value: Term) -> bool:
    """Whether the term is a real algebraic number by its form."""
    for monomial, _ in value.parts:  # noqa: SIM110
        if monomial and not all(map(defining_equation, monomial)):
            return False
    return True


def is_exact(value: Term) -> bool:
    """Whether the term is a polynomial in π with algebraic coefficients, so that its sign is known."""
    for monomial, _ in value.parts:
        for factor in monomial:
            if isinstance(factor, Var) or not (factor == PI or defining_equation(factor)):
                return False
    return True


def exponential(factor: Apply) -> tuple[Fraction, Term] | None:
    """A rational b > 1 and an integer term e with factor = b^e, if it is a power of that kind."""
    if factor.function != "power":
        return None
    base, exponent = factor.arguments[0].number, factor.arguments[1]
    if isinstance(base, Term) or base <= 0 or base == 1 or exponent.sort is not Sort.Z:
        return None
    return (Fraction(base), exponent) if base > 1 else (1 / Fraction(base), -exponent)


def enclosure(value: Term, scale: int) -> tuple[int, int]:
    """Integers with low ≤ value·scale ≤ high, for an exact constant."""
    low = high = 0
    for monomial, coefficient in value.parts:
        least = most = scale
        for factor in monomial:
            corners = [end * side for side in _factor_enclosure(factor, scale) for end in (least, most)]
            least, most = min(corners) // scale, max(corners) // scale + 1
        ends = least * coefficient, most * coefficient
        low, high = low + math.floor(min(ends)), high + math.ceil(max(ends))
    return low, high


def _factor_enclosure(factor: Factor, scale: int) -> tuple[int, int]:
    if factor == PI:
        return enclosures.around_pi(scale)
    if isinstance(factor, Apply) and factor.function == "root":
        low, high, *polynomial = (argument.constant for argument in factor.arguments)
        return enclosures.around_root(tuple(polynomial), low, high, scale)
    radicand, degree = defining_equation(factor)[0], len(defining_equation(factor))
    below, above = (end * scale ** (degree - 1) for end in enclosure(radicand, scale))
    return enclosures.integer_root(below, degree), enclosures.integer_root(above, degree) + 1


def _cofactors(value: Term) -> list[tuple[Term, Term]]:
    """The pairs (cₖ, Bₖ) of the Faddeev–LeVerrier recurrence, for an irrational algebraic number v by its form.

    v has the characteristic polynomial yⁿ + c₁·yⁿ⁻¹ + … + cₙ, free of its outermost factor. B₀ = c₀ = 1 and
    Bₖ = v·Bₖ₋₁ + cₖ, so Bₙ = 0. The list ends at the last cₘ that is not 0; then just one of v and Bₘ is 0.
    """
    *_, outermost = dict.fromkeys(factor for factor in value.factors() if defining_equation(factor))
    equation = defining_equation(outermost)
    degree, traces = len(equation), [term(len(equation))]
    for k in range(1, degree):
        # Newton's identities give the sums of the powers of the factor's conjugates.
        traces.append(total(equation[-i] * (traces[k - i] if i < k else k) for i in range(1, k + 1)))
    pairs = [(term(1), term(1))]
    for k in range(1, degree + 1):
        budget.spend()
        product = value * pairs[-1][1]
        coefficient = (
            total(a * trace for a, trace in zip(product.powers(outermost), traces, strict=False)) / -k
        )
        pairs.append((coefficient, product + coefficient))
    while sign(pairs[-1][0]) == 0:
        pairs.pop()
    return pairs


def _is_transcendental(value: Term) -> bool:
    """Whether an exact constant depends on π. It is then neither 0 nor rational."""
    return any(map(sign, value.powers(PI)[1:]))


def sign(value: Number) -> int:
    """-1, 0 or 1, exactly. Bounds close in until they part the value from 0, or else its cofactor.

    >>> sign(sqrt(5 + 2 * sqrt(6)) - sqrt(2) - sqrt(3)), sign(radical(2, 3) - Fraction(5, 4))
    (0, 1)
    """
    value = value.number if isinstance(value, Term) else value
    if not isinstance(value, Term):
        return (value > 0) - (value < 0)
    if not is_exact(value):
        names = sorted({factor.name.removesuffix("()") for factor in value.factors()} - {"sqrt"})
        raise Undecided(f"the exact value of {', '.join(names)} is not known")
    scale, cofactor = _FINE, None
    while not (side := _side(value, scale)):
        budget.spend()
        if not is_algebraic(value) and not _is_transcendental(value):
            return sign(value.powers(PI)[0])
        if is_algebraic(value):
            cofactor = _cofactors(value)[-1][1] if cofactor is None else cofactor
            if _side(cofactor, scale):
                return 0
        scale *= scale
    return side


def _side(value: Term, scale: int) -> int:
    """The sign, if bounds at this scale show it; else 0."""
    low, high = enclosure(value, scale)
    return (low > 0) - (high < 0)


def _applied(function: str, *arguments: Term) -> Term:
    return Apply(f"{function}()", tuple(argument.parts for argument in arguments)).term


def floor(value: Number) -> Term:
    """⌊value⌋, with the summands that are integers taken outside.

    >>> floor(100 * sqrt(2)).number
    141
    """
    value = term(value)
    if not isinstance(rational := value.number, Term):
        return term(math.floor(rational))
    if is_exact(value):
        scale = _FINE
        while (ends := enclosure(value, scale))[1] - ends[0] >= scale:
            scale *= scale
        low, high = ends[0] // scale, ends[1] // scale
        return term(high if high == low or value >= high else low)
    whole = Term(tuple(part for part in value.parts if Term((part,)).sort is Sort.Z))
    rest = value - whole
    return whole + (_applied("floor", rest) if not whole else floor(rest))


def sqrt(value: Number) -> Term:
    """The non-negative square root."""
    value = term(value)
    if is_algebraic(value) and value <= 0:
        return term(0)
    if isinstance(rational := value.number, Term):
        return _applied("sqrt", value)
    inside, outside = _without_powers(rational, 2)
    return term(outside) if inside == 1 else _applied("sqrt", term(inside)) * outside


def radical(value: Number, degree: int) -> Term:
    """The non-negative root of a degree from 2 on, with whole powers taken out of a rational radicand."""
    if degree == 2:
        return sqrt(value)
    if isinstance(rational := term(value).number, Term):
        return _power(rational, term(Fraction(1, degree)))
    inside, outside = _without_powers(max(rational, 0), degree)
    return (
        _applied("power", term(inside), term(Fraction(1, degree))) * outside if inside > 1 else term(outside)
    )


def _without_powers(value: Rational, degree: int) -> tuple[int, Fraction]:
    """k and q with value = k·qⁿ, where the integer k is no n-th power and has no small one as a factor."""
    inside, outside = value.numerator * value.denominator ** (degree - 1), Fraction(1, value.denominator)
    for small in (enclosures.integer_root(inside, degree), *range(2, 100)):
        while inside and small > 1 and inside % small**degree == 0:
            budget.spend()
            inside, outside = inside // small**degree, outside * small
    return inside, outside if inside else Fraction(0)


def inverse(value: Number) -> Term:
    """1/value. Roots leave a constant denominator: v·Bₘ₋₁ + cₘ = 0, for the last of v's cofactors."""
    value = term(value)
    if not isinstance(rational := value.number, Term):
        return term(1 / Fraction(rational) if rational else 0)
    if not is_algebraic(value):
        return _applied("inverse", value)
    if sign(value) == 0:
        return term(0)
    *_, (_, cofactor), (norm, _) = _cofactors(value)
    return -cofactor * inverse(norm)


def maximum(left: Number, right: Number) -> Term:
    """The larger of two terms. |t| is max(t, −t), and min(s, t) is −max(−s, −t)."""
    left, right = term(left), term(right)
    if is_exact(left - right):
        return left if left >= right else right
    return _applied("max", *sorted((left, right), key=lambda side: side.parts))


def _power(base: Term, exponent: Term) -> Term:
    """base^exponent, worked out once the exponent is an integer and the result is within the limits."""
    times, value = exponent.number, base.number
    if isinstance(times, int) and not isinstance(value, Term):
        bits = max(abs(value.numerator), value.denominator).bit_length() - 1
        if abs(times) * bits <= 4 * limits.DIGITS:
            return term(Fraction(value) ** times if value or times >= 0 else 0)
    elif isinstance(times, Fraction) and is_algebraic(base) and sign(base) == 0:
        return term(0)
    elif isinstance(times, int) and 0 <= times <= 2:
        return base**times
    return _applied("power", base, exponent)


def _prime(value: Term) -> Term:
    """1 at a prime and 0 at any other number, where the test is a proof."""
    number = value.number
    if isinstance(number, Term) or number >= primes.DECIDED:
        return _applied("prime", value)
    return term(int(isinstance(number, int) and primes.is_prime(number)))


def root(low: Number, high: Number, polynomial: Iterable[Number]) -> Term:
    """The least root in [low, high] of a polynomial, given by its coefficients from the constant upwards."""
    return _applied("root", *map(term, (low, high, *polynomial)))


def _factorial(value: Term) -> Term:
    """n!, worked out within the limits; and 0 at a number that is not natural."""
    number = value.number
    if isinstance(number, Term) or number > limits.DIGITS // 3:
        return _applied("factorial", value)
    return term(math.factorial(number) if isinstance(number, int) and number >= 0 else 0)


def _on_words(function: str, *arguments: Term) -> Term:
    constants = [number for argument in arguments if not isinstance(number := argument.number, Term)]
    if len(constants) < len(arguments):
        return _applied(function, *arguments)
    return term(words.value(function, constants))


_FUNCTIONS: dict[tuple[str, int], Callable[..., Term]] = {
    ("floor", 1): floor,
    ("sqrt", 1): sqrt,
    ("inverse", 1): inverse,
    ("max", 2): maximum,
    ("power", 2): _power,
    ("prime", 1): _prime,
    ("factorial", 1): _factorial,
    **{(name, len(kinds)): partial(_on_words, name) for name, (kinds, _) in words.FUNCTIONS.items()},
}


def apply(function: str, *arguments: Number) -> Term:
    """The named function of `arguments`: `apply("sin", x)`, `apply("pi")`."""
    if known := _FUNCTIONS.get((function, len(arguments))):
        return known(*map(term, arguments))
    if any(function == name for name, _ in _FUNCTIONS):
        raise ValueError(f"{function} cannot take {len(arguments)} arguments")
    return _applied(function, *map(term, arguments))


def has_sort(value: Number, sort: Sort) -> bool:
    """Whether a constant is an integer, a rational or a real. Raises `Undecided` if that is not known."""
    if not isinstance(value, Term):
        return sort is not Sort.Z or value.denominator == 1
    if value.sort.within(sort):
        return True
    if sort is Sort.Z:
        return sign(value - floor(value)) == 0
    if not is_exact(value):
        raise Undecided("it is not known whether a constant is rational")
    return not _is_transcendental(value) and rational_value(value.powers(PI)[0]) is not None


def rational_value(value: Term) -> Rational | None:
    """An algebraic number as a rational, if it is one. An algebraic integer is rational only if it is an integer.

    >>> rational_value(sqrt(3 + 2 * sqrt(2)) - sqrt(2)), rational_value(radical(2, 3))
    (1, None)
    """
    scale = _integral_scale(value)
    candidate = _plain(Fraction(floor(value * scale).constant, scale))
    return None if sign(value - candidate) else candidate


def _integral_scale(value: Term) -> int:
    """A positive integer whose product with an algebraic number is an algebraic integer."""
    scales = (
        coefficient.denominator
        * math.prod(math.lcm(*map(_integral_scale, defining_equation(factor))) for factor in monomial)
        for monomial, coefficient in value.parts
    )
    return math.lcm(*scales)


def evaluate(value: Term, assignment: Mapping[Var, Number]) -> Number:
    """The term's value; quicker than `substitute` when every variable is assigned."""
    result: Number = 0
    for monomial, coefficient in value.parts:
        product: Number = coefficient
        for factor in monomial:
            if isinstance(factor, Var):
                product = product * assignment[factor]
            else:
                inner = (evaluate(argument, assignment) for argument in factor.arguments)
                product = product * apply(factor.function, *inner).number
        result = result + product
    return result.number if isinstance(result, Term) else _plain(result)
