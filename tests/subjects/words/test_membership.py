"""Words and digits against known answers, against the method of rays, and against brute force."""

import itertools
import json
import random
import re
from functools import cache
from pathlib import Path

import pytest

from setalg import HypothesisClass, Set, ask, check, classify
from setalg.kernel.logic import budget
from setalg.kernel.logic.words import code
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.solve.automata import at_time
from setalg.subjects.membership import decide
from setalg.subjects.membership.known_facts import Inquiry
from setalg.subjects.words.membership import facts_about
from setalg.subjects.words.trees import at_depth
from tests.support.reading import pair
from tests.support.words import BRANCHES, CYLINDERS, language, random_pattern, short_words

ROWS = json.loads((Path(__file__).parents[2] / "cases" / "words.json").read_text(encoding="utf-8"))
FAMILIES = ("sigma(H)", "Alg(clos(H))", "Alg(H)")
PATHS, CONES = "{ {x : x is a prefix of w} : w in X }", "{ {x : w is a prefix of x} : w in X }"
BITS = "{ {x : floor(x / 2^i) is odd} : i in N }"


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["name"])
def test_the_known_cases(row):
    if "question" in row:
        result = ask(row["question"], **{name: row[name] for name in "XH" if name in row})
        assert result.answer == (float("inf") if row["answer"] == "infinite" else row["answer"])
    else:
        result = classify(row["c"], HypothesisClass(row["H"], domain=row["X"]))
        assert (result.case, result.depth) == (row["case"], row.get("least_depth"))
        assert [result.member[family] for family in FAMILIES] == [row[family] for family in FAMILIES]
    assert check(result.certificate)


@pytest.mark.parametrize(
    ("concept", "case"), [("{3*2^k : k in N}", 1), ("{4^k : k in N}", 2), ("{2^k : k in N}", 2)]
)
def test_a_concept_may_have_a_quantifier_over_powers(concept, case):
    result = classify(concept, HypothesisClass("{ {x : x = 2^k} : k in N }", domain="N"))
    assert result.case == case
    assert check(result.certificate)


def linear_problem(chance):
    def atom(*names):
        value = " + ".join(f"({chance.choice([-1, 1, 1, 2])})*{name}" for name in names)
        value += f" + ({chance.randint(-3, 3)})"
        return chance.choice(
            [f"{value} >= 0"] * 3 + [f"{value} == 0", f"({value}) % {chance.randint(2, 3)} == 0"]
        )

    def condition(*names):
        return f"{atom(*names)} {chance.choice(['and', 'or'])} {atom(*chance.choice([names, names[:1]]))}"

    hypotheses = f"{{ {{x : {condition('x', 'a')}}} : a in {chance.choice('NZ')} }}"
    return pair(chance.choice("NZ"), hypotheses, f"{{x : {condition('x')}}}")


@cache
def linear_problems():
    chance = random.Random(0)
    evens = pair("N", "{ {x : x <= a and x is even} : a in N }", "{x : x is even}")
    return [evens, *(linear_problem(chance) for _ in range(10))]


def by_rays(concept, hypotheses):
    families = (Sigma(hypotheses), Algebra(Closure(hypotheses)), Algebra(hypotheses))
    return {family: decide.member(concept, family, minimise=False).answer for family in families}


def test_the_linear_problems_have_every_outcome():
    assert len({tuple(by_rays(*problem).values()) for problem in linear_problems()}) == 4


@pytest.mark.parametrize("number", range(11))
def test_linear_problems_get_the_same_answers_from_automata_and_from_rays(number):
    concept, hypotheses = linear_problems()[number]
    inquiry, source = Inquiry(concept, hypotheses), facts_about(concept, hypotheses)
    for family, answer in by_rays(concept, hypotheses).items():
        assert inquiry.pursue(family, source).statement.holds == answer
    for family in (hypotheses, Closure(hypotheses), Algebra(Closure(hypotheses), 1), Algebra(hypotheses, 2)):
        assert at_depth(concept, family).statement.holds == decide.member(concept, family).answer


def least_depth_on(words, positive, tests):
    """By trying every tree, with sets of words as tests."""

    def fits(rows, depth):
        if not rows & positive or rows <= positive:
            return True
        halves = {frozenset(rows & test) for test in tests} - {rows, frozenset()} if depth else ()
        return any(fits(half, depth - 1) and fits(rows - half, depth - 1) for half in halves)

    return next((depth for depth in range(3) if fits(frozenset(words), depth)), None)


@pytest.mark.parametrize(
    ("hypotheses", "holds"), [(CYLINDERS, str.startswith), (BRANCHES, lambda x, w: w.startswith(x))]
)
def test_depth_over_the_closure_is_that_on_the_short_words(hypotheses, holds):
    """These concepts have so few states that the words of up to five letters show their depth."""
    chance, words, depths = random.Random(1), short_words("01", 5), set()
    tests = [{x for x in words if holds(x, w)} for w in short_words("01", 6)]
    for _ in range(8):
        pattern = random_pattern(chance, "01", 1) + chance.choice(["", ".*", "0*"])
        expected = least_depth_on(words, {x for x in words if re.fullmatch(pattern, x)}, tests)
        answers = (at_depth(language(pattern), Algebra(Closure(hypotheses), d)).statement for d in range(3))
        assert next((d for d, claim in enumerate(answers) if claim.holds), None) == expected, pattern
        depths.add(expected)
    assert len(depths) >= 3


