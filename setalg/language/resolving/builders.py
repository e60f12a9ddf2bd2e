"""Set builders: `{x : condition}`, images such as `{2k : k in N}`, classes with parameters, and sums."""

from __future__ import annotations

from collections.abc import Sequence

from setalg.kernel.logic.terms import Sort
from setalg.kernel.reading.nodes import EMPTY, Apply, Bind, Binder, Expression, Numeral
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import DISTRIBUTION, TREE, TRUTH, is_class
from setalg.language.customs import INDICES
from setalg.language.parsing.clauses import bound_by
from setalg.language.resolving import cutting, distributions, literals, residues, sentences, tacit
from setalg.language.resolving.context import Env, Want, built, is_set, mismatch
from setalg.language.resolving.ranges import SYSTEMS, bind
from setalg.language.resolving.variables import builder_variables
from setalg.language.syntax import Node, declared_by, pattern, walk


def read_builder(node: Node, env: Env, want: Want) -> Expression:
    head, *clauses = node.parts
    if head.kind == "->":
        return distributions.read_masses(node, env)
    if node.text == "class":
        clauses = [_with_range(clause, head, env) for clause in clauses]
    names = builder_variables(head, clauses, env)
    if head.text in names and _is_of_subsets(head, clauses, env, want):
        clauses.append(head.derived("compare", head, head.derived("universe"), operators=("⊆",)))
    is_indexed = node.text == "class"
    of_points = want in (Want.SET, Want.FACTOR)
    head_want = Want.SET if is_indexed else Want.POINT if of_points else Want.ANYTHING
    points = [name.text for name in pattern(head)]
    is_interval = (
        len(points) == 2
        and head.text == "()"
        and (is_indexed or (head_want is Want.ANYTHING and env.dimension not in (None, 2)))
    )
    is_declared_pair = is_interval and clauses and declared_by(clauses[0]) == pattern(head)
    if is_declared_pair:
        is_interval, head_want = False, Want.POINT
    is_factor = want is Want.FACTOR and len(points) < (env.dimension or 0)
    if is_interval or is_factor or not set(points) <= set(names):
        points = []
    usual = _integer_indices(names, clauses) if node.text in ("class", "terms") else {}
    usual |= _counted_from_start(node, [name for name in names if name not in points], clauses, env)
    ranges, condition, inner = bind(node, names, points, clauses, env, usual)
    ranges = sentences.with_guesses(ranges, node, clauses, env)
    tacit.refuse_unclear(head, names, clauses, inner)
    if want is Want.ANYTHING and head.kind == "tuple" and not is_indexed and not is_declared_pair:
        literals.refuse_pair_or_interval([head], inner)
    if want is Want.CLASS and head.kind == "tuple" and env.dimension is None:
        head_want = Want.SET
    body = inner.set(head) if is_indexed else inner.read(head, head_want)
    residues.refuse_overflow(body, head, inner, condition)
    if body.type == TREE:
        body = inner.as_set(body, head)
    if body.type in (TRUTH, DISTRIBUTION):
        raise mismatch(head, body, "a point or a set", f"Did you mean {{x : {head.written}}}?")
    if is_class(body.type) and head.kind == "builder" and len(pattern(head.parts[0])) == 2:
        hint = "(x, y) is an interval here, since the points of X are not pairs."
        raise mismatch(head, body, "a point or a set", hint)
    if is_set(body) and not is_indexed:
        body = cutting.cut(body, inner, head)
    if ranges:
        return Bind(Binder.SET, ranges, condition, body, origin=node)
    for name in sorted(
        name for clause in clauses for name in clause.free & head.free if env.is_defined(name)
    ):
        raise node.error(
            f"{name} already has a meaning, so nothing varies here", f"Rename it, or write `{name} in Z`."
        )
    return built(Op.IF, node, condition, built(Op.LIST, node, body), EMPTY)


