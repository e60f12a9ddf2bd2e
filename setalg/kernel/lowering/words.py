"""The operators on words and digits, as the functions of `logic/words.py`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from setalg.kernel.logic import regex
from setalg.kernel.logic.formulas import all_of, le, negate
from setalg.kernel.logic.terms import Sort, apply
from setalg.kernel.logic.words import decoded
from setalg.kernel.lowering import regions, sets
from setalg.kernel.lowering.environment import Env
from setalg.kernel.lowering.meanings import Condition, Meaning, error, written
from setalg.kernel.lowering.regions import Region, Spelled, Words
from setalg.kernel.reading.nodes import Apply
from setalg.kernel.reading.operators import Op
from setalg.kernel.values.words import passes

_TESTS = {
    Op.PREFIX: "prefix",
    Op.SUFFIX: "suffix",
    Op.SUBWORD: "infix",
    Op.MATCHES: "matches",
    Op.PRECEDES: "precedes",
}


def _word(meaning: Meaning, node: Apply) -> Spelled:
    if not isinstance(meaning, Spelled):
        raise error(node, f"{written(node)} needs a word")
    return meaning


def _all_words(node: Apply, values: Sequence[Meaning], env: Env) -> Region:
    letters = [decoded(_word(one, node).code.number) or "" for one in sets.distinct(values[0], env, node)]
    if not letters or not all(len(letter) == 1 and letter.isprintable() for letter in letters):
        raise error(node, f"{written(node)} needs an alphabet of single characters")
    return regions.space([Words("".join(sorted(letters)))])


def _tested(node: Apply, values: Sequence[Meaning], env: Env) -> Condition:
    left, right = (_word(value, node).code for value in values)
    if node.op is Op.MATCHES:
        try:
            regex.Parser("(" if (pattern := decoded(right.number)) is None else pattern).expression()
        except regex.Malformed:
            raise error(node, f"{written(node)} needs a regular expression") from None
    return Condition(passes(_TESTS[node.op], left, right))


def _letter(node: Apply, values: Sequence[Meaning], env: Env) -> Spelled:
    word, place = _word(values[0], node), env.number(values[1], node)
    env.risk(negate(regions.has_sort(place, Sort.Z)), node, "a position in a word is not an integer")
    return Spelled(apply("letter", word.code, place), word.axis)


def _letter_count(node: Apply, values: Sequence[Meaning], env: Env) -> Meaning:
    function = "length" if node.op is Op.LENGTH else "occurrences"
    return apply(function, *(_word(value, node).code for value in values)).number


def _digit_sum(node: Apply, values: Sequence[Meaning], env: Env) -> Meaning:
    number, base = env.number(values[0], node), env.number(values[1], node) if values[1:] else 2
    if not isinstance(base, int) or base < 2:
        raise error(node, f"the base in {written(node)} must be a constant integer, at least 2")
    natural = all_of([regions.has_sort(number, Sort.Z), le(0, number)])
    env.risk(negate(natural), node, "digits are taken of a number that is not in ℕ")
    return apply("digitsum", number, base).number


OPERATORS: dict[Op, Callable[[Apply, Sequence[Meaning], Env], Meaning]] = {
    Op.WORDS: _all_words,
    Op.LETTER_AT: _letter,
    **dict.fromkeys(_TESTS, _tested),
    **dict.fromkeys((Op.LENGTH, Op.OCCURRENCES), _letter_count),
    **dict.fromkeys((Op.POPCOUNT, Op.DIGITSUM), _digit_sum),
}
