"""Exercises for a first chapter on sets, and for the start of measure theory."""

from __future__ import annotations

from random import Random

from setalg.teaching.homework.drafts import Draft, asking, in_braces, interval

_SIGNS = ("union", "intersect", "minus")


def laws(rng: Random) -> Draft:
    """Two equations in three sets, of which either may be a law, and a count on concrete sets."""
    tasks, (a, b, c) = [], rng.sample(["S", "T", "W"], 3)
    for name in ("first", "second"):
        outer, inner = rng.choices(_SIGNS, k=2)
        joined = rng.choice([inner, inner, *_SIGNS[:2]])
        left = f"{a} {outer} ({b} {inner} {c})"
        right = rng.choice(
            [f"({a} {outer} {b}) {joined} ({a} {outer} {c})", f"({a} {outer} {b}) {joined} {c}"]
        )
        words = f"Is {left} = {right} for all subsets S, T and W of X?"
        tasks.append(asking(words, name, "truth", f"(forall S, T, W subset X : {left} == {right})"))
        a, b, c = b, c, a
    given = {"X": "{1..6}", **{name: in_braces(rng.sample(range(1, 7), rng.randint(3, 4))) for name in "AB"}}
    counted = rng.choice(["P(A) intersect P(B)", "P(A) minus P(B)", "P(A) union P(B)"])
    method = (
        "A set of n points has 2^n subsets, and the common subsets of A and B are those of A intersect B."
    )
    tasks.append(asking(f"How many members does {counted} have?", "m", "number", f"size({counted})", method))
    return Draft("Laws of sets", given, tuple(tasks))


def measure(rng: Random) -> Draft:
    """The measure and the boundary of a union of intervals, and a supremum."""
    a, b, c, d, e = sorted(rng.sample(range(-9, 13), 5))
    top, bottom = rng.sample(range(1, 7), 2)
    given = {
        "X": "R",
        "A": f"{interval(rng, a, c)} union {interval(rng, rng.choice([b, c, d]), e)} union {{{e + 1}}}",
        "B": f"{{({top} * n) / ({bottom} * n + {rng.randint(1, 5)}) : n in N}}",
    }
    tasks = (
        asking("What is the measure of A without its rationals?", "m", "number", "measure(A minus Q)"),
        asking(
            "List the boundary of A.",
            "E",
            "set, listed",
            "boundary(A)",
            "A boundary point has points of A and points outside A arbitrarily near it. Test each end.",
        ),
        asking("What is the supremum of B?", "s", "number", "sup(B)"),
    )
    return Draft("Length, boundary and bounds", given, tasks)
