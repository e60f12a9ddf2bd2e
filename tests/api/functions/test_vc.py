"""Nets, sample sizes, tables and simulations, as a user meets them."""

import io
import math
import random
from fractions import Fraction

import pytest

import setalg
from setalg import HypothesisClass, InputError

POINTS = range(1, 9)
RUNS = [set(range(a, b)) for a in POINTS for b in range(a, 10)]
GEOMETRIC = "{x -> 2^-(x+1) : x in N}"


@pytest.fixture
def runs():
    return HypothesisClass("{ {a..b} : a, b in Z }", domain="{1..8}")


@pytest.mark.parametrize("seed", range(6))
def test_samples_are_judged_as_by_brute_force(runs, seed):
    chance = random.Random(seed)
    weights = {x: chance.randint(1, 5) for x in POINTS}
    masses = {x: Fraction(weight, sum(weights.values())) for x, weight in weights.items()}
    text = "{" + ", ".join(f"{x} -> {mass}" for x, mass in masses.items()) + "}"
    sample, epsilon = chance.choices(POINTS, k=5), Fraction(chance.randint(2, 5), 10)
    pairs = [(sum(masses[x] for x in run), Fraction(sum(x in run for x in sample), 5)) for run in RUNS]
    frequencies = setalg.empirical(sample, domain="{1..8}")
    assert setalg.is_net(sample, runs, epsilon, text) == all(seen or true <= epsilon for true, seen in pairs)
    near = all(abs(true - seen) <= epsilon for true, seen in pairs)
    assert setalg.is_representative(sample, runs, epsilon, text) == near

    net = set(setalg.small_net(runs, epsilon, text))
    heavy = [run for run in RUNS if sum(masses[x] for x in run) > epsilon]
    assert all(run & net for run in heavy)
    assert all(any(run & net == {x} for run in heavy) for x in net)

    concept = set(chance.sample(POINTS, 4))
    chosen = set(setalg.erm(concept, runs, frequencies))
    assert chosen in RUNS
    assert sum(x in chosen ^ concept for x in sample) == min(
        sum(x in run ^ concept for x in sample) for run in RUNS
    )


def test_the_tail_of_an_infinite_support_is_not_cut_off():
    spans = HypothesisClass("{ {a..b} : a, b in N }", domain="N")
    # The points from 3 on weigh 1/8 together, and no finite run reaches that.
    assert setalg.is_net({0, 1, 2}, spans, "1/8", GEOMETRIC)
    assert not setalg.is_net({0, 1, 2}, spans, Fraction(1, 8) - Fraction(1, 10**9), GEOMETRIC)
    assert setalg.is_representative(setalg.small_sample(spans, 0.1, GEOMETRIC), spans, 0.1, GEOMETRIC)


def test_a_violating_member_is_shown(runs):
    assert "whose probability is" in setalg.is_net.decide({1}, runs, 0.5, "uniform(X)").explain()


def test_error_sets_pair_each_point_with_the_wrong_label():
    wrong = setalg.error_sets([{1}], domain="{1, 2}")
    assert {(1, 0), (2, 1)} in wrong
    assert {(1, 1), (2, 0)} not in wrong


@pytest.mark.parametrize(
    ("arguments", "closed", "least"),
    [((1, 0.1, 0.05), 43050, 12401), ((3, 0.1, 0.05), 101104, 29646), ((10, 0.05, 0.01), 663904, 413509)],
)
def test_sample_sizes_are_the_reference_values(arguments, closed, least):
    assert (setalg.closed_sample_size(*arguments), setalg.sample_size(*arguments)) == (closed, least)


def test_the_size_from_the_growth_function_is_the_least_that_serves():
    signed = "{ [a, b] : a, b in R } union { {x : x < a or x > b} : a, b in R }"
    size = setalg.sample_size(signed, 0.2, 0.1, domain="R")
    bounds = [4 * (4 * m * m - 2 * m + 2) * math.exp(-0.04 * m / 8) for m in (size - 1, size)]
    assert bounds[0] > 0.1 >= bounds[1]


def test_a_net_size_that_is_a_whole_number_is_not_rounded_up():
    assert setalg.net_sample_size(13, "13/16", Fraction(1, 2**12)) == (4 * 13 + 8 * 13 * 4) * 16 // 13


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda h: setalg.growth(h, -1), "number of points"),
        (lambda h: setalg.growth_table(h, -1), "number of points"),
        (lambda h: setalg.shatters(h, {1, 9}), "point 9"),
        (lambda h: setalg.empirical([9], domain="{1..8}"), "point 9"),
        (lambda h: setalg.empirical([], domain="N"), "without points"),
        (lambda h: setalg.is_net({1}, h, 0, "uniform(X)"), "ε must lie"),
        (lambda h: setalg.sample_size(h, 0.1, 1), "δ must lie"),
        (lambda h: setalg.sample_size(-1, 0.1, 0.1), "at least 0"),
        (lambda h: setalg.sample_size([], 0.1, 0.1, domain="N"), "empty"),
        (lambda h: setalg.erm({1}, [], "uniform({1})", domain="N"), "empty"),
        (
            lambda h: setalg.net_sample_size("{ A subset X : A is finite }", 0.1, 0.1, domain="N"),
            "infinite VC",
        ),
        (lambda h: setalg.simulate(h, 0.1, "uniform(X)", [0]), "sizes and trials"),
    ],
)
def test_bad_input_names_its_cause(runs, call, message):
    with pytest.raises(InputError, match=message):
        call(runs)


def test_a_table_names_the_first_size_at_which_a_formula_fails(runs):
    table = setalg.growth_table(runs, 9)
    assert table.break_point == 3
    assert table.first_failure("m*(m+1)/2 + 1") == 9
    assert table.first_failure(lambda m: math.comb(min(m, 8) + 1, 2) + 1) is None


def test_a_simulation_is_seeded_and_near_the_exact_probability():
    def run():
        return setalg.simulate([{1}], 0.25, "uniform(X)", [2], trials=2000, seed=5, domain="{1, 2}")

    _, far, _, missed, _ = map(float, str(run()).splitlines()[-1].split())
    assert str(run()) == str(run())
    assert far == pytest.approx(1 / 2, abs=0.04)
    assert missed == pytest.approx(1 / 4, abs=0.04)


def test_pictures_hold_the_values_and_say_what_is_simulated(runs):
    pytest.importorskip("matplotlib")
    curve, rates = (
        setalg.growth_table(runs, 4).plot(),
        setalg.simulate(runs, 0.3, "uniform(X)", [5, 50]).plot(),
    )
    dots = next(line for line in curve.axes[0].lines if line.get_label() == "growth function")
    assert list(dots.get_ydata()) == [1, 2, 4, 7, 11]
    assert rates.get_suptitle().startswith("Simulation")
    for figure in (curve, rates):
        figure.savefig(io.BytesIO(), format="svg")
