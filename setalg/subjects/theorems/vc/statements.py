"""The statements of the VC notes (CS 294-220, Spring 2021), with their checks and false twins."""

from __future__ import annotations

from fractions import Fraction
from functools import partial

from setalg.subjects.theorems.framework import Check, Mode, Theorem
from setalg.subjects.theorems.vc import classes, learning, logarithms, probabilities
from setalg.subjects.vc.sample_sizes import net_size

_INEQUALITIES = {
    15: "For x > 0, x > 2 ln x.",
    16: "For x, a > 0, x ≥ 2a ln a gives x ≥ a ln x.",
    17: "For x, a > 0, x < a ln x gives x < 2a ln a.",
    18: "For x, a > 0, x ≤ a ln x gives x ≤ ea ln(ea)/(e − 1), and strictly if the first is strict.",
    19: "For a ≥ 1 and b, x > 0, x ≥ 4a ln 2a + 2b gives x ≥ a ln x + b.",
}


def _inequality(number: int) -> Theorem:
    twin, test, names = logarithms.TWINS[number]
    checks = (
        Check(Mode.PROOF, partial(logarithms.proof, number)),
        Check(Mode.EXAMPLE, partial(logarithms.on_grid, test, names), twin),
    )
    return Theorem("VC", f"Claim {number}", _INEQUALITIES[number], checks)


THEOREMS = (
    Theorem(
        "VC",
        "Lemma 2",
        "With VC(H) = d, m points have at most C(m, 0) + … + C(m, d) traces; for 1 ≤ d ≤ m that is at most "
        "(em/d)^d, and for d ≥ 3 at most m^d.",
        (
            Check(Mode.FINITE, partial(classes.binomial_bound, 0)),
            Check(Mode.EXAMPLE, partial(classes.power_bounds, 3)),
            Check(Mode.FINITE, partial(classes.binomial_bound, -1), "the sum may end at d − 1"),
            Check(Mode.EXAMPLE, partial(classes.power_bounds, 2), "(em/d)^d ≤ m^d also for d = 2"),
            Check(Mode.INSTANCE, classes.on_own_class, needs=("H",)),
        ),
        ("sauer",),
    ),
    Theorem(
        "VC",
        "Claim 3",
        "A class has no more traces on a finite set than the set has shattered subsets.",
        (
            Check(Mode.FINITE, classes.traces_at_most_shattered),
            Check(Mode.FINITE, classes.traces_equal_shattered, "the two numbers are equal"),
            Check(Mode.INSTANCE, classes.on_own_class, needs=("H",)),
        ),
    ),
    Theorem(
        "VC",
        "Theorem 8",
        "A sample of size O((d ln(1/ε) + ln(1/δ))/ε) is an ε-net with probability 1 − δ.",
        (
            Check(Mode.EXAMPLE, partial(probabilities.nets_are_likely, net_size)),
            Check(Mode.SIMULATION, partial(learning.simulated_intervals, nets=True)),
            Check(
                Mode.EXAMPLE,
                partial(probabilities.nets_are_likely, probabilities.one_set_size),
                "ln(1/δ)/ε draws suffice for every class",
            ),
            Check(Mode.INSTANCE, partial(learning.simulated_own, nets=True), needs=("H", "P")),
        ),
        ("nets",),
    ),
    Theorem(
        "VC",
        "Theorem 9",
        "A sample fails to be ε-representative with probability at most 4·τ(2m)·exp(−ε²m/8).",
        (
            Check(Mode.EXAMPLE, probabilities.deviation_bound),
            Check(Mode.SIMULATION, partial(learning.simulated_intervals, nets=False)),
            Check(
                Mode.EXAMPLE,
                probabilities.single_bound,
                "the bound 2·exp(−2ε²m) for one set holds for a class",
            ),
            Check(Mode.INSTANCE, partial(learning.simulated_own, nets=False), needs=("H", "P")),
        ),
        ("uniform-convergence", "9a"),
    ),
    Theorem(
        "VC",
        "Claim I",
        "For m ≥ 8·ln 4/ε², P[E₁] ≤ 2·P[E₂]. In E₁ a hypothesis is off by more than ε, and in E₂ it is also "
        "within ε/2 on a second sample.",
        (
            Check(Mode.EXAMPLE, partial(probabilities.ghost_sample, 2)),
            Check(Mode.EXAMPLE, partial(probabilities.ghost_sample, 1), "P[E₁] ≤ P[E₂]"),
        ),
        ("symmetrisation", "claim-1"),
    ),
    Theorem(
        "VC",
        "Claim II",
        "P[E₂] ≤ 2·τ(2m)·exp(−ε²m/8), by swapping the two samples pair by pair.",
        (
            Check(Mode.EXAMPLE, partial(probabilities.union_over_traces, Fraction(1, 8))),
            Check(Mode.EXAMPLE, probabilities.random_swaps),
            Check(
                Mode.EXAMPLE,
                partial(probabilities.union_over_traces, Fraction(8)),
                "the exponent may be −8ε²m",
            ),
        ),
        ("symmetrisation", "claim-2"),
    ),
    Theorem(
        "VC",
        "Claim III",
        "The closed-form sample size brings 4·(2em/d)^d·exp(−ε²m/8) down to δ.",
        (
            Check(Mode.EXAMPLE, partial(probabilities.closed_form_suffices, 1)),
            Check(
                Mode.EXAMPLE,
                partial(probabilities.closed_form_suffices, 4),
                "a quarter of that size does too",
            ),
        ),
    ),
    Theorem(
        "VC",
        "Theorem 13",
        "Finite VC dimension, uniform convergence, and PAC learnability, agnostic or not, by ERM or at all, coincide.",
        (
            Check(Mode.FINITE, partial(learning.minimisers_are_good, 2)),
            Check(Mode.EXAMPLE, partial(learning.no_free_lunch, 1)),
            Check(
                Mode.FINITE,
                partial(learning.minimisers_are_good, 1),
                "on an ε-representative sample ERM is within ε, not just 2ε, of the best",
            ),
            Check(
                Mode.EXAMPLE, partial(learning.no_free_lunch, 8), "every learner still fails with 4d draws"
            ),
            Check(Mode.INSTANCE, learning.own_class_learnable, needs=("H",)),
        ),
        ("fundamental",),
    ),
    Theorem(
        "VC",
        "Theorem 14",
        "For a class of more than one hypothesis, sample complexity grows linearly with the VC dimension.",
        (
            Check(Mode.EXAMPLE, learning.linear_in_dimension),
            Check(
                Mode.EXAMPLE, learning.free_of_dimension, "the sample size need not depend on the dimension"
            ),
        ),
        ("sample-complexity",),
    ),
    *map(_inequality, _INEQUALITIES),
)
