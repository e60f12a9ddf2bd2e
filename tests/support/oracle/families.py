"""Membership, inclusion and atoms of families: by listing on a small domain, and else by sentences."""

from dataclasses import replace
from functools import lru_cache

from setalg.kernel.logic.formulas import (
    TRUE,
    Exists,
    all_of,
    any_of,
    atoms,
    choose,
    differ,
    eq,
    is_linear,
    le,
    lt,
    negate,
    substitute,
)
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.values.derived import limits_of
from setalg.kernel.values.domain import Axis, Domain, Subset
from setalg.kernel.values.family import Algebra, Closure, Sigma, generators
from setalg.kernel.values.hypotheses import SIZE, Hypotheses, Piece, Subsets
from tests.support.oracle.sentences import Unknown, every, first_known, fresh, is_true, new, some, terms
from tests.support.oracle.sets import (
    INFINITE,
    bounded,
    copy,
    distinct,
    gives,
    mask_of,
    points_of,
    size,
    traces,
)


def integral(variables):
    return all(variable.sort is Sort.Z for variable in variables)


def is_algebra(family):
    """Whether the family is closed under Boolean operations by its form."""
    if isinstance(family, Hypotheses):
        return False
    return isinstance(family, Sigma) or getattr(family, "depth", 1) in (None, 0) or is_algebra(family.base)


def _is_constant(family):
    return not isinstance(family, Hypotheses) and (
        getattr(family, "depth", 1) == 0 or _is_constant(family.base)
    )


def _is_sigma(family):
    """Whether the family is an algebra with countable unions: σ, or the closure of an algebra, is applied."""
    if isinstance(family, Hypotheses) or _is_constant(family):
        return False
    closed = isinstance(family, Closure) and is_algebra(family.base)
    return closed or isinstance(family, Sigma) or _is_sigma(family.base)


def _tidied(family):
    """The family without a closure of a closure."""
    if isinstance(family, Hypotheses):
        return family
    base = _tidied(family.base)
    return base if isinstance(family, Closure) and isinstance(base, Closure) else replace(family, base=base)


def _core(family):
    """What is left without the outer operations that build no more than an algebra."""
    return _core(family.base) if isinstance(family, Algebra) and family.depth != 0 else family


def _is_built_on(family, base):
    """Whether the family comes from `base` by operations that each keep what they are applied to."""
    wraps = not isinstance(family, Hypotheses) and not _is_constant(family)
    return family == base or (wraps and _is_built_on(family.base, base))


def tests_of(family):
    """A class that splits the same pairs of points as the family."""
    return Hypotheses(generators(family).domain, ()) if _is_constant(family) else generators(family)


def any_member(family):
    """A piece whose members are those of the family. For a closure it takes the product's limits along rays."""
    if _is_constant(family):
        label = new(Sort.Z)
        return Piece((label,), TRUE, le(1, label.term))
    if isinstance(family, Hypotheses):
        return copy(family.merged)
    if is_algebra(family) or getattr(family, "depth", 0) > 3:
        raise Unknown
    base = any_member(family.base)
    if isinstance(family, Closure):
        if not (is_linear(base.guard) and is_linear(base.body) and integral(base.parameters)):
            return _dense_limits(base, generators(family).domain)
        rays = limits_of(base)
        whole = {v: Var(v.name, Sort.Z) for v in rays.parameters}
        values = {v: w.term for v, w in whole.items()}
        return copy(
            Piece(tuple(whole.values()), substitute(rays.guard, values), substitute(rays.body, values))
        )
    yes, no = (any_member(Algebra(family.base, family.depth - 1)) for _ in range(2))
    leaf = any_member(Algebra(family.base, 0))
    inner = new(Sort.Z)
    return Piece(
        (inner, *base.parameters, *yes.parameters, *no.parameters, *leaf.parameters),
        any_of([le(inner.term, 0), all_of([base.guard, yes.guard, no.guard])]),
        choose(le(inner.term, 0), leaf.body, choose(base.body, yes.body, no.body)),
    )


