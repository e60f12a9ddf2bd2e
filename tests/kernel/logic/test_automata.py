"""The automata against evaluation, Python's `re`, and the linear solver."""

import itertools
import random
import re
import tracemalloc

import pytest

from setalg.errors import Undecided
from setalg.kernel.logic import regex, solver
from setalg.kernel.logic.automata import decide
from setalg.kernel.logic.automata.machine import count
from setalg.kernel.logic.automata.tracks import Kind
from setalg.kernel.logic.formulas import (
    Exists,
    all_of,
    among,
    any_of,
    divides,
    eq,
    exists,
    forall,
    holds,
    le,
    lt,
    ne,
    negate,
)
from setalg.kernel.logic.terms import Sort, Var, apply, floor, maximum
from setalg.kernel.logic.words import code, decoded
from setalg.kernel.values.words import matches, over, passes, pumped
from tests.support.words import random_pattern, short_words

U, V, I, K, A, B = (Var(name, Sort.Z) for name in "uvikab")  # noqa: E741
u, v, i, k, a, b = (variable.term for variable in (U, V, I, K, A, B))
WORDS = [code(word) for word in short_words("01", 3)]
RANGES = {U: WORDS, V: WORDS, I: range(-2, 6), K: range(5), A: range(-9, 18), B: range(12)}
GUARDS = {U: over(u, "01"), V: over(v, "01"), K: le(0, k), B: le(0, b)}


def length(word):
    return apply("length", word)


def power(base, exponent):
    return apply("power", base, exponent)


