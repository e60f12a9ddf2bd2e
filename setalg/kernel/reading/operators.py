"""The built-in operators, each with one meaning, and the table of their signatures."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from functools import reduce
from typing import NamedTuple

from setalg.kernel.reading.types import (
    ANYTHING,
    DISTRIBUTION,
    INTEGER,
    MASSES,
    NOTHING,
    RATIONAL,
    REAL,
    TREE,
    TRUTH,
    WORD,
    FunctionType,
    SetType,
    Type,
    coordinates,
    element_of,
    join,
    meet,
    tuple_of,
    within,
)


class Op(StrEnum):
    """An operator. `docs/language.md` gives the notation.

    An operator that depends on a surrounding set takes it as the argument "whole". That is the domain X,
    or for subsets of an arbitrary set, that set.
    """

    TRUE = auto()
    FALSE = auto()
    NOT = auto()
    AND = auto()
    OR = auto()
    IMPLIES = auto()
    IFF = auto()
    IF = auto()  # (test, yes, no), for values of any type
    ONLY_IF = auto()  # (test, value): undefined where the test fails

    EQUAL = auto()  # of any two things; sets are equal if they have the same elements
    LESS = auto()  # of numbers; two infinite sizes compare as cardinals
    AT_MOST = auto()
    IN = auto()
    SUBSET = auto()
    PROPER_SUBSET = auto()
    DIVIDES = auto()  # (d, n): n is an integer multiple of d
    CONGRUENT = auto()  # (a, b, modulus)
    EVEN = auto()
    ODD = auto()
    PRIME = auto()
    COMPOSITE = auto()
    SQUARE = auto()
    FINITE = auto()
    COUNTABLE = auto()
    CLOSED_UNDER_COUNTABLE_UNIONS = auto()  # of a class
    CLOSED_UNDER_COUNTABLE_DISJOINT_UNIONS = auto()
    CLOSED_UNDER_INCREASING_UNIONS = auto()
    CLOSED_UNDER_DECREASING_INTERSECTIONS = auto()

    INFINITY = auto()
    PI = auto()
    ADD = auto()
    NEGATE = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    QUOTIENT = auto()  # rounded down
    REMAINDER = auto()  # with the sign of the divisor
    POWER = auto()
    SQRT = auto()
    ROOT = (
        auto()
    )  # (radicand, degree): the real root, which is negative for a negative radicand and an odd degree
    ABS = auto()
    SIGN = auto()
    FLOOR = auto()
    CEIL = auto()
    MIN = auto()  # of several numbers
    MAX = auto()
    GCD = auto()
    LCM = auto()
    BINOMIAL = auto()
    FACTORIAL = auto()
    EXP = auto()
    LOG = auto()
    SIN = auto()
    COS = auto()
    TAN = auto()

    TUPLE = auto()
    COORDINATE = auto()  # (tuple, position), counted from 1

    NATURALS = auto()
    INTEGERS = auto()
    RATIONALS = auto()
    REALS = auto()
    LIST = auto()  # the set of the arguments; ∅ if there is none
    RANGE = auto()  # (a, b): the integers k with a ≤ k ≤ b
    CLOSED = auto()  # the real intervals [a, b], (a, b), (a, b] and [a, b)
    OPEN = auto()
    LEFT_OPEN = auto()
    RIGHT_OPEN = auto()
    UNION = auto()
    INTERSECTION = auto()
    DIFFERENCE = auto()  # the first set without each of the others
    SYMMETRIC_DIFFERENCE = auto()
    COMPLEMENT = auto()  # (set, whole)
    PRODUCT = auto()
    POWER_SET = auto()
    SIZE = auto()
    LEAST = auto()  # the least element of a set
    GREATEST = auto()

    CLOSURE = auto()  # of a set of real points, in all of ℝᵏ
    INTERIOR = auto()
    BIG_UNION = auto()
    BIG_INTERSECTION = auto()  # (class, whole): the intersection of no sets is the whole
    LIMSUP = auto()  # of a class each of whose pieces has one integer index, which numbers the sequence
    LIMINF = auto()
    ALGEBRA = auto()  # (class, whole) or (class, whole, depth)
    SIGMA = auto()  # (class, whole)
    CLOS = auto()  # (class, whole)
    DYNKIN = auto()  # (class, whole)
    MONOTONE = auto()  # (class, whole)

    FUNCTIONS = auto()  # (A, B): the set of all functions from A to B
    VALUE = auto()  # (f, x): f(x), and also the set A_n of a sequence
    IMAGE = auto()  # (f, A)
    PREIMAGE = auto()  # (f, B)
    COMPOSE = auto()  # (g, f): first f, then g
    SOURCE = auto()  # the A and the B of f : A -> B
    TARGET = auto()

    WORDS = auto()  # the words over an alphabet, which is a list of words of length 1
    LENGTH = auto()
    LETTER_AT = auto()  # (word, position), counted from 1: that letter, or the empty word
    PREFIX = auto()  # (u, x): u is a prefix of x
    SUFFIX = auto()
    SUBWORD = auto()  # (u, x): u occurs in x, in one piece
    MATCHES = auto()  # (x, a regular expression as a literal word)
    PRECEDES = auto()  # (u, x): u ≤ x in dictionary order
    OCCURRENCES = auto()  # (word, letter): how often the letter occurs
    POPCOUNT = auto()
    DIGITSUM = auto()  # (number, base)

    LEAF = auto()  # (truth)
    BRANCH = auto()  # (set, tree for its points, tree for the others)
    ACCEPTED = auto()  # (tree, whole): the points that the tree labels 1
    MASS = auto()  # (point, mass)
    DISTRIBUTION = auto()  # the sum of its masses
    UNIFORM = auto()


class Signature(NamedTuple):
    """The types that the arguments must be within, and the type of the result.

    The last `optional` arguments may be left out, and with `repeats` the last may stand any number of times.
    """

    arguments: tuple[Type, ...]
    result: Type | Callable[[Sequence[Type]], Type]
    optional: int = 0
    repeats: bool = False


SET = SetType(ANYTHING)
CLASS = SetType(SET)
CLOSURE_PROPERTIES = tuple(op for op in Op if op.startswith("closed_under_"))


def _function(of: Type) -> FunctionType:
    if not isinstance(of, FunctionType):
        raise TypeError("a function was expected")
    return of


def _common(types: Sequence[Type]) -> Type:
    return reduce(meet, types)


def _power(types: Sequence[Type]) -> Type:
    return join([types[0], RATIONAL]) if types[1] == INTEGER else REAL


_TABLE: dict[tuple[Op, ...], Signature] = {
    (Op.TRUE, Op.FALSE): Signature((), TRUTH),
    (Op.NOT,): Signature((TRUTH,), TRUTH),
    (Op.AND, Op.OR): Signature((TRUTH, TRUTH), TRUTH, repeats=True),
    (Op.IMPLIES, Op.IFF): Signature((TRUTH, TRUTH), TRUTH),
    (Op.IF,): Signature((TRUTH, ANYTHING, ANYTHING), lambda types: join(types[1:])),
    (Op.ONLY_IF,): Signature((TRUTH, ANYTHING), lambda types: types[1]),
    (Op.EQUAL,): Signature((ANYTHING, ANYTHING), TRUTH),
    (Op.LESS, Op.AT_MOST, Op.DIVIDES): Signature((REAL, REAL), TRUTH),
    (Op.IN,): Signature((ANYTHING, SET), TRUTH),
    (Op.SUBSET, Op.PROPER_SUBSET): Signature((SET, SET), TRUTH),
    (Op.CONGRUENT,): Signature((REAL, REAL, REAL), TRUTH),
    (Op.EVEN, Op.ODD, Op.PRIME, Op.COMPOSITE, Op.SQUARE): Signature((REAL,), TRUTH),
    (Op.FINITE, Op.COUNTABLE): Signature((SET,), TRUTH),
    CLOSURE_PROPERTIES: Signature((CLASS,), TRUTH),
    (Op.INFINITY,): Signature((), INTEGER),
    (Op.PI,): Signature((), REAL),
    (Op.ADD, Op.MULTIPLY, Op.MIN, Op.MAX): Signature((REAL, REAL), join, repeats=True),
    (Op.NEGATE, Op.ABS): Signature((REAL,), join),
    (Op.DIVIDE,): Signature((REAL, REAL), lambda types: join([*types, RATIONAL])),
    (Op.REMAINDER,): Signature((REAL, REAL), join),
    (Op.ROOT,): Signature((REAL, REAL), REAL),
    (Op.POWER,): Signature((REAL, REAL), _power),
    (Op.QUOTIENT, Op.GCD, Op.LCM, Op.BINOMIAL, Op.DIGITSUM): Signature((REAL, REAL), INTEGER),
    (Op.SIGN, Op.FLOOR, Op.CEIL, Op.FACTORIAL, Op.POPCOUNT): Signature((REAL,), INTEGER),
    (Op.SQRT, Op.EXP, Op.LOG, Op.SIN, Op.COS, Op.TAN): Signature((REAL,), REAL),
    (Op.TUPLE,): Signature((ANYTHING, ANYTHING), tuple_of, repeats=True),
    (Op.COORDINATE,): Signature((ANYTHING, REAL), lambda types: join(coordinates(types[0]))),
    (Op.NATURALS, Op.INTEGERS): Signature((), SetType(INTEGER)),
    (Op.RATIONALS,): Signature((), SetType(RATIONAL)),
    (Op.REALS,): Signature((), SetType(REAL)),
    (Op.LIST,): Signature((ANYTHING,), lambda types: SetType(join(types)), optional=1, repeats=True),
    (Op.RANGE,): Signature((REAL, REAL), SetType(INTEGER)),
    (Op.CLOSED, Op.OPEN, Op.LEFT_OPEN, Op.RIGHT_OPEN): Signature((REAL, REAL), SetType(REAL)),
    (Op.UNION, Op.SYMMETRIC_DIFFERENCE): Signature((SET, SET), join, repeats=True),
    (Op.INTERSECTION,): Signature((SET, SET), _common, repeats=True),
    (Op.DIFFERENCE,): Signature((SET, SET), lambda types: types[0], repeats=True),
    (Op.COMPLEMENT,): Signature((SET, SET), lambda types: types[1]),
    (Op.PRODUCT,): Signature(
        (SET, SET), lambda types: SetType(tuple_of(map(element_of, types))), repeats=True
    ),
    (Op.POWER_SET,): Signature((SET,), lambda types: SetType(types[0])),
    (Op.SIZE,): Signature((SET,), INTEGER),
    (Op.LEAST, Op.GREATEST): Signature((SET,), lambda types: element_of(types[0])),
    (Op.CLOSURE, Op.INTERIOR): Signature(
        (SET,), lambda types: SetType(tuple_of(REAL for _ in coordinates(element_of(types[0]))))
    ),
    (Op.BIG_UNION, Op.LIMSUP, Op.LIMINF): Signature(
        (CLASS,), lambda types: join([element_of(types[0]), SetType(NOTHING)])
    ),
    (Op.BIG_INTERSECTION,): Signature((CLASS, SET), lambda types: join([element_of(types[0]), types[1]])),
    (Op.ALGEBRA,): Signature((CLASS, SET, REAL), lambda types: SetType(types[1]), optional=1),
    (Op.SIGMA, Op.CLOS, Op.DYNKIN, Op.MONOTONE): Signature((CLASS, SET), lambda types: SetType(types[1])),
    (Op.FUNCTIONS,): Signature((SET, SET), lambda types: SetType(FunctionType(*map(element_of, types)))),
    (Op.VALUE,): Signature((ANYTHING, ANYTHING), lambda types: _function(types[0]).result),
    (Op.IMAGE,): Signature((ANYTHING, SET), lambda types: SetType(_function(types[0]).result)),
    (Op.PREIMAGE,): Signature((ANYTHING, SET), lambda types: SetType(_function(types[0]).argument)),
    (Op.COMPOSE,): Signature(
        (ANYTHING, ANYTHING),
        lambda types: FunctionType(_function(types[1]).argument, _function(types[0]).result),
    ),
    (Op.SOURCE,): Signature((ANYTHING,), lambda types: SetType(_function(types[0]).argument)),
    (Op.TARGET,): Signature((ANYTHING,), lambda types: SetType(_function(types[0]).result)),
    (Op.WORDS,): Signature((SetType(WORD),), SetType(WORD)),
    (Op.LENGTH,): Signature((WORD,), INTEGER),
    (Op.OCCURRENCES,): Signature((WORD, WORD), INTEGER),
    (Op.LETTER_AT,): Signature((WORD, REAL), WORD),
    (Op.PREFIX, Op.SUFFIX, Op.SUBWORD, Op.MATCHES, Op.PRECEDES): Signature((WORD, WORD), TRUTH),
    (Op.LEAF,): Signature((TRUTH,), TREE),
    (Op.BRANCH,): Signature((SET, TREE, TREE), TREE),
    (Op.ACCEPTED,): Signature((TREE, SET), lambda types: types[1]),
    (Op.MASS,): Signature((ANYTHING, REAL), MASSES),
    (Op.DISTRIBUTION,): Signature((MASSES,), DISTRIBUTION, repeats=True),
    (Op.UNIFORM,): Signature((SET,), DISTRIBUTION),
}
SIGNATURES = {op: signature for ops, signature in _TABLE.items() for op in ops}


def result_type(op: Op, given: Sequence[Type]) -> Type:
    """The type of the operator's result. Raises `TypeError` unless the arguments fit its signature.

    >>> result_type(Op.DIVIDE, [INTEGER, INTEGER]) == RATIONAL
    True
    """
    wanted, result, optional, repeats = SIGNATURES[op]
    if len(given) < len(wanted) - optional or (len(given) > len(wanted) and not repeats):
        raise TypeError(f"{op} cannot take {len(given)} arguments")
    further = ((one, wanted[-1]) for one in set(given[len(wanted) :]))
    if not all(within(*pair) for pair in (*zip(given, wanted, strict=False), *further)):
        raise TypeError(f"an argument of {op} has the wrong type")
    return result(given) if callable(result) else result
