"""Set questions beside sympy: how many each gets right, and the ratio of their times.

python -m benchmarks.sets

Both get the same sympy objects, built inside the timed call, since sympy computes as it builds.
"""

import math
import signal
import time

import sympy as sp
from sympy import FiniteSet, Interval, Range, Rational, oo

from setalg import Set, size
from setalg.kernel.logic.budget import time_limit

SECONDS = 10
N0, N1, Z, Q, R = sp.S.Naturals0, sp.S.Naturals, sp.S.Integers, sp.S.Rationals, sp.S.Reals
k, x, y = sp.symbols("k x y")


def image(value, base=Z):
    return sp.ImageSet(sp.Lambda(k, value), base)


def where(condition, base=Z):
    return sp.ConditionSet(x, condition, base)


def pairs(condition, base=Z):
    return sp.ConditionSet((x, y), condition, base * base)


# (question, its arguments, the right answer)
QUESTIONS = [
    ("==", lambda: (image(2 * k, N0), N0 - image(2 * k + 1, N0)), True),
    ("==", lambda: (image(3 * k) + image(6 * k), image(3 * k)), True),
    ("==", lambda: (image(2 * k) & image(3 * k), image(6 * k)), True),
    ("==", lambda: (image(2 * k) + image(2 * k + 1), Z), True),
    ("==", lambda: (image(2 * k), image(4 * k)), False),
    ("==", lambda: (N1 - (Interval(0, 1) + Interval(2, 3)), Range(4, oo)), True),
    ("==", lambda: (Z & (Interval(1, 2) + Interval.Ropen(3, 4)), Range(1, 4)), True),
    ("==", lambda: (Interval.Ropen(0, 1) + Interval(1, 2), Interval(0, 2)), True),
    ("==", lambda: (where(sp.Eq(x % 2, 0)), image(2 * k)), True),
    ("==", lambda: (where(x**2 <= 4, R), Interval(-2, 2)), True),
    ("==", lambda: (Range(0, 100, 2) & Range(0, 100, 3), Range(0, 100, 6)), True),
    ("==", lambda: (pairs(x < y) + pairs(x >= y), Z * Z), True),
    ("<=", lambda: (Interval(-5, 10), Interval(-9, 1) + Interval(8, 10)), False),
    ("<=", lambda: (Interval(0, 1), image(k**2, Interval(0, 1))), True),
    ("<=", lambda: (image(6 * k), image(3 * k)), True),
    ("<=", lambda: (image(3 * k + 1, N0), image(2 * k + 1, N0)), False),
    ("<=", lambda: (Range(10**30, oo), N1), True),
    ("<=", lambda: (Interval(0, 1) ** 2, Interval(0, 2) * Interval(-1, 1)), True),
    ("<=", lambda: (pairs(x + y <= 1, N0), FiniteSet(0, 1) ** 2), True),
    ("in", lambda: (Rational(1, 2), Q), True),
    ("in", lambda: (10**30, image(7 * k + 1)), True),
    ("in", lambda: (sp.sqrt(2), Interval(1, 2) - Q), True),
    ("in", lambda: (50, image(k**2)), False),
    ("size", lambda: (where(sp.Eq(x % 5, 3), Interval(0, 100)),), 20),
    ("size", lambda: (Z & Interval(Rational(1, 5), Rational(4, 5)),), 0),
    ("size", lambda: (Range(0, 10**12, 2) + Range(0, 10**12, 3),), 666666666667),
    ("size", lambda: (Range(10**9) ** 2 - Range(10) ** 2,), 10**18 - 100),
    ("size", lambda: (FiniteSet(1, 2, 3) * Range(5),), 15),
    ("size", lambda: (pairs(x + y <= 10, N0),), 66),
    ("size", lambda: (N0 - image(2 * k),), math.inf),
]


def by_setalg(question, *arguments):
    with time_limit(SECONDS):
        if question == "size":
            return size(Set(arguments[0]))
        if question == "in":
            return arguments[0] in Set(arguments[1])
        left, right = map(Set, arguments)
        return left == right if question == "==" else left <= right


def by_sympy(question, *arguments):
    """The most that sympy's interface can be made to say; None where it does not know."""
    if question == "size":
        return math.inf if arguments[0].is_finite_set is False else len(arguments[0])
    if question == "in":
        return arguments[0] in arguments[1]
    left, right = arguments
    if question == "<=":
        return left.is_subset(right)
    both = left.is_subset(right), right.is_subset(left)
    return True if left == right else False if False in both else None if None in both else True


def _expire(*_):
    raise TimeoutError


def timed(answer, question, build):
    sp.core.cache.clear_cache()
    start = time.process_time()
    signal.alarm(SECONDS + 1)
    try:
        result = answer(question, *build())
    except Exception:
        result = None
    signal.alarm(0)
    return result, time.process_time() - start


def main():
    signal.signal(signal.SIGALRM, _expire)
    systems = {"setalg": by_setalg, "sympy": by_sympy}
    # sympy imports parts of itself as it builds sets, and that must not count against whoever goes first.
    for _, build, _ in QUESTIONS:
        build()
    for answer in systems.values():
        for question, build, _ in (QUESTIONS[0], QUESTIONS[-3]):
            timed(answer, question, build)
    results = {
        name: [(*timed(answer, question, build), right) for question, build, right in QUESTIONS]
        for name, answer in systems.items()
    }
    for name, rows in results.items():
        right = sum(given == expected for given, _, expected in rows)
        silent = sum(given is None for given, _, _ in rows)
        print(
            f"{name}: {right} right, {len(rows) - right - silent} wrong, {silent} unanswered of {len(rows)}"
        )
    both = [(a[1], b[1]) for a, b in zip(*results.values(), strict=True) if a[0] == b[0] == a[2]]
    ours, theirs = map(sum, zip(*both, strict=True))
    print(f"on the {len(both)} that both get right, setalg takes {ours / theirs:.2f} times sympy's time")


if __name__ == "__main__":
    main()
