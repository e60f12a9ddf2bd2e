"""The notation for words and digits: what it means, what it refuses and where, and that printing reads back."""

import random
import re

import pytest

from setalg import HypothesisClass, InputError, Set, ask
from setalg.kernel.logic.words import code
from setalg.language.printing import show
from setalg.language.reading import read_domain, read_set
from setalg.solve.simplify import simplify
from setalg.subjects.sets.decide import equal
from tests.support.words import WORDS, language, random_pattern, short_words

SHORT = short_words("01", 5)
MEANINGS = {
    'x matches "0*1|1"': lambda x: re.fullmatch("0*1|1", x),
    'x does not match "(01)*"': lambda x: not re.fullmatch("(01)*", x),
    'x starts with "01"': lambda x: x.startswith("01"),
    'x begins with "0|11"': lambda x: x.startswith(("0", "11")),
    'x does not end with "1|00"': lambda x: not x.endswith(("1", "00")),
    'x contains "11" and x does not contain "0.0"': lambda x: "11" in x and not re.search("0.0", x),
    '"10" in x': lambda x: "10" in x,
    'x is a prefix of "0110"': "0110".startswith,
    'x is not a suffix of "0110"': lambda x: not "0110".endswith(x),
    'x is a proper substring of "0110"': lambda x: x in "0110" and x != "0110",
    '"01" < x <= "101"': lambda x: "01" < x <= "101",
    'x >= "1" or x == ""': lambda x: x >= "1" or not x,
    "|x| is odd and length(x) > 1": lambda x: len(x) in (3, 5),
    "x_2 = 1": lambda x: x[1:2] == "1",
    'x_3 != "0"': lambda x: x[2:3] != "0",
    "x_1 == x_{|x|}": lambda x: x[:1] == x[-1:],
    "x_4 in {0, 1}": lambda x: len(x) > 3,
    "exists i in N+, b in {0, 1} : x_i = b and x_{i+1} = b": lambda x: "00" in x or "11" in x,
    'popcount(x) is even and occurrences(x, "0") < 2': lambda x: x.count("1") % 2 == 0 and x.count("0") < 2,
    'forall w in X : w is a prefix of x implies w does not end with "10"': lambda x: "10" not in x,
}


@pytest.mark.parametrize("condition", MEANINGS)
def test_a_condition_holds_of_the_words_that_python_gives(condition):
    found = Set(f"{{x : ({condition}) and |x| <= 5}}", domain="{0,1}^*")
    assert list(found) == [word for word in SHORT if MEANINGS[condition](word)]


@pytest.mark.parametrize("latex", [False, True])
@pytest.mark.parametrize("condition", MEANINGS)
def test_a_set_reads_back_as_printed(condition, latex):
    written = read_set(f"{{x : {condition}}}", WORDS)
    for form in (written, simplify(written)):
        assert equal(read_set(show(form, latex), WORDS), written).answer


@pytest.mark.parametrize("condition", MEANINGS)
def test_a_question_reads_back_as_it_was_read(condition):
    first = ask(f'"01" in {{x : {condition}}}', X="{0,1}^*")
    assert ask(first.read_as, X="{0,1}^*").read_as == first.read_as


def test_the_short_form_of_a_random_language_is_that_language():
    chance = random.Random(5)
    for _ in range(40):
        patterns = [random_pattern(chance, "01", 3) for _ in range(2)]
        text = show(simplify(read_set(" xor ".join(show(language(each)) for each in patterns), WORDS)))
        again = read_set(text, WORDS)
        for word in SHORT:
            first, second = (bool(re.fullmatch(each, word)) for each in patterns)
            assert ((code(word),) in again) == (first != second), (patterns, text)


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ('{x : x matches "0*"} | {x : x matches "1*"}', '{x : x matches "0*|1*"}'),
        ('{x : x matches "(0|1)*11(0|1)*"}', '{x : x contains "11"}'),
        ('{x : x matches "((0|1)(0|1))*"}', "{x : |x| ≡ 0 (mod 2)}"),
        ('{x : x is a prefix of "01"}', '{"", "0", "01"}'),
        ("{x : |x| > 0}", '{0,1}^* \\ {""}'),
        ('{x : x contains "11"} minus {x : x contains "1"}', "∅"),
    ],
)
def test_a_set_prints_short(text, printed):
    assert repr(Set(text, domain="{0,1}^*")) == printed


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("{0,1}^{<=3}", 15),
        ("{a, b, c}^{<3}", 13),
        ('{x in {0,1}^+ : |x| <= 4 and x does not contain "11"}', 18),
        ('{"(", "*"}^{<=2} minus {""}', 6),
        ("{0,1}^{<=1} x {1..3}", 9),
    ],
)
def test_a_domain_has_its_words_and_reads_back(text, count):
    domain = read_domain(text)
    assert len(Set("X", domain=text)) == len(Set("X", domain=show(domain))) == count


