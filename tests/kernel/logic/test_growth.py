"""Orders of growth against values far out, and sparse conditions against their density."""

import random

import pytest

from setalg.kernel.logic.formulas import Exists, all_of, eq, le, negate
from setalg.kernel.logic.growth import BOUNDED, LINEAR, growth, sparse_form
from setalg.kernel.logic.terms import Sort, Var, apply, evaluate, floor, sign, sqrt, term, total

N, X, REAL = Var("n", Sort.Z), Var("x", Sort.Z), Var("n", Sort.R)
n, x = N.term, X.term
PIECES = [
    term(1),
    n,
    n**2,
    n**3,
    floor(n**2 / 3),
    floor(n / 2),
    apply("factorial", n),
    apply("factorial", n + 1),
]
PIECES += [apply("power", 2, n), apply("power", 2, n + 1), apply("power", 3, -n), n * apply("power", 2, n)]


@pytest.mark.parametrize("seed", range(60))
def test_the_order_and_the_sign_are_those_of_the_values_far_out(seed):
    rng = random.Random(seed)
    value = total(piece * rng.choice([-2, -1, 1, 2]) for piece in rng.sample(PIECES, rng.randint(1, 3)))
    found, far = growth(value, N), evaluate(value, {N: 600})
    if found is None:
        assert len(value.parts) > 1, "only summands that may cancel leave the order open"
    elif found[0] == BOUNDED:
        assert abs(far) < 10
    else:
        assert sign(far) == found[1]
        assert (abs(far) < 10 * 600) == (found[0] == LINEAR)


@pytest.mark.parametrize(
    "atom",
    [
        Exists(N, eq(2 * x, n**2 + n)),
        Exists(N, eq(x, 3 * apply("power", 2, n) + 1)),
        Exists(N, eq(x, apply("factorial", n))),
        Exists(N, all_of([le(0, n), eq(x, apply("power", 2, n) + n)])),
        Exists(N, eq(x, floor(n**2 / 3))),
        eq(x, floor(sqrt(x)) ** 2),
        eq(apply("prime", 2 * x + 1), 1),
    ],
)
def test_images_that_outgrow_their_index_and_the_primes_are_sparse(atom):
    assert sparse_form(atom, [X]).variables == {X}


@pytest.mark.parametrize(
    "atom",
    [
        Exists(N, eq(x, 2 * n)),
        Exists(N, eq(x, floor(n / 2))),
        Exists(N, le(x, n**2)),
        Exists(REAL, eq(x, REAL.term**2)),
        Exists(N, eq(x, floor(apply("power", 2, n)) + n)),
        Exists(N, all_of([le(0, n), eq(x, floor(apply("power", 2, -n)) + n)])),
        Exists(N, all_of([le(0, n), eq(x, apply("power", 2, n + 1) - 2 * apply("power", 2, n) + n)])),
        Exists(N, eq(x, x * n**2)),
        Exists(X, eq(x, n**2)),
        negate(Exists(N, eq(x, n**2))),
        eq(apply("prime", x), 0),
        eq(apply("prime", x - 7 * floor(x / 7)), 1),
    ],
)
def test_a_condition_that_holds_on_a_positive_share_is_not_sparse(atom):
    assert sparse_form(atom, [X]) is None