def _dense_limits(piece, domain):
    """Limits along rays, unless a rational parameter could settle on a real point that it never reaches."""
    rational = any(parameter.sort is Sort.Q for parameter in piece.parameters)
    if not (is_linear(piece.guard) and is_linear(piece.body)) or (rational and not domain.countable):
        raise Unknown
    return copy(limits_of(piece))


def agree(domain, left, right, where=TRUE):
    return every(domain.variables, all_of([domain.formula, where]), negate(differ(left, right)))


def _every_pair(domain, formula, split):
    """That `split(x, y)` holds for all x inside a set and y outside it."""
    x, y = fresh(domain.variables), fresh(domain.variables)
    side = Subset(domain, formula)
    across = all_of([domain.at(side.inside, terms(x)), domain.at(side.outside, terms(y))])
    return every([*x, *y], across, split(terms(x), terms(y)))


def splits(hypotheses, x, y):
    return any_of(gives(hypotheses, [x, y], mask) for mask in (1, 2))


def _apart(domain, body, x, y):
    return differ(domain.at(body, x), domain.at(body, y))


def _finitely_split(formula, family):
    """That finitely many members split all pairs across a set: those with integer parameters up to a bound."""
    hypotheses, radius = generators(family), new(Sort.Z)
    domain = hypotheses.domain
    if all(isinstance(piece, Subsets) for piece in hypotheses.pieces) and hypotheses.pieces:
        small = isinstance(family, Hypotheses) or all(not _unbounded(piece) for piece in hypotheses.pieces)
        if not (small and integral(domain.variables)) or any(piece.infinite for piece in hypotheses.pieces):
            raise Unknown

        def split(x, y):
            ways = ((x, 1), (y, 2))
            return any_of(all_of([bounded(p, radius.term), gives(hypotheses, [x, y], m)]) for p, m in ways)
    else:
        if not integral((piece := any_member(family)).parameters):
            raise Unknown

        def split(x, y):
            near = bounded(terms(piece.parameters), radius.term)
            return some(piece.parameters, piece.guard, near, _apart(domain, piece.body, x, y))

    return some([radius], _every_pair(domain, formula, split))


def membership(formula, family):
    """A condition on a set's parameters that holds exactly when the set lies in the family."""
    domain = generators(family).domain
    if _is_sigma(family):
        if not domain.countable:
            raise Unknown
        return _every_pair(domain, formula, lambda x, y: splits(tests_of(family), x, y))
    if is_algebra(family) and not _is_constant(family):
        return _finitely_split(formula, _core(family))
    if isinstance(family, Closure) and integral(domain.variables):
        piece, radius = any_member(family.base), new(Sort.Z)
        window = bounded(terms(domain.variables), radius.term)
        return every(
            [radius], TRUE, some(piece.parameters, piece.guard, agree(domain, piece.body, formula, window))
        )
    piece = any_member(family)
    return some(piece.parameters, piece.guard, agree(domain, piece.body, formula))


def _unbounded(piece):
    """Whether a piece of subsets allows sizes without bound."""
    return size(_sizes(piece)) == INFINITE


def _sizes(piece):
    line = Domain((Axis(Sort.Z),))
    return Subset(line, substitute(all_of([le(0, SIZE.term), piece.sizes]), {SIZE: line.variables[0].term}))


def _among_subsets(concept, family):
    """Membership in a class of arbitrary subsets, or in its closure on a countable domain."""
    closed, domain = isinstance(family, Closure), concept.domain
    hypotheses = family.base if closed else family
    if not isinstance(hypotheses, Hypotheses) or (closed and not domain.countable):
        raise Unknown
    subsets = [piece for piece in hypotheses.pieces if isinstance(piece, Subsets)]
    if not subsets:
        raise Unknown
    count = size(concept)
    for piece in subsets:
        if is_true(every(domain.variables, concept.inside, piece.within)):
            endless = closed and size(Subset(domain, piece.within)) == INFINITE
            if count == INFINITE:
                fits = piece.infinite or (endless and _unbounded(piece))
            else:
                sized = some([SIZE], piece.sizes, (le if endless else eq)(count, SIZE.term))
                fits = (endless and piece.infinite) or is_true(sized)
            if fits:
                return True
    rest = Hypotheses(domain, tuple(piece for piece in hypotheses.pieces if isinstance(piece, Piece)))
    return member(concept, Closure(rest) if closed else rest)


