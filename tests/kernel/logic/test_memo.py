"""Results are kept within one question only, and apart for different arguments."""

from setalg.kernel.logic.memo import remembered, remembering


def counting():
    calls = []

    @remembered
    def scaled(value, *, by=2):
        calls.append(value)
        return value * by

    return scaled, calls


def test_a_result_is_worked_out_once_within_a_question():
    scaled, calls = counting()
    with remembering():
        assert [scaled(3), scaled(4), scaled(3), scaled(3, by=5)] == [6, 8, 6, 15]
    assert calls == [3, 4, 3]


def test_nothing_is_kept_between_questions_or_outside_them():
    scaled, calls = counting()
    for _ in range(2):
        with remembering():
            scaled(3)
        scaled(3)
    assert calls == [3] * 4


def test_two_functions_do_not_share_results():
    with remembering():
        assert (remembered(abs)(-3), remembered(str)(-3)) == (3, "-3")


def test_a_long_question_keeps_a_bounded_number():
    scaled, calls = counting()
    with remembering():
        for value in [*range(10_000), 0]:
            scaled(value)
    assert calls.count(0) == 2
