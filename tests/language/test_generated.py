"""Generated texts mean what they mean in Python, and corrupted ones end in a clear error."""

import math
import random
import re
from contextlib import suppress
from fractions import Fraction

import pytest

from setalg.api.functions import RESULT_TYPES
from setalg.errors import InputError, Undecided
from setalg.language.documents import read_document
from setalg.language.reading import read_domain, read_set
from setalg.language.scope import Scope


def arithmetic(rng, depth):
    """A term that Python and the language both read, with few brackets, so that precedence is tested."""
    if not depth:
        return rng.choice(["x", "y", "x", "y", str(rng.randint(0, 9))])
    a, b = arithmetic(rng, depth - 1), arithmetic(rng, rng.randrange(depth))
    divisor = rng.choice(["2", "3", "-2", "-5", "(x*x + 1)", "-(1 + abs(y))"])
    forms = [f"{a} + {b}", f"{a} - {b}", f"{a} * {b}", f"-{a}", f"({a})", f"-({a})**2", f"abs({a})"]
    forms += [f"{a} % {divisor}", f"{a} // {divisor}", f"{a} / {divisor}", f"floor({a})", f"ceil({a})"]
    return rng.choice([*forms, f"min({a}, {b})", f"max({a}, {b}, 1)"])


def condition(rng, depth):
    if not depth:
        relations = [rng.choice(["<", "<=", ">", ">=", "==", "!="]), *rng.choice([[], [], ["<="]])]
        return arithmetic(rng, 3) + "".join(f" {relation} {arithmetic(rng, 2)}" for relation in relations)
    a, b = condition(rng, depth - 1), condition(rng, rng.randrange(depth))
    listed = f"{arithmetic(rng, 2)} {rng.choice(['in', 'not in'])} {{0, 1, -2, y}}"
    return rng.choice([f"{a} and {b}", f"{a} or {b}", f"not {a}", f"({a})", f"{a} or {listed}"])


@pytest.mark.parametrize(("domain", "step"), [("Z^2", 1), ("Q^2", Fraction(2, 3))])
def test_a_condition_means_what_it_means_in_python(domain, step):
    rng, plane = random.Random(1), read_domain(domain)
    exact = {
        "F": Fraction,
        "floor": lambda v: Fraction(math.floor(v)),
        "ceil": lambda v: Fraction(math.ceil(v)),
    }
    for _ in range(120):
        text = condition(rng, rng.randrange(3))
        subset = read_set(f"{{(x, y) : {text}}}", plane)
        python = re.sub(r"\d+", r"F(\g<0>)", text)
        for _ in range(6):
            x, y = rng.randint(-6, 6) * step, rng.randint(-6, 6) * step
            assert ((x, y) in subset) == eval(python, {**exact, "x": Fraction(x), "y": Fraction(y)}), (
                text,
                x,
                y,
            )


def set_expression(rng, depth):
    """A text, with its points among -20..20."""
    window = set(range(-20, 21))
    if not depth:
        a, b, k = rng.randint(-6, 6), rng.randint(-6, 6), rng.randint(2, 4)
        return rng.choice(
            [
                (f"{{{a}..{b}}}", set(range(a, b + 1))),
                (f"({a}/2, {b}]", {x for x in window if a < 2 * x <= 2 * b}),
                (f"{{{a}, {b}}}", {a, b}),
                (f"{{{a}, {a + k}, {a + 2 * k}, ...}}", set(range(a, 21, k))),
                (f"({k}Z + {a})", {x for x in window if (x - a) % k == 0}),
                (f"{{k/{k} : k in N}}", set(range(21))),
            ]
        )
    (a, left), (b, right) = set_expression(rng, depth - 1), set_expression(rng, rng.randrange(depth))
    return rng.choice(
        [
            (f"({a} ∪ {b})", left | right),
            (f"({a} ∩ {b})", left & right),
            (f"({a} \\ {b})", left - right),
            (f"({a} xor {b})", left ^ right),
            (f"complement({a})", window - left),
            (f"{{k : -k in {a}}}", {-x for x in left}),
            (f"{{-k : k in {a}, k in Z}}", {-x for x in left}),
        ]
    )


def test_set_operations_agree_with_python_sets():
    rng, integers = random.Random(2), read_domain("Z")
    for _ in range(150):
        text, expected = set_expression(rng, rng.randrange(4))
        subset = read_set(f"{text} ∩ Z", integers)
        assert {x for x in range(-20, 21) if (x,) in subset} == expected, text


SHEETS = [
    "X = N\nH = { {1..n} : n >= 1 }\nc = {0}\nclaim c in Alg_2(clos(H)) and not VC(H) + 1 > |c|",
    "X = R^2\nH = { {(x,y) : ax + b(y-1)^2 <= sqrt(2)} : a, b in Q, a != 0 }\nc = [0,1) x ]0,oo[",
    r"X = \mathbb{Z}"
    "\n"
    r"c = \{x \mid \exists k\,(x=3k), x \equiv \frac12 \pmod{4}\} \cup \bigcup_{n=1}^5 \{2n\}",
    'X = {a, c, "d e"} x {0,1}\nc = {(a, 0)}\nP = {(a,0) -> 1/2, (c,1) -> 1/2}\nclaim (a, 1) in c^c',
    "X = {0,1}^3\nH = { {x : x_i = 1} : i in [3] }\nclaim t == X\n"
    "t = if x_1 = 1 then 1 else tree({011}, 0, 1)",
    "f(n) = 2n\nA_n = {1, 3, ..., f(n)+1}\nH = {A_n : n in N}\nclaim limsup(H) - {±1} <= 2Z+1 iff 3 | 6",
    "X = {1..4}\nH = {A ⊆ X : |A| <= 2} ∪ {X}\nP = {x -> 1/4 : x in X}\n"
    "claim ∀B ∈ H : x > min(1, 2) for some x in B",
]


def corrupted(rng):
    pieces = [re.findall(r"\\?[A-Za-z]+|\d+|\s|\.+|.", sheet) for sheet in SHEETS]
    text = rng.choice(pieces)
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        at, donor = rng.randrange(len(text)), rng.choice(pieces)
        start = rng.randrange(len(donor))
        text[at : at + rng.choice([0, 1, 1, 3])] = donor[start : start + rng.choice([0, 1, 1, 1, 4])]
    return "".join(text)


def read_whole(text):
    document = read_document(text)
    scope = Scope(document, functions=RESULT_TYPES, compute=lambda call: 2)
    scope.check()
    return [*map(scope.lookup, {"X", "H", "c", "P", "t"} & set(document.definitions))] + [
        scope.value(claim.node) for claim in document.claims
    ]


@pytest.mark.parametrize("sheet", SHEETS, ids=range(len(SHEETS)))
def test_the_sheets_read_before_they_are_corrupted(sheet):
    assert read_whole(sheet)


def test_corrupted_text_is_read_or_refused_with_a_place():
    rng = random.Random(3)
    for _ in range(1000):
        text = corrupted(rng)
        try:
            with suppress(Undecided):
                read_whole(text)
        except InputError as error:
            assert error.place is not None, text