def spelling(track, value):
    if track.kind is Kind.WORD:
        symbols = [ord(letter) for letter in decoded(value)]
    elif track.kind is Kind.TALLY:
        symbols = [1] * abs(value) * track.scale
    else:
        symbols = [abs(value) // track.scale**place % track.scale for place in range(6)]
    return [track.symbols.index(-symbol if value < 0 else symbol) for symbol in symbols]


def accepts(automaton, values):
    state = 0
    strings = [spelling(track, values[track.variable]) for track in automaton.tracks]
    for column in itertools.zip_longest(*strings, fillvalue=0):
        for symbol in column:
            state = automaton.rows[state][symbol]
    return automaton.accepting[state]


ATOMS = [
    passes("prefix", u, v),
    passes("prefix", u, u),
    passes("prefix", code("01"), v),
    passes("prefix", u, code("0a1")),
    passes("precedes", u, v),
    passes("precedes", code("10"), v),
    passes("suffix", code("01"), u),
    passes("suffix", u, code("011")),
    passes("infix", code("11"), u),
    passes("infix", u, code("011")),
    eq(u, v),
    lt(u, v),
    le(u, v),
    le(u, code("01")),
    le(code("10") + 5, u),
    le(code("1") << 32, u),
    le(-3, u),
    eq(u, code("101")),
    among([u, v], [(code("0"), code("")), (code("11"), code("010"))]),
    le(length(u), i),
    eq(length(u), length(v) + 1),
    eq(length(u), 2 * i + 1),
    le(length(u) + length(v), 4),
    divides(3, length(u) - i),
    lt(floor(length(u) / 2), i),
    le(maximum(length(u), length(v)), k),
    eq(apply("letter", u, i), code("1")),
    eq(apply("letter", u, i), apply("letter", v, i + 1)),
    eq(apply("letter", u, length(u)), v),
    eq(apply("letter", u, 2 * k), code("0")),
    passes("precedes", apply("letter", u, 1), apply("letter", u, 2)),
    divides(2, apply("occurrences", u, code("1")) + k),
    le(apply("occurrences", u, code("0")), 1),
    eq(u, pumped("1", "0", "", i)),
    passes("prefix", u, pumped("", "01", "1", k)),
    eq(apply("matches", u, code("0*")) + apply("prefix", u, v), 1),
    le(a, power(2, k)),
    eq(a, power(4, k) - 3 * b),
    lt(power(2, k - 1), a),
    le(a / power(2, k), 2),
    eq(a, power(2, k) * floor(a / power(2, k))),
    eq(a - power(3, k) * floor(a / power(3, k)), b),
    divides(2, floor(a / power(2, k)) + 1),
    eq(floor(a / power(2, k + 1)), floor(b / power(2, k + 1))),
    le(floor(a / (3 * power(2, k))), 1),
    le(5, floor(b / power(10, k)) - 10 * floor(floor(b / power(10, k)) / 10)),
    le(floor(a / 40), -1),
    divides(3, power(2, k) + a),
    divides(2, apply("digitsum", a, 2)),
    divides(3, apply("digitsum", a + b, 10) - i),
    eq(apply("digitsum", a / 2, 2), 0),
    le(apply("digitsum", power(2, k) + b, 2), 2),
]


@pytest.mark.parametrize("atom", ATOMS, ids=range(len(ATOMS)))
def test_an_atom_and_its_negation_accept_where_they_evaluate_to_true(atom):
    variables = sorted(decide.free_variables(atom))
    guards = [GUARDS[variable] for variable in variables if variable in GUARDS]
    yes, no = (decide.Translation(all_of([*guards, side])).automaton() for side in (atom, negate(atom)))
    choices = list(itertools.product(*(RANGES[variable] for variable in variables)))
    for choice in random.Random(0).sample(choices, min(len(choices), 250)):
        values = dict(zip(variables, choice, strict=True))
        assert accepts(yes, values) == holds(atom, values) != accepts(no, values), values


def test_regular_expressions_agree_with_pythons():
    chance, tried = random.Random(1), short_words("ab", 5)
    for _ in range(150):
        pattern = random_pattern(chance, "ab", 4)
        automaton = decide.Translation(all_of([over(u, "ab", 0, 5), matches(u, pattern)])).automaton()
        expected = [bool(re.fullmatch(pattern, word)) for word in tried]
        assert [accepts(automaton, {U: code(word)}) for word in tried] == expected, pattern
        assert [regex.matcher(pattern).matches(word) for word in tried] == expected, pattern
        assert count(automaton) == sum(expected)


@pytest.mark.parametrize(
    ("pattern", "position"),
    [
        *[("(01", 0), ("0)1", 1), ("*0", 0), ("0|+", 2), ("0+?", 2), ("[01", 0), ("[]", 0), ("0{2", 1)],
        *[("0{3,1}", 1), ("[1-0]", 3), (r"0\d", 1), ("0\\", 1), ("0]", 1), ("(" * 60, 50)],
    ],
)
def test_a_malformed_expression_is_refused_at_its_place(pattern, position):
    with pytest.raises(regex.Malformed) as caught:
        regex.matcher(pattern)
    assert caught.value.position == position


def random_linear(chance, depth):
    if depth:
        parts = [random_linear(chance, depth - 1) for _ in range(2)]
        return chance.choice([all_of, all_of, any_of])(parts)
    value = sum(chance.randint(-3, 3) * each for each in (a, b, i)) + chance.randint(-9, 9)
    options = [le(value, 0), eq(value, 0), ne(value, 0), divides(chance.randint(2, 4), value)]
    return chance.choice([*options, le(floor(value / 3), a)])


def test_linear_conditions_get_the_answers_of_the_linear_solver():
    chance, answers = random.Random(2), set()
    for _ in range(12):
        formula = all_of([random_linear(chance, 1), random_linear(chance, 1), le(-2, i), le(i, 1), le(a, b)])
        found = decide.solution(formula)
        assert (found is not None) == decide.satisfiable(formula) == solver.satisfiable(formula)
        assert found is None or holds(formula, solver.Model(found))
        answers.add(found is None)
    assert answers == {True, False}


def test_bounded_quantifiers_agree_with_trying_every_word():
    chance, pool = random.Random(3), [atom for atom in ATOMS if decide.free_variables(atom) == {U, V}]
    for _ in range(40):
        first, second = (chance.choice([atom, negate(atom)]) for atom in chance.sample(pool, 2))
        body = chance.choice([all_of, any_of])([first, second])
        sentence = forall(
            [U], any_of([negate(over(u, "01", 0, 3)), exists([V], all_of([over(v, "01", 0, 3), body]))])
        )
        expected = all(any(holds(body, {U: x, V: y}) for y in WORDS) for x in WORDS)
        assert solver.satisfiable(sentence) == expected


def test_a_witness_may_be_longer_than_every_free_value():
    longer = exists([V], all_of([over(v, "01"), le(length(u) + 5, length(v))]))
    assert solver.impossible(all_of([over(u, "01"), negate(longer)]))


def test_arbitrarily_large_values_are_told_from_some():
    def often(body):
        return solver.satisfiable(Exists(K, all_of([le(0, k), body]), often=True))

    assert often(divides(3, power(2, k) - 1))
    assert not often(le(power(2, k), 1000))


@pytest.mark.parametrize(
    "formula",
    [
        negate(matches(u, ".*")),
        all_of([any_of([over(u, "0"), le(0, a)]), negate(matches(u, ".*"))]),
        all_of([over(v, "01"), negate(passes("prefix", u, v))]),
        all_of([over(u, "01"), over(v, "01"), eq(u + 1, v)]),
        all_of([over(u, "01"), over(v, "01"), eq(length(u) + length(v), i)]),
        all_of([over(u, "01"), over(v, "01"), passes("infix", u, v)]),
        all_of([over(u, "01"), le(0, k), eq(length(u), power(2, k))]),
        all_of([le(0, k), le(0, b), eq(power(2, k), power(3, b) + 1)]),
        all_of([le(0, k), eq(power(4, k), power(2, k) + a)]),
        all_of([le(0, k), eq(a, b * power(2, k))]),
        eq(2 * power(2, i), 1),
        eq(apply("digitsum", a, 2), apply("digitsum", b, 2) + 1),
        all_of([divides(2, apply("digitsum", a, 2)), lt(0, Var("q", Sort.Q).term)]),
        all_of([over(u, "01"), matches(u, "(")]),
        all_of([over(u, "01"), passes("prefix", 2**40 - 1, u)]),
    ],
)
def test_what_is_not_automatic_is_undecided(formula):
    with pytest.raises(Undecided):
        decide.Translation(formula).automaton()


@pytest.mark.parametrize("pattern", [".*1.{30}", "(0{999}){999}", "(.?){20000}"])
def test_an_automaton_that_outgrows_the_limit_is_undecided_in_little_memory(pattern):
    tracemalloc.start()
    try:
        with pytest.raises(Undecided, match="limit of 50,000 states"):
            solver.satisfiable(all_of([over(u, "01"), matches(u, pattern)]))
        assert tracemalloc.get_traced_memory()[1] < 200_000_000
    finally:
        tracemalloc.stop()
