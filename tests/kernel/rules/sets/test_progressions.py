"""The rules for infinite sparse sets accept true evidence, and reject a forgery for each side condition."""

from dataclasses import replace

import pytest

from setalg.errors import Rejected
from setalg.kernel.facts import prove
from setalg.kernel.logic.formulas import Exists, eq
from setalg.kernel.logic.terms import Sort, Var, apply, term
from setalg.kernel.rules.sets.progressions import AlmostAll, AlongProgression, Progression
from setalg.kernel.rules.sets.relations import STEP, Size
from setalg.language.reading import read_domain, read_set

s, n = STEP.term, Var("n", Sort.Z)
PRIME = eq(apply("prime", s), 1)
ONE_MOD_FOUR = Progression((4 * s + 1,), (4, 1))


def infinite(text, count=None, domain="N"):
    return Size(read_set(text, read_domain(domain)), count)


def test_progressions_of_squares_factorials_and_primes_are_infinite():
    prove(infinite("squares"), AlongProgression(Progression((s**2,), roots=(s,))))
    prove(infinite("{n! : n in N}"), AlongProgression(Progression((apply("factorial", s), s))))
    prove(infinite("primes inter {x : x % 4 == 1}"), AlongProgression(ONE_MOD_FOUR))


@pytest.mark.parametrize(
    ("why", "claim", "progression"),
    [
        ("infinity only", infinite("primes", 3), ONE_MOD_FOUR),
        ("wrong length", infinite("primes"), replace(ONE_MOD_FOUR, values=())),
        ("variable's sort", infinite("{x : 0 <= x}"), Progression((s / 2,))),
        ("not positive", infinite("primes"), replace(ONE_MOD_FOUR, modulus=0)),
        ("few terms", infinite("primes inter evens"), Progression((2 * s + 2,), (2, 2))),
        ("few terms", infinite("{x : x < 0}"), Progression((s,), (0, 1))),
        ("few terms", infinite("{x : x <= 3}"), Progression((s,), (-1, 5))),
        (
            "is negative",
            infinite("{(x,y) : sqrt(x) + y = 0}", domain="N^2"),
            Progression((s**2, s), roots=(-s,)),
        ),
        ("leaves the set", infinite("primes"), replace(ONE_MOD_FOUR, primes=None)),
        ("leaves the set", infinite("primes inter {x : x % 4 == 3}"), ONE_MOD_FOUR),
        ("does not run off", infinite("{4}"), Progression((term(4),))),
    ],
)
def test_a_forged_progression_is_rejected(why, claim, progression):
    with pytest.raises(Rejected, match=why):
        prove(claim, AlongProgression(progression))


def test_almost_all_numbers_are_neither_prime_nor_a_cube():
    prove(infinite("N minus primes"), AlmostAll((0,), (1,), (PRIME,)))
    prove(
        infinite("{x : not exists n in Z : x = n^3}"), AlmostAll((0,), (1,), (Exists(n, eq(s, n.term**3)),))
    )


@pytest.mark.parametrize(
    ("why", "claim", "rule"),
    [
        ("infinity only", infinite("N minus primes", 0), AlmostAll((0,), (1,), (PRIME,))),
        ("wrong length", infinite("N minus primes"), AlmostAll((0, 0), (1, 1), (PRIME,))),
        ("stands still", infinite("{4}"), AlmostAll((4,), (0,), ())),
        ("not sparse", infinite("{}"), AlmostAll((0,), (1,), (Exists(n, eq(s, n.term)),))),
        ("not sparse", infinite("{}"), AlmostAll((0,), (1,), (eq(s, n.term**2),))),
        ("lacks other points", infinite("primes"), AlmostAll((0,), (1,), (PRIME,))),
    ],
)
def test_a_forged_density_argument_is_rejected(why, claim, rule):
    with pytest.raises(Rejected, match=why):
        prove(claim, rule)
