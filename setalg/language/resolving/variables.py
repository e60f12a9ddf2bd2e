"""Which names a builder or a quantifier binds. This is settled from the syntax, before anything is read."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from setalg.kernel.reading.types import WORD
from setalg.language.resolving.context import Env
from setalg.language.resolving.names import is_builtin, split_name, subscripted, takes_index, within_name
from setalg.language.resolving.subscripts import listed_terms
from setalg.language.resolving.words import EMPTY_WORD, alphabet
from setalg.language.syntax import CONDITIONS, Node, declared_by, pattern, walk

_ORDERS = {"<", "<=", ">", ">="}


def mentions(node: Node, env: Env, whole: Collection[str] = ()) -> set[str]:
    """The free names, and those that may hide in an unknown one such as `ax` or `x_i`."""
    unknown = (name for name in node.free if not (name in whole or env.knows(name) or is_builtin(name)))
    return {*node.free, *(part for name in unknown for part in within_name(name))}


def is_new(name: str, env: Env, siblings: Collection[str] = (), tuples: Collection[str] = ()) -> bool:
    """Whether the name means nothing yet, not even as a product or a coordinate of those beside it."""

    def known(part: str) -> bool:
        return part != name and (part in siblings or env.knows(part))

    def indexable(base: str) -> bool:
        return base in tuples or takes_index(base, env)

    if env.knows(name) or split_name(name, known, indexable):
        return False
    if name in EMPTY_WORD and alphabet(env) and name not in siblings:
        return False
    parts = subscripted(name)
    return not (parts and (indexable(parts[0]) or (known(parts[1]) and listed_terms(parts[0], env))))


def tuple_variables(own: Sequence[str], clauses: Sequence[Node], env: Env) -> set[str]:
    """The variables that may stand for whole tuples, so that `x_1` is a coordinate and no new variable."""
    wide = (env.dimension or 0) > 1 or env.point_type == WORD
    ranges = {names[0].text: clause.parts[1] for clause in clauses if len(names := declared_by(clause)) == 1}
    found = {name for name in own if wide and len(own) == 1 and name not in ranges}
    for name, source in ranges.items():
        several = any(inner.kind in ("power", "product", "adjacent", "tuple") for inner in walk(source))
        if several or source.kind == "functions" or "X" in source.free or any(map(env.knows, source.free)):
            found.add(name)
    return found


def _in_order(nodes: Iterable[Node]) -> list[str]:
    return [
        inner.text
        for node in nodes
        for inner in walk(node)
        if inner.text in node.free and inner.kind == "name"
    ]


def builder_variables(head: Node, clauses: Sequence[Node], env: Env, also: Collection[str] = ()) -> list[str]:
    """The names that `{head : clauses}` binds.

    They are the names of a head such as `(x, y)`, the names that a clause gives a range, and the unknown
    names that stand both in a clause and in the head (or in `also`).
    """
    own = [name.text for name in pattern(head)]
    declared = [name for clause in clauses for name in declared_by(clause)]
    siblings, tuples = {*own, *(name.text for name in declared)}, tuple_variables(own, clauses, env)
    used = [mentions(clause, env) for clause in clauses]
    shown = mentions(head, env) | set(also)

    found = [
        name
        for name in own
        if is_new(name, env, siblings, tuples) and (not is_builtin(name) or name.islower())
    ]
    # In {A_i : i in I} the head is a term of a sequence, even if that is not defined.
    found = [
        name for name in found if name.partition("_")[2] not in siblings or any(name in one for one in used)
    ]
    # Beside a new name, as in { {(a, y) : y > 0} : a in Z }, a known one keeps its meaning.
    sources = [clause for clause in clauses if any(one.text not in own for one in declared_by(clause))]
    spoken = (names for clause, names in zip(clauses, used, strict=True) if clause not in sources)
    shadows = not found and any(not names.isdisjoint(own) for names in spoken)
    found = [
        name for name in own if name in found or (env.knows(name) and (shadows or _is_concept(name, env)))
    ]
    if own and not any(name in names for name in own for names in used):
        found = [name for name in found if not env.knows(name)]
    for name in declared:
        if is_new(name.text, env, siblings, tuples) and (not is_builtin(name.text) or name.text.islower()):
            found.append(name.text)
    written = _in_order(clauses)
    for text in sorted(dict.fromkeys(written), key=lambda text: len(text) > 1):
        # In {x : x = 2n, n >= 1} the second clause is what introduces n.
        speaking = [names for names in used if text in names]
        introduced = len(speaking) > 1 and bool(own) and any(names.isdisjoint(own) for names in speaking)
        if text not in found and not is_builtin(text) and text not in env.file.functions and text != "X":
            new = is_new(text, env, {*siblings, *found}, tuples) and (text in shown or introduced)
            if new or (_is_concept(text, env) and text in shown and _orders_it(text, clauses, env)):
                found.append(text)
    alone = not found
    for name in declared:
        if name.text not in found and env.knows(name.text):
            found += _rebound(name, name.text in shown, alone, sum(name.text in names for names in used), env)
    order = {name: at for at, name in enumerate(dict.fromkeys([*own, *written]))}
    return sorted(set(found), key=lambda name: order.get(name, len(order)))


def _is_concept(name: str, env: Env) -> bool:
    return name == "c" and name not in env.bound and env.is_defined(name) and not env.is_point_name(name)


def _orders_it(name: str, clauses: Sequence[Node], env: Env) -> bool:
    """Whether a clause orders the concept's name among numbers, as `a <= c` does."""
    chains = (clause for clause in clauses if clause.operators and _ORDERS.issuperset(clause.operators))
    return any(
        part.kind in ("number", "sign") or (part.kind == "name" and not env.knows(part.text))
        for chain in chains
        if name in chain.free
        for part in chain.parts
    )


def _rebound(name: Node, shown: bool, alone: bool, uses: int, env: Env) -> list[str]:
    """`n in N` for a known n: a new variable, a condition on the old one, or an error if in doubt."""
    outer = name.text in env.bound
    if (shown and (alone or not outer)) or (_is_concept(name.text, env) and uses > 1):
        return [name.text]
    if shown or (uses > 1 and not outer and not env.is_point_name(name.text)):
        raise name.error(
            f"{name.text} already has a meaning, and is given a range here", "Rename one of the two."
        )
    return []


def counted(node: Node, env: Env) -> set[str]:
    """The names in the ends of a range or a progression, which are integers unless told otherwise."""
    counting = (
        inner
        for inner in walk(node)
        if inner.kind == "range"
        or (inner.kind == "bracket" and inner.parts[0].kind not in CONDITIONS)
        or (inner.kind == "braces" and any(part.kind == "dots" for part in inner.parts))
    )
    return {name for inner in counting for name in mentions(inner, env)}


def subscripts(node: Node, env: Env) -> set[str]:
    """The names that pick a coordinate, as i does in `x_i`."""
    found: set[str] = set()
    for inner in walk(node):
        if inner.kind == "index":
            base, index = inner.parts[0].text, set(inner.parts[1].free)
        elif inner.kind == "name" and "_" in inner.text and not env.knows(inner.text):
            base, index = inner.text[0], {part[:1] for part in inner.text.split("_")[1:]}
        else:
            continue
        definition = None if base in env.bound else env.file.texts.get(base)
        is_sequence = base in env.file.declared and takes_index(base, env)
        if is_sequence or not (is_builtin(base) or (definition and definition.parameters) or base.isupper()):
            found |= index
    return found
