"""Evidence from the form of a class: the comparisons that it consists of, and changes of variables."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import islice, product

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
    compare,
    conjuncts,
    free_variables,
    holds,
    is_linear,
    le,
    lt,
    map_atoms,
    terms_of,
)
from setalg.kernel.logic.solver import satisfiable
from setalg.kernel.logic.terms import Apply, Sort, Term, Var, apply, inverse, term, total
from setalg.kernel.rules.vc.algebraic import Span
from setalg.kernel.rules.vc.reductions import Encodes, Pullback
from setalg.kernel.rules.vc.shattering import COLUMN, FREQUENCY, ROW, Oscillates
from setalg.kernel.rules.vc.spans import basis_of, remainder, separated
from setalg.kernel.values.domain import Axis, Domain
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Ray, Stump
from setalg.subjects.vc import work
from setalg.subjects.vc.labellings import pieces

_GUESSES = 400


def candidate_forms(hypotheses: Hypotheses) -> Iterator[tuple[tuple[Formula, ...], ...]]:
    """Guesses at the comparisons that the hypotheses equal: the largest atoms, with or without ∅ and X.

    A union of zero sets is the zero set of the product.
    """
    coordinates = frozenset(hypotheses.domain.variables)

    def largest(piece: Piece) -> tuple[Formula, ...]:
        found = [atom for atom in dict.fromkeys(atoms(piece.body)) if isinstance(atom, Compare)]
        found = [atom for atom in found if atom.term.variables & coordinates]
        if len(found) > 1 and piece.body == any_of(found) and all(atom.relation == "=" for atom in found):
            return (compare(math.prod((atom.term for atom in found), start=term(1)), "="),)
        most = max((len(atom.term.parts) for atom in found), default=0)
        return tuple(atom for atom in found if len(atom.term.parts) == most)

    main = [largest(piece) for piece in pieces(hypotheses)]
    if all(len(forms) <= 4 for forms in main):
        for count, constants in product((1, 4), ((), (TRUE, FALSE))):
            if count == 1 or any(len(forms) > 1 for forms in main):
                yield tuple((*forms[:count], *constants) for forms in main)


def candidate_pivots(span: Span) -> list[Term]:
    """Directions along which every function may be positive: the part without parameters, or a monomial."""
    moving = basis_of(f for _, functions in span.members for fixed, f in functions.items() if fixed)
    offsets = [remainder(functions.get((), term(0)), moving) for _, functions in span.members]
    monomials = [Term(((monomial, 1),)) for function in span.basis for monomial, _ in function.parts]
    return [pivot for pivot in dict.fromkeys([*offsets, *monomials, *(-m for m in monomials)]) if pivot]


def _never_negative(value: Term, context: Formula) -> bool:
    return budget.attempt(lambda: satisfiable(context, lt(value, 0)), work.GLANCE) is False


def linearised(hypotheses: Hypotheses) -> Pullback | None:
    """A linear class that this one is a preimage of, if each atom compares a function of the point with one
    of the parameters. Each such function of the point becomes a coordinate, and each product a parameter."""
    domain, features = hypotheses.domain, dict[Term, Var]()
    if not all(_is_additive(piece.body, domain) for piece in pieces(hypotheses)):
        return None
    images = [_image(piece, domain, features) for piece in pieces(hypotheses)]
    if not features:
        return None
    space = Domain((Axis(Sort.R),) * len(features), _signs(features, domain.formula))
    target = Hypotheses(space, tuple(image for image, _ in images))
    return Pullback(target, tuple(features), tuple(values for _, values in images))


def _signs(names: dict[Term, Var], context: Formula) -> Formula:
    return all_of(le(0, name.term) for value, name in names.items() if _never_negative(value, context))


def _image(piece: Piece, domain: Domain, features: dict[Term, Var]) -> tuple[Piece, tuple[Term, ...]]:
    """The piece in new variables, and the terms that its parameters stand for. `features` gains its coordinates."""
    products: dict[Term, Var] = {}

    def change(atom: Atom) -> Formula:
        if not isinstance(atom, Compare):
            return atom
        functions = separated(atom.term, domain.variables) or {}
        offset = functions.pop((), term(0))
        parts = [term(offset.constant)]
        for fixed, scale in functions.items():
            parts.append(
                products.setdefault(Term(((fixed, 1),)), Var(f"p{len(products) + 1}", Sort.R)).term * scale
            )
        if moving := offset - offset.constant:
            leading = moving.parts[-1][1]
            parts.append(
                features.setdefault(moving / leading, Var(f"@{len(features) + 1}", Sort.R)).term * leading
            )
        return compare(total(parts), atom.relation)

    body = map_atoms(piece.body, change)
    kept = [map_atoms(part, change) for part in conjuncts(piece.guard) if _is_additive(part, domain)]
    return Piece(tuple(products.values()), all_of([*kept, _signs(products, piece.guard)]), body), tuple(
        products
    )


def _is_additive(formula: Formula, domain: Domain) -> bool:
    """Whether each atom compares a function of the point with a function of the parameters."""
    split = (separated(a.term, domain.variables) if isinstance(a, Compare) else None for a in atoms(formula))
    return all(parts and not any(fixed and f.variables for fixed, f in parts.items()) for parts in split)


def encodings(hypotheses: Hypotheses) -> Iterator[Encodes]:
    """Simple terms under which membership agrees with one of the relations on the first few integers."""
    domain, row, column = hypotheses.domain, ROW.term, COLUMN.term
    grid = [{ROW: at, COLUMN: other} for at in range(1, 10) for other in range(1, 6)]
    for at, piece in enumerate(pieces(hypotheses)):
        if is_linear(piece.body):
            continue
        bases = {2, *(atom.modulus for atom in atoms(piece.body) if isinstance(atom, Divides))}
        kinds = [("multiple", 2), ("divisor", 2), *(("digit", base) for base in sorted(bases))]
        coordinates = [[row, row + 1, term(1)]] * len(domain.axes)
        choices = [
            [column, term(0), term(1), *([] if p.sort is Sort.Z else [inverse(column)])]
            for p in piece.parameters
        ]
        for values in islice(product(*coordinates, *choices), _GUESSES):
            budget.spend(1000)
            point, stump = values[: len(coordinates)], Stump(at, Ray(values[len(coordinates) :]))
            member = domain.at(stump.body(hypotheses), point)
            if free_variables(member) != {ROW, COLUMN}:
                continue
            for (relation, base), negated in product(kinds, (False, True)):
                rule = Encodes(point, stump, relation, base, negated)  # type: ignore[arg-type]
                wanted = rule.formula()
                if all(holds(member, entry) == holds(wanted, entry) for entry in grid):
                    yield rule


def waves(hypotheses: Hypotheses) -> Iterator[Oscillates]:
    """Simple terms under which a condition has a sine or a cosine of a multiple of row·frequency."""
    domain, unit = hypotheses.domain, ROW.term * FREQUENCY.term
    for at, piece in enumerate(pieces(hypotheses)):
        coordinates = [[ROW.term, term(0), term(1)]] * len(domain.axes)
        choices = [
            [*([] if p.sort is Sort.Z else [FREQUENCY.term]), term(0), term(1)] for p in piece.parameters
        ]
        for values in islice(product(*coordinates, *choices), _GUESSES) if _sines(piece.body) else ():
            point, stump = values[: len(coordinates)], Stump(at, Ray(values[len(coordinates) :]))
            for wave in _sines(domain.at(stump.body(hypotheses), point)):
                (angle,) = wave.arguments
                for half_turns, negated in product((False, True), repeat=2) if angle.parts else ():
                    if angle == unit * (scale := angle.parts[0][1]) * (apply("pi") if half_turns else 1):
                        yield Oscillates(point, stump, wave.function, scale, half_turns, negated)  # type: ignore[arg-type]


def _sines(formula: Formula) -> list[Apply]:
    factors = (factor for atom in atoms(formula) for value in terms_of(atom) for factor in value.factors())
    return [factor for factor in factors if isinstance(factor, Apply) and factor.function in ("sin", "cos")]
