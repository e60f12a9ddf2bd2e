"""Short lists of parametrised forms: the kinds of set that a closure adds, and forms without repeats."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, permutations, product

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    And,
    Compare,
    Formula,
    Or,
    all_of,
    any_of,
    atoms,
    conjuncts,
    exists,
    free_variables,
    holds,
    is_linear,
    lt,
    negate,
    solved_for,
    substitute,
    truth,
)
from setalg.kernel.logic.solver import Model, Solver, satisfiable
from setalg.kernel.logic.terms import Number, Rational, Sort, Var, term
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import fits, pieces_of
from setalg.kernel.rules.families.forms import LimitForm, changing, completed, limit_forms, runs, variants
from setalg.kernel.rules.families.inclusion import FewChanges, Match, Matches
from setalg.kernel.values.derived import renamed
from setalg.kernel.values.domain import Domain
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Move, Moves, Ray, Stump
from setalg.language.printing import show_piece
from setalg.solve.elimination import quantifier_free
from setalg.solve.minimise import smallest
from setalg.solve.shorten import length
from setalg.solve.simplify import simplify_formula, simplify_piece
from setalg.subjects.families import work
from setalg.subjects.families.matching import Matcher

_ORDERED = 3


def _fixed(piece: Piece, parameter: Var, value: Number) -> Piece:
    rest = tuple(other for other in piece.parameters if other != parameter)
    return Piece(
        rest, substitute(piece.guard, {parameter: value}), substitute(piece.body, {parameter: value})
    )


def _without_idle(piece: Piece, domain: Domain) -> Piece:
    """The piece simplified, without the parameters that its sets do not depend on."""
    piece = simplify_piece(piece, domain)
    used = free_variables(piece.body)
    idle = [parameter for parameter in piece.parameters if parameter not in used]
    guard = quantifier_free(exists(idle, piece.guard)) if idle else piece.guard
    if not idle or not is_linear(guard):
        return piece
    return simplify_piece(Piece(tuple(p for p in piece.parameters if p in used), guard, piece.body), domain)


def _values_to_try(piece: Piece, parameter: Var) -> Iterator[Number]:
    """What an equation of the guard gives a parameter; and 0, if it only occurs together with others."""
    for part in conjuncts(piece.guard):
        if (value := solved_for(parameter, part)) is not None and value.sort.within(parameter.sort):
            yield value
    company = (free_variables(atom).intersection(piece.parameters) for atom in atoms(piece.body))
    if frozenset([parameter]) not in company:
        yield 0


def tidied(piece: Piece, matcher: Matcher) -> Piece:
    """The same members, written simply and with no more parameters than they need."""
    piece = _without_idle(piece, matcher.domain)
    for parameter in reversed(piece.parameters):
        for value in _values_to_try(piece, parameter):
            fewer = _fixed(piece, parameter, value)
            if covered(piece, [fewer], matcher):
                return tidied(fewer, matcher)
    for plainer in _in_order(piece, matcher.domain):
        if covered(piece, [plainer], matcher) and covered(plainer, [piece], matcher):
            return plainer
    return piece


def _in_order(piece: Piece, domain: Domain) -> list[Piece]:
    """On a line, the shorter forms that a piece has when its few parameters come in some order."""
    if len(domain.axes) > 1 or not 2 <= len(piece.parameters) <= _ORDERED or not isinstance(piece.body, Or):
        return []
    orders = (
        all_of(lt(a.term, b.term) for a, b in pairwise(order)) for order in permutations(piece.parameters)
    )
    bodies = dict.fromkeys(simplify_formula(piece.body, all_of([piece.guard, order])) for order in orders)
    shorter = (body for body in bodies if length(body) < length(piece.body) and free_variables(body))
    return [_without_idle(replace(piece, body=body), domain) for body in shorter]


def covered(piece: Piece, others: Sequence[Piece], matcher: Matcher) -> bool:
    """Whether a short search shows that the others hold every member of the piece."""
    return isinstance(budget.attempt(lambda: matcher.match(piece, others), work.ONE_SHAPE), Matches)


def irredundant(
    forms: Sequence[Piece], given: Sequence[Piece], matcher: Matcher, allowed: float = math.inf
) -> dict[Piece, Piece]:
    """Tidied forms that hold, with the `given` ones, all that the forms do. Each maps to the form it came from.

    Those that `allowed` does not suffice to examine only lose their idle parameters.
    """
    kept: dict[Piece, Piece] = {}
    waiting = sorted(dict.fromkeys(forms), key=lambda form: (-len(_used(form)), length(form.body)))[::-1]

    def examine() -> None:
        while waiting:
            budget.progress("forms", len(forms) - len(waiting), len(forms))
            if not covered(waiting[-1], [*given, *kept], matcher):
                kept.setdefault(tidied(waiting[-1], matcher), waiting[-1])
            waiting.pop()
        for form in sorted(kept, key=lambda form: -length(form.body)):
            if covered(form, [*given, *(other for other in kept if other != form)], matcher):
                del kept[form]

    budget.attempt(examine, allowed)
    for form in reversed(waiting):
        kept.setdefault(_renamed(_without_idle(form, matcher.domain), form.parameters), form)
    return kept


def _renamed(piece: Piece, names: Sequence[Var]) -> Piece:
    """The piece with its parameters called by the first of the names, so that copies of one form coincide."""
    new = tuple(Var(name.name, old.sort) for name, old in zip(names, piece.parameters, strict=False))
    return Piece(new, *(renamed(formula, piece.parameters, new) for formula in (piece.guard, piece.body)))


def _used(piece: Piece) -> frozenset[Var]:
    return free_variables(piece.body).intersection(piece.parameters)


def _specialised(formula: Formula, directions: frozenset[Var], model: Model) -> tuple[Formula, list[Formula]]:
    """The formula under the model's directions, and the conditions on the directions that this relies on."""
    if not isinstance(formula, (And, Or)):
        if directions.isdisjoint(free_variables(formula)):
            return formula, []
        value = holds(formula, model)
        return truth(value), [formula if value else negate(formula)]
    parts = [_specialised(part, directions, model) for part in formula.parts]
    decisive = FALSE if isinstance(formula, And) else TRUE
    if reasons := [reason for part, reason in parts if part == decisive]:
        return decisive, min(reasons, key=len)
    join = all_of if isinstance(formula, And) else any_of
    return join(part for part, _ in parts), [condition for _, reason in parts for condition in reason]


