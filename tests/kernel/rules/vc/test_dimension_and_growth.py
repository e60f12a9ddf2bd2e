"""Each rule of VC theory accepts true evidence, and rejects a forgery for each side condition."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest

from setalg.errors import Rejected
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic.formulas import FALSE, TRUE, le
from setalg.kernel.logic.terms import Sort, Var, sqrt, term
from setalg.kernel.rules.sets.rewriting import Holds
from setalg.kernel.rules.vc.algebraic import AtomByAtom, Cover, Polygons, Rank
from setalg.kernel.rules.vc.finite import Exhaustive, FewHypotheses
from setalg.kernel.rules.vc.nets import LeastRisk, Minimiser, Net, NoViolator, Representative, Violator
from setalg.kernel.rules.vc.reductions import (
    COLUMN,
    ROW,
    Assouad,
    Encodes,
    PieceByPiece,
    Pullback,
    with_constants,
)
from setalg.kernel.rules.vc.runs import Pattern, Patterns, Runs, Shape, avoiding
from setalg.kernel.rules.vc.shattering import (
    BoundsMeet,
    BreakPoint,
    Dimension,
    EveryLabelling,
    Forbidden,
    Growth,
    ManyTraces,
    MissingLabelling,
    Sauer,
    ShatteredSet,
    Shatters,
    Shortfall,
)
from setalg.kernel.rules.vc.subsets import (
    SubsetsDimension,
    SubsetsGrowth,
    SubsetsShatter,
    all_extend,
    just_these_extend,
)
from setalg.kernel.values.derived import dual
from setalg.kernel.values.distribution import Distribution, uniform
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.stump import Move, Ray, Stump
from setalg.language.reading import read_class, read_domain, read_set
from setalg.subjects.membership.traces import traces
from setalg.subjects.sets.sentences import sentence
from setalg.subjects.sets.size import size


def given(domain, text):
    return read_class(text, read_domain(domain))


def stump(*values):
    return Stump(0, Ray(values))


def line(*values):
    return tuple((value,) for value in values)


def assumed(statement):
    """A premise on trust, to test one step alone."""
    return Fact(statement, BoundsMeet(), ())


def bodies(hypotheses):
    return tuple((piece.body,) for piece in hypotheses.pieces)


def whole_size(hypotheses):
    return size(Subset(hypotheses.domain, TRUE)).facts[0]


def decided(formula):
    return sentence(Holds(formula)).facts[0]


RAYS = given("R", "{ {x : x <= t} : t in R }")
SPANS = given("N", "{ {a..b} : a, b in N }")
INTERVALS = given("R", "{ [a, b] : a, b in R }")
TWO_POINTS = given("{1, 2}", "{ {a..b} : a, b in Z }")
PLANES = given("R^2", "{ {(x, y) : a*x + b*y + c >= 0} : a, b, c in R }")
CENTRAL = given("R^2", "{ {(x, y) : a*x + b*y >= 0} : a, b in R }")
DISCS = given("R^2", "{ {(x, y) : (x-a)^2 + (y-b)^2 <= r^2} : a, b, r in R }")
LINES = given("R^2", "{ {(x, y) : a*x + b*y == c} : a, b, c in R, a^2 + b^2 > 0 }")
ANY_LINES = given("R^2", "{ {(x, y) : a*x + b*y == c} : a, b, c in R }")
WEDGES = given("R^2", "{ {(x, y) : a*x + b*y >= c and d*x + e*y >= f} : a, b, c, d, e, f in R }")
RINGS = given("R^2", "{ {(x, y) : a <= x^2 + y^2 <= b} : a, b in R }")
MULTIPLES = given("N+", "{ {x : x % n == 0} : n in N+ }")
LISTED = given("{1..3}", "{ {}, {1}, {2}, {1, 2}, {3} }")
CONSTANTS = given("R", "{ {x : a > 0} : a in R }")
MIDDLE = given("{1..10}", "{ A subset X : 2 <= |A| <= 7 }")
MIDDLE_AND_MORE = replace(MIDDLE, pieces=(*MIDDLE.pieces, *given("{1..10}", "{X}").pieces))
BOTH_RAYS = given("R", "{ {x : x <= t} : t in R } union { {x : x >= t} : t in R }")
TEN = given("{1..10}", "{ {a..b} : a, b in Z, a <= b }")
FEW = given("{1..10}", "{ {1..3}, {4} }")

X, Y = (variable.term for variable in PLANES.domain.variables)
A, B = (parameter.term for parameter in RINGS.pieces[0].parameters)
ZERO, FIFTH = term(0), Fraction(1, 5)
FROM, TO = (end.term for end in Shape(True, 1).ends(RAYS.domain)[0])
FOUR = (stump(0, 0), stump(1, 1), stump(2, 2), stump(1, 2))
LIMIT = Stump(0, Ray((1, 1), (Move(True, (0, 1)),)))
SQUARE = Pullback(INTERVALS, (X * X + Y * Y,), ((A, B),))
DIVIDES = Encodes((ROW.term,), stump(COLUMN.term), "multiple", 2, False)
TABLE = traces(LISTED, line(1, 2, 3)).facts[0]
GROUND, PIECES = whole_size(MIDDLE), list(MIDDLE.pieces)
FLAT = uniform(Subset(TEN.domain, TEN.domain.formula))
HALVES = uniform(read_set("{3, 8}", TEN.domain))
NOT_A_DISTRIBUTION = Distribution(TEN.domain, (((1,), FIFTH),))
NET = Net(TEN, FLAT, line(3, 6, 9), FIFTH, True)
LEAST = Minimiser(TEN, read_set("{3}", TEN.domain), HALVES, read_set("{2..4}", TEN.domain), 0)
UP_TO_TWO = assumed(Dimension(INTERVALS, "<=", 2))
EACH_RAY = [assumed(Growth(with_constants(BOTH_RAYS, piece), 5, "<=", 6)) for piece in BOTH_RAYS.pieces]
ONE_RUN = Runs(((Shape(True, 1), stump(TO)),))
SPACES = given("R^3", "{ {(x,y,z) : a*x + b*y + c*z >= d} : a, b, c, d in R }")
ONE_POINT, WIDE = (
    given("[0, 0]", "{ [a, b] : a, b in R }"),
    given("R", "{ [a, b] : a, b in R, a <= 0, b >= 1 }"),
)
BOTH, JUST_ZERO = (decided(just_these_extend(PIECES, 10, 1, frozenset(ones))) for ones in ({0, 1}, {0}))
SEVEN, EIGHT = (decided(all_extend(PIECES, 10, chosen)) for chosen in (7, 8))
POINT = RAYS.domain.variables[0].term
GAP = Patterns((Pattern(3, 0b101),))

ACCEPTED = [
    (Shatters(SPANS, line(1, 2), True), EveryLabelling(FOUR)),
    (Shatters(SPANS, line(1, 2, 3), False), MissingLabelling(0b101)),
    (Dimension(SPANS, ">=", 2), ShatteredSet(), assumed(Shatters(SPANS, line(1, 2), True))),
    (Growth(SPANS, 2, ">=", 4), ManyTraces(line(1, 2), FOUR)),
    (Dimension(SPANS, "<=", 2), Forbidden((0b101,))),
    (Growth(SPANS, 3, "<=", 7), Shortfall((frozenset({0b101}),), line(1, 2, 3))),
    (Growth(INTERVALS, 5, "<=", 16), Sauer(), UP_TO_TWO),
    (Dimension(SPANS, "<=", 2), BreakPoint(), assumed(Growth(SPANS, 3, "<=", 7))),
    (Dimension(INTERVALS, "=", 2), BoundsMeet(), UP_TO_TWO, assumed(Dimension(INTERVALS, ">=", 2))),
    (Dimension(PLANES, "<=", 3), Rank(bodies(PLANES), ZERO)),
    (Dimension(DISCS, "<=", 3), Rank(bodies(DISCS), X * X)),
    (Dimension(LINES, "<=", 2), Rank(bodies(LINES), ZERO)),
    (Growth(PLANES, 4, "<=", 14), Cover(bodies(PLANES))),
    (Growth(CENTRAL, 4, "<=", 9), Cover(bodies(CENTRAL))),
    (Growth(SPANS, 5, "<=", 36), AtomByAtom()),
    (Dimension(WEDGES, "<=", 5), Polygons(False)),
    (Dimension(RINGS, "<=", 2), SQUARE, UP_TO_TWO),
    (Dimension(dual(INTERVALS), "<=", 7), Assouad(), UP_TO_TWO),
    (Dimension(MULTIPLES, ">=", None), DIVIDES),
    (Growth(BOTH_RAYS, 5, "<=", 10), PieceByPiece((6, 6)), *EACH_RAY),
    (Dimension(LISTED, "<=", 2), Exhaustive(), TABLE),
    (Growth(LISTED, 3, "<=", 5), Exhaustive(), TABLE),
    (Growth(LISTED, 9, "<=", 5), FewHypotheses()),
    (Growth(RAYS, 9, ">=", 1), ONE_RUN, whole_size(RAYS)),
    (Growth(SPANS, 5, "<=", 16), GAP, whole_size(SPANS)),
    (Dimension(MIDDLE, ">=", 7), SubsetsDimension(), GROUND, SEVEN),
    (Dimension(MIDDLE, "<=", 7), SubsetsDimension(), GROUND, EIGHT),
    (Growth(MIDDLE, 1, "=", 2), SubsetsGrowth(frozenset({0, 1})), GROUND, BOTH),
    (Shatters(MIDDLE, line(1, 2), True), SubsetsShatter(), assumed(Dimension(MIDDLE, "=", 7))),
    (NET, NoViolator(0)),
    (replace(NET, sample=line(3, 9), holds=False), Violator(stump(4, 6))),
    (Representative(TEN, FLAT, HALVES, 2 * FIFTH, True), NoViolator(0)),
    (LEAST, LeastRisk(stump(2, 4))),
]

FORGED = [
    ("proves that a set is shattered", Shatters(SPANS, line(1, 2), False), EveryLabelling(FOUR)),
    ("one witness for each", Shatters(SPANS, line(1, 2, 3), True), EveryLabelling(FOUR)),
    ("another labelling", Shatters(SPANS, line(1, 1), True), EveryLabelling(FOUR)),
    ("not lie in the domain", Shatters(SPANS, line(1, Fraction(3, 2)), True), EveryLabelling(FOUR)),
    ("not legal", Shatters(SPANS, line(1, 2), True), EveryLabelling((stump(-1, 0), *FOUR[1:]))),
    ("sort", Shatters(SPANS, line(1, 2), True), EveryLabelling((stump(0, Fraction(1, 2)), *FOUR[1:]))),
    ("is not shattered", Shatters(SPANS, line(1, 2, 3), True), MissingLabelling(0b101)),
    ("gives the labelling", Shatters(SPANS, line(1, 2), False), MissingLabelling(0b11)),
    ("wrong length", Shatters(SPANS, line(1, 2), False), MissingLabelling(0b101)),
    ("not lie in the domain", Shatters(SPANS, line(-1), False), MissingLabelling(1)),
    (
        "not shattered",
        Dimension(SPANS, ">=", 3),
        ShatteredSet(),
        assumed(Shatters(SPANS, line(1, 2, 3), False)),
    ),
    ("another bound", Dimension(SPANS, ">=", 3), ShatteredSet(), assumed(Shatters(SPANS, line(1, 2), True))),
    ("lower bounds only", Growth(SPANS, 3, "=", 4), ManyTraces(line(1, 2), FOUR)),
    ("too many points", Growth(SPANS, 1, ">=", 4), ManyTraces(line(1, 2), FOUR)),
    ("fewer traces", Growth(SPANS, 2, ">=", 5), ManyTraces(line(1, 2), (*FOUR, stump(0, 9)))),
    # One hypothesis cannot give both labellings; with shared parameters this would pass.
    ("have all the labellings", Dimension(SPANS, "<=", 1), Forbidden((0b01, 0b10))),
    ("upper bounds only", Dimension(SPANS, "=", 3), Forbidden((0b0101,))),
    ("out of range", Dimension(SPANS, "<=", -5), Forbidden(())),
    ("not m points", Growth(TWO_POINTS, 3, "<=", 0), Shortfall((), line(1, 2))),
    ("repeated", Growth(TWO_POINTS, 3, "<=", 0), Shortfall((), line(1, 2, 2))),
    ("repeated", Shatters(TWO_POINTS, line(1, 1), False), MissingLabelling(0b01)),
    (
        "repeated",
        Shatters(given("R", "{ {a} : a in R }"), line(sqrt(6), sqrt(2) * sqrt(3)), False),
        MissingLabelling(0b01),
    ),
    ("not lie in the domain", Growth(TWO_POINTS, 3, "<=", 0), Shortfall((), line(1, 2, 3))),
    ("lacks too few", Growth(SPANS, 3, "<=", 6), Shortfall((frozenset({0b101}),), line(1, 2, 3))),
    ("under no case", Growth(SPANS, 3, "<=", 6), Shortfall((frozenset({0b101, 0b010}),), line(1, 2, 3))),
    ("bound is larger", Growth(INTERVALS, 5, "<=", 15), Sauer(), UP_TO_TWO),
    ("bound is larger", Growth(INTERVALS, 5, "<=", 31), Sauer()),
    ("another class", Growth(PLANES, 5, "<=", 16), Sauer(), UP_TO_TWO),
    ("upper bounds only", Growth(INTERVALS, 5, "<=", 6), Sauer(), assumed(Dimension(INTERVALS, ">=", 1))),
    ("out of range", Growth(INTERVALS, -1, "<=", 0), Sauer(), UP_TO_TWO),
    ("another class", Dimension(PLANES, "<=", 2), BreakPoint(), assumed(Growth(SPANS, 3, "<=", 7))),
    ("another number", Dimension(SPANS, "<=", 1), BreakPoint(), assumed(Growth(SPANS, 3, "<=", 7))),
    ("leaves room", Dimension(SPANS, "<=", 1), BreakPoint(), assumed(Growth(SPANS, 2, "<=", 4))),
    ("missing", Dimension(INTERVALS, "=", 2), BoundsMeet(), UP_TO_TWO),
    ("missing", Dimension(INTERVALS, "=", None), BoundsMeet()),
    ("missing", Dimension(INTERVALS, "=", -1), BoundsMeet()),
    ("cannot prove", Holds(FALSE), BoundsMeet()),
    ("rank is larger", Dimension(PLANES, "<=", 1), Rank(bodies(PLANES), X)),
    ("not positive", Dimension(PLANES, "<=", 2), Rank(bodies(PLANES), X)),
    ("0 on the space", Dimension(CONSTANTS, "<=", 0), Rank(((TRUE, FALSE),), ZERO)),
    ("constant part", Dimension(CONSTANTS, "<=", 0), Rank(((TRUE, FALSE),), term(1))),
    ("every coefficient 0", Dimension(ANY_LINES, "<=", 2), Rank(bodies(ANY_LINES), ZERO)),
    ("forms for each piece", Dimension(PLANES, "<=", 0), Rank((), ZERO)),
    ("none of the forms", Dimension(PLANES, "<=", 1), Rank(((le(X, 0),),), ZERO)),
    # At each point a half-plane agrees with ∅ or with X; with one shared point this would pass.
    ("none of the forms", Dimension(PLANES, "<=", 1), Rank(((TRUE, FALSE),), ZERO)),
    ("new variable", Dimension(PLANES, "<=", 1), Rank(((le(Var("@1#0", Sort.R).term, 0),),), ZERO)),
    ("does not separate", Dimension(MULTIPLES, "<=", 9), Rank(bodies(MULTIPLES), ZERO)),
    ("mixed", Dimension(LINES, "<=", 3), Rank(((LINES.pieces[0].body, FALSE),), ZERO)),
    ("count is larger", Growth(PLANES, 4, "<=", 13), Cover(bodies(PLANES))),
    ("every coefficient 0", Growth(CENTRAL, 4, "<=", 8), Cover(bodies(CENTRAL))),
    ("inequalities only", Growth(LINES, 4, "<=", 14), Cover(bodies(LINES))),
    ("product is larger", Growth(SPANS, 5, "<=", 35), AtomByAtom()),
    ("does not separate", Growth(MULTIPLES, 5, "<=", 6), AtomByAtom()),
    ("so few sides", Dimension(WEDGES, "<=", 4), Polygons(False)),
    ("so few sides", Dimension(WEDGES, "<=", 5), Polygons(True)),
    ("so few sides", Dimension(DISCS, "<=", 3), Polygons(False)),
    ("plane only", Dimension(SPACES, "<=", 3), Polygons(False)),
    ("missing", Dimension(RINGS, "<=", 1), SQUARE, UP_TO_TWO),
    ("upper bounds only", Dimension(RINGS, ">=", 2), SQUARE, assumed(Dimension(INTERVALS, ">=", 2))),
    ("numbers of pieces", Dimension(RINGS, "<=", 2), replace(SQUARE, parameters=()), UP_TO_TWO),
    ("may not depend", Dimension(RINGS, "<=", 2), replace(SQUARE, features=(X + A,)), UP_TO_TWO),
    ("may not depend", Dimension(RINGS, "<=", 2), replace(SQUARE, parameters=((A + X, B),)), UP_TO_TWO),
    ("preimage", Dimension(RINGS, "<=", 2), replace(SQUARE, features=(X,)), UP_TO_TWO),
    ("sort", Dimension(RINGS, "<=", 2), replace(SQUARE, target=SPANS), assumed(Dimension(SPANS, "<=", 2))),
    (
        "no image",
        Dimension(RINGS, "<=", 1),
        replace(SQUARE, target=ONE_POINT),
        assumed(Dimension(ONE_POINT, "<=", 1)),
    ),
    ("not legal", Dimension(RINGS, "<=", 1), replace(SQUARE, target=WIDE), assumed(Dimension(WIDE, "<=", 1))),
    ("not the dual", Dimension(PLANES, "<=", 7), Assouad(), UP_TO_TWO),
    ("bound is larger", Dimension(dual(INTERVALS), "<=", 6), Assouad(), UP_TO_TWO),
    ("infinite dimension only", Dimension(MULTIPLES, "<=", 3), DIVIDES),
    (
        "less than 2",
        Dimension(given("N+", "{X}"), ">=", None),
        Encodes((ROW.term,), stump(), "digit", 1, False),
    ),
    (
        "not lie in the domain",
        Dimension(given("{1..9}", "{ {x : x % n == 0} : n in N+ }"), ">=", None),
        DIVIDES,
    ),
    ("not legal", Dimension(given("N+", "{ {x : x % n == 0} : n in N+, n <= 10^6 }"), ">=", None), DIVIDES),
    ("may not depend", Dimension(MULTIPLES, ">=", None), replace(DIVIDES, stump=stump(ROW.term))),
    ("may not depend", Dimension(MULTIPLES, ">=", None), replace(DIVIDES, point=(COLUMN.term,))),
    ("limit", Dimension(SPANS, ">=", None), replace(DIVIDES, stump=LIMIT)),
    ("not the relation", Dimension(SPANS, ">=", None), replace(DIVIDES, stump=stump(1, COLUMN.term))),
    ("one count for each", Growth(BOTH_RAYS, 5, "<=", 6), PieceByPiece((6,)), *EACH_RAY),
    ("missing", Growth(BOTH_RAYS, 5, "<=", 9), PieceByPiece((6, 5)), *EACH_RAY),
    ("sum is larger", Growth(BOTH_RAYS, 5, "<=", 9), PieceByPiece((6, 6)), *EACH_RAY),
    ("more points are shattered", Dimension(LISTED, "<=", 1), Exhaustive(), TABLE),
    ("more points are shattered", Dimension(LISTED, "<=", -1), Exhaustive(), TABLE),
    ("more traces", Growth(LISTED, 2, "<=", 3), Exhaustive(), TABLE),
    ("another class", Dimension(PLANES, "<=", 2), Exhaustive(), TABLE),
    ("none of the sample", Dimension(LISTED, "<=", 1), Exhaustive(), traces(LISTED, line(1, 3)).facts[0]),
    ("none of the sample", Dimension(SPANS, "<=", 1), Exhaustive(), traces(SPANS, line(1)).facts[0]),
    ("more choices", Growth(LISTED, 3, "<=", 4), FewHypotheses()),
    ("more choices", Growth(SPANS, 9, "<=", 40), FewHypotheses()),
    ("lower bounds only", Growth(RAYS, 9, "=", 1), ONE_RUN, whole_size(RAYS)),
    ("fewer labellings", Growth(RAYS, 9, ">=", 2), Runs(ONE_RUN.shapes * 2), whole_size(RAYS)),
    ("mislabels", Growth(RAYS, 9, ">=", 1), Runs(((Shape(True, 1), stump(FROM)),)), whole_size(RAYS)),
    (
        "not legal",
        Growth(given("R", "{ {x : x <= t} : t in R, t < 0 }"), 9, ">=", 1),
        ONE_RUN,
        whole_size(RAYS),
    ),
    ("not that of the domain", Growth(RAYS, 9, ">=", 1), ONE_RUN, whole_size(SPANS)),
    ("no point", Growth(RAYS, 0, ">=", 1), ONE_RUN, whole_size(RAYS)),
    ("not a line", Growth(PLANES, 3, ">=", 1), ONE_RUN, whole_size(PLANES)),
    ("out of range", Growth(RAYS, 3, ">=", 1), Runs(((Shape(True, 0), stump(0)),)), whole_size(RAYS)),
    ("may not depend", Growth(RAYS, 3, ">=", 1), Runs(((Shape(True, 1), stump(POINT)),)), whole_size(RAYS)),
    ("more labellings avoid", Growth(SPANS, 5, "<=", 15), GAP, whole_size(SPANS)),
    ("pattern occurs", Growth(SPANS, 5, "<=", 16), Patterns((Pattern(3, 0b010),)), whole_size(SPANS)),
    ("no pattern", Growth(SPANS, 5, "<=", 32), Patterns(()), whole_size(SPANS)),
    # Two points show no pattern of three, and still have four traces.
    (
        "more labellings avoid",
        Growth(TWO_POINTS, 9, "<=", 0),
        Patterns((Pattern(3, 0), Pattern(3, 7))),
        whole_size(TWO_POINTS),
    ),
    ("missing", Dimension(MIDDLE, ">=", 8), SubsetsDimension(), GROUND, EIGHT),
    ("missing", Dimension(MIDDLE, "<=", 6), SubsetsDimension(), GROUND, SEVEN),
    ("another domain", Dimension(MIDDLE, ">=", 7), SubsetsDimension(), whole_size(SPANS), SEVEN),
    ("other members", Dimension(MIDDLE_AND_MORE, "<=", 7), SubsetsDimension(), GROUND, EIGHT),
    ("missing", Growth(MIDDLE, 1, "=", 1), SubsetsGrowth(frozenset({0})), GROUND, JUST_ZERO),
    ("count is another", Growth(MIDDLE, 1, "=", 3), SubsetsGrowth(frozenset({0, 1})), GROUND, BOTH),
    (
        "repeated",
        Shatters(MIDDLE, line(1, 1), True),
        SubsetsShatter(),
        assumed(Dimension(MIDDLE, "=", 7)),
    ),
    (
        "class's dimension",
        Shatters(MIDDLE, line(1, 2), False),
        SubsetsShatter(),
        assumed(Dimension(MIDDLE, ">=", 1)),
    ),
    (
        "other members",
        Shatters(LISTED, line(1, 3), True),
        SubsetsShatter(),
        assumed(Dimension(LISTED, "=", 2)),
    ),
    ("the opposite", replace(NET, holds=False), NoViolator(0)),
    ("violates the condition", Net(FEW, FLAT, line(4), FIFTH, True), NoViolator(0)),
    (
        "may violate",
        Net(given("{1..10}", "{ {a..b} : a, b in Z }"), FLAT, line(3, 9), FIFTH, True),
        NoViolator(0),
    ),
    ("may violate", Representative(TEN, FLAT, HALVES, FIFTH, True), NoViolator(0)),
    ("not lie in the domain", replace(NET, sample=line(3, 6, 9, 11)), NoViolator(0)),
    ("sum|total|add", replace(NET, distribution=NOT_A_DISTRIBUTION, epsilon=1), NoViolator(0)),
    ("sum|total|add", Representative(TEN, FLAT, NOT_A_DISTRIBUTION, 1, True), NoViolator(0)),
    ("out of range", NET, NoViolator(-1)),
    ("does not violate", replace(NET, holds=False), Violator(stump(4, 5))),
    ("does not violate", replace(NET, holds=False), Violator(stump(1, 9))),
    ("not legal", replace(NET, holds=False), Violator(stump(5, 4))),
    ("limit", replace(NET, sample=(), holds=False), Violator(LIMIT)),
    ("not the stump", LEAST, LeastRisk(stump(3, 3))),
    ("loss is another", replace(LEAST, loss=-1), LeastRisk(stump(2, 4))),
    (
        "smaller loss",
        replace(LEAST, member=read_set("{1}", TEN.domain), loss=Fraction(1, 2)),
        LeastRisk(stump(1, 1)),
    ),
]


@pytest.mark.parametrize("step", ACCEPTED, ids=lambda step: step[1].name)
def test_true_evidence_is_accepted(step):
    assert prove(*step).statement == step[0]


@pytest.mark.parametrize("forgery", FORGED, ids=lambda forgery: f"{forgery[2].name}: {forgery[0]}")
def test_a_forgery_is_rejected_for_its_own_reason(forgery):
    reason, *step = forgery
    with pytest.raises(Rejected, match=reason):
        prove(*step)


@pytest.mark.parametrize("words", [["101"], ["0101", "1010"], ["111", "00"], ["1", "0"], ["0110"]])
def test_labellings_that_avoid_patterns_are_counted_as_by_listing_them(words):
    patterns = [Pattern(len(word), int(word[::-1], 2)) for word in words]
    for length in range(1, 9):
        labellings = (f"{number:0{length}b}" for number in range(1 << length))
        free = sum(
            all(tuple(word) not in combinations(one, len(word)) for word in words) for one in labellings
        )
        assert avoiding(patterns, length) == free
