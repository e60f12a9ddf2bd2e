"""Words, and the terms and conditions that speak of them. Inside a formula a word is the integer that codes it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Self

from setalg.kernel.logic import words
from setalg.kernel.logic.formulas import Among, Compare, Exists, Formula, atoms, eq, free_variables, le, ne
from setalg.kernel.logic.terms import Apply, Factor, Number, Term, Var, apply, term
from setalg.kernel.records import record
from setalg.language.printing.terms import TermWriter

_PHRASES = {
    "prefix": (" starts with ", " does not start with "),
    "suffix": (" ends with ", " does not end with "),
    "infix": (" contains ", " does not contain "),
    "matches": (" matches ", " does not match "),
}


def _is_word(value: Term, known: Collection[Var]) -> bool:
    """Whether a summand of the term is a word."""
    outer = (factor for monomial, _ in value.parts for factor in monomial)
    return any(f in known if isinstance(f, Var) else f.function in words.WORD_VALUED for f in outer)


def word_variables(formulas: Iterable[Formula], known: Iterable[Var] = ()) -> frozenset[Var]:
    """The `known` variables, and the free ones that are used as words or are compared with words."""
    found, parts, before = set(known), [atom for formula in formulas for atom in atoms(formula)], -1
    while before < (before := len(found)):
        for atom in parts:
            if isinstance(atom, Exists):
                found |= word_variables([atom.body], found - {atom.variable}) - {atom.variable}
                continue
            for value in atom.terms if isinstance(atom, Among) else [atom.term]:
                given = [value] if _is_word(value, found) else []
                for factor in (
                    f for f in value.factors() if isinstance(f, Apply) and f.function in words.FUNCTIONS
                ):
                    kinds = words.FUNCTIONS[factor.function][0]
                    given += [each for kind, each in zip(kinds, factor.arguments, strict=True) if kind == "w"]
                found.update(
                    f for each in given for monomial, _ in each.parts for f in monomial if isinstance(f, Var)
                )
    return frozenset(found)


def _test_in(atom: Formula) -> tuple[Apply, bool] | None:
    """The test that the atom applies, and whether it says that the test holds."""
    for monomial, _ in atom.term.parts if isinstance(atom, Compare) else ():
        for test in (f for f in monomial if isinstance(f, Apply) and f.function in words.TESTS):
            if atom in (eq(test.term, 1), ne(test.term, 1)):
                return test, atom == eq(test.term, 1)
    return None


@record
class WordWriter(TermWriter):
    """Writes what is about words. `of_words` holds the variables that stand for them."""

    of_words: frozenset[Var] = frozenset()

    def knowing_words(self, *formulas: Formula) -> Self:
        """A writer that knows which free variables of the formulas are words."""
        return replace(self, of_words=word_variables(formulas, self.of_words))

    def word(self, value: Number) -> str:
        """A term that stands for a word."""
        text = words.decoded(term(value).number)
        return self.term(value) if text is None else self.quoted(text)

    def _factor(self, factor: Factor, alone: bool) -> str:
        match (factor.function, factor.arguments) if isinstance(factor, Apply) else None:
            case "length", [word]:
                return f"|{self.word(word)}|"
            case "letter", [word, place]:
                index = self.term(place)
                return f"{self.word(word)}_" + (
                    index if index.isalnum() and len(index) == 1 else f"{{{index}}}"
                )
            case "occurrences", [word, letter]:
                return self.call("occurrences", self.word(word), self.word(letter))
            case "digitsum", [number, base] if base.number == 2:
                return self.call("popcount", self.term(number))
            case "pumped", [*parts, times]:
                head, loop, tail = (words.decoded(part.number) or "" for part in parts)
                count, repeated = self.term(times), self.words(loop if len(loop) == 1 else f"({loop})")
                raised = f"^{{{count}}}" if self.latex else "ⁿ" if count == "n" else f"^{self.operand(times)}"
                return self.join(
                    "·",
                    filter(None, [head and self.words(head), repeated + raised, tail and self.words(tail)]),
                )
        return super()._factor(factor, alone)

    def about_words(self, atom: Formula) -> str | None:
        """The atom, if it tests or compares words."""
        if found := _test_in(atom):
            return self._tested(*found)
        if isinstance(atom, Among) and any(_is_word(value, self.of_words) for value in atom.terms):
            writers = [self.word if _is_word(value, self.of_words) else self.term for value in atom.terms]
            subject, *points = (
                ("{}" if len(writers) == 1 else "({})").format(
                    ", ".join(w(v) for w, v in zip(writers, row, strict=True))
                )
                for row in (atom.terms, *sorted(atom.points))
            )
            return self.fill("§ ∈ {§}" if atom.holds else "§ ∉ {§}", subject, ", ".join(points))
        if not (isinstance(atom, Compare) and _is_word(atom.term, self.of_words)):
            return None
        strict = atom.relation == "<=" and atom.term.constant == 1 and len(atom.term.parts) == 3
        value = atom.term - strict
        left = Term(tuple(part for part in value.parts if part[1] > 0))
        first, second = self.word(left), self.word(left - value)
        if atom.relation in ("=", "!="):
            return self.fill("§ = §" if atom.relation == "=" else "§ ≠ §", first, second)
        shorter, level = (self.fill(f"|§| {sign} |§|", first, second) for sign in "<=")
        before = self.fill("§ < §" if strict else "§ ≤ §", first, second)
        return f"({shorter}{self.words(' or ')}({level}{self.words(' and ')}{before}))"

    def _tested(self, test: Apply, holds: bool) -> str:
        from setalg.kernel.logic.regex import escaped

        left, right = test.arguments
        first, second = self.word(left), self.word(right)
        if test.function == "word":
            return self.fill(
                "§ ∈ §" if holds else "§ ∉ §", first, self.all_words(words.decoded(right.number) or "")
            )
        if test.function == "precedes":
            if right.variables.intersection(self.leading) and not left.variables.intersection(self.leading):
                return self.fill("§ ≥ §" if holds else "§ < §", second, first)
            return self.fill("§ ≤ §" if holds else "§ > §", first, second)
        phrase = self.words(_PHRASES[test.function][not holds])
        if test.function == "matches":
            return first + phrase + second
        if (part := words.decoded(left.number)) is not None:
            return second + phrase + self.quoted(escaped(part))
        if test.function == "prefix":
            return first + self.words(" is a prefix of " if holds else " is not a prefix of ") + second
        return second + phrase + first

    def all_words(self, letters: str, least: int = 0, most: int | None = None) -> str:
        """`{0,1}^*`, `{a,b}^+` for `least` = 1, or `{0,1}^{≤3}`."""
        listed = (
            letter if letter.isascii() and letter.isalnum() else self.quoted(letter) for letter in letters
        )
        mark = (
            ("+" if least else "*") if most is None else self.fill("≤ §" if self.latex else "≤§", str(most))
        )
        return self.fill("{§}", ",".join(listed)) + (
            f"^{{{mark}}}" if self.latex or most is not None else f"^{mark}"
        )

    def word_range(self, variable: Var, parts: Sequence[Formula]) -> tuple[str, list[Formula]] | None:
        """The set of words that some of the conditions keep a variable to, and the other conditions."""
        for part in (part for part in parts if free_variables(part) == {variable}):
            rest = [other for other in parts if other != part]
            if isinstance(part, Among) and part.holds and part.terms == (variable.term,):
                return self.fill("{§}", ", ".join(self.word(value) for (value,) in sorted(part.points))), rest
            if isinstance(part, Compare) and part == eq(variable.term, -part.term.constant):
                return self.fill("{§}", self.word(-part.term.constant)), rest
            if (found := _test_in(part)) and found[1] and found[0].function == "word":
                letters, length = (
                    words.decoded(found[0].arguments[1].number) or "",
                    apply("length", variable.term),
                )
                for bound in (other for other in rest if isinstance(other, Compare)):
                    most = -int(bound.term.constant)
                    if bound == le(1, length) or (most >= 0 and bound == le(length, most)):
                        rest.remove(bound)
                        return self.all_words(letters, 1) if most < 0 else self.all_words(
                            letters, 0, most
                        ), rest
                return self.all_words(letters), rest
        return None
