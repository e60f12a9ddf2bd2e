"""A long chain of definitions has the points that Python's sets give."""

import operator
import random

import pytest

from setalg.errors import InputError
from setalg.language.documents import read_document
from setalg.language.scope import Scope

OPERATIONS = {"∪": operator.or_, "∩": operator.and_, "\\": operator.sub, "△": operator.xor}


@pytest.mark.parametrize("seed", range(12))
def test_a_chain_is_its_operations_in_turn(seed):
    rng, window = random.Random(seed), range(20)
    lines, values = ["X = N", "A0 = {0..9}"], [set(range(10))]
    for at in range(1, 90):
        sign = rng.choices(list(OPERATIONS), [20, 10, 20, 1])[0]
        other = set(rng.sample(window, 17 if sign == "∩" else 3))
        sides = [(f"A{at - 1}", values[-1]), (str(other), other)]
        sides = sides[::-1] if rng.random() < (0.03 if sign == "\\" else 0.5) else sides
        lines.append(f"A{at} = {sides[0][0]} {sign} {sides[1][0]}")
        values.append(OPERATIONS[sign](sides[0][1], sides[1][1]))
    scope = Scope(read_document("\n".join(lines)))
    for at in (89, 60, 25):
        subset = scope.subset(f"A{at}")
        assert {x for x in window if (x,) in subset} == values[at]
        assert subset == Scope(scope.document).subset(f"A{at}")


def test_an_undefined_value_inside_a_chain_is_found():
    lines = [f"A{at} = A{at - 1} ∪ {{1/{abs(at - 50)}}}" for at in range(1, 100)]
    with pytest.raises(InputError, match="division by zero") as caught:
        Scope(read_document("\n".join(["X = Q; A0 = {}", *lines]))).check()
    assert caught.value.place.line == 51
