"""Finding, for all members of a piece at once, the hypotheses of another class that equal them or split
their pairs. Both searches use counterexample-guided instantiation."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import FALSE, Formula, all_of, differ, exists, holds, is_linear, negate
from setalg.kernel.logic.solver import Model, satisfiable, solve, values_of
from setalg.kernel.logic.terms import Number, Sort, Var, sqrt, term
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import fits
from setalg.kernel.rules.families.forms import of_sort, retyped, variants
from setalg.kernel.rules.families.inclusion import Match, Matches
from setalg.kernel.rules.membership.trichotomy import across
from setalg.kernel.values.derived import copy_of, renamed
from setalg.kernel.values.domain import Domain, Point, Subset
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Move, Ray, Stump
from setalg.solve.elimination import quantifier_free
from setalg.solve.instantiation import Cover, extend
from setalg.solve.projection import generalise
from setalg.solve.shorten import length

_ROUNDS = 3
_CASES = 400
_SPLIT = 4
_ATOM_COST = budget.SECOND // 5000


def instance(piece: Piece, domain: Domain, values: Sequence[Number]) -> Subset:
    """The member with these parameters."""
    return Subset(domain, Ray(tuple(values)).settle(piece.body, piece.parameters))


def instances_near(piece: Piece, domain: Domain, values: Point) -> Iterator[Subset]:
    """The member with these parameters, then legal ones whose real parameters are shifted to irrationals."""
    yield instance(piece, domain, values)
    for shift in (sqrt(2), sqrt(2) / 1000, -sqrt(2) / 1000) if of_sort(piece, Sort.R) else ():
        pairs = zip(piece.parameters, values, strict=True)
        moved = {p: (shift + value).number if p.sort is Sort.R else value for p, value in pairs}
        if holds(piece.guard, moved):
            yield instance(piece, domain, tuple(moved.values()))


@record
class Unmatched:
    """Parameters for which nothing was found. Their set is likely, but not sure, to be a counterexample."""

    values: Point


class Matcher:
    """Matches pieces against the pieces of a class, and remembers what it works out for each pair."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self._same: dict[tuple[Piece, Formula, Piece], Formula | None] = {}
        self._cases: dict[tuple[Piece, Formula], list[tuple[Piece, Ray, Formula]]] = {}
        self._probes: dict[tuple[Piece, Ray], Formula] = {}
        size = len(domain.axes)
        axes = [
            tuple(step * (at == place) for at in range(size)) for place in range(size) for step in (1, -1)
        ]
        ends = [Ray((0,) * size, (Move(True, direction),)) for direction in axes]
        self._ends = [ray for ray in ends if budget.attempt(lambda ray=ray: self._inside(ray))]  # type: ignore[misc]

    def _inside(self, ray: Ray) -> bool:
        return holds(ray.settle(self.domain.formula, self.domain.variables), {})

    def match(self, piece: Piece, targets: Sequence[Piece]) -> Matches | Unmatched:
        """Equal members of the targets for all members of the piece."""
        found = self._split_by(piece, (), targets)
        real = tuple(of_sort(piece, Sort.R))
        if isinstance(found, Matches) or not 0 < len(real) <= _SPLIT:
            return found
        if not any(of_sort(target, Sort.Q) for target in targets):
            return found
        return self._split_by(piece, real, targets)

    def _split_by(
        self, piece: Piece, split: tuple[Var, ...], targets: Sequence[Piece]
    ) -> Matches | Unmatched:
        lists = []
        for variant, apart in variants(piece, split):
            found = self._variant(variant, apart, targets)
            if isinstance(found, Unmatched):
                return found
            lists.append(found)
        return Matches(split, tuple(lists))

    def _variant(
        self, piece: Piece, apart: Formula, targets: Sequence[Piece]
    ) -> tuple[Match, ...] | Unmatched:
        order = sorted(
            range(len(targets)), key=lambda at: abs(len(targets[at].parameters) - len(piece.parameters))
        )

        def respond(model: Model) -> tuple[Match, Formula] | None:
            model = Model({parameter: model[parameter] for parameter in piece.parameters})
            probes = list(self._ends) if is_linear(piece.body) else []
            for at in order if len(loop.witnesses) < _CASES else ():
                found = budget.attempt(lambda at=at: self._equal(piece, apart, targets[at], model, probes))  # type: ignore[misc]
                if found is not None:
                    earlier.append((targets[at], *found))
                    return Match(found[1], Stump(at, found[0])), found[1]
            return None

        loop, earlier = Cover(piece.guard, respond), self._cases.setdefault((piece, apart), [])
        for target, ray, when in earlier:
            if target in targets:
                loop.add(Match(when, Stump(targets.index(target), ray)), when)
        odd = loop.counterexample()
        return tuple(loop.witnesses) if odd is None else Unmatched(values_of(piece.parameters, odd))

    def _equal(
        self, piece: Piece, apart: Formula, target: Piece, model: Model, probes: list[Ray]
    ) -> tuple[Ray, Formula] | None:
        """Terms that make the target equal to the model's member, and the condition under which they do."""
        known = self._same.get((piece, apart, target))
        if known is None:
            near, exact = self._candidate(piece, apart, target, model, probes)
            if near is None:
                return None
            for guess in _guesses(piece, target, model, near if exact else None):
                when = guess.settle(target.guard, target.parameters)
                gap = differ(piece.body, guess.settle(target.body, target.parameters))
                if holds(when, model) and not satisfiable(piece.guard, when, self.domain.formula, apart, gap):
                    return guess, when
        inner = copy_of(retyped(target, of_sort(target, Sort.Q), Sort.R), "match")
        if known is None:
            known = self._same[piece, apart, target] = self._sameness(piece, apart, inner)
        budget.spend(_ATOM_COST * length(known))
        if (extended := extend(known, inner.parameters, model)) is None:
            return None
        ray, when = generalise(known, inner.parameters, extended)
        return (ray, when) if _well_sorted(ray, target) else None

    def _candidate(
        self, piece: Piece, apart: Formula, target: Piece, model: Model, probes: list[Ray]
    ) -> tuple[Point | None, bool]:
        """Parameters of the target that no probe rules out, and whether they give exactly the member.

        Most targets fall here, before any quantifier is eliminated. New probes are added to the list.
        """
        domain, at_model = self.domain, Ray(values_of(piece.parameters, model))
        member, care = (at_model.settle(formula, piece.parameters) for formula in (piece.body, apart))
        usable = probes if is_linear(target.body) else [probe for probe in probes if not probe.moves]
        agree, values = [target.guard, *(self._agree(member, care, target, probe) for probe in usable)], None
        for _ in range(_ROUNDS):
            formula = all_of(agree)
            if formula == FALSE or (found := solve(formula) if target.parameters else Model()) is None:
                return None, False
            values = values_of(target.parameters, found)
            gap = differ(member, instance(target, domain, values).formula)
            if (odd := solve(domain.formula, care, gap)) is None:
                return values, True
            probes.append(Ray(values_of(domain.variables, odd)))
            agree.append(self._agree(member, care, target, probes[-1]))
        return (None if FALSE in agree else values), False

    def _agree(self, member: Formula, care: Formula, target: Piece, probe: Ray) -> Formula:
        coordinates = self.domain.variables
        if (target, probe) not in self._probes:
            self._probes[target, probe] = probe.settle(target.body, coordinates)
        gap = differ(probe.settle(member, coordinates), self._probes[target, probe])
        return negate(all_of([probe.settle(care, coordinates), gap]))

    def _sameness(self, piece: Piece, apart: Formula, inner: Piece) -> Formula:
        """That the target's parameters are legal and give the piece's member, without a quantifier."""
        coordinates = self.domain.variables
        points = [Var(f"{v.name}#point", Sort.R if v.sort is Sort.Q else v.sort) for v in coordinates]
        gap = all_of([self.domain.formula, apart, differ(piece.body, inner.body)])
        if not is_linear(gap) and piece.parameters:
            return FALSE
        return all_of(
            [inner.guard, negate(quantifier_free(exists(points, renamed(gap, coordinates, points))))]
        )


