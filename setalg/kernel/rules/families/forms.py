"""Classes that the rules on families derive by rewriting. Proofs: `docs/rules/classes.md`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, count, pairwise, product
from string import ascii_lowercase

from setalg import limits
from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Compare,
    Formula,
    all_of,
    any_of,
    atoms,
    choose,
    is_linear,
    le,
    lt,
    ne,
    negate,
)
from setalg.kernel.logic.rays import period
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import pieces_of
from setalg.kernel.values.derived import AnyRay, renamed
from setalg.kernel.values.domain import Domain
from setalg.kernel.values.finite import solutions
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Move, Ray

_FORMS = 20_000
_LETTERS = 20


def with_parameters(piece: Piece, parameters: Sequence[Var]) -> Piece:
    """The piece with its parameters replaced, place by place."""
    guard, body = (renamed(formula, piece.parameters, parameters) for formula in (piece.guard, piece.body))
    return Piece(tuple(parameters), guard, body)


def retyped(piece: Piece, chosen: Sequence[Var], sort: Sort) -> Piece:
    """The piece with the `chosen` parameters ranging over `sort`."""
    fresh = [Var(p.name, sort) if p in chosen else p for p in piece.parameters]
    return with_parameters(piece, fresh) if chosen else piece


def of_sort(piece: Piece, sort: Sort) -> list[Var]:
    """The parameters that have exactly this sort."""
    return [parameter for parameter in piece.parameters if parameter.sort is sort]


def _sublists(variables: Sequence[Var]) -> Iterator[tuple[Var, ...]]:
    for size in range(len(variables), -1, -1):
        for chosen in combinations(variables, size):
            budget.spend()
            yield chosen


def completed(piece: Piece, domain: Domain) -> Piece:
    """A piece with the same closure: its rational parameters are real where no point can tell them apart."""
    rational = is_linear(piece.guard, rational=True) and is_linear(piece.body, rational=True)
    return retyped(piece, of_sort(piece, Sort.Q), Sort.R) if rational and domain.countable else piece


def variants(piece: Piece, split: Sequence[Var]) -> Iterator[tuple[Piece, Formula]]:
    """The piece, once for each way in which the real parameters `split` are rational or not.

    Each comes with a condition that every point then meets: no rational lies on an irrational boundary.
    """
    for rational in _sublists(split):
        variant = retyped(piece, rational, Sort.Q)
        apart = (
            ne(atom.term, 0)
            for atom in atoms(variant.body)
            for real in split
            if isinstance(atom, Compare)
            and (scale := atom.term.coefficient(real))
            and (atom.term - real.term * scale).sort is not Sort.R
        )
        yield variant, all_of(apart) if split else TRUE


@record
class LimitForm:
    """Limits of the members of piece number `source`: along `ray`, whose entries are terms in the parameters
    of `piece`, and along the directions that the variables in `far` and `near` give, place by place."""

    piece: Piece
    source: int
    ray: Ray
    far: tuple[Var | None, ...] = ()
    near: tuple[Var | None, ...] = ()


def limit_forms(hypotheses: Hypotheses) -> list[LimitForm]:
    """Forms that between them hold every member of the closure."""
    forms = []
    for at, piece in enumerate(pieces_of(hypotheses)):
        itself = LimitForm(piece, at, Ray(tuple(parameter.term for parameter in piece.parameters)))
        if is_linear(piece.guard) and is_linear(piece.body) and piece.parameters:
            full = completed(piece, hypotheses.domain)
            forms += [_along_rays(full, at, still) for still in _sublists(of_sort(full, Sort.Q))]
        elif solutions(piece.guard, piece.parameters, _FORMS) is not None:
            forms.append(itself)
        elif [parameter.sort for parameter in piece.parameters] == [Sort.Z]:
            forms += [itself, *_of_sequence(piece, at)]
        else:
            raise Undecided("a closure is listed only for linear conditions, or for a sequence of sets")
    return forms


def _along_rays(piece: Piece, source: int, still: Sequence[Var]) -> LimitForm:
    """The limits in which the rational parameters `still` stay put, and the other rational ones move."""
    free = [parameter for parameter in piece.parameters if parameter not in still]
    base = tuple(Var(p.name, Sort.R) if p in free and p.sort is Sort.Q else p for p in piece.parameters)
    far = {p: Var(f"{p.name} far", Sort.Q) for p in free}
    near = {p: Var(f"{p.name} near", Sort.Q) for p in free if p.sort is not Sort.Z}
    ray = AnyRay(piece.parameters, base, far, near)
    moving = (any_of([ne(far[p].term, 0), ne(near[p].term, 0)]) for p in free if p.sort is Sort.Q)
    settled = Piece(ray.variables, all_of([ray.settle(piece.guard), *moving]), ray.settle(piece.body))
    directions = (tuple(map(steps.get, piece.parameters)) for steps in (far, near))
    return LimitForm(settled, source, Ray(tuple(variable.term for variable in base)), *directions)


def _of_sequence(piece: Piece, source: int) -> Iterator[LimitForm]:
    """A sequence converges along each class of residues, in either direction."""
    residues = period(piece.guard) * period(piece.body)
    if residues > limits.LISTED // 100:
        raise Undecided("the moduli together have too long a period; try smaller ones")
    for step, residue in product((1, -1), range(residues)):
        ray = Ray((residue,), (Move(True, (step,)),))
        if (guard := ray.settle(piece.guard, piece.parameters)) != FALSE:
            yield LimitForm(Piece((), guard, ray.settle(piece.body, piece.parameters)), source, ray)


def constants(domain: Domain) -> Hypotheses:
    """The trees of depth 0."""
    return Hypotheses(domain, (Piece((), TRUE, FALSE), Piece((), TRUE, TRUE)))


def runs(domain: Domain, first: bool, changes: int) -> Piece:
    """The sets of integers that start inside if `first`, and change sides at the places a ≤ b ≤ c ≤ …"""
    names = (ascii_lowercase[at] if changes <= _LETTERS else f"a{at + 1}" for at in range(changes))
    cuts, point = tuple(Var(name, Sort.Z) for name in names), domain.variables[0].term
    starts = [TRUE, *(le(cut.term, point) for cut in cuts)]
    ends = [*(lt(point, cut.term) for cut in cuts), TRUE]
    inside = (all_of([starts[at], ends[at]]) for at in range(not first, changes + 1, 2))
    return Piece(cuts, all_of(le(a.term, b.term) for a, b in pairwise(cuts)), any_of(inside))


def changing(piece: Piece, domain: Domain, first: bool, last: bool, changes: int) -> Formula:
    """That a member, read on all of ℤ, starts and ends as given and changes sides at least so often."""
    ends = (Ray((0,), (Move(True, (step,)),)).settle(piece.body, domain.variables) for step in (-1, 1))
    points = [Var(f"#place{at}", Sort.Z).term for at in range(changes + 1 if changes else 0)]
    conditions = [*ends, *(domain.at(piece.body, [point]) for point in points)]
    sides = [first, last, *(first == (at % 2 == 0) for at in range(len(points)))]
    placed = (part if side else negate(part) for part, side in zip(conditions, sides, strict=True))
    return all_of([piece.guard, *placed, *(lt(a, b) for a, b in pairwise(points))])


def grown(tests: Hypotheses, subtrees: Hypotheses) -> Hypotheses:
    """The subtrees, and every tree that has one of the tests at its root and two of them below."""
    below = pieces_of(subtrees)
    if len(tests.pieces) * len(below) ** 2 > _FORMS:
        raise Undecided(
            f"trees of this depth have more than {_FORMS:,} shapes to compare; try a smaller depth"
        )
    forms = list(below)
    for parts in product(pieces_of(tests), below, below):
        budget.spend()
        test, yes, no = _apart(parts)
        parameters = (*test.parameters, *yes.parameters, *no.parameters)
        guard = all_of([test.guard, yes.guard, no.guard])
        forms.append(Piece(parameters, guard, choose(test.body, yes.body, no.body)))
    return Hypotheses(tests.domain, tuple(forms))


def _apart(pieces: Sequence[Piece]) -> Iterator[Piece]:
    """The pieces with no name shared: a second n is n2, a third n3."""
    taken: set[str] = set()
    for piece in pieces:
        fresh = []
        for parameter in piece.parameters:
            stem = parameter.name.rstrip("0123456789")
            names = (f"{stem}{number}" if number > 1 else stem for number in count(1))
            fresh.append(Var(next(name for name in names if name not in taken), parameter.sort))
            taken.add(fresh[-1].name)
        yield with_parameters(piece, fresh)
