"""Classes made from a class by rewriting alone: its limits, its trees of one depth, its dual and its error sets."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from setalg import limits
from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Formula, all_of, choose, differ, eq, le, substitute
from setalg.kernel.logic.memo import remembered
from setalg.kernel.logic.rays import eventually
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.records import record
from setalg.kernel.values.domain import Axis, Domain, Subset
from setalg.kernel.values.hypotheses import SELECTOR, Hypotheses, Piece


def copies(variables: Iterable[Var], tag: int | str) -> tuple[Var, ...]:
    """Fresh variables: no name in a statement holds `#`."""
    return tuple(Var(f"{variable.name}#{tag}", variable.sort) for variable in variables)


def renamed(formula: Formula, old: Sequence[Var], new: Sequence[Var]) -> Formula:
    """`formula` in the variables `new`."""
    return substitute(formula, {before: after.term for before, after in zip(old, new, strict=True)})


def copy_of(piece: Piece, tag: int | str) -> Piece:
    """The same piece with fresh parameters."""
    fresh = copies(piece.parameters, tag)
    return Piece(
        fresh, renamed(piece.guard, piece.parameters, fresh), renamed(piece.body, piece.parameters, fresh)
    )


@record
class AnyRay:
    """The ray base + t·far + near/t with every entry a variable. Integers have no near direction."""

    original: tuple[Var, ...]
    base: tuple[Var, ...]
    far: dict[Var, Var]
    near: dict[Var, Var]

    def __hash__(self) -> int:
        return hash(self.base)

    @property
    def variables(self) -> tuple[Var, ...]:
        """The base, then the directions."""
        return (*self.base, *self.far.values(), *self.near.values())

    @remembered
    def settle(self, formula: Formula) -> Formula:
        """What a formula in the original variables ends as along the ray."""
        for steps, far in ((self.far, True), (self.near, False)):
            formula = eventually(formula, {variable: step.term for variable, step in steps.items()}, far=far)
        return renamed(formula, self.original, self.base)


def any_ray(variables: Sequence[Var], tag: str, dense: Sort = Sort.R) -> AnyRay:
    """A ray in fresh variables. The base of a coordinate that is not an integer has the sort `dense`."""

    def fresh(variable: Var, role: str, sort: Sort) -> Var:
        return Var(f"{variable.name}#{tag}~{role}{variable.sort}", sort)

    base = tuple(fresh(v, "base", Sort.Z if v.sort is Sort.Z else dense) for v in variables)
    far = {v: fresh(v, "far", Sort.Q) for v in variables if v != SELECTOR}
    near = {v: fresh(v, "near", Sort.Q) for v in variables if v.sort is not Sort.Z}
    return AnyRay(tuple(variables), base, far, near)


def limits_of(piece: Piece) -> Piece:
    """The limits along all rays. For a linear piece this holds every member of the closure.

    It holds no other set, unless a rational parameter tends to an irrational base without moving.
    """
    ray = any_ray(piece.parameters, "limit")
    return Piece(ray.variables, ray.settle(piece.guard), ray.settle(piece.body))


def leaf_variable(position: int) -> Var:
    """The label of a leaf of `trees_of`, which is 1 when this variable is positive."""
    return Var(f"@leaf{position}", Sort.Z)


def trees_of(piece: Piece, depth: int) -> Piece:
    """The complete trees of a depth. Node 1 is the root, and node i has the children 2i (yes) and 2i + 1.

    Node i has the parameters `copies(piece.parameters, i)`.
    """
    if depth > limits.SYMBOLIC_DEPTH:
        raise Undecided(f"trees with unknown tests are written out to depth {limits.SYMBOLIC_DEPTH} only")
    nodes = {position: copy_of(piece, position) for position in range(1, 2**depth)}
    leaves = [leaf_variable(position) for position in range(2**depth, 2 ** (depth + 1))]

    def below(position: int) -> Formula:
        budget.spend()
        if position not in nodes:
            return le(1, leaf_variable(position).term)
        return choose(nodes[position].body, below(2 * position), below(2 * position + 1))

    parameters = (*(parameter for node in nodes.values() for parameter in node.parameters), *leaves)
    return Piece(parameters, all_of(node.guard for node in nodes.values()), below(1))


def dual(hypotheses: Hypotheses) -> Hypotheses:
    """Points and hypotheses exchanged: for each x, the set of the parameters whose hypothesis holds x.

    For a class of several pieces, such as a list, the first coordinate is the piece's place, from 0.
    """
    domain, piece = hypotheses.domain, hypotheses.merged
    if not piece.parameters:
        piece = Piece((SELECTOR,), all_of([piece.guard, eq(SELECTOR.term, 0)]), piece.body)
    axes = tuple(Axis(parameter.sort) for parameter in piece.parameters)
    suffixes = range(1, len(domain.axes) + 1) if len(domain.axes) > 1 else [""]
    names = tuple(Var(f"u{suffix}", axis.sort) for suffix, axis in zip(suffixes, domain.axes, strict=True))

    def swapped(formula: Formula) -> Formula:
        return renamed(formula, (*piece.parameters, *domain.variables), (*Domain(axes).variables, *names))

    member = Piece(names, swapped(domain.formula), swapped(piece.body))
    return Hypotheses(Domain(axes, swapped(piece.guard)), (member,))


def error_sets(hypotheses: Hypotheses, concept: Subset | None = None) -> Hypotheses:
    """Where each hypothesis errs: h △ concept, or without a concept {(x, y) : y ≠ h(x)} in X × {0, 1}."""
    domain = hypotheses.domain
    if concept is None:
        wider = Domain((*domain.axes, Axis(Sort.Z)))
        label = wider.variables[-1].term
        domain = Domain(wider.axes, all_of([domain.formula, le(0, label), le(label, 1)]))
        concept = Subset(domain, eq(label, 1))
    pieces = [piece for piece in hypotheses.pieces if isinstance(piece, Piece)]
    if len(pieces) < len(hypotheses.pieces):
        raise Undecided("error sets need a class given by parameters, not one of arbitrary subsets")
    wrong = (Piece(piece.parameters, piece.guard, differ(piece.body, concept.formula)) for piece in pieces)
    return Hypotheses(domain, tuple(wrong))
