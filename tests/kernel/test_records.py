"""A record behaves as the frozen dataclass with the same fields does."""

import pickle
from dataclasses import FrozenInstanceError, asdict, dataclass, field, replace

import pytest

from setalg.kernel.records import record, unique_record


def declared(decorator):
    @decorator
    class Located:
        place: int = field(default=0, compare=False, repr=False, kw_only=True)

    @decorator
    class Span(Located):
        low: int
        high: int = 9
        marks: tuple = field(default_factory=tuple)

    return Span


OURS, STANDARD = declared(record), declared(dataclass(frozen=True))


@record
class Single:
    value: object


@record
class OwnHash(Single):
    def __hash__(self):
        return 7


@pytest.mark.parametrize(
    ("values", "named"),
    [((1,), {}), ((1, 2, (3,)), {}), ((), {"high": 2, "low": 1}), ((1,), {"marks": (4,), "place": 5})],
)
def test_it_is_built_shown_and_hashed_as_a_dataclass(values, named):
    ours, standard = OURS(*values, **named), STANDARD(*values, **named)
    assert (asdict(ours), repr(ours), hash(ours)) == (asdict(standard), repr(standard), hash(standard))
    assert asdict(replace(ours, low=0)) == asdict(replace(standard, low=0))


@pytest.mark.parametrize("kind", [OURS, STANDARD])
@pytest.mark.parametrize(
    ("values", "named"), [((), {}), ((1, 2, (), 4), {}), ((1,), {"low": 1}), ((1,), {"middle": 1})]
)
def test_wrong_arguments_are_refused(kind, values, named):
    with pytest.raises(TypeError):
        kind(*values, **named)


def test_equality_needs_the_same_class_and_compared_fields():
    assert OURS(1, place=1) == OURS(1, place=2) != OURS(1, 2)
    assert Single(1) != OwnHash(1)
    assert hash(OwnHash(1)) == 7


def test_a_unique_record_equals_only_itself():
    @unique_record
    class Step:
        parts: list

    one, other = Step([1]), Step([1])
    assert (one == one, one == other, len({one, other})) == (True, False, 2)


def test_it_cannot_be_changed_but_can_be_pickled():
    item = Single(1)
    with pytest.raises(FrozenInstanceError):
        item.value = 2
    with pytest.raises(FrozenInstanceError):
        del item.value
    assert pickle.loads(pickle.dumps(item)) == Single(1)


def test_a_class_that_works_out_its_fields_is_refused():
    class Late:
        def __post_init__(self):
            raise AssertionError

    with pytest.raises(TypeError, match="standard dataclass"):
        record(Late)