def _beats_samples(concept, family):
    """False if no member fits the concept on some pair, or on some sample of up to five points."""
    domain = concept.domain
    if not is_true(_every_pair(domain, concept.formula, lambda x, y: splits(tests_of(family), x, y))):
        return False
    piece = any_member(_without_limits(family))
    for count in range(1, 6):
        points = [fresh(domain.variables) for _ in range(count)]
        inside = all_of(domain.at(domain.formula, terms(point)) for point in points)
        right = (negate(domain.at(differ(piece.body, concept.formula), terms(point))) for point in points)
        if not is_true(every(sum(points, ()), inside, some(piece.parameters, piece.guard, *right))):
            return False
    return None


def _without_limits(family):
    if isinstance(family, Closure):
        return _without_limits(family.base)
    return Algebra(_without_limits(family.base), family.depth) if isinstance(family, Algebra) else family


def separates(hypotheses):
    """Whether countably many hypotheses split all points: on ℝ, those with rational parameters are tried."""
    domain = hypotheses.domain
    x, y = fresh(domain.variables), fresh(domain.variables)
    pair = all_of([*(domain.at(domain.formula, terms(p)) for p in (x, y)), distinct(terms(x), terms(y))])
    if not is_true(every([*x, *y], pair, splits(hypotheses, terms(x), terms(y)))):
        return False
    if domain.countable or is_true(
        every([*x, *y], pair, splits(narrowed_to(hypotheses), terms(x), terms(y)))
    ):
        return True
    raise Unknown


def _is_borel(formula):
    """Whether all quantifiers are countable. Countably many sets that split all points give every such set."""
    quantified = (atom for atom in atoms(formula) if isinstance(atom, Exists))
    return all(atom.variable.sort is not Sort.R and _is_borel(atom.body) for atom in quantified)


def narrowed_to(hypotheses, sort=Sort.Q):
    """The hypotheses whose parameters have a countable sort."""
    piece = hypotheses.merged
    new_ones = [v if v.sort.within(sort) else new(sort) for v in piece.parameters]
    values = dict(zip(piece.parameters, terms(new_ones), strict=True))
    narrowed = Piece(tuple(new_ones), substitute(piece.guard, values), substitute(piece.body, values))
    return Hypotheses(hypotheses.domain, (narrowed,))


def _sufficient(formula, family):
    """Conditions under which a set lies in an algebra: it is a shallow tree, or countably many sets split it off."""
    domain = generators(family).domain
    if _is_sigma(family):
        yield _every_pair(domain, formula, lambda x, y: splits(narrowed_to(tests_of(family)), x, y))
    if is_algebra(family) and not _is_constant(family):
        base = Closure(generators(family)) if _is_sigma(family) else _core(family)
        yield from (membership(formula, Algebra(base, depth)) for depth in range(3))


@lru_cache(maxsize=1000)
def member(concept, family):
    family = _tidied(family)

    def listed():
        points = points_of(concept.domain)
        return mask_of(concept, points) in traces(family, points)

    return first_known(
        listed,
        lambda: _among_subsets(concept, family),
        lambda: is_true(membership(concept.formula, family)),
        lambda: any(map(is_true, _sufficient(concept.formula, family))) or None,
        lambda: (_is_sigma(family) and _is_borel(concept.inside) and separates(generators(family))) or None,
        lambda: (
            (hasattr(family, "base") and not _is_constant(family) and member(concept, family.base)) or None
        ),
        lambda: _beats_samples(concept, family),
        lambda: False if _is_sigma(family) and _splits_few(concept, generators(family)) else None,
    )