def test_the_alphabet_may_be_named_and_the_caret_left_out():
    assert ask('{x : x_1 = a} == {x : x matches "a.*"}', S="{a, b}", X="S^*").answer
    assert read_domain("{0,1}*") == WORDS


@pytest.mark.parametrize(
    "text",
    [
        "{ {x : w is a prefix of x} : w in X }",
        '{ {w} : w in {"0", "11"} }',
        "{ {x : u < x <= w} : u, w in {0,1}^+ }",
        "{ {x : x_i = 1 and |x| < n} : i, n in N }",
    ],
)
def test_a_class_reads_back_as_printed(text):
    written = HypothesisClass(text, domain="{0,1}^*")
    assert HypothesisClass(repr(written), domain="{0,1}^*") == written


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ('{x : x matches "0(1"}', 18, "not closed"),
        ('{x : x starts with "0|*"}', 23, "to repeat"),
        ('{x : x matches "012"}', 19, "not a letter"),
        ('{"0", "1a"}', 9, "not a letter"),
        ("{x : x_1 = 2}", 12, "not a letter"),
        ('{x : x == "0*"}', 13, "stands after matches"),
        ("{x : x matches 0*}", 16, "quotation marks"),
        ("{x : x == 0}", 11, "Quote a word"),
        ("{x : x + 1 > 0}", 6, "is a word, but a number"),
        ("{x : x_0 = 1}", 6, "numbered from 1"),
        ("{x : 3 is a prefix of x}", 6, "a word is needed"),
        ("{x : occurrences(x) = 1}", 6, "cannot take 1"),
    ],
)
def test_a_fault_is_an_error_at_its_place(text, column, message):
    with pytest.raises(InputError, match=message) as caught:
        ask(text, X="{0,1}^*")
    assert caught.value.place.column == column


@pytest.mark.parametrize(
    ("domain", "text", "message"),
    [
        ("{-1, 1}^*", "X", "not one character"),
        ("{tea, milk}^+", "X", "not one character"),
        ("N", '{x : x matches "0*"}', "X has none"),
        ("N", "{0,1}^*", "only as the domain"),
        ("Z", "{x : popcount(x) is odd}", "not in ℕ"),
        ("N", "{x : digitsum(x, 1) is odd}", "at least 2"),
        ("{0,1}^*", "X == N", "compared with a number"),
    ],
)
def test_words_and_numbers_are_kept_apart(domain, text, message):
    with pytest.raises(InputError, match=message):
        ask(text, X=domain)


def test_the_verbs_and_functions_are_still_free_as_names():
    assert ask("2 matches + length + ends == 9", matches="3", length="1", ends="2").answer
    assert ask("popcount == 14", popcount="14").answer


def test_digit_sums_agree_with_python():
    found = Set("{x : x < 300 and popcount(x) = 3 and digitsum(x, 2) is odd}", domain="N")
    assert list(found) == [x for x in range(300) if x.bit_count() == 3]
    assert len(Set("{x : x < 10^30 and digitsum(x) = 2}", domain="N")) == 30 + 30 * 29 // 2


def test_a_word_without_its_quotes_is_pointed_out():
    with pytest.raises(InputError, match='Quote a word, as in "ab"'):
        ask("{x : x starts with ab}", X="{a,b}^*")