def _patterns(form: LimitForm) -> Iterator[tuple[Formula, Piece]]:
    """Conditions on the directions that cover the legal ones, each with the limits that it gives."""
    directions = frozenset(variable for variable in (*form.far, *form.near) if variable)
    base = tuple(parameter for parameter in form.piece.parameters if parameter not in directions)
    if not directions:
        yield from (
            [(TRUE, form.piece)] if not is_linear(form.piece.guard) or satisfiable(form.piece.guard) else []
        )
        return
    solver = Solver(form.piece.guard)
    while (model := solver.solve()) is not None:
        (guard, legal), (body, shape) = (
            _specialised(f, directions, model) for f in (form.piece.guard, form.piece.body)
        )
        when = all_of([*legal, *shape])
        yield when, Piece(base, guard, body)
        solver.add(negate(when))


def _moves(form: LimitForm, when: Formula) -> Moves:
    """The simplest moves whose directions satisfy `when`. The conditions are homogeneous, so whole ones do."""
    variables = [variable for variable in (*form.far, *form.near) if variable]
    whole = [Var(variable.name, Sort.Z) for variable in variables]
    found = smallest(substitute(when, {v: w.term for v, w in zip(variables, whole, strict=True)}), whole)
    values: dict[Var | None, Rational] = {
        v: term(x).constant for v, x in zip(variables, found or (), strict=False)
    }
    moves = (
        Move(far, tuple(values.get(v, 0) for v in steps))
        for far, steps in ((True, form.far), (False, form.near))
    )
    return (*form.ray.moves, *(move for move in moves if any(move.direction)))


def _as_limit(match: Match, form: LimitForm, limits: Piece, moves: Moves, source: Piece) -> Match:
    """A match with the `limits` of a form, as one with a ray of the piece that they are limits of."""
    given = dict(zip(limits.parameters, match.stump.ray.values, strict=True))
    values = tuple(term(value).substitute(given).number for value in form.ray.values)
    places = range(len(values))
    # A rational parameter reaches a real value by a last, smallest, move of its own.
    own = (
        Move(False, tuple(int(at == place) for at in places))
        for place in places
        if not fits(values[place], source.parameters[place].sort)
        and not any(not m.far and [at for at in places if m.direction[at]] == [place] for m in moves)
    )
    return Match(match.when, Stump(form.source, Ray(values, (*own, *moves))))


@record
class Kinds:
    """The `new` kinds of set in a closure, how the class `reaches` each, and for each of the `limit_forms`
    how it `falls` into the class's own pieces followed by the new ones."""

    new: tuple[Piece, ...]
    reaches: tuple[Matches, ...]
    falls: tuple[Matches | None, ...]