def read_indexed_sum(node: Node, env: Env) -> Expression:
    """`\\sum_{i=1}^3 w_i x_i`, or `sum(x_i : i in S)`. An index without a range is an integer."""
    head, *clauses = node.parts
    declared = [name.text for clause in clauses for name in declared_by(clause) if not env.knows(name.text)]
    names = list(dict.fromkeys([*builder_variables(head, clauses, env), *declared]))
    names = names or [name.text for name in bound_by(clauses) if not env.knows(name.text)]
    if not names:
        raise node.error("this sum has no index", "Write it as in sum(i^2 : i in {1..n}).")
    usual = dict.fromkeys(names, SYSTEMS[Sort.Z]) | _counted_from_start(
        node, names, clauses, env, is_sum=True
    )
    for clause in clauses:
        if (
            clause.operators in (("|",), ("divides",))
            and clauses == [clause]
            and clause.parts[0].text in names
        ):
            # Σ_{d | 6} is over the positive divisors, whatever X is.
            usual[clause.parts[0].text] = Apply(Op.RANGE, (Numeral(1), Apply(Op.INFINITY)))
    ranges, condition, inner = bind(node, names, (), clauses, env, usual)
    return Bind(Binder.SUM, ranges, condition, inner.number(head), origin=node)


def _counted_from_start(
    node: Node, names: Sequence[str], clauses: Sequence[Node], env: Env, *, is_sum: bool = False
) -> dict[str, Expression]:
    """X as the range, on ℕ, of the n in `{A_n : n < 3}` and of an index with only an upper bound."""
    found = {}
    for name in names:
        is_index = is_sum or (node.text in ("class", "terms") and name in INDICES)
        is_capped = is_index and any(sentences.is_upper_bound(clause, name) for clause in clauses)
        counting = sentences.counting_numbers(name, clauses, env)
        if counting and (is_capped or sentences.numbers_terms(name, node, env)):
            found[name] = counting
    return found


def _with_range(clause: Node, head: Node, env: Env) -> Node:
    """The bare index of `⋃_n A_n` runs over all indices of the declared sequences."""
    if clause.kind != "name" or env.knows(clause.text):
        return clause
    bases = (name.removesuffix(f"_{clause.text}") for name in sorted(head.free) if "_" in name)
    types = (env.file.declared[base].over for base in bases if base in env.file.declared)
    sources = {one.parts[0].written: one.parts[0] for one in types if one and one.kind == "functions"}
    if len(sources) != 1:
        raise clause.error(
            f"the index {clause.text} needs a range", f"Write it as in _{{{clause.text} in N}}."
        )
    return clause.derived("compare", clause, *sources.values(), operators=("in",))


def _integer_indices(names: Sequence[str], clauses: Sequence[Node]) -> dict[str, Expression]:
    """Under ⋃ or ⋂, an i, j, k, m or n that has only non-strict integer bounds, as in `n ≥ 1`, is an integer."""

    def bounds_by_integers(clause: Node) -> bool:
        plain = all(
            inner.kind in ("name", "sign", "sum", "∞") or (inner.kind == "number" and inner.text.isdigit())
            for part in clause.parts
            for inner in walk(part)
        )
        return clause.kind == "compare" and {"<=", ">="}.issuperset(clause.operators) and plain

    return {
        name: SYSTEMS[Sort.Z]
        for name in names
        if name in INDICES and all(bounds_by_integers(clause) for clause in clauses if name in clause.free)
    }


def _is_of_subsets(head: Node, clauses: Sequence[Node], env: Env, want: Want) -> bool:
    """Whether a variable without a range stands for subsets of X: its size is asked, or a family must come out."""
    if any(map(declared_by, clauses)):
        return False
    carriers = [let for let in env.file.declared.values() if let.over is None]
    is_family = want is Want.CLASS and head.kind == "name" and len(carriers) == 1
    return is_family or (head.text[0].isupper() and _asks_size(head, clauses))


def _asks_size(head: Node, clauses: Sequence[Node]) -> bool:
    words = ("size", "|", "card", "finite", "infinite")
    asking = (inner for clause in clauses for inner in walk(clause) if inner.text in words and inner.parts)
    return any(inner.parts[0].kind == "name" and inner.parts[0].text == head.text for inner in asking)
