"""The rules for smooth branches accept true evidence, and reject a forgery for each side condition."""

from dataclasses import replace
from fractions import Fraction

import pytest

from setalg.errors import Rejected
from setalg.kernel.facts import prove
from setalg.kernel.logic.terms import PI, Sort, Var, floor
from setalg.kernel.rules.membership.branches import Branch, UnfollowedBranch, UnsplitBranch
from setalg.kernel.rules.membership.trichotomy import Hard, Member
from setalg.kernel.values.family import Algebra, Closure
from tests.support.reading import pair

HALF_PLANES = "{ {(x,y) : a*x + b*y + c >= 0} : a, b, c in R }"
DISCS = "{ {(x,y) : (x-a)^2 + (y-b)^2 <= r} : a, b, r in R }"
DISC, OPEN_DISC = "{(x,y) : x^2 + y^2 <= 1}", "{(x,y) : x^2 + y^2 < 1}"
x, y = Var("@1", Sort.R).term, Var("@2", Sort.R).term
# y = √(1 − t²) = 1 − t²/2 − t⁴/8 − …
SERIES = ((0, 1), (1, 0), (0, Fraction(-1, 2)), (0, 0), (0, Fraction(-1, 8)))
CIRCLE = Branch(x**2 + y**2 - 1, 1, SERIES, 0, 1)
FROM_WITHIN = replace(CIRCLE, inside=-1, outside=0)


def hard(concept=DISC, hypotheses=HALF_PLANES, domain="R^2"):
    return Hard(*pair(domain, hypotheses, concept))


def no_tree(concept=OPEN_DISC, hypotheses=DISCS, family=Algebra, holds=False):
    concept, hypotheses = pair("R^2", hypotheses, concept)
    return Member(concept, family(hypotheses), holds)


def test_no_line_follows_the_circle():
    prove(hard(), UnfollowedBranch(CIRCLE))
    prove(hard(OPEN_DISC), UnfollowedBranch(FROM_WITHIN))


def test_closed_discs_do_not_make_an_open_one():
    prove(no_tree(), UnsplitBranch(FROM_WITHIN))


def on_rationals(branch):
    rational = {Var(f"@{at}", Sort.R): Var(f"@{at}", Sort.Q).term for at in (1, 2)}
    return replace(branch, boundary=branch.boundary.substitute(rational))


@pytest.mark.parametrize(
    ("why", "claim", "branch"),
    [
        ("wrong shape", hard(), replace(CIRCLE, series=())),
        ("wrong shape", hard(), replace(CIRCLE, series=((0,),))),
        ("wrong shape", hard(), replace(CIRCLE, place=2)),
        ("not algebraic", hard(), replace(CIRCLE, series=((0, 1), (PI.term, 0)))),
        ("no polynomial", hard(), replace(CIRCLE, boundary=floor(y) - 1)),
        ("no polynomial", hard("{(x,y) : x^2 + y^2 <= 1 and floor(x) = 0}"), CIRCLE),
        ("not polynomial", hard("{(x,y) : x^2 + y^2 <= 1 or exists k in Z : x = k^3}"), CIRCLE),
        ("leaves the boundary", hard("{(x,y) : y <= 1}"), replace(CIRCLE, boundary=y - 1)),
        ("not smooth", hard(), replace(CIRCLE, place=0)),
        ("no point of the domain", hard(domain="Q^2"), on_rationals(CIRCLE)),
        ("not where it should be", hard(), FROM_WITHIN),
        ("not where it should be", hard("{(x,y) : y <= 5}"), CIRCLE),
        ("another boundary", hard("{(x,y) : y <= 1}"), CIRCLE),
        ("not polynomial in the point", hard(hypotheses="{ {(x,y) : floor(x) = a} : a in Z }"), CIRCLE),
        ("can follow", hard(hypotheses=DISCS), CIRCLE),
        ("can follow", hard(hypotheses="{ {(x,y) : x^2 + y^2 <= r} : r in R, r > 1 }"), CIRCLE),
        ("can follow", hard(), replace(CIRCLE, series=SERIES[:2])),
    ],
)
def test_a_forged_branch_is_rejected(why, claim, branch):
    with pytest.raises(Rejected, match=why):
        prove(claim, UnfollowedBranch(branch))


@pytest.mark.parametrize(
    ("why", "claim", "branch"),
    [
        ("over H only", no_tree(holds=True), FROM_WITHIN),
        ("over H only", no_tree(family=lambda h: Algebra(Closure(h))), FROM_WITHIN),
        ("not where it should be", no_tree(DISC), FROM_WITHIN),
        (
            "not polynomial in the point",
            no_tree(hypotheses="{ {(x,y) : floor(y) = a} : a in Z }"),
            FROM_WITHIN,
        ),
        ("may split", no_tree(DISC), CIRCLE),
        ("may split", no_tree(hypotheses=DISCS.replace("<=", "<")), FROM_WITHIN),
        ("may split", no_tree(hypotheses=DISCS.replace("<=", "=")), FROM_WITHIN),
        ("may split", no_tree(hypotheses="{ {(x,y) : (x^2 + y^2 - r)^3 < 0} : r in R }"), FROM_WITHIN),
    ],
)
def test_a_branch_that_a_tree_can_split_is_rejected(why, claim, branch):
    with pytest.raises(Rejected, match=why):
        prove(claim, UnsplitBranch(branch))
