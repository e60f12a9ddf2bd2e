"""From a node of any kind to its meaning."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice

from setalg.errors import InputError
from setalg.kernel.logic.budget import spend
from setalg.kernel.logic.formulas import atoms
from setalg.kernel.logic.terms import Term
from setalg.kernel.values.questions import Infinity
from setalg.language.meaning import (
    arithmetic,
    builders,
    conditions,
    functions,
    literals,
    naming,
    operations,
    quantifiers,
    regions,
)
from setalg.language.meaning.environment import Condition, Env, Meaning, Sets, Want
from setalg.language.meaning.questions import read_question
from setalg.language.meaning.regions import Region
from setalg.language.syntax import CONDITIONS, Node, nearest, ungrouped

_DOUBLING = {
    **dict.fromkeys(("sets", "compare"), 100_000),
    **dict.fromkeys(("iff", "if", "call", "product", "mod"), 10_000),
}
"""The forms that may repeat an operand when they are written out, with the most parts that each may have."""


def elaborate(node: Node, env: Env, want: Want) -> Meaning:
    """The meaning of a node. An error that does not know its place gets this node's."""
    try:
        if node.kind != "number":
            spend()
        if node.kind == "truth" and want is Want.POINT and env.is_point_name(node.written):
            return node.written
        if node.kind in CONDITIONS or node.kind == "->":
            if _joins_sets(node, env):
                return _python_set_operation(node, env, want)
            if want is Want.SET and quantifiers.speaks_of_point(node, env):
                return quantifiers.event(node, env)
            if want is not Want.CONDITION and not env.live:
                return read_question(node, env)
        if node.kind == "sum" and all(map(_gives_masses, node.parts)):
            node = node.derived("mass sum", *node.parts, operators=node.operators)
        meaning = _READERS[node.kind](node, env, want)
        if node.kind in _DOUBLING:
            _check_size(meaning, node)
        return meaning
    except InputError as error:
        if error.place is None:
            raise node.error(error.message, error.hint) from None
        raise


def _gives_masses(node: Node) -> bool:
    return node.kind in ("braces", "builder") and bool(node.parts) and node.parts[0].kind == "->"


def _check_size(meaning: Meaning, node: Node) -> None:
    """Refuse a form whose nesting has doubled its size at each level."""
    most = _DOUBLING["sets" if isinstance(meaning, Region) and node.kind != "if" else node.kind]
    if isinstance(meaning, (Region, Condition)):
        pieces: Iterator[object] = atoms(meaning.formula)
    else:
        pieces = meaning.factors() if isinstance(meaning, Term) else iter(())
    if next(islice(pieces, most, None), None) is not None:
        raise node.error(f"written out, this has more parts than the limit of {most:,}")


def _joins_sets(node: Node, env: Env) -> bool:
    """Whether this is `A | B`, `A & B` or `~A`, as Python writes set operations."""
    symbols = set(node.operators) if node.kind != "not" else {node.source.text[node.start]}
    if symbols not in ({"|"}, {"&"}, {"~"}):
        return False
    first = ungrouped(node.parts[0])
    return (
        _joins_sets(first, env) if first.kind in CONDITIONS else isinstance(env.inert(first), (Region, Sets))
    )


def _python_set_operation(node: Node, env: Env, want: Want) -> Meaning:
    loose = next((part for part in node.parts if part.kind in ("sets", "compare", "sum")), None)
    if loose:
        raise node.error(
            "this mixes set operations without brackets",
            f"Put brackets round {loose.written}, or round the rest.",
        )
    if node.kind == "not":
        return regions.difference(env.universe(node), [env.region(node.parts[0])])
    return operations.read_set_operation(node, env, Want.ANYTHING if want is Want.CONDITION else want)


def _number(node: Node, env: Env, want: Want) -> Meaning:
    if "e" in env.bound and ("e-" in node.text or "e+" in node.text):
        raise node.ambiguous(node.text.replace("e", "*e"), node.text.replace("e", "*10^"))
    return arithmetic.literal(node)


def _quoted(node: Node, env: Env, want: Want) -> Meaning:
    if env.reader.lists_names or any(node.text in axis.positions for axis in env.name_axes):
        return node.text
    hint = nearest(node.text, (name for axis in env.name_axes for name in axis.listed[:1000]))
    raise node.error(
        f"X lists no point called {node.written}", hint or "Quotation marks stand round a name only."
    )


def _distribution(node: Node, env: Env, want: Want) -> Meaning:
    """Loaded on use, since most problems have no distribution."""
    from setalg.language.meaning.distributions import read_distribution

    return read_distribution(node, env)


def _dots(node: Node, env: Env, want: Want) -> Meaning:
    raise node.error("dots stand only in a list in braces", "Write it as in {1, 2, ..., n}.")


_READERS: dict[str, Callable[[Node, Env, Want], Meaning]] = {
    "number": _number,
    "quoted": _quoted,
    "dots": _dots,
    "∞": lambda node, env, want: Infinity(1),
    "universe": lambda node, env, want: env.universe(node),
    "group": lambda node, env, want: env.inert(node.parts[0], want),
    "name": naming.read_name,
    "index": naming.read_index,
    "part": naming.read_part,
    "braces": literals.read_braces,
    "bracket": literals.read_bracket,
    "interval": literals.read_interval,
    "range": literals.read_range,
    "tuple": literals.read_tuple,
    "builder": builders.read_builder,
    **dict.fromkeys(("exists", "forall"), quantifiers.read_quantifier),
    **dict.fromkeys(("truth", "not", "and", "or", "implies", "->", "iff"), conditions.read_connective),
    "compare": conditions.read_comparison,
    "congruent": conditions.read_congruence,
    "is": conditions.read_property,
    "sets": operations.read_set_operation,
    "sum": operations.read_sum,
    "sign": operations.read_sign,
    "product": operations.read_product,
    "adjacent": operations.read_adjacent,
    "mod": operations.read_remainder,
    "fraction": operations.read_fraction,
    "root": operations.read_root,
    "power": operations.read_power,
    "call": functions.read_call,
    "indicator": functions.read_indicator,
    "if": functions.read_choice,
    **dict.fromkeys(("uniform", "masses", "series", "mass sum"), _distribution),
}