def closure_kinds(hypotheses: Hypotheses) -> Kinds:
    """Go through the ways in which a direction can settle the conditions, and keep the limits that are new."""
    matcher, own = Matcher(hypotheses.domain), pieces_of(hypotheses)
    forms = limit_forms(hypotheses)
    patterns = [[] if form.piece in own else list(_patterns(form)) for form in forms]
    origins: dict[Piece, tuple[LimitForm, Formula]] = {}
    for form, found in zip(forms, patterns, strict=True):
        for when, limits in found:
            origins.setdefault(limits, (form, when))
    # The solver meets the patterns in no fixed order, and the answer should not depend on that.
    written = partial(show_piece, domain=hypotheses.domain)
    kept = irredundant(sorted(origins, key=written), own, matcher)
    kept = {
        kind: kept[kind] for kind in sorted(kept, key=lambda kind: (-len(kind.parameters), written(kind)))
    }
    reaches = []
    for kind, limits in kept.items():
        form, when = origins[limits]
        matches, moves = _sure(matcher.match(kind, [limits])), _moves(form, when)
        source = completed(own[form.source], hypotheses.domain)
        lists = (tuple(_as_limit(m, form, limits, moves, source) for m in each) for each in matches.lists)
        reaches.append(replace(matches, lists=tuple(lists)))
    into = {limits: _sure(matcher.match(limits, [*own, *kept])) for limits in origins}
    falls = (
        None if form.piece in own else _together(form, [(when, into[limits]) for when, limits in found])
        for form, found in zip(forms, patterns, strict=True)
    )
    return Kinds(tuple(kept), tuple(reaches), tuple(falls))


def _sure(found: object) -> Matches:
    if not isinstance(found, Matches):
        raise Undecided("the closure could not be written out; ask instead whether a given set is in it")
    return found


def _together(form: LimitForm, cases: Sequence[tuple[Formula, Matches]]) -> Matches:
    """The matches of the patterns as matches of the whole form. A split applies to all patterns or to none."""
    split = next((matches.split for _, matches in cases if matches.split), ())
    lists = []
    for at, (variant, _) in enumerate(variants(form.piece, split)):
        sorts = {old: new.term for old, new in zip(form.piece.parameters, variant.parameters, strict=True)}
        listed = []
        for when, matches in cases:
            for match in matches.lists[at if matches.split else 0]:
                ray = Ray(tuple(term(value).substitute(sorts).number for value in match.stump.ray.values))
                listed.append(
                    Match(all_of([when, substitute(match.when, sorts)]), Stump(match.stump.piece, ray))
                )
        lists.append(tuple(listed))
    return Matches(split, tuple(lists))


_ORIGINS = 3


def _is_on_line(piece: Piece, domain: Domain) -> bool:
    """Whether the members are finite unions of runs, by the form of the condition."""
    plain = all(
        isinstance(atom, Compare) and all(isinstance(factor, Var) for factor in atom.term.factors())
        for atom in atoms(piece.body)
    )
    return [axis.sort for axis in domain.axes] == [Sort.Z] and plain and is_linear(piece.body)


def by_changes(piece: Piece, targets: Sequence[Piece], domain: Domain) -> FewChanges | None:
    """The evidence that the `runs` among the targets hold every member of the piece, if they do."""
    if not _is_on_line(piece, domain):
        return None
    counts = sorted({len(target.parameters) for target in targets if target.parameters})
    shapes = tuple(shape for shape in product((False, True), counts) if runs(domain, *shape) in targets)
    evidence = FewChanges(shapes)
    return evidence if shapes and not any(map(satisfiable, evidence.exceptions(piece, domain))) else None


def with_runs(forms: Sequence[Piece], matcher: Matcher) -> dict[Piece, Piece] | None:
    """The `runs` that some form holds in full, then the forms that those leave out, each with its origin."""
    domain = matcher.domain
    lined = sorted((form for form in forms if _is_on_line(form, domain)), key=lambda f: -len(f.parameters))
    found: dict[Piece, Piece] = {}
    for first, last in product((False, True), repeat=2):
        changes, richest = int(first != last), list[Piece]()
        for done, form in enumerate(lined):
            budget.progress("forms", done, len(lined))
            while satisfiable(changing(form, domain, first, last, changes + 2)):
                changes, richest = changes + 2, []
            if len(richest) < _ORIGINS and satisfiable(changing(form, domain, first, last, changes)):
                richest.append(form)
        shape = runs(domain, first, changes)
        for form in richest if changes else ():
            if isinstance(budget.attempt(lambda: matcher.match(shape, [form]), work.RUNS), Matches):  # noqa: B023
                found[shape] = form
                break
    if not found:
        return None
    return found | {form: form for form in forms if not by_changes(form, list(found), domain)}
