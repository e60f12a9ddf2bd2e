"""A part that needs a single value is never lowered with a variable left in it."""

import pytest

from setalg.api.functions import RESULT_TYPES
from setalg.errors import InputError
from setalg.kernel.logic.formulas import TRUE
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.lowering.conversion import codes
from setalg.kernel.lowering.meanings import DependsOnVariable
from setalg.kernel.lowering.regions import Coded, Names, Region
from setalg.kernel.reading.nodes import EMPTY
from setalg.language.documents import read_document
from setalg.language.scope import Scope


def lowered(text, file="X = Z; H = { {1}, {2} }"):
    return Scope(read_document(file), functions=RESULT_TYPES).read(text)


@pytest.mark.parametrize(
    "condition",
    [
        "binomial(k, 2) = 1",
        "k * oo = oo",
        "{1} in {A subset X : size(A) = k}",
        "sum(i : i in Z) = k",
        "sum(i : i in {1, 2}, i < k) = 1",
        "sum(sign(k - i) : i in {1, 2}) = 1",
        "growth(H, k) = 1",
        "growth(H, sign(k)) = 1",
        "probability({1}, {0 -> 1/2, k -> 1/2}) = 1",
        "(1, 2, 3)_k = 1",
        "1 in tree({1}, k > 0, 0)",
        "limsup({ {n} : n in N, n * k > n^2 }) = {}",
        "exists A subset {0..k} : 1 in A",
        "N in {A subset N : A is finite or k > 0}",
        "size({∅, 1, k}) = 2",
        "size({ ⟨∅, n⟩ : n in {0..k} }) = 2",
    ],
)
def test_a_part_that_depends_on_a_variable_has_no_single_value(condition):
    with pytest.raises(DependsOnVariable):
        lowered(f"exists k in N : {condition}")


def test_only_a_sequence_has_a_limit_superior():
    with pytest.raises(InputError, match="goes on for ever"):
        lowered("limsup({ {n} : n in {1..99} })")


def test_a_point_with_a_variable_is_no_argument():
    with pytest.raises(DependsOnVariable):
        lowered("exists k in N : growth(H, (k, 1)) = 1", "X = Z^2; H = {X}")


def test_a_name_from_another_list_has_no_position_in_the_domain():
    points = Region((Names(("a", "b")),), TRUE)
    with pytest.raises(DependsOnVariable):
        codes((Coded(Var("k", Sort.Z).term, Names(("b", "a"))),), points, EMPTY)
