"""Which cuts to X go without saying, where a set is compared or measured, and which are in doubt.

An interval or a name such as `evens` does not say what its points are, and so describes points of X.
A list, a range, a number system and the values of a term do say it, and the user may mean them all.
"""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.reading.nodes import (
    TRUE,
    Apply,
    Bind,
    Binder,
    Computed,
    Expression,
    Named,
    is_of_prelude,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import parts, walk
from setalg.kernel.reading.types import TRUTH, NumberType, is_class
from setalg.language.resolving import cutting
from setalg.language.resolving.context import Env, is_set
from setalg.language.syntax import Node

_MEASURES = (Op.SIZE, Op.LEAST, Op.GREATEST, Op.FINITE, Op.COUNTABLE)
_COMPARISONS = (Op.EQUAL, Op.SUBSET, Op.PROPER_SUBSET)
_DEPTH = 12
"""How many definitions are looked through. A set that lies deeper is in doubt."""


def cuts_of(node: Expression, env: Env) -> list[Apply]:
    """The sets A ∩ X that a node compares or measures, where the user wrote only A."""
    match node:
        case Apply(op, sets) if op in _MEASURES or op in _COMPARISONS:
            pass
        case Computed("sup" | "inf", sets):
            pass
        case Named(key, _, sets) if is_of_prelude(key) and node.type == TRUTH:
            pass
        case Bind(Binder.SUM | Binder.FORALL | Binder.EXISTS, own):
            sets = tuple(one.over for one in own)
        case _:
            return []
    is_counted = isinstance(node, Apply) and node.op is Op.SIZE
    layers = (one for whole in sets for one in _layers(whole, is_counted))
    return [one for one in layers if isinstance(one, Apply) and _is_cut(one, env)]


def is_nest(node: Expression, *, is_counted: bool = False) -> bool:
    """Whether this is a set of sets that is written in place, and so may be no class of hypotheses.

    That is a power set, a list, a builder of subsets such as {A : A ⊆ S}, or any builder that is counted.
    """
    if isinstance(node, Bind) and node.binder is Binder.SET and is_class(node.type):
        return is_counted or any(one.subject == node.body and is_nest(one.over) for one in node.ranges)
    return isinstance(node, Apply) and node.op in (Op.POWER_SET, Op.LIST) and is_class(node.type)


def _layers(node: Expression, is_counted: bool) -> Iterator[Expression]:
    """A set, and those that a nest is made of."""
    yield node
    for part in parts(node) if is_nest(node, is_counted=is_counted) else ():
        yield from _layers(part, is_counted)


def _is_cut(node: Apply, env: Env) -> bool:
    """Whether the reader made this intersection. An X that the user typed is a copy, with its own origin."""
    return node.op is Op.INTERSECTION and node.arguments[-1] is env.file.domain


def is_inner_number(part: Expression, node: Expression) -> bool:
    """Whether a part is a number that the node works with, outside any binder."""
    return isinstance(part.type, NumberType) and isinstance(node, Apply) and not is_set(node)


def _users(node: Expression) -> Iterator[Expression]:
    """The node, and the numbers that it is made of, as |A| and |B| are in |A| < |B| + 1."""
    yield node
    for part in parts(node):
        if is_inner_number(part, node):
            yield from _users(part)


def in_doubt(node: Expression, env: Env) -> list[Apply]:
    """The cuts in a comparison, a property or a number that the user may not have meant."""
    users = list(_users(node))
    sizes = [one.arguments[0] for one in users if isinstance(one, Apply) and one.op is Op.SIZE]
    # Beside |ℝ| or |ℕ| a size is a cardinality, and [0, 1] may well be the real interval.
    of_cardinals = any(cutting.is_system(one, env) for one in sizes)
    return [cut for one in users for cut in cuts_of(one, env) if of_cardinals or _is_doubtful(cut, one, env)]


def _is_doubtful(cut: Apply, user: Expression, env: Env) -> bool:
    whole = cut.arguments[0]
    match user:
        case Apply(Op.COUNTABLE):
            # If X is thinner than the set, the cut alone would give the answer.
            return whole.type != cut.type or _states_points(whole, env)
        case Apply(Op.SUBSET, (_, right)) if cut is right:
            return False
        case Apply(op, (left, right)) if op in _COMPARISONS and any(map(is_nest, (left, right))):
            # Beside a class of hypotheses, these are hypotheses too.
            return is_nest(left) and is_nest(right) and _states_points(whole, env)
        case Apply(op, (left, right)) if op in _COMPARISONS:
            other = right if cut is left else left
            if env.unfolded(other) == cut:
                return False  # The concept, which is always cut, is compared with its own text.
            other = other.arguments[0] if isinstance(other, Apply) and _is_cut(other, env) else other
            if op is not Op.EQUAL and (other == env.file.domain or cutting.is_system(other, env)):
                return True
            return _states_points(whole, env, residues_describe=_is_of_domain(other, env))
        case Named() if cut not in user.arguments:
            return False
    return _states_points(whole, env)


def is_typed_system(node: Expression) -> bool:
    """Whether this is a number system that the user named, and not one that the reader supplied."""
    is_system = isinstance(node, Apply) and node.op in cutting.SYSTEMS
    is_named = isinstance(node.origin, Node) and node.origin.kind == "name"
    return is_system and is_named


def _states_points(
    found: Expression, env: Env, depth: int = _DEPTH, *, residues_describe: bool = False
) -> bool:
    """Whether the text of a set itself may name a point outside X.

    Beside a set that takes its points from X, `2Z + 1` is only another way to say `odds`.
    """
    if cutting.lies_inside(found, env) or (residues_describe and _is_residue_class(found, env)):
        return False
    if not depth:
        return True
    match env.unfolded(found):
        case Apply(op) as system if op in cutting.SYSTEMS:
            return is_typed_system(system)
        case Apply(Op.LIST | Op.RANGE) as listed if not is_class(listed.type):
            return True
        case Apply(Op.IMAGE, (Bind(), _)):
            return True
        case Apply(Op.DIFFERENCE, (first, *_)):
            sources = [first]
        case Bind(_, own, _, body) if body in (one.subject for one in own):
            sources = [one.over for one in own if one.subject == body]
        case Bind(_, _, _, body) if is_set(body):
            sources = [body]
        case Bind():
            return True
        case other:
            sources = [part for part in parts(other) if is_set(part)]
    return any(_states_points(one, env, depth - 1, residues_describe=residues_describe) for one in sources)


def _is_residue_class(found: Expression, env: Env) -> bool:
    """Whether a set is like 2ℤ + 1: the values of a term as its one variable runs through all of ℤ."""
    match env.unfolded(found):
        case Bind(Binder.SET, (one,), condition, Apply()) if condition == TRUE:
            return one.over == Apply(Op.INTEGERS) or _is_residue_class(one.over, env)
    return False


def _is_of_domain(found: Expression, env: Env) -> bool:
    """Whether a set takes its points from X: it mentions X, the concept or a class, or only describes points."""
    if isinstance(found, Named) and found.key == "c":
        return True
    mentioned = (*walk(found, constants=False), *walk(env.unfolded(found), constants=False))
    if any(one == env.file.domain or is_class(one.type) for one in mentioned):
        return True
    return not cutting.lies_inside(found, env) and not _states_points(found, env)
