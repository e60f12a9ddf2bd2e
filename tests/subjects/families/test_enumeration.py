"""Members and shapes of the levels."""

import json
from collections import Counter
from itertools import accumulate, islice, pairwise

import pytest

from setalg.cli.main import execute
from setalg.errors import InputError
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.kernel.values.finite import Sample
from setalg.language.reading import read_class, read_domain
from setalg.subjects.families.decide import same_family
from setalg.subjects.families.enumeration import members
from setalg.subjects.families.expansion import written_out

THRESHOLDS = "{ {x : x >= a} : a in Z }"
PREFIXES = "{ {1..n} : n >= 1 }"


def read(domain, hypotheses):
    return read_class(hypotheses, read_domain(domain))


def traces(entries, points):
    sample = Sample(entries[0].domain, [(x,) for x in points])
    return [sample.mask(entry.subset.formula) for entry in entries]


@pytest.mark.parametrize(
    ("domain", "hypotheses", "sizes"),
    [
        ("{0,1}^3", "{ {(x,y,z) : x = 1}, {(x,y,z) : y = 1}, {(x,y,z) : z = 1} }", [2, 8, 62, 256]),
        ("{0,1}^2", "{ {(x,y) : x = 1}, {(x,y) : y = 1} }", [2, 6, 16, 16]),
        ("{0..3}", THRESHOLDS, [2, 8, 16, 16]),
        ("{0..4}", THRESHOLDS, [2, 10, 30, 32]),
        ("{0..7}", THRESHOLDS, [2, 16, 128, 256]),
    ],
)
def test_finite_levels_have_their_known_sizes(domain, hypotheses, sizes):
    counts = Counter(entry.depth for entry in members(Algebra(read(domain, hypotheses), 3)))
    assert list(accumulate(counts[depth] for depth in range(4))) == sizes


def test_members_of_an_infinite_level_are_distinct_and_at_their_least_depth():
    entries = list(islice(members(Algebra(Closure(read("Z", "{ {a..b} : a, b in Z }")), 2)), 1000))
    masks = traces(entries, range(-60, 61))
    assert len(set(masks)) == 1000
    for entry, mask in zip(entries, masks, strict=True):
        changes = sum(a != b for a, b in pairwise(f"{mask:0121b}"))
        assert entry.depth == (0 if changes == 0 else 1 if changes <= 2 else 2)


def test_every_small_member_has_its_turn():
    entries = list(islice(members(Algebra(read("N", "{ {a} : a in N }"))), 700))
    assert set(range(8)) <= set(traces(entries, range(120)))


def test_parameters_that_repeat_one_set_do_not_stall_the_stream():
    entries = list(islice(members(read("N", "{ {x : x >= a - 10^9} : a in N }")), 5))
    assert len(set(traces(entries, range(40)))) == 5


def test_a_finite_class_with_endless_parameters_ends():
    assert len(list(members(read("{0..69}", THRESHOLDS)))) == 71


def test_an_infinite_sigma_algebra_is_refused():
    with pytest.raises(InputError, match="uncountable"):
        members(Sigma(read("N", PREFIXES)))


def test_the_shapes_of_prefixes_at_depth_one():
    shapes = written_out(Algebra(Closure(read("N", PREFIXES)), 1)).value
    expected = "{ {}, N, N+, {0} } union { {1..n} : n >= 1 } union { N minus {1..n} : n >= 1 }"
    assert len(shapes.pieces) == 6
    assert same_family(shapes, read("N", expected)).value


def test_two_thresholds_deep_a_set_changes_sides_at_most_three_times():
    shapes = written_out(Algebra(Closure(read("Z", THRESHOLDS)), 2)).value
    assert sorted(len(piece.parameters) for piece in shapes.pieces) == [2, 2, 3, 3]


def test_the_command_counts_each_depth_and_its_certificate_checks(capsys, tmp_path):
    path = str(tmp_path / "members.json")
    assert (
        execute(["enumerate", "Alg(H)", "-X", "{0..4}", "-H", THRESHOLDS, "--json", "--certificate", path])
        == 0
    )
    reply = json.loads(capsys.readouterr().out)
    assert (reply["answer"], reply["counts"], reply["complete"]) == (32, [2, 10, 30, 32], True)
    assert execute(["check", path]) == 0


def test_the_command_names_its_limit(capsys):
    assert execute(["enumerate", "clos(H)", "-X", "Q", "-H", "{ [a, oo) : a in Q }", "--limit", "9"]) == 0
    printed = capsys.readouterr().out
    assert "(0, ∞)" in printed
    assert "the first 9 of infinitely many members; --limit" in printed


def test_the_command_refuses_what_is_no_family(capsys):
    assert execute(["enumerate", "{1, 2}", "-X", "N"]) == 2
    assert "is not a family" in capsys.readouterr().err
