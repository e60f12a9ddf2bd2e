"""An independent judge of the kernel's statements. It works from their definitions, and uses no rule."""

from functools import lru_cache

from setalg.errors import Undecided
from setalg.kernel.logic.budget import time_limit
from setalg.kernel.logic.formulas import TRUE, all_of, differ, free_variables, le, negate
from setalg.kernel.logic.terms import Sort
from setalg.kernel.values.domain import Subset, in_order
from setalg.kernel.values.family import Algebra, Closure, generators
from tests.support.oracle import analysis, families, questions
from tests.support.oracle.counting import family_size
from tests.support.oracle.learning import Weights, dimension_below, has_edge, has_traces
from tests.support.oracle.sentences import every, is_true, new, some, terms
from tests.support.oracle.sets import INFINITE, contains, copy, is_crowded, mask_of, size, traces


@lru_cache(maxsize=10_000)
def judge(statement, seconds=30):
    """Whether a statement is true; None if the oracle cannot tell in time."""
    try:
        with time_limit(seconds):
            return MEANINGS[statement.name](**vars(statement))
    except Undecided:
        return None


def _number(count):
    return INFINITE if count is None else count


def _inside(domain, points):
    return all(contains(Subset(domain, TRUE), point) for point in points)


def _related(left, relation, right, holds):
    def within(small, large):
        return is_true(every(small.domain.variables, small.inside, large.formula))

    return holds == (within(left, right) and (relation == "<=" or within(right, left) == (relation == "=")))


def _extreme(subset, point, greatest):
    variables = subset.domain.variables
    pair = (point, terms(variables)) if greatest else (terms(variables), point)
    return contains(subset, point) and not is_true(some(variables, subset.inside, in_order(*pair)))


def _limit(sequence, subset):
    """At each point, all late members agree with the set."""
    start, late = new(Sort.Z), []
    for piece in map(copy, sequence.pieces):
        beyond = all_of([piece.guard, le(start.term, piece.parameters[0].term)])
        late.append(every(piece.parameters, beyond, negate(differ(piece.body, subset.formula))))
    return is_true(every(subset.domain.variables, subset.domain.formula, some([start], *late)))


def _case(concept, hypotheses, case):
    if case == 3:
        return families.member(concept, Algebra(Closure(hypotheses)))
    approximable = families.member(concept, Closure(Algebra(hypotheses)))
    return not approximable if case == 1 else approximable and families.hard(concept, hypotheses)


def _least(depth, reaches):
    """Whether `depth` is the least at which something is reached; None stands for never."""
    if depth is None:
        return not reaches(None)
    return depth >= 0 and reaches(depth) and not (depth and reaches(depth - 1))


def _misfit(family, inside, outside):
    points = inside + outside
    return _inside(generators(family).domain, points) and (1 << len(inside)) - 1 not in traces(family, points)


def _shatters(hypotheses, points, holds):
    if len(set(points)) < len(points):
        return not holds
    return _inside(hypotheses.domain, points) and holds == (
        len(traces(hypotheses, points)) == 2 ** len(points)
    )


def _dimension(hypotheses, relation, value):
    if value is None:
        return relation == "<=" or dimension_below(hypotheses, INFINITE) == INFINITE
    found = dimension_below(hypotheses, value if relation == ">=" else value + 1)
    return {">=": found >= value, "<=": found <= value, "=": found == value}[relation]


def _growth(hypotheses, size, relation, value):
    return (
        size >= 0
        and (relation == "<=" or has_traces(hypotheses, size, value))
        and (relation == ">=" or not has_traces(hypotheses, size, value + 1))
    )


def _weighed(meaning):
    """A statement about a distribution also says that it is one."""

    def checked(distribution, **others):
        weights = Weights(distribution)
        return weights.valid and meaning(weights, **others)

    return checked


def _probability(weights, subset, value):
    return 0 <= value - weights.of(mask_of(subset, weights.points)) <= weights.left


def _achieves(weights, concept, family, error):
    return weights.least_loss(concept, family) <= error


def _errs(weights, concept, family, error):
    return weights.least_loss(concept, family) + weights.left >= error


def _approximate_depth(weights, concept, family, error, depth):
    return _least(depth, lambda tried: _achieves(weights, concept, Algebra(family, tried), error))


def _net(weights, hypotheses, sample, epsilon, holds):
    points = (*weights.points, *sample)
    missed = (trace for trace in traces(hypotheses, points) if not trace >> len(weights.points))
    return _inside(hypotheses.domain, sample) and holds == all(
        weights.of(trace) <= epsilon for trace in missed
    )


def _representative(weights, hypotheses, sample, epsilon, holds):
    drawn = Weights(sample)
    found = traces(hypotheses, weights.points + drawn.points)
    gaps = (abs(weights.of(trace) - drawn.of(trace >> len(weights.points))) for trace in found)
    return drawn.valid and holds == all(gap <= epsilon for gap in gaps)


def _minimiser(hypotheses, concept, sample, member, loss):
    drawn = Weights(sample)
    own = drawn.of(mask_of(concept, drawn.points) ^ mask_of(member, drawn.points))
    return (
        drawn.valid
        and own == loss == drawn.least_loss(concept, hypotheses)
        and families.member(member, hypotheses)
    )


def _traces(hypotheses, points, **stated):
    return _inside(hypotheses.domain, points) and traces(hypotheses, points) == stated["traces"]


def _same_family(left, right, holds):
    return holds == (families.subfamily(left, right) and families.subfamily(right, left))


MEANINGS = {
    "answer": questions.answer,
    "function-value": questions.function_value,
    "holds": lambda sentence: is_true(every(sorted(free_variables(sentence)), TRUE, sentence)),
    "related": _related,
    "contains": lambda subset, point, holds: holds == contains(subset, point),
    "extreme": _extreme,
    "size": lambda subset, count: size(subset) == _number(count),
    "finite": lambda subset: not is_crowded(subset),
    "limit": _limit,
    "supremum": analysis.is_supremum,
    "measure": analysis.has_measure,
    "member": lambda concept, family, holds: holds == families.member(concept, family),
    "hard": families.hard,
    "case": _case,
    "separates": families.separates,
    "depth": lambda concept, family, depth: _least(
        depth, lambda d: families.member(concept, Algebra(family, d))
    ),
    "traces": _traces,
    "misfit": _misfit,
    "subfamily": lambda small, large, holds: holds == families.subfamily(small, large),
    "same-family": _same_family,
    "atoms": families.are_atoms,
    "family-size": lambda family, count: family_size(family) == _number(count),
    "shatters": _shatters,
    "vc-dimension": _dimension,
    "growth": _growth,
    "probability": _weighed(_probability),
    "achieves": _weighed(_achieves),
    "errs-at-least": _weighed(_errs),
    "approximate-depth": _weighed(_approximate_depth),
    "edge": has_edge,
    "net": _weighed(_net),
    "representative": _weighed(_representative),
    "minimiser": _minimiser,
}
