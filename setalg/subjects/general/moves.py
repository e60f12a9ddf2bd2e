"""The steps that may close an open branch, each with a cost. The cheapest are made first."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations, product

from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import (
    TRUE,
    Apply,
    Bind,
    Binder,
    Expression,
    Range,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, parts, substitute, walk
from setalg.kernel.reading.types import INTEGER, FunctionType, SetType, alike, element_of, is_class
from setalg.kernel.rules.general.axioms import GENERATED
from setalg.kernel.rules.general.building import (
    NATURALS,
    all_of,
    applies,
    call,
    equal,
    exists,
    forall,
    implies,
    joined,
    member,
    negation,
    ranging,
    set_of,
    subset,
)
from setalg.kernel.rules.general.instances import (
    Cases,
    Choice,
    Instance,
    LeastElement,
    Regions,
    Witness,
)
from setalg.kernel.rules.general.unfolding import meaning
from setalg.subjects.general.branch import Branch
from setalg.subjects.general.candidates import Candidates, is_opaque
from setalg.subjects.general.closure import closure_steps, operation_of
from setalg.subjects.general.countable import countable_steps, rearrangements, singleton_steps
from setalg.subjects.general.laws import leaves
from setalg.subjects.general.opening import nodes_of
from setalg.subjects.general.pruning import names_in, new_name
from setalg.subjects.general.tableau import Move, Tableau

_TRY_COST = 150
_MOST_CIRCLES = 11

_BLIND = 4
"""What it costs to try a set or a pair of sets for no particular reason."""
_UNASKED = 2
"""What it costs to speak of a function at a point where the branch has not needed it."""
_LOOP = 4
"""What it costs to try a quantifier at a term that one of its own instances has made."""


class Strategy:
    """Proposes moves for the branches of one tableau."""

    def __init__(self, tableau: Tableau) -> None:
        self._tableau, self._age, self._taken = tableau, tableau.age, names_in(tableau.denied.reading)
        written = [
            *nodes_of(tableau.denied.reading),
            *(node for one in tableau.denied.premises for node in walk(one)),
        ]
        self._counting = any(applies(node, Op.SIZE, Op.FINITE, Op.COUNTABLE) for node in written)
        self.inductive = any(map(_relates_indices, written))

    def urgent(self, branch: Branch, limit: int) -> Iterator[Move]:
        """The moves that are always worth making."""
        yield from self._regions(branch)
        if not self._tableau.small:
            yield from (Move(step, None, 1) for step in closure_steps(branch))
            yield from (Move(step, atom, self._age[atom]) for step, atom in rearrangements(branch))
        yield from self._witnesses(branch, limit)

    def optional(self, branch: Branch) -> Iterator[Move]:
        """The moves other than instances. A small step makes none of them."""
        if not self._tableau.small:
            yield from self._comparisons(branch)
            yield from self._sizes(branch)
            yield from self._choices(branch)
            yield from self._inverses(branch)
            yield from self._inductions(branch) if self.inductive else ()

    def _quantifiers(self, branch: Branch, *, general: bool) -> Iterator[Bind]:
        """Those that speak of all values, or else those that promise a witness."""
        for atom, truth in branch.atoms.items():
            if isinstance(atom, Bind) and atom not in self._tableau.unfolded:
                yield from [atom] if general == (truth == (atom.binder is Binder.FORALL)) else ()

    def _witnesses(self, branch: Branch, limit: int) -> Iterator[Move]:
        """New names, unless the branch already has a term that will do."""
        known = Candidates(branch, limit + 1, invent=False, inductive=False)
        for atom in self._quantifiers(branch, general=False):
            if any(isinstance(step, Witness) for step in self._tableau.uses[atom]):
                continue
            choices = known.choices(atom.ranges) if self._age[atom] and len(atom.variables) == 1 else ()
            if not any(self._bears_out(Instance(atom, terms), branch) for terms, _ in choices):
                names = tuple(new_name(variable.name, self._taken) for variable in atom.variables)
                yield Move(Witness(atom, names), atom, self._age[atom])

    def _bears_out(self, step: Instance, branch: Branch) -> bool:
        budget.spend(_TRY_COST)
        premise, conclusion = parts(self._tableau.consequence(step))
        return branch.says(premise if step.formula.binder is Binder.EXISTS else negation(conclusion)) is True

    def instances(self, branch: Branch, candidates: Candidates) -> Iterator[Move]:
        """Each quantifier at the candidates where the branch does not yet satisfy it."""
        tableau = self._tableau
        for atom in self._quantifiers(branch, general=True):
            if applies(atom.condition, Op.FINITE, Op.COUNTABLE) and not self._counting:
                continue
            earlier = (step.terms for step in tableau.uses[atom] if isinstance(step, Instance))
            tried = {tuple(map(branch.class_of, terms)) for terms in earlier}
            sources, values = _sources(atom), () if tableau.small else _values_in(atom)
            is_leastness = applies(atom.body, Op.SUBSET) and applies(parts(atom.body)[0], *GENERATED)
            # Closure under a Boolean operation has a search of its own.
            extra = _BLIND * len(atom.variables) if not tableau.small and operation_of(atom, branch) else 0
            for terms, cost in candidates.choices(atom.ranges, all_of(atom.condition, atom.body)):
                classes = tuple(map(branch.class_of, terms))
                if classes in tried or (
                    sources and all(member(terms[0], one) not in branch.atoms for one in sources)
                ):
                    continue
                budget.spend(_TRY_COST)
                tried.add(classes)
                step, given = Instance(atom, terms), dict(zip(atom.variables, terms, strict=True))
                cost = max(cost + 1, self._age[atom]) + extra + _LOOP * (atom in tableau.lineage(terms))
                if values and all(substitute(value, given) not in branch.terms for value in values):
                    cost += _UNASKED
                if is_leastness and branch.says(substitute(atom.body, given)) is not False:
                    cost += _BLIND
                if cost > candidates.limit + 1 or not branch.says(tableau.consequence(step)):
                    yield Move(step, atom, cost)

    def _comparisons(self, branch: Branch) -> Iterator[Move]:
        """A member of a family must differ at some point from a set that is not in it."""
        denied = (
            (*parts(atom), atom) for atom, truth in branch.atoms.items() if not truth and applies(atom, Op.IN)
        )
        wanted = {element: atom for element, of, atom in denied if is_opaque(of)}
        closed = {branch.class_of(found[0]) for atom in branch.atoms if (found := operation_of(atom, branch))}
        for family in branch.terms:
            if is_class(family.type) and is_opaque(family):
                extra = _BLIND if branch.class_of(family) in closed else 2
                for inside, outside in product(branch.members(family), branch.members(family, inside=False)):
                    cost = max(self._age.get(inside, 0), self._age.get(outside, 0))
                    yield Move(Cases(equal(inside, outside)), wanted.get(outside), cost + extra)
        for step, one in (*countable_steps(branch), *singleton_steps(branch)):
            yield Move(step, wanted.get(one), self._age.get(one, 0) + 1)

    def _regions(self, branch: Branch) -> Iterator[Move]:
        """A Venn diagram for the sets of each kind whose sizes matter."""
        groups: list[dict[Expression, None]] = []
        for leaf in (leaf for one in branch.sized for leaf in leaves(one, branch.ground.defined)):
            group = next((group for group in groups if alike(next(iter(group)).type, leaf.type)), None)
            if group is None:
                groups.append(group := {})
            group[leaf] = None
        for group in groups:
            sets = tuple(sorted(group, key=lambda leaf: self._age.get(leaf, 0)))[:_MOST_CIRCLES]
            drawn = any(set(sets) <= set(regions.sets) for regions in self._tableau.diagrams)
            if not drawn and (len(sets) > 1 or sets[0] not in branch.sized):
                yield Move(Regions(sets), sets[-1], max(self._age.get(one, 0) for one in sets))

    def _sizes(self, branch: Branch) -> Iterator[Move]:
        """Ties between sizes and points: the images of sets, their inclusions, and the points of regions."""
        for f, one in product(branch.terms, (one for one in branch.sized if not self._age[one])):
            if isinstance(f.type, FunctionType) and SetType(f.type.argument) == one.type and self._counting:
                yield Move(Cases(call(Op.FINITE, call(Op.IMAGE, f, one))), one, self._age[f] + 2)
        counted = {branch.class_of(one) for one in branch.sized}
        for one in branch.terms:  # The form of an equal set may tell the size.
            if (
                applies(one, Op.LIST, Op.IMAGE, Op.PRODUCT)
                and branch.class_of(one) in counted
                and one not in branch.sized
            ):
                yield Move(Cases(call(Op.FINITE, one)), one, self._age[one])
        for regions, diagram in self._tableau.diagrams.items():
            if not all(one in branch.terms for one in regions.sets):
                continue
            for inner, outer in permutations(regions.sets, 2):
                age = max(self._age[inner], self._age[outer])
                yield Move(Cases(subset(inner, outer)), max(inner, outer, key=regions.sets.index), age + 1)
            for number, symbols in diagram.sizes.items():
                if len(regions.sets) <= 4 or any(branch.values.get(symbol, "0") != "0" for symbol in symbols):
                    yield Move(Cases(_region_is_empty(regions.sets, number)), regions.sets[-1], _BLIND)

    def _choices(self, branch: Branch) -> Iterator[Move]:
        """A function that makes choices, where the branch speaks of all functions of that type."""
        general = list(self._quantifiers(branch, general=True))
        wanted = {
            one.type for atom in general for one in atom.variables if isinstance(one.type, FunctionType)
        }
        for atom in general if wanted else ():
            if (
                atom.binder is Binder.EXISTS
                or atom.ranges[1:]
                or atom.condition != TRUE
                or self._age[atom] > 1
            ):
                continue
            match some := meaning(atom.body, branch.ground.defined) or atom.body:
                case Bind(Binder.EXISTS, (Range((y,), over),)):
                    kind = FunctionType(element_of(atom.ranges[0].over.type), y.type)
                    if kind in wanted and free_variables(over).isdisjoint(atom.variables):
                        yield Move(Choice(forall(atom.ranges, some)), atom, self._age[atom] + 1)

    def _inverses(self, branch: Branch) -> Iterator[Move]:
        """A function that chooses preimages, where the branch speaks of all functions in the other direction."""
        maps = [f for f in branch.terms if isinstance(f.type, FunctionType) and not self._age[f]]
        for atom, f in product(self._quantifiers(branch, general=True) if maps else (), maps):
            match atom.ranges[0].over:
                case Apply(Op.FUNCTIONS, (values, points)) if f.type == FunctionType(
                    element_of(points.type), element_of(values.type)
                ):
                    each_y, y = ranging(values, f, points, name="y")
                    each_x, x = ranging(points, f, y)
                    hits = implies(member(y, call(Op.IMAGE, f, points)), equal(call(Op.VALUE, f, x), y))
                    if len(each_x.variables) == 1:
                        yield Move(
                            Choice(forall([each_y], exists([each_x], hits))), atom, self._age[atom] + 3
                        )

    def _inductions(self, branch: Branch) -> Iterator[Move]:
        """The first number with a property, and the first place where a sequence gains or loses a point."""
        for atom in self._quantifiers(branch, general=False):
            is_simple = not (self._age[atom] or isinstance(atom.body, Bind))
            if is_simple and [variable.type for variable in atom.variables] == [INTEGER]:
                test = all_of(
                    atom.condition, atom.body if atom.binder is Binder.EXISTS else negation(atom.body)
                )
                yield Move(LeastElement(set_of(atom.ranges, atom.variables[0], test), 0), atom, 2)
        for numbers in branch.terms:
            if isinstance(numbers, Variable) and numbers.type == SetType(INTEGER) and not self._age[numbers]:
                for one in (numbers, call(Op.DIFFERENCE, NATURALS, numbers)):
                    yield Move(LeastElement(one, 0), None, 1)
        places: dict[tuple[Expression, Expression], dict[Expression, Expression]] = defaultdict(dict)
        for node in branch.atoms:
            match node:
                case Apply(Op.IN, (x, Apply(Op.VALUE, (sequence, n)))) if (
                    n.type == INTEGER and self._age[node] <= 3
                ):
                    places[x, sequence][node] = n
        for (x, sequence), indices in places.items():
            for node, n in indices.items() if len({branch.atoms[node] for node in indices}) > 1 else ():
                each, k = ranging(NATURALS, node, name="k")
                inside = member(x, call(Op.VALUE, sequence, k))
                test = all_of(call(Op.AT_MOST, n, k), negation(inside) if branch.atoms[node] else inside)
                yield Move(
                    LeastElement(set_of([each], k, test), 0), node, self._age[node] + 2 + _LOOP * self._age[n]
                )


@lru_cache(maxsize=4096)
def _values_in(formula: Bind) -> list[Expression]:
    """The values of functions at the variables of a quantifier."""
    own, outer = set(formula.variables), free_variables(formula)
    values = (node for node in walk(formula) if isinstance(node, Apply) and node.op is Op.VALUE)
    return [
        node
        for node in dict.fromkeys(values)
        if own & free_variables(node) and free_variables(node) <= own | outer
    ]


def _sources(formula: Bind) -> list[Expression]:
    """The domain of a function, if the formula only compares it with a set. That matters only where it is asked for."""
    match formula:
        case Bind(Binder.FORALL, (each,), _, Apply(Op.IN, (x, outer))) if each.variables == (x,):
            return [
                one
                for one in (each.over, outer)
                if isinstance(one, Apply) and one.op is Op.SOURCE and is_opaque(one)
            ]
    return []


def _relates_indices(node: Expression) -> bool:
    """Whether it compares the terms of a sequence at different places, so that induction may help."""
    match node:
        case Apply(Op.VALUE, (_, Apply(Op.ADD) as index)) | Apply(
            Op.IN, (Apply(Op.ADD) as index, Variable())
        ):
            return index.type == INTEGER
        case Bind(Binder.FORALL, (Range((n,), Variable()),), _, Apply(Op.LESS | Op.AT_MOST)):
            return n.type == INTEGER
        case Bind(Binder.SET, ranges, condition) if [one.type for one in node.variables] == [INTEGER]:
            outer = (free_variables(ranges[0].over) | free_variables(condition)).difference(node.variables)
            return any(variable.type == INTEGER for variable in outer)
    return False


def _region_is_empty(sets: Sequence[Expression], number: int) -> Expression:
    inside, outside = ([one for at, one in enumerate(sets) if number >> at & 1 == bit] for bit in (1, 0))
    return subset(joined(Op.INTERSECTION, inside), joined(Op.UNION, outside))
