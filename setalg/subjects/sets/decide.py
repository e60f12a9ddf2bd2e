"""Set algebra by meaning: equality, inclusion, membership of points, least elements and limits."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import partial
from itertools import chain

from setalg.errors import InputError, Rejected, Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Exists,
    all_of,
    exists,
    forall,
    free_variables,
    is_linear,
    is_quantified,
    map_atoms,
    negate,
)
from setalg.kernel.logic.terms import Number, Sort, Var, has_sort, sqrt, term
from setalg.kernel.rules.sets.relations import (
    AtPoint,
    Contains,
    Converges,
    Extreme,
    Limit,
    NoneBeyond,
    Pointwise,
    Related,
    SetRelation,
    beyond,
    by_rationality,
    cases_of,
    gaps,
    listed,
    nowhere,
    outer_and_inner,
)
from setalg.kernel.rules.sets.rewriting import Holds, Rewrite, plain
from setalg.kernel.values.derived import copies, renamed
from setalg.kernel.values.domain import Domain, Point, Subset, in_order, listing
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.operations import aligned
from setalg.kernel.values.words import comes_before, has_words
from setalg.language.printing import show_point
from setalg.solve.elimination import Eliminator
from setalg.solve.minimise import smallest
from setalg.solve.points import first, simplest
from setalg.solve.simplify import is_scattered, simplify
from setalg.solve.verdict import Verdict, decision, reason_for, underlying
from setalg.subjects.sets import work
from setalg.subjects.sets.sentences import sentence
from setalg.subjects.sets.size import count_of, size

_CLIMBS = 8
"""How often a member that is beaten gives way to the one that beats it."""
_GUESSES = 6
_LISTED = 16
_TRIED = (0, 1, -1, 2, 3, 4, 5, Fraction(1, 2), sqrt(2), 6, 7, 8, 9)
"""Where the solver cannot look for a point, these coordinates are tried."""


def _decided_at(subset: Subset, point: Point) -> tuple[bool, tuple[Fact, ...]]:
    """Whether the point is a member, and the premise that the kernel needs for it."""
    domain = subset.domain
    if not all(has_sort(value, axis.sort) for value, axis in zip(point, domain.axes, strict=True)):
        return False, ()
    if not is_quantified(subset.inside):
        return point in subset, ()
    verdict = sentence(Holds(domain.at(subset.inside, point)))
    return verdict.value, verdict.facts


def _around(subset: Subset, values: dict[Var, Number]) -> Iterator[Point]:
    """The points that a solution of `by_rationality` stands for, and irrational ones ever nearer."""
    named = {variable.name.partition("#")[0]: value for variable, value in values.items() if value}
    variables = subset.domain.variables
    centre = [named.get(variable.name, 0) for variable in variables]
    shifts = [sqrt(2) * side / Fraction(10) ** digits for digits in (0, 1, 2, 4, 8, 16) for side in (1, -1)]
    for shift in (term(0), *shifts):
        yield tuple(
            (term(c) + shift).number if v.sort is Sort.R else c
            for v, c in zip(variables, centre, strict=True)
        )


def _likely(subset: Subset) -> Iterator[Point]:
    """Points that satisfy as much of the set's condition as the solver reads: all but "there is no …"."""
    variables = subset.domain.variables
    readable = map_atoms(subset.inside, lambda a: TRUE if isinstance(a, Exists) and not a.holds else a)
    for case in cases_of(readable) if readable != subset.inside else ():
        seen: list[Point] = []
        while len(seen) < _GUESSES:
            others = all_of([case, negate(listing(subset.domain, seen).formula)])
            if (point := budget.attempt(partial(smallest, others, variables), work.GLANCE)) is None:
                break
            seen.append(point)
        yield from seen


def _member_of(subset: Subset) -> tuple[Point | None, tuple[Fact, ...]]:
    """A simplest member or None, with the premises that the kernel needs for either."""
    if is_quantified(subset.inside) and by_rationality(subset) == subset.inside:
        known = budget.attempt(partial(sentence, nowhere(subset)), work.EMPTINESS)
        if known and known.answer:
            return None, known.facts
    try:
        point = simplest(subset)
        if point is None:
            return None, ()
        inside, premises = _decided_at(subset, point)
        if inside:
            return point, premises
        obstacle = Undecided("the solver found no point with exact coordinates of the right kind")
    except Undecided as error:
        budget.spend()
        obstacle = error
    if (cases := by_rationality(subset)) != subset.inside:
        variables = sorted(free_variables(cases))
        if (near := smallest(cases, variables)) is None:
            return None, ()
        guesses = _around(subset, dict(zip(variables, near, strict=True)))
    else:
        guesses = _likely(subset)
    for point in dict.fromkeys(chain(((value,) * len(subset.domain.axes) for value in _TRIED), guesses)):
        found = budget.attempt(partial(_decided_at, subset, point), work.GUESSED_MEMBER)
        if found and found[0]:
            return point, found[1]
    counted = budget.attempt(lambda: count_of(subset), work.GUESSED_MEMBER)
    if counted and counted.answer == 0:
        return None, counted.facts
    raise obstacle