def test_a_hard_sequence_is_split_as_rarely_as_claimed():
    concept = language("(00)*")
    hard = next(fact for fact in decide.classify(concept, BRANCHES).facts if fact.statement.name == "hard")
    pairs = [[at_time(point, n) for point in (hard.rule.inside, hard.rule.outside)] for n in range(1, 5)]
    assert all(x in concept and y not in concept for x, y in pairs)
    for w in short_words("01", 10):
        member = {(code(w[:size]),) for size in range(len(w) + 1)}
        assert sum((x in member) != (y in member) for x, y in pairs) <= hard.rule.count


@pytest.mark.parametrize(
    ("domain", "hypotheses", "concept", "case", "depth"),
    [
        ("{0,1}^*", PATHS, '{x : x matches "(01)*0?"}', 3, 1),
        ("{0,1}^*", PATHS, '{x : x matches "0*1*"}', 2, None),
        ("{a,b,c}^+", CONES, '{x : x starts with "a|bc"}', 3, 2),
        ("{0,1}^*", "{ {x : x_i = 1} : i in N+ }", '{x : x contains "1"}', 2, None),
        ("{0,1}^*", "{ {x : x_i = 1} : i in N+ }", "{x : |x| is even}", 1, None),
        ("{0,1}^*", "{ {x : x <= w} : w in X }", '{"01"}', 3, 2),
        ("{0,1}^*", "{ A subset X : A is finite }", '{x : x ends with "1"}', 3, 1),
        ("{0,1}^{<=3}", CONES, '{x : x matches "0*"}', 3, 3),
        ("N", "{ {x : j*2^k <= x < (j+1)*2^k} : j, k in N }", "{x : x is even}", 2, None),
        ("N", "{ {x : floor(x / 2^k) = j} : j, k in N }", "{x : x >= 3}", 3, 2),
        ("N", "{ {x : x % 2^k = r} : k, r in N }", "{5}", 3, 1),
        ("N", "{ {x : 3^k divides x} : k in N }", "{x : digitsum(x, 3) is odd}", 1, None),
        ("N", BITS, "{x : x % 8 = 3}", 3, 3),
    ],
)
def test_further_problems(domain, hypotheses, concept, case, depth):
    result = classify(concept, HypothesisClass(hypotheses, domain=domain))
    assert (result.case, result.depth) == (case, depth)
    assert check(result.certificate)


def test_a_limit_is_shown_as_a_pumped_word():
    result = classify('{x : x matches "(01)*0?"}', HypothesisClass(PATHS, domain="{0,1}^*"))
    assert "the limit of {x : x is a prefix of w} as w = (01)ⁿ" in result.explain()
    assert [result.tree(word) for word in ("0101010", "011")] == [True, False]


def test_a_classification_says_which_theorem_applies():
    def words(concept, hypotheses, domain):
        return " ".join(classify(concept, HypothesisClass(hypotheses, domain=domain)).explain().split())

    assert "Theorems 3 and 8" in words('{x : x matches "0*"}', CONES, "{0,1}^*")
    assert "infinite VC dimension" in (hard := words("{0}", BITS, "N")) and "case 2 and not 3′" in hard
    assert "promises only case 3′" in words("{x : x is odd}", BITS, "N")


@pytest.mark.parametrize(
    ("question", "definitions", "reason"),
    [
        ('{x : x matches ".*1.{25}"} == {}', {"X": "{0,1}^*"}, "limit of 50,000 states"),
        (
            "c in sigma(H)",
            {"X": "{0,1}^*", "H": "{ {x : x contains w} : w in X }", "c": '{x : x ends with "1"}'},
            "contains",
        ),
        ("forall x in N : popcount(2x) = popcount(x)", {}, "compare digit sums"),
        (
            "c in Alg(H)",
            {"X": "N", "H": "{ {x : x <= 3^k} : k in N }", "c": "{x : popcount(x) is odd and x > 9^20}"},
            "one base",
        ),
    ],
)
def test_what_leaves_the_method_is_undecided_with_its_reason(question, definitions, reason):
    result = ask(question, **definitions)
    assert result.answer is None and reason in result.reason


def test_the_work_on_automata_is_counted():
    with budget.allowance(budget.SECOND // 100):
        assert decide.member(language("0*|1*"), Algebra(Closure(BRANCHES), 2)).answer is None


def test_words_are_points_in_python():
    ones = Set('{x : x ends with "1"}', domain="{0,1}^*")
    assert list(itertools.islice(ones, 4)) == ["1", "01", "11", "001"]
    assert ["01" in ones, "10" in ones, "21" in ones, 1 in ones] == [True, False, False, False]
    assert ones & {"1", "10"} == {"1"} and hash(ones) == hash(ones | ["01"])
    assert ask("min(A)", X="{0,1}^*", A='{"1", "011"}').answer == "011"
