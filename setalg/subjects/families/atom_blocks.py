"""The atoms of a class as parametrised blocks: each atom once, named by its simplest point."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Atom,
    Compare,
    Divides,
    Formula,
    all_of,
    any_of,
    atoms,
    conjuncts,
    eq,
    exists,
    free_variables,
    is_linear,
    le,
    lt,
    map_atoms,
    negate,
    substitute,
)
from setalg.kernel.logic.solver import satisfiable, solve
from setalg.kernel.logic.terms import Apply, Sort, Term, Var
from setalg.kernel.rules.conditions import pieces_of
from setalg.kernel.rules.families.atoms import Blocks
from setalg.kernel.rules.families.counting import simpler, unsplit
from setalg.kernel.values.derived import copies, copy_of, renamed
from setalg.kernel.values.domain import Domain, Subset, in_order
from setalg.kernel.values.finite import solutions
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.solve.elimination import quantifier_free
from setalg.solve.projection import generalise
from setalg.solve.simplify import simplify, simplify_formula, simplify_piece
from setalg.subjects.families import work
from setalg.subjects.families.matching import Matcher, Unmatched, instance, serving, splitters
from setalg.subjects.families.shapes import tidied

_LISTED = 256
_CASES = 4


def _eliminated(formula: Formula) -> Formula:
    if not is_linear(found := quantifier_free(formula)):
        raise Undecided("infinitely many atoms are listed only where the conditions are linear")
    return found


def _names(domain: Domain) -> tuple[Var, ...]:
    letters = "k" if len(domain.axes) == 1 and domain.axes[0].sort is Sort.Z else "abde"
    if len(domain.axes) > len(letters):
        return tuple(Var(f"a{at + 1}", axis.sort) for at, axis in enumerate(domain.axes))
    return tuple(Var(letter, axis.sort) for letter, axis in zip(letters, domain.axes, strict=False))


def find_blocks(hypotheses: Hypotheses, concept: Subset) -> Hypotheses:
    """The atoms that meet the concept: hypotheses that are atoms, then single points, then the others.

    An atom of a dense domain may have no simplest point. Then one on a grid names it, or else every point does.
    """
    domain, names = hypotheses.domain, _names(hypotheses.domain)
    own = [partial(_own, piece) for piece in pieces_of(hypotheses) if piece.parameters]
    whole = tuple(Var(letter, Sort.Z) for letter in ("k" if len(names) == 1 else (v.name for v in names)))
    scales = (1, 2, 12) if any(name.sort is not Sort.Z for name in names) else ()
    grids = [partial(_by_first, simpler, whole, scale) for scale in scales]
    anywhere = [
        partial(_single_points, names),
        *(partial(_by_first, order, names, 1) for order in (_lower, simpler)),
    ]
    discrete = all(p.sort is Sort.Z for piece in pieces_of(hypotheses) for p in piece.parameters)
    left, found = concept.inside, list[Piece]()
    steps: list[Callable[[Hypotheses, Formula], Piece | None]] = [partial(_all_single, names), *own]
    steps += grids + anywhere if discrete else anywhere + grids
    steps.append(partial(_by_every_point, names))
    for step in steps:
        if not satisfiable(left):
            break
        if (blocks := step(hypotheses, left)) is not None and satisfiable(blocks.guard):
            found += (
                _by_cases(blocks, domain)
                if step not in own or len(blocks.parameters) > 1
                else [_spread(blocks)]
            )
            reached = _eliminated(exists(blocks.parameters, all_of([blocks.guard, blocks.body])))
            left = simplify_formula(all_of([left, negate(reached)]))
    return Hypotheses(domain, tuple(_written_out(found, domain)))


def _own(piece: Piece, hypotheses: Hypotheses, left: Formula) -> Piece | None:
    """The piece's members within `left`, if no hypothesis cuts one of those."""
    domain, coordinates = hypotheses.domain, hypotheses.domain.variables
    others = copies(coordinates, "other")
    mate = renamed(all_of([domain.formula, piece.body]), coordinates, others)
    if satisfiable(piece.guard, piece.body, left, mate, negate(unsplit(hypotheses, others))):
        return None
    guard = _eliminated(exists(coordinates, all_of([piece.guard, piece.body, left])))
    return Piece(piece.parameters, simplify_formula(guard), piece.body)