def _compared(left: Subset, relation: SetRelation, right: Subset) -> Fact:
    forbidden, wanted = gaps(left, relation, right)
    point, premises = _member_of(forbidden)
    answer = point is None
    if answer and wanted is not None:
        point, more = _member_of(wanted)
        answer, premises = point is not None, premises + more
    return prove(Related(left, relation, right, answer), Pointwise(point), *premises)


def _compared_plainly(left: Subset, relation: SetRelation, right: Subset) -> Fact:
    """Compare the plain forms. `decision` cannot restate this fact, since two sets may have one plain form."""
    eliminator = Eliminator()
    simple_left, simple_right = plain((left, right), eliminator)
    fact = _compared(simple_left, relation, simple_right)
    if (simple_left, simple_right) == (left, right):
        return fact
    claim = Related(left, relation, right, _answer_of(fact))
    return prove(claim, Rewrite(tuple(eliminator.eliminations)), fact)


def _answer_of(fact: Fact) -> bool:
    return isinstance(fact.statement, Related) and fact.statement.holds


def related(left: Subset, relation: SetRelation, right: Subset) -> Verdict[bool]:
    """Whether two sets are equal (`=`), or the first is a subset (`<=`) or a proper subset (`<`)."""
    left, right = aligned(left, right)
    try:
        fact = None
        if left == right or is_scattered(left.inside) or is_scattered(right.formula):
            fact = budget.attempt(partial(_compared, left, relation, right), work.COMPARISON_AS_WRITTEN)
        fact = fact or _compared_plainly(left, relation, right)
    except (Undecided, Rejected) as error:
        return Verdict(None, reason=reason_for(error))
    return Verdict(_answer_of(fact), (fact,))


def equal(left: Subset, right: Subset) -> Verdict[bool]:
    """Whether two sets have the same points.

    >>> from setalg.language.reading import read_domain, read_set
    >>> naturals = read_domain("N")
    >>> verdict = equal(read_set("{2k : k in N}", naturals), read_set("{4k : k in N}", naturals))
    >>> verdict.answer, witness(verdict.facts)
    (False, (2,))
    """
    return related(left, "=", right)


def included(left: Subset, right: Subset) -> Verdict[bool]:
    """Whether every point of the first set is in the second."""
    return related(left, "<=", right)


def properly_included(left: Subset, right: Subset) -> Verdict[bool]:
    """Whether the second set has every point of the first, and more."""
    return related(left, "<", right)


def empty(subset: Subset) -> Verdict[bool]:
    """Whether the set has no point."""
    return related(subset, "=", Subset(subset.domain, FALSE))


def witness(facts: Iterable[Fact]) -> Point | None:
    """The point that tells two sets apart, if the facts have one."""
    rules = (underlying(fact).rule for fact in facts)
    return next((rule.point for rule in rules if isinstance(rule, Pointwise)), None)


def contains(subset: Subset, point: Point) -> Verdict[bool]:
    """Whether a point, which may lie outside the domain, is in the set."""
    if len(point) != len(subset.domain.axes):
        raise InputError(
            f"the point has {len(point)} coordinates, and the set's have {len(subset.domain.axes)}"
        )
    try:
        answer, premises = _decided_at(subset, point)
        return Verdict(answer, (prove(Contains(subset, point, answer), AtPoint(), *premises),))
    except (Undecided, Rejected) as error:
        return Verdict(None, reason=reason_for(error))


def _as_list(subset: Subset) -> Subset | None:
    """The members of a set that is found to have just a few."""
    count, found = size(subset).answer, list[Point]()
    if not isinstance(count, int) or count > _LISTED:
        return None
    while len(found) < count:
        others = all_of([subset.formula, negate(listing(subset.domain, found).formula)])
        if (point := _member_of(Subset(subset.domain, others))[0]) is None:
            return None
        found.append(point)
    return listing(subset.domain, found)


