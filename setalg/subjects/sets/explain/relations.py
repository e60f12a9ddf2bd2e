"""Words for relations between sets, their points and their sizes."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.logic import budget
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.rules.sets.relations import (
    STEP,
    AlongRay,
    AtPoint,
    Confined,
    Contains,
    Converges,
    Counted,
    Curve,
    Extreme,
    Finite,
    Grid,
    Limit,
    LimitPoint,
    NoneBeyond,
    Pointwise,
    Related,
    Size,
)
from setalg.kernel.values.domain import Subset
from setalg.render.text import At, Spelled, Text, say
from setalg.subjects.wording import explains, states

_SIGNS = {("=", True): "=", ("=", False): "≠", ("<=", True): "⊆", ("<=", False): "⊈", ("<", True): "⊊"}
_T = Var("t", Sort.Z).term


@states(Related)
def _related(claim: Related) -> Text:
    if claim.relation == "<" and not claim.holds:
        return say("${A}$ is not a proper subset of ${B}$", A=claim.left, B=claim.right)
    return say(f"${{A}} {_SIGNS[claim.relation, claim.holds]} {{B}}$", A=claim.left, B=claim.right)


@states(Contains)
def _contains(claim: Contains) -> Text:
    point = At(claim.point, claim.subset.domain)
    return say("${x} ∈ {A}$" if claim.holds else "${x} ∉ {A}$", x=point, A=claim.subset)


@states(Extreme)
def _extreme(claim: Extreme) -> Text:
    which = "greatest" if claim.greatest else "least"
    return say(
        f"The {which} point of ${{A}}$ is ${{x}}$", A=claim.subset, x=At(claim.point, claim.subset.domain)
    )


@states(Size)
def _size(claim: Size) -> Text:
    if claim.count is None:
        return say("The set ${A}$ is infinite", A=claim.subset)
    return say(f"The set ${{A}}$ has ${{n}}$ point{'s' * (claim.count != 1)}", A=claim.subset, n=claim.count)


@states(Finite)
def _finite(claim: Finite) -> Text:
    return say("The set ${A}$ is finite", A=claim.subset)


@states(Limit)
def _limit(claim: Limit) -> Text:
    return say("The sequence ${H}$ converges to ${A}$", H=claim.sequence, A=Spelled(claim.subset))


@explains(Pointwise)
def _pointwise(rule: Pointwise, claim: Related, premises: tuple[Fact, ...]) -> Iterator[Text]:
    if claim.holds and claim.relation != "=":
        yield say("No point lies in the first set and outside the second.")
    if (point := rule.point) is not None:
        in_left = claim.relation != "=" and not claim.holds
        if claim.relation == "=":
            in_left = budget.attempt(lambda: point in claim.left)  # type: ignore[assignment]
        where = {True: "the first set and not in the second", False: "the second set and not in the first"}
        yield say(
            f"The point ${{x}}$ lies in {where.get(in_left, 'one of the sets only')}.",
            x=At(point, claim.left.domain),
        )
    elif claim.relation == "=":
        yield say("No point lies in one of the sets and outside the other.")
    elif not claim.holds:
        yield say("The second set has no point outside the first.")


@explains(AtPoint)
def _at_point(rule: AtPoint, claim: Contains, premises: tuple[Fact, ...]) -> Iterator[Text]:
    if budget.attempt(lambda: claim.point in claim.subset.domain) is False:
        yield say("The point is not in the domain ${X}$.", X=claim.subset.domain)
    else:
        yield say(f"The set's condition is {'true' if claim.holds else 'false'} at the point.")


@explains(NoneBeyond)
def _none_beyond(rule: NoneBeyond, claim: Extreme, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say(f"It lies in the set, and no {'later' if claim.greatest else 'earlier'} point does.")


def _within(grid: Grid, subset: Subset) -> Text:
    points = [At(point, subset.domain) for point in grid.others[:12]]
    others = say("{points}, …" if len(grid.others) > 12 else "{points}", points=points)
    if grid.reach < 0:
        return (
            say("Each of its points is among {others}.", others=others)
            if points
            else say("No point satisfies its condition.")
        )
    kind = "integers" if grid.denominator == 1 else "multiples of $1/{d}$"
    return say(
        f"{'Apart from {others}, its' if points else 'Its'} coordinates are {kind} of size at most ${{bound}}$.",
        others=others,
        d=grid.denominator,
        bound=-(-grid.reach // grid.denominator),
    )


@explains(Confined)
def _confined(rule: Confined, claim: Finite, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield _within(rule.grid, claim.subset)


@explains(Counted)
def _counted(rule: Counted, claim: Size, premises: tuple[Fact, ...]) -> Iterator[Text]:
    if rule.grid is None:
        yield say("Its points were listed.")
    else:
        yield _within(rule.grid, claim.subset)
        yield from [say("Those in the set were counted exactly.")] if rule.grid.reach >= 0 else []


@explains(AlongRay)
def _along_ray(rule: AlongRay, claim: Size, premises: tuple[Fact, ...]) -> Iterator[Text]:
    ray = rule.ray
    if len(ray.moves) != 1:
        yield say("It holds the points along a ray.")
        return
    (move,) = ray.moves
    point = tuple(_T * step + value for value, step in zip(ray.values, move.direction, strict=True))
    when = "integers $t$" if move.far else "$t$ near $0$"
    yield say(f"It holds ${{x}}$ for infinitely many {when}.", x=At(point, claim.subset.domain))


@explains(LimitPoint)
def _limit_point(rule: LimitPoint, claim: Size, premises: tuple[Fact, ...]) -> Iterator[Text]:
    side = "above" if rule.above else "below"
    yield say(f"It has members arbitrarily close {side} ${{x}}$.", x=rule.point)


@explains(Curve)
def _curve(rule: Curve, claim: Size, premises: tuple[Fact, ...]) -> Iterator[Text]:
    domain = claim.subset.domain
    point = tuple(value.substitute({STEP: _T}) for value in rule.values[: len(domain.axes)])
    yield say("It holds ${x}$, which is another point for each $t = 0, 1, 2, …$", x=At(point, domain))


@explains(Converges)
def _converges(rule: Converges, claim: Limit, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say(
        "Each point of this set is in all but finitely many members, and each other point in finitely many."
    )