def _atom_of(point: Sequence[Term], hypotheses: Hypotheses) -> Formula:
    """The condition of lying in the atom of a point."""
    domain = hypotheses.domain
    others = copies(domain.variables, "other")
    together = substitute(unsplit(hypotheses, others), dict(zip(others, point, strict=True)))
    return simplify_formula(_eliminated(together), all_of([domain.formula, domain.at(domain.formula, point)]))


def _is_at(names: tuple[Var, ...], domain: Domain) -> Formula:
    return all_of(eq(x.term, name.term) for x, name in zip(domain.variables, names, strict=True))


def _all_single(names: tuple[Var, ...], hypotheses: Hypotheses, left: Formula) -> Piece | None:
    """The points of `left`, if each is an atom. This common case needs no quantifier eliminated."""
    domain = hypotheses.domain
    points = Piece(names, renamed(left, domain.variables, names), _is_at(names, domain))
    search = partial(splitters, points, hypotheses, pieces_of(hypotheses), rays=False)
    return points if isinstance(budget.attempt(search, work.BLOCK), tuple) else None


def _single_points(names: tuple[Var, ...], hypotheses: Hypotheses, left: Formula) -> Piece:
    domain, point = hypotheses.domain, [name.term for name in names]
    itself = _is_at(names, domain)
    crowded = exists(domain.variables, all_of([domain.formula, _atom_of(point, hypotheses), negate(itself)]))
    return Piece(names, all_of([domain.at(left, point), negate(_eliminated(crowded))]), itself)


def _by_every_point(names: tuple[Var, ...], hypotheses: Hypotheses, left: Formula) -> Piece:
    point = [name.term for name in names]
    return Piece(names, hypotheses.domain.at(left, point), _atom_of(point, hypotheses))


def _lower(before: Sequence[Var], after: Sequence[Var]) -> Formula:
    return in_order([variable.term for variable in before], [variable.term for variable in after])


def _by_first(
    order: Callable[[Sequence[Var], Sequence[Var]], Formula],
    names: tuple[Var, ...],
    scale: int,
    hypotheses: Hypotheses,
    left: Formula,
) -> Piece:
    """Each atom that has a first point among those of the form names/scale, named by it."""
    domain, rivals = hypotheses.domain, copies(names, "rival")
    point, rival = (
        [v.term / (1 if axis.sort is Sort.Z else scale) for v, axis in zip(side, domain.axes, strict=True)]
        for side in (names, rivals)
    )
    body = _atom_of(point, hypotheses)
    earlier = all_of([domain.at(all_of([domain.formula, body]), rival), order(rivals, names)])
    first = all_of([domain.at(left, point), negate(_eliminated(exists(rivals, earlier)))])
    return Piece(names, simplify_formula(first), body)


def _spread(piece: Piece) -> Piece:
    """The piece without congruences in its guard: under k ≡ 1 (mod 3), k becomes 3k + 1."""
    for part in conjuncts(piece.guard):
        for name in piece.parameters:
            if isinstance(part, Divides) and part.holds and part.term - part.term.constant == name.term:
                wider = {name: name.term * part.modulus + -part.term.constant % part.modulus}
                guard = simplify_formula(substitute(piece.guard, wider))
                return _spread(Piece(piece.parameters, guard, substitute(piece.body, wider)))
    return piece


def _by_cases(piece: Piece, domain: Domain, cases: int = _CASES) -> Iterator[Piece]:
    """The piece, split until its sets hold no condition on the parameters alone."""
    if not satisfiable(piece.guard):
        return
    piece = simplify_piece(_spread(replace(piece, guard=simplify_formula(piece.guard))), domain)
    alone = next(
        (atom for atom in atoms(piece.body) if free_variables(atom).isdisjoint(domain.variables)), None
    )
    if alone is None or not cases or solutions(piece.guard, piece.parameters, _LISTED) is not None:
        yield _plainest(piece, domain)
        return
    for side in (alone, negate(alone)):
        yield from _by_cases(
            Piece(piece.parameters, all_of([piece.guard, side]), piece.body), domain, cases - 1
        )