def _shorter_forms(subset: Subset) -> Iterator[Subset]:
    """The simplifier cannot see that a condition on squares, powers or primes leaves a few points, but counting can."""
    shorter = simplify(subset)
    is_opaque = subset.domain.countable and not is_linear(shorter.formula)
    if is_opaque and (few := budget.attempt(partial(_as_list, subset), work.AS_LIST)):
        yield simplify(few)
    yield shorter


def simplified(subset: Subset) -> Verdict[Subset]:
    """The set in its shortest form that is proved equal to it."""
    for shorter in _shorter_forms(subset):
        verdict = budget.attempt(partial(equal, subset, shorter), work.SIMPLIFIED)
        if verdict and verdict.answer:
            return Verdict(shorter, verdict.facts)
    return Verdict(subset, (prove(Related(subset, "=", subset, True), Pointwise(None)),))


@decision
def extreme(subset: Subset, *, greatest: bool = False) -> Verdict[Point]:
    """The first or last point in lexicographic order. Raises `InputError` if it is proved not to exist."""
    which, side = ("greatest", -1) if greatest else ("least", 1)
    if (some := _member_of(subset)[0]) is None:
        raise InputError(f"the empty set has no {which} element")
    domain, here = subset.domain, subset.domain.variables
    if has_words(domain):
        return _extreme_word(subset, greatest=greatest)
    mirrored = Subset(Domain(domain.axes), domain.at(subset.inside, [v.term * side for v in here]))
    if (points := listed(subset)) is not None:
        point = points[-greatest]
    else:
        point = tuple(value * side for value in first(mirrored) or ()) or some
    for _ in range(_CLIMBS):
        claim = Extreme(subset, point, greatest)
        (inside, premises), (further, more) = _decided_at(subset, point), _member_of(beyond(claim))
        if inside and further is None:
            return Verdict(point, (prove(claim, NoneBeyond(), *premises, *more),))
        if further is None or is_linear(subset.inside):
            break
        point = further
    there = copies(here, "further")
    before = in_order([v.term for v in there], [v.term for v in here])
    beaten = exists(there, all_of([renamed(mirrored.formula, here, there), before]))
    if sentence(Holds(forall(here, negate(all_of([mirrored.formula, negate(beaten)]))))).answer:
        raise InputError(f"the set has no {which} element: beyond each of its points lies another")
    raise Undecided(f"no {which} element was found, and none was ruled out")


def _extreme_word(subset: Subset, *, greatest: bool) -> Verdict[Point]:
    """In dictionary order a set may have no first word: 1 > 01 > 001 > …"""
    domain, there = subset.domain, copies(subset.domain.variables, "further")
    pair = [tuple(variable.term for variable in variables) for variables in (there, domain.variables)]
    further = comes_before(domain, pair[greatest], pair[not greatest])
    beaten = exists(there, all_of([renamed(subset.inside, domain.variables, there), further]))
    if (point := simplest(Subset(domain, all_of([subset.formula, negate(beaten)])))) is None:
        which = "greatest" if greatest else "least"
        raise InputError(
            f"the set has no {which} element in dictionary order: beyond each of its points lies another"
        )
    claim = Extreme(subset, point, greatest)
    return Verdict(point, (prove(claim, NoneBeyond(), *_decided_at(subset, point)[1]),))


def limit(sequence: Hypotheses) -> Verdict[Subset]:
    """The pointwise limit of a sequence of sets. Raises `InputError` if it is proved to have none."""
    try:
        outer, inner = outer_and_inner(sequence)
    except Rejected:
        raise InputError(
            "a limit needs a sequence of sets, with one integer parameter",
            hint="Write it as in limit({ [0, 1 - 1/n] : n in N+ }).",
        ) from None
    upper = simplified(outer)
    lower = equal(inner, upper.value)
    if lower.answer is None:
        return Verdict(None, reason=lower.reason)
    if lower.answer:
        return Verdict(
            upper.value, (prove(Limit(sequence, upper.value), Converges(), *upper.facts, *lower.facts),)
        )
    point = witness(lower.facts) or ()
    if contains(inner, point).value:
        raise InputError("the class has no limit: its parameter does not go to infinity")
    raise InputError(
        f"the sequence has no limit: {show_point(point, sequence.domain)} enters and leaves it infinitely often",
        hint="limsup and liminf always exist.",
    )