def _splits_few(concept, hypotheses):
    """Whether each hypothesis has at most two points, while both sides of the concept hold an interval of ℝ."""
    domain, piece = concept.domain, any_member(hypotheses)
    if [axis.sort for axis in domain.axes] != [Sort.R]:
        raise Unknown
    (x,), (a, b, c) = domain.variables, (new(Sort.R) for _ in range(3))
    between = all_of([lt(a.term, x.term), lt(x.term, b.term)])
    wide = (
        some([a, b], lt(a.term, b.term), every([x], between, side))
        for side in (concept.inside, concept.outside)
    )
    three = (domain.at(piece.body, [v.term]) for v in (a, b, c))
    many = some([*piece.parameters, a, b, c], piece.guard, lt(a.term, b.term), lt(b.term, c.term), *three)
    return all(map(is_true, wide)) and not is_true(many)


def hard(concept, hypotheses):
    """For a class of finite VC dimension, as a linear one is, hard means not of constant depth."""
    if member(concept, Algebra(Closure(hypotheses))):
        return False
    pieces = [piece for piece in hypotheses.pieces if isinstance(piece, Piece)]
    subsets = [piece for piece in hypotheses.pieces if isinstance(piece, Subsets)]
    tame = all(is_linear(piece.body) for piece in pieces) and not any(
        s.infinite or _unbounded(s) for s in subsets
    )
    if tame or not member(concept, Closure(Algebra(hypotheses))):
        return True
    raise Unknown


def _within_by_members(small, large):
    piece = any_member(small)
    return first_known(
        lambda: is_true(every(piece.parameters, piece.guard, membership(piece.body, large))),
        lambda: (
            any(is_true(every(piece.parameters, piece.guard, c)) for c in _sufficient(piece.body, large))
            or None
        ),
    )


def _within_by_generators(small, large):
    """An operation adds nothing to what lies in a family that is closed under it."""
    if isinstance(small, Hypotheses) or _is_constant(small):
        raise Unknown
    if isinstance(small, Closure):
        closed = isinstance(large, Closure) or (_is_sigma(large) and generators(large).domain.countable)
    else:
        closed = _is_sigma(large) if isinstance(small, Sigma) else is_algebra(large)
    if not subfamily(small.base, large):
        return False
    if closed or not (isinstance(small, Sigma) and generators(small).domain.countable):
        return closed or None
    return subfamily(Algebra(Closure(tests_of(small))), large) and None


def _within_subsets(small, large):
    """A class of all sets holds every family. On a countable domain the finite sets are dense in it."""
    domain, closed = generators(large).domain, isinstance(large, Closure)
    for piece in getattr(large.base if closed else large, "pieces", ()):
        if isinstance(piece, Subsets) and (piece.infinite or (closed and domain.countable)):
            sizes = every([SIZE], le(0, SIZE.term), piece.sizes)
            if is_true(all_of([sizes, every(domain.variables, domain.formula, piece.within)])):
                return True
    return None


@lru_cache(maxsize=1000)
def subfamily(small, large):
    small, large = _tidied(small), _tidied(large)

    def listed():
        points = points_of(generators(small).domain)
        return traces(small, points) <= traces(large, points)

    return first_known(
        lambda: _is_built_on(large, small) or None,
        listed,
        lambda: _within_subsets(small, large),
        lambda: _within_by_generators(small, large),
        lambda: _within_by_members(small, large),
    )


def are_atoms(family, atoms, concept):
    """Each block is the set of points that nothing splits from one of its own, and they make up the concept."""
    domain, block, tests = atoms.domain, any_member(atoms), tests_of(family)
    x, here = fresh(domain.variables), terms(domain.variables)
    alike = any_of([negate(distinct(terms(x), here)), negate(splits(tests, terms(x), here))])
    inside = domain.at(all_of([domain.formula, block.body]), terms(x))
    is_atom = all_of([some(x, inside), every(x, inside, agree(domain, block.body, alike))])
    covered = some(block.parameters, block.guard, block.body)
    whole = TRUE if concept is None else concept.formula
    return is_true(every(block.parameters, block.guard, is_atom)) and is_true(agree(domain, covered, whole))
