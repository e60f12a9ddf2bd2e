"""Builds the text of formulas. A template is a formula with $1 for its subject and $2 for its object."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from setalg.language.proofs.layout import outside_brackets
from setalg.language.proofs.lexicon import roles_of

NOTHING = "true"
"""What "is arbitrary" says."""

MEMBERSHIP = ("in", "∈", "\\in")
OPPOSITES = {"in": "not in", "∈": "∉", "\\in": "\\notin", "=": "!="}
_CONNECTIVES = {"and", "or", "implies", "iff", "exists", "forall", "not", "⇒", "⟹", "=>", "⇔", "⟺", "<=>"}
_NO_RANGES = ("is", "not", "∉", "\\notin", "=", "==", "!=", "≠", "\\neq", "∩", "divides", "contains")


def bracketed(term: str) -> str:
    """A term that can stand beside an operator."""
    return term if re.fullmatch(r"[\w\0(){}']+", outside_brackets(term)) else f"({term})"


def operand(formula: str) -> str:
    """A formula that can stand beside a connective."""
    words = outside_brackets(formula).replace(" not in ", " ").split()
    has_arrow = any(word.endswith(("arrow", "\\iff", "\\implies", "<->")) for word in words)
    return f"({formula})" if has_arrow or _CONNECTIVES.intersection(words) else formula


def joined(connective: str, formulas: Sequence[str]) -> str:
    return formulas[0] if len(formulas) == 1 else f" {connective} ".join(map(operand, formulas))


def negated(formula: str) -> str:
    """
    >>> negated("$1 in A"), negated("$1 in A or $1 in B")
    ('$1 not in A', 'not ($1 in A or $1 in B)')
    """
    subject, sign, rest = (*formula.split(" ", 2), "", "")[:3]
    if subject == "$1" and sign in OPPOSITES and operand(formula) == formula:
        return f"$1 {OPPOSITES[sign]} {rest}"
    return f"not ({formula})"


def is_set(term: str) -> bool:
    """Whether a term looks like a set, by its capitals or braces."""
    return re.search(r"[A-Z∅]|(?<![_^])\{|emptyset|varnothing", term) is not None


def filled(template: str, term: str, slot: str = "$1") -> str:
    """The template with a term in a slot. "Contained in" is ⊆ for what looks like a set, and else ∈."""
    template = template.replace(f"{slot} contained ", f"{slot} ⊆ " if is_set(term) else f"{slot} in ")
    for tight in (f"{slot}(", f"{slot}^", f"{slot} ∩", f"∩ {slot}"):
        template = template.replace(tight, tight.replace(slot, bracketed(term)))
    return template.replace(slot, term)


def mentions(formula: str, name: str) -> bool:
    """Whether a name occurs in a formula.

    >>> mentions("x = 2km", "k"), mentions("x in A_i", "i"), mentions("x in A", "i")
    (True, True, False)
    """
    pieces = re.findall(r"\\?[A-Za-zα-ω]+(?:[₀-₉]+|_?\d+|_\{\d+\})?'*", formula)
    products = (
        piece for piece in pieces if len(piece) == 2 and roles_of(piece).isdisjoint({"of", "verb", "or"})
    )
    return name in pieces or any(name in piece for piece in products if piece.isalpha())


def split(formula: str, separator: str) -> list[str]:
    """The parts between the separators that are outside brackets."""
    parts, start = [], 0
    for hidden in outside_brackets(formula).split(separator):
        parts.append(formula[start : start + len(hidden)])
        start += len(hidden) + len(separator)
    return parts


def letters_of(name: str) -> list[str]:
    """The coordinates of a tuple, or the one name."""
    return [letter.strip() for letter in name.strip("()").split(",")]


@dataclass(frozen=True)
class Declaration:
    """Names or tuples of names, at most one range for each, and further conditions."""

    names: tuple[str, ...]
    ranges: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()

    @staticmethod
    def of(names: Sequence[str], templates: Iterable[str]) -> Declaration:
        """Names of which each satisfies all the templates.

        >>> Declaration.of(["n"], ["$1 is even", "$1 in ℤ and $1 > 0"]).exists("n < 4")
        'exists n in ℤ : n is even and n > 0 and n < 4'
        """
        said = [
            part for one in templates for part in ([one] if split(one, " or ")[1:] else split(one, " and "))
        ]
        simple = [one for one in said if one.startswith("$1 ") and operand(one) == one]
        possible = [one for one in simple if one.split()[1] not in _NO_RANGES]
        ranging = sorted(possible, key=lambda one: one.split()[1] not in MEMBERSHIP)[:1]
        return Declaration(
            tuple(names),
            tuple(filled(one, name) for name in names for one in ranging),
            tuple(filled(one, name) for name in names for one in said if one not in ranging),
        )

    def __add__(self, other: Declaration) -> Declaration:
        return Declaration(
            self.names + other.names, self.ranges + other.ranges, self.conditions + other.conditions
        )

    def such_that(self, condition: str) -> Declaration:
        return self + Declaration((), (), (condition,))

    @property
    def letters(self) -> list[str]:
        return [letter for name in self.names for letter in letters_of(name)]

    def occurs_in(self, formula: str) -> bool:
        return any(mentions(formula, letter) for letter in self.letters)

    @property
    def said(self) -> str:
        """All that it says of the names."""
        ranges, condition = " and ".join(self.ranges), joined("and", self.conditions)
        return f"{ranges} and ({condition})" if ranges and condition else ranges or condition

    @property
    def binder(self) -> str:
        """What stands between a quantifier and its colon."""
        unranged = (name for name in self.names if not any(one.startswith(f"{name} ") for one in self.ranges))
        return ", ".join([*self.ranges, *unranged])

    def exists(self, *body: str) -> str:
        return f"exists {self.binder} : {joined('and', [*self.conditions, *body]) or NOTHING}"

    def forall(self, body: str) -> str:
        hypothesis = joined("and", self.conditions)
        return f"forall {self.binder} : {joined('implies', [hypothesis, body]) if hypothesis else body}"


@dataclass(frozen=True)
class Things:
    """A subject or an object: one term, several, or a variable that a quantifier binds."""

    terms: tuple[str, ...]
    join: str = "and"
    """For terms "and", "or", "nor", "exists" or "one" (exactly). For a variable "forall", "any", "exists" or "no"."""
    bound: Declaration | None = None

    def satisfy(self, template: str, slot: str = "$1") -> str:
        """The formula which says that the template holds of them.

        >>> Things(("A", "B"), "nor").satisfy("$1 in $2", "$2")
        '$1 not in A and $1 not in B'
        """
        each = [filled(template, term, slot) for term in self.terms]
        if self.bound and self.join in ("forall", "any"):
            return self.bound.forall(each[0])
        if self.bound:
            return "not " * (self.join == "no") + self.bound.exists(each[0])
        if self.join == "nor":
            return joined("and", [negated(one) for one in each])
        if self.join == "one":
            alone = ([other if other is one else negated(other) for other in each] for one in each)
            return joined("or", [joined("and", one) for one in alone])
        return joined("or" if self.join == "exists" else self.join, each)

    def fail(self, template: str) -> str:
        """The denial of a relation to them. "Not in any" and "not in either" deny each, "not in some" one."""
        if self.join in ("any", "exists"):
            return self.satisfy(negated(template), "$2")
        if self.join == "or":
            return Things(self.terms, "nor").satisfy(template, "$2")
        return negated(self.satisfy(template, "$2"))
