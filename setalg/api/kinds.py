"""The kinds of value that a function can ask for, and how a value of one kind stands for another."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias, get_args, get_origin, get_type_hints

from setalg.api.answers import Result, written_out
from setalg.errors import InputError
from setalg.kernel.codec import options
from setalg.kernel.logic.terms import Term
from setalg.kernel.reading import types
from setalg.kernel.rules.membership.trichotomy import tree_as_set
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.family import Algebra, Closure, Family, Sigma, generators
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.numbers import bare
from setalg.kernel.values.questions import Element, as_class
from setalg.kernel.values.tree import Leaf, Node
from setalg.render.text import plural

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


_TYPES: dict[type, types.Type] = {
    Term: types.REAL,
    Fraction: types.RATIONAL,
    int: types.INTEGER,
    bool: types.TRUTH,
    Node: types.TREE,
    Distribution: types.DISTRIBUTION,
    Subset: types.SetType(types.NOTHING),
    Hypotheses: types.SetType(types.SetType(types.NOTHING)),
}
"""The widest number comes first. The reader supplies the points of a set or a class."""


def type_of_result(body: Callable[..., Any]) -> types.Type:
    """The reader's type for the T of a function that is annotated to give a `Verdict[T]`."""
    kinds = kinds_in(get_args(get_type_hints(body)["return"])[0])
    return next(found for kind, found in _TYPES.items() if kind in kinds)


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


_VALUES = {Subset, Hypotheses, Closure, Algebra, Sigma, Distribution, int, Fraction, type(None)}


class Parameters:
    """The parameters of a public function. `kinds` has those whose annotations name values of the language."""

    def __init__(self, body: Callable[..., Any]) -> None:
        self._name, self.signature = body.__qualname__.partition(".")[0], inspect.signature(body)
        hints = {name: kinds_in(hint) for name, hint in get_type_hints(body).items() if name != "return"}
        self.kinds = {name: kinds for name, kinds in hints.items() if _VALUES.issuperset(kinds)}

    @functools.cached_property
    def usage(self) -> str:
        """How a call is written."""
        parameters = self.signature.parameters.values()
        needed = ", ".join(one.name for one in parameters if one.default is one.empty)
        optional = "".join(f", {one.name}" for one in parameters if one.default is not one.empty)
        return f"{self._name}({needed}{f'[{optional}]' if optional else ''})"

    def fitted(
        self, arguments: Sequence[Any], domain: Domain | None = None
    ) -> tuple[list[Any], list[Any], list[Result]]:
        """The arguments as their kinds; the same with each family written out where a class is needed; and why."""
        defaults = (self.signature.parameters[name].default for name in self.kinds)
        if (
            not sum(default is inspect.Parameter.empty for default in defaults)
            <= len(arguments)
            <= len(self.kinds)
        ):
            count = plural(len(arguments), "argument")
            raise InputError(f"{self._name} cannot take {count}", None, f"Write {self.usage}.")
        stated, taken, support = list[Any](), list[Any](), list[Result]()
        for value, (name, kinds) in zip(arguments, self.kinds.items(), strict=False):
            if isinstance(value, (Algebra, Closure, Sigma)) and Hypotheses in kinds and Closure not in kinds:
                support.append(written_out(value))
                stated.append(value)
                taken.append(support[-1].value)
            else:
                taken.append(fitted(value, kinds, f"the argument {name} of {self.usage}", domain))
                stated.append(value if isinstance(value, Subset) else taken[-1])
        return stated, taken, support
