"""VC dimensions that are the rank of a comparison."""

import pytest

from setalg import ask


@pytest.mark.parametrize(
    ("domain", "hypotheses", "dimension"),
    [
        ("R^20", "{ {x : w·x + b >= 0} : w in R^20, b in R }", 21),
        ("Z^12", "{ {x : w·x > 0} : w in Z^12 }", 12),
        ("R", "{ {x : a + b x + c x^2 + d x^3 + u x^4 + v x^5 >= 0} : a, b, c, d, u, v in Z }", 6),
    ],
)
def test_a_linear_space_of_comparisons_shatters_as_many_points_as_its_dimension(
    domain, hypotheses, dimension
):
    verdict = ask("VC(H)", X=domain, H=hypotheses)
    assert (verdict.answer, verdict.checked) == (dimension, True)
