"""One witness in the labels shatters a set, and a forgery of each condition is rejected."""

import pytest

from setalg.errors import Rejected
from setalg.kernel.facts import prove
from setalg.kernel.rules.vc.interpolation import Interpolates, labels_of
from setalg.kernel.rules.vc.shattering import Shatters
from setalg.kernel.values.stump import Move, Ray, Stump
from setalg.language.reading import read_class, read_domain

LINE = read_domain("[0, 5]")
AT_0, AT_1 = (2 * label.term - 1 for label in labels_of(2))
THROUGH_BOTH = (AT_1 - AT_0, AT_0)


def shatter(points=((0,), (1,)), holds=True, values=THROUGH_BOTH, moves=(), guard="a, b in R"):
    lines = read_class(f"{{ {{x : a x + b >= 0}} : {guard} }}", LINE)
    return prove(Shatters(lines, points, holds), Interpolates(Stump(0, Ray(values, moves))))


def test_a_line_through_the_signs_shatters_two_points():
    assert shatter().statement.holds


@pytest.mark.parametrize(
    ("forged", "failure"),
    [
        ({"holds": False}, "is shattered"),
        ({"points": ((0,), (0,))}, "mislabels"),
        ({"points": ((0,), (7,))}, "domain"),
        ({"points": ((0,),)}, "may not depend"),
        ({"guard": "a, b in R, a >= 0"}, "not legal"),
        ({"values": (AT_1 - AT_0, AT_0 / 2), "guard": "a, b in Z"}, "sort"),
        ({"moves": (Move(False, (0, 1)),)}, "a limit"),
    ],
)
def test_a_forged_witness_is_rejected(forged, failure):
    with pytest.raises(Rejected, match=failure):
        shatter(**forged)
