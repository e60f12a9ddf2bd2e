"""The unwritten quantifier of a further variable, such as the k of `{x : x = 2k, k in Z}`.

It is "for some" where the variable generates the points: by an equation, or by a window that slides with it.
Where it only tests them, as in `{x : x in A_i, i in I}`, "for all" is as likely, and the text is refused.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from setalg.kernel.logic.terms import is_exact, sign, term
from setalg.kernel.reading.nodes import Numeral, Variable
from setalg.kernel.reading.traversal import substitute
from setalg.language.resolving.context import Env
from setalg.language.resolving.sentences import ordered
from setalg.language.resolving.variables import mentions
from setalg.language.syntax import Node, pattern, ungrouped, walk


def refuse_unclear(head: Node, names: Sequence[str], clauses: Sequence[Node], env: Env) -> None:
    """Refuse a builder if it may mean some or every value of a further variable. `env` has the variables."""
    own = {name.text for name in pattern(head)}
    for name in sorted(set(names) - own) if own and own <= set(names) else ():
        if any(one.operators == ("==",) and one.parts[0].written == name for one in clauses):
            continue
        links = [one for one in clauses if name in (used := mentions(one, env, names)) and own & used]
        picking = [one for one in clauses if _picks_coordinate(name, own, one, env)]
        generates = any(_is_equation(one, name, own, env) for one in links) or _slides(name, own, links, env)
        if picking or (links and not generates):
            link = (picking or links)[0]
            said = link.written
            raise link.ambiguous(f"`{said} for all {name} in ...`", f"`{said} for some {name} in ...`")


def _picks_coordinate(index: str, head: Collection[str], clause: Node, env: Env) -> bool:
    """Whether the clause has the `x_i` or `x_{i+1}` of a head such as `x` or `(x_1, x_2)`."""
    points = {point for name in head if not env.is_defined(point := name.partition("_")[0])}
    return any(f"{point}_{index}" in clause.free for point in points) or any(
        inner.kind == "index" and inner.parts[0].text in points and index in inner.parts[1].free
        for inner in walk(clause)
    )


def _is_equation(clause: Node, name: str, own: Collection[str], env: Env) -> bool:
    """Whether a clause gives the point from the variable, as `x = 2k`, `x ≡ k (mod 5)` and `x in {k, -k}` do.

    `x % k = 0`, `gcd(x, k) = 1` and `k(x) = 1` only test the point against it.
    """
    clause = ungrouped(clause)
    if clause.kind in ("and", "or"):
        return any(_is_equation(part, name, own, env) for part in clause.parts)
    for inner in walk(clause):
        is_modulus = inner.kind in ("mod", "congruent") or "%" in inner.operators
        tested = inner.parts[-1] if is_modulus else inner if inner.kind == "call" else None
        if tested and name in mentions(tested, env) and not mentions(inner, env).isdisjoint(own):
            return False
    if clause.operators == ("in",):
        return clause.parts[1].kind == "braces" and not _ends(clause)
    return not {"==", "≡"}.isdisjoint(clause.operators)


def _ends(clause: Node) -> tuple[Node, ...]:
    """The two ends in `x in [a, b]` or `x in {a..b}`."""
    source = ungrouped(clause.parts[1]) if clause.operators == ("in",) else clause
    source = source.parts[0] if source.kind == "braces" and len(source.parts) == 1 else source
    is_window = source.kind in ("interval", "range") or (source.kind == "tuple" and len(source.parts) == 2)
    return source.parts if is_window else ()


def _bounds(links: Sequence[Node], own: Collection[str], env: Env) -> Iterator[tuple[bool, Node]]:
    """The bounds that the clauses set to the point, each with whether it is an upper one."""
    for link in links:
        yield from zip((False, True), _ends(link), strict=False)
        for small, large in ordered(link, ("<", "<=")):
            is_small, is_large = (not mentions(one, env).isdisjoint(own) for one in (small, large))
            if is_small != is_large:
                yield is_small, large if is_small else small


def _slides(name: str, own: Collection[str], links: Sequence[Node], env: Env) -> bool:
    """Whether a lower and an upper bound move the same way as the variable grows, as in `2k <= x < 2k + 1`."""
    moves: dict[bool, set[int]] = {False: set(), True: set()}
    for is_upper, bound in _bounds(links, own, env):
        if name in mentions(bound, env) and isinstance(variable := env.bound[name], Variable):
            early, late = (env.value(substitute(env.read(bound), {variable: Numeral(at)})) for at in (2, 3))
            if early is not None and late is not None:
                step = term(late) - early
                moves[is_upper].add(sign(step) if is_exact(step) else sign(step.parts[-1][1]))
    return not moves[False].isdisjoint(moves[True])
