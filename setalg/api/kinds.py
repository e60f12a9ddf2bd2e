"""The kinds of value that a function can ask for, and how a value of one kind stands for another."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any, TypeAlias, get_origin

from setalg.errors import InputError
from setalg.kernel.codec import options
from setalg.kernel.logic.terms import Term
from setalg.kernel.rules.membership.trichotomy import tree_formula
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.family import Algebra, Closure, Family, Sigma, generators
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.questions import Element, Infinity, as_class
from setalg.kernel.values.tree import Leaf, Node, map_tests

Kinds: TypeAlias = tuple[type, ...]

_WORDS: dict[type, str] = {
    Subset: "a set",
    Hypotheses: "a class",
    **dict.fromkeys((Closure, Algebra, Sigma), "a family"),
    **dict.fromkeys((Leaf, Node), "a tree"),
    Element: "a point",
    bool: "a truth value",
    int: "an integer",
    Fraction: "a rational number",
    Term: "a real number",
    float: "infinity",
    str: "a text",
    type(None): "nothing",
}


def kinds_in(hint: Any) -> Kinds:
    """The types that an annotation allows."""
    return tuple(get_origin(member) or member for member in options(hint))


def words_for(*kinds: type) -> str:
    """The kinds as a phrase.

    >>> words_for(Subset, Hypotheses)
    'a set or a class'
    """
    listed = (kind for kind in kinds if kind is not int or Fraction not in kinds)
    return " or ".join(dict.fromkeys(_WORDS.get(kind, f"a {kind.__name__.lower()}") for kind in listed))


def domain_in(value: Any) -> Domain | None:
    """The domain of a set, a family, a tree or a distribution."""
    inner = (
        generators(value) if isinstance(value, Family) else value.test if isinstance(value, Node) else value
    )
    domain = getattr(inner, "domain", None)
    return domain if isinstance(domain, Domain) else None


def bare(value: Any) -> Any:
    """A number as Python has it: a rational term as an int or a Fraction, and ∞ as a float."""
    if isinstance(value, Infinity):
        return value.sign * math.inf
    if isinstance(value, Fraction) and value.denominator == 1:
        return value.numerator
    return value.number if isinstance(value, Term) else value


def tree_as_set(tree: Leaf | Node[Subset], domain: Domain) -> Subset:
    """The points that a tree labels 1."""
    return Subset(domain, tree_formula(map_tests(tree, lambda test: test.formula)))


def fitted(value: Any, kinds: Kinds, role: str, domain: Domain | None = None) -> Any:
    """`value` as one of the kinds. A tree stands for its set, and `{}` for the empty class."""
    value, domain = bare(value), domain_in(value) or domain
    if type(value) in kinds:
        return value
    if type(value) is int and Fraction in kinds:
        return Fraction(value)
    if isinstance(value, (Leaf, Node)) and Subset in kinds and domain:
        return tree_as_set(value, domain)
    if Hypotheses in kinds and (empty := as_class(value)):
        return empty
    hint = (
        "A class is a set of sets, as in { {1, 2}, {3} }."
        if Hypotheses in kinds and isinstance(value, Subset)
        else ""
    )
    wanted = words_for(*(kind for kind in kinds if kind is not type(None)))
    raise InputError(f"{role} must be {wanted}, and this is {words_for(type(value))}", None, hint)