def _plainest(piece: Piece, domain: Domain) -> Piece:
    """The piece without floors or needless or negative parameters. One or two points are listed."""
    for name in piece.parameters:
        if not satisfiable(piece.guard, le(0, name.term)):
            mirrored = (substitute(formula, {name: -name.term}) for formula in (piece.guard, piece.body))
            piece = Piece(piece.parameters, *mirrored)
    piece = tidied(replace(piece, body=map_atoms(piece.body, _without_floor)), Matcher(domain))
    inside, listed = all_of([piece.guard, domain.formula, piece.body]), list[Formula]()
    while (model := solve(inside, negate(any_of(listed)))) is not None:
        if len(listed) == 2:
            return piece
        point = generalise(all_of([piece.body, negate(any_of(listed))]), domain.variables, model)[0].values
        listed.append(all_of(map(eq, (variable.term for variable in domain.variables), point)))
    exact = not satisfiable(piece.guard, domain.formula, any_of(listed), negate(piece.body))
    return replace(piece, body=any_of(listed)) if exact else piece


def _without_floor(atom: Atom) -> Formula:
    """For a whole k, ⌊u⌋ ≤ k says u < k + 1, and ⌊u⌋ ≥ k says u ≥ k."""
    if isinstance(atom, Compare) and atom.relation != "!=" and atom.term.sort is Sort.Z:
        for factor in atom.term.factors():
            if isinstance(factor, Apply) and abs(sign := atom.term.coefficient(factor)) == 1:
                (inner,), bound = factor.arguments, factor.term - atom.term * sign
                below, above = lt(inner, bound + 1), le(bound, inner)
                result = all_of([above, below]) if atom.relation == "=" else below if sign > 0 else above
                return map_atoms(result, _without_floor)
    return atom


def _written_out(pieces: Sequence[Piece], domain: Domain) -> Iterator[Piece]:
    """The pieces, with those of few members written out. Single sets come first."""
    choices = [solutions(piece.guard, piece.parameters, _LISTED) for piece in pieces]
    for piece, listed in zip(pieces, choices, strict=True):
        sets = (simplify(instance(piece, domain, values)).formula for values in listed or ())
        yield from (Piece((), TRUE, body) for body in dict.fromkeys(sets) if body != FALSE)
    yield from (piece for piece, listed in zip(pieces, choices, strict=True) if listed is None)


def blocks_evidence(hypotheses: Hypotheses, blocks: Hypotheses, concept: Subset) -> Blocks:
    """The stumps and points which show that the blocks are the atoms in the concept."""
    domain, tests, pieces = hypotheses.domain, pieces_of(hypotheses), pieces_of(blocks)
    point = copies(domain.variables, "point")
    parting, points = [], []
    for done, block in enumerate(pieces):
        budget.progress("atoms", done, len(pieces))
        inside = renamed(Subset(domain, block.body).inside, domain.variables, point)
        stumps, held = (
            splitters(block, hypotheses, tests, rays=False),
            serving(block.guard, [Piece(point, TRUE, inside)]),
        )
        if isinstance(stumps, Unmatched) or not isinstance(held, tuple):
            raise Undecided(
                "the sets that seem to be the atoms could not be proved to be; try fewer parameters in the class"
            )
        parting.append(stumps)
        points.append(tuple(stump.ray for stump in held))
    if not isinstance(
        holders := serving(concept.inside, [copy_of(piece, "holder") for piece in pieces]), tuple
    ):
        raise Undecided(
            "the atoms of the class could not be described at every point; "
            "try a smaller domain or fewer parameters"
        )
    return Blocks(tuple(parting), tuple(points), holders)