def _well_sorted(ray: Ray, target: Piece) -> bool:
    return all(map(fits, ray.values, (parameter.sort for parameter in target.parameters)))


def _guesses(piece: Piece, target: Piece, model: Model, values: Point | None) -> Iterator[Ray]:
    """The same parameters by name or by place, those shifted to meet `values`, and `values` themselves."""
    named = {parameter.name: parameter.term for parameter in piece.parameters}
    options: list[Point] = []
    if all(parameter.name in named for parameter in target.parameters):
        options.append(tuple(named[parameter.name] for parameter in target.parameters))
    if len(piece.parameters) == len(target.parameters):
        options.append(tuple(named.values()))
    if values is not None:
        # Shifts may never end, so they are tried only where no quantifier can be eliminated.
        if len(piece.parameters) == len(values) and not is_linear(piece.body):
            pairs = list(zip(piece.parameters, values, strict=True))
            options += [tuple((p.term - model[p]) * sign + value for p, value in pairs) for sign in (1, -1)]
        options.append(values)
    rays = (Ray(tuple(term(value).number for value in option)) for option in options)
    return (ray for ray in dict.fromkeys(rays) if _well_sorted(ray, target))


def serving(base: Formula, options: Sequence[Piece], *, moves: bool = True) -> tuple[Stump, ...] | Model:
    """Stumps of the `options` such that each solution of `base` meets the guard and the body of one of them;
    or a solution for which none was found."""
    bodies = [all_of([option.guard, option.body]) for option in options]

    def respond(outer: Model) -> tuple[Stump, Formula] | None:
        if len(loop.witnesses) > len(options) + _CASES // 4:
            raise Undecided(
                "no few formulas in the parameters turn the members of one class into members of the other; "
                "ask about single members instead"
            )
        for at, (option, body) in enumerate(zip(options, bodies, strict=True)):
            if (model := extend(body, option.parameters, outer)) is not None:
                ray, guard = generalise(body, option.parameters, model)
                if moves or not ray.moves:
                    return Stump(at, ray), guard
        return None

    loop = Cover(base, respond)
    odd = loop.counterexample()
    return tuple(loop.witnesses) if odd is None else odd


def splitters(
    piece: Piece, hypotheses: Hypotheses, tests: Sequence[Piece], *, rays: bool
) -> tuple[Stump, ...] | Unmatched:
    """Stumps that split each pair across each member of the piece. `tests` are the pieces of the class."""
    (inside, outside), placed = across(piece, hypotheses, rays=rays)
    fresh = (copy_of(test, "test") for test in tests)
    options = [
        Piece(t.parameters, t.guard, differ(inside.settle(t.body), outside.settle(t.body))) for t in fresh
    ]
    found = serving(placed, options, moves=not rays)
    return found if isinstance(found, tuple) else Unmatched(values_of(piece.parameters, found))
