"""The statements of the VC notes hold, and each false twin is refuted."""

from fractions import Fraction
from itertools import product

import pytest

from setalg.kernel.values.distribution import uniform
from setalg.kernel.values.domain import Subset
from setalg.language.reading import read_class, read_domain
from setalg.subjects.theorems.framework import Setting, Status
from setalg.subjects.theorems.vc.probabilities import Instance
from setalg.subjects.theorems.vc.statements import THEOREMS

DOMAIN = read_domain("{1..6}")
OWN = {"H": read_class("{ {a..b} : a, b in Z }", DOMAIN), "P": uniform(Subset(DOMAIN, DOMAIN.formula))}


@pytest.mark.parametrize("theorem", THEOREMS, ids=lambda theorem: theorem.name)
def test_a_statement_stands_and_its_twin_falls(theorem):
    assert any(check.twin for check in theorem.checks)
    for check in theorem.checks:
        status = check.run(Setting(2, OWN)).status
        assert status in ({Status.REFUTED} if check.twin else {Status.HOLDS, Status.ILLUSTRATED})


def test_exact_probabilities_are_those_of_listing_every_double_sample():
    sets, urn, epsilon = [{0}, {1, 2}, {2}], [0, 1, 1, 2, 2, 2], Fraction(2, 5)

    def gaps(sample):
        return [
            abs(Fraction(sum(x in s for x in sample), 2) - Fraction(sum(x in s for x in urn), 6))
            for s in sets
        ]

    samples = [gaps(sample) for sample in product(urn, repeat=2)]
    first = Fraction(sum(max(one) > epsilon for one in samples), 36)
    pairs = (zip(one, other, strict=True) for one, other in product(samples, samples))
    second = Fraction(sum(any(a > epsilon and b <= epsilon / 2 for a, b in pair) for pair in pairs), 36**2)
    instance = Instance(1 << 0b001 | 1 << 0b110 | 1 << 0b100, (1, 2, 3), epsilon, 2)
    assert (instance.first_event, instance.second_event) == (first, second)
    assert 0 < second < first < 1
