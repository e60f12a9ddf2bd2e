"""A long chain of operations stays shallow, and keeps its meaning."""

import operator
import random

import pytest

from setalg import Set


@pytest.mark.parametrize("seed", range(3))
def test_a_long_chain_of_operations_gives_what_pythons_sets_give(seed):
    chance, symbolic, plain = random.Random(seed), Set(set(), domain="N"), set()
    for step in range(800):
        part = set(chance.sample(range(300), 2))
        operation = operator.or_ if step % 2 or chance.random() < 0.1 else operator.sub
        symbolic, plain = operation(symbolic, Set(part, domain="N")), operation(plain, part)
    assert symbolic == plain
