"""The kinds of exercise. Each draws a problem at random, and knows nothing of its answers."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from setalg.teaching.homework import first_course
from setalg.teaching.homework.drafts import Draft, Task, asking, in_braces, interval


def _plus(text: str, number: int) -> str:
    return f"{text} {'-' if number < 0 else '+'} {abs(number)}" if number else text


def _linear(slope: int, variable: str, shift: int = 0) -> str:
    return _plus(f"{slope if slope > 1 else ''}{variable}", shift)


def _progression(rng: Random, step: int) -> str:
    return f"{{{_linear(step, 'k', rng.randrange(step))} : k in N}}"


def _sets(rng: Random) -> Draft:
    return Draft("Operations on sets", *(_intervals if rng.random() < 0.5 else _progressions)(rng))


def _intervals(rng: Random) -> tuple[dict[str, str], tuple[Task, ...]]:
    a, b, c, d, e = sorted(rng.sample(range(-9, 13), 5))
    given = {"X": "R", "A": interval(rng, a, d), "B": interval(rng, b, e), "C": interval(rng, c, d)}
    asked = rng.choice(
        ["(A xor B) union C", "(A union B) minus C", "(A minus B) union C", "complement(B minus C)"]
    )
    method = "Mark all the ends on a line. Test each end, and one point of each stretch between them."
    return given, (
        asking(f"Write {asked} with intervals and points.", "S", "set, listed", asked, method),
        asking(
            "How many integers lie in both A and B?",
            "m",
            "number",
            "size(A intersect B intersect Z)",
            "A and B overlap in one interval. Count the integers in it, and mind its two ends.",
        ),
    )


def _progressions(rng: Random) -> tuple[dict[str, str], tuple[Task, ...]]:
    p, q = rng.choice([(2, 3), (2, 5), (3, 4), (3, 5), (4, 5), (2, 7), (3, 7)])
    given = {"X": "N", "A": _progression(rng, p), "B": _progression(rng, q)}
    given["C"] = f"{{{rng.randint(1, 9)}..{rng.randint(4, 30) * 10}}}"
    return given, (
        asking(
            "Write A intersect B as a progression, in the form {1, 4, 7, ...}.",
            "S",
            "set, listed",
            "A intersect B",
            f"Find the first common point. As {p} and {q} are coprime, the others follow in steps of {p * q}.",
        ),
        asking(
            "How many points of C lie in A or in B?",
            "m",
            "number",
            "size((A union B) intersect C)",
            "Count those in A and those in B, and subtract those in both.",
        ),
    )


def _atoms(rng: Random) -> Draft:
    atoms = asking("What are the atoms of H?", "Atoms", "class", "atoms(H)")
    if rng.random() < 0.6:
        points = list(range(1, rng.randint(6, 9) + 1))
        tests = [set(rng.sample(points, size)) for size in rng.sample(range(2, 6), rng.randint(2, 3))]
        concept = rng.choice([tests[0] ^ tests[1], set(rng.sample(points, 3))])
        members = ", ".join(in_braces(list(test)) for test in tests)
        given = {"X": f"{{1..{points[-1]}}}", "H": f"{{ {members} }}", "c": in_braces(list(concept))}
        count = asking("How many sets does Alg(H) have?", "m", "number", "size(Alg(H))")
        member = asking("Is c in Alg(H)?", "built", "truth", "c in Alg(H)")
        return Draft("The atoms of a finite class", given, (atoms, count, member))
    step, system = rng.randint(2, 5), rng.choice("NZ")
    shift, start = rng.randrange(step), rng.randint(1, 6) * step
    given = {"X": system, "H": f"{{ {{x : x >= {_linear(step, 'n', shift)}}} : n in {system} }}"}
    given["c"] = f"{{{start + shift}..{start + shift + 2 * step - rng.choice([0, 1])}}}"
    member = asking("Is c in sigma(H)?", "built", "truth", "c in sigma(H)")
    return Draft("The atoms of an infinite class", given, (atoms, member))


def _limits(rng: Random) -> Draft:
    def term(low: int, high: int) -> str:
        return interval(rng, *(f"{end} {rng.choice('+-')} 1/n" if end else "1/n" for end in (low, high)))

    a = rng.randint(-9, 3)
    b = a + rng.randint(1, 3)
    c = b + rng.randint(3, 5)
    d = c + rng.randint(1, 3)
    if rng.random() < 0.4:
        sequence = f"{{ {term(a, c)} : n in N+ }}"
        asked = [("Ever", "union", "some term"), ("Always", "intersection", "every term")]
        asked.append(("Finally", "limit", "every term from some n on"))
    else:
        sequence = f"{{ {term(a, c)} : n in N+, n is even }} union {{ {term(b, d)} : n in N+, n is odd }}"
        asked = [
            ("Often", "limsup", "infinitely many terms"),
            ("Finally", "liminf", "all but finitely many terms"),
        ]
    method = "Each end moves one way. Test where it starts and what it tends to: is that point in {}?"
    tasks = (
        asking(
            f"Which points lie in {terms} of H?", name, "set, listed", f"{function}(H)", method.format(terms)
        )
        for name, function, terms in asked
    )
    return Draft("A sequence of intervals", {"X": "R", "H": sequence}, tuple(tasks))


def _closure(rng: Random) -> Draft:
    step, start, width = rng.randint(2, 4), rng.randint(1, 9), rng.randint(1, 4)
    system, hypotheses = rng.choice(
        [
            ("N", f"{{ {{{start}..{_linear(step, 'n')}}} : n in N }}"),
            ("Z", f"{{ {{n..n + {width}}} union {{{start}}} : n in Z }}"),
            ("Z", f"{{ {{x : x >= {_linear(step, 'n', start % step)}}} : n in Z }}"),
            ("Z", f"{{ {{{_plus('-n', start)}..{_linear(step, 'n', start)}}} : n in N }}"),
            ("N", f"{{ {{x : x <= n and x % {step} == {start % step}}} : n in N }}"),
            ("N", f"{{ {{{start}..n}} union {{x : x >= 2n + {start + width}}} : n in N }}"),
        ]
    )
    concept = rng.choice([f"{{x : x >= {start}}}", f"{{{start}}}", f"{{x : x < {start}}}"])
    tasks = (
        asking("What is the closure of H? You may write H union { ... }.", "K", "class", "clos(H)"),
        asking("Is c in Alg(clos(H), 1)?", "shallow", "truth", "c in Alg(clos(H), 1)"),
    )
    return Draft("The closure of a class", {"X": system, "H": hypotheses, "c": concept}, tasks)


def _trichotomy(rng: Random) -> Draft:
    step, start = rng.choice([1, 2, 2, 3, 3]), rng.randint(1, 9)
    edge = _linear(step, "n", start)
    hypotheses = rng.choice(
        [
            f"{{ {{{start}..{_plus(_linear(step, 'n'), start - 1)}}} : n in N+ }}",
            f"{{ {{x : x >= {edge}}} : n in N }}",
            f"{{ {{{edge}..{_linear(step, 'n', start + step - 1)}}} : n in N }}"
            if step > 1
            else "{ {n} : n in N }",
        ]
    )
    # Each concept follows the class's own steps, unless `slip` moves one of its ends off them.
    first, slip = start + step * rng.randint(0, 3), rng.randint(0, 1)
    period, run = step * rng.randint(2, 3), max(1, step - slip)
    rest = "== 0" if run == 1 else f"< {run}"
    concept = rng.choice(
        [
            f"{{x : x >= {first + slip}}}",
            f"{{{first}..{first + period - 1 + slip}}}",
            f"{{x : x >= {first} and (x - {first}) % {period} {rest}}}",
        ]
    )
    tasks = (
        asking(
            "Is c not approximable (1), approximable but not interpretable (2), or uniformly interpretable (3)?",
            "which",
            "number",
            "case(c, H)",
        ),
        asking("Does some tree over H itself equal c?", "exact", "truth", "c in Alg(H)"),
    )
    return Draft("Which of the three cases?", {"X": "N", "H": hypotheses, "c": concept}, tasks)


def _trees(rng: Random) -> Draft:
    a, b, c, d = sorted(rng.sample(range(2, 40, 2), 4))
    system, hypotheses, concepts = rng.choice(
        [
            (
                "Z",
                "{ {x : x >= t} : t in Z }",
                [f"{{{a}..{b}}} union {more}" for more in (f"{{{c}..{d}}}", f"{{x : x >= {c}}}")],
            ),
            ("N", "{ {1..n} : n >= 1 }", [f"{{0}} union {{x : x > {a}}}", f"{{0}} union {{{a}..{b}}}"]),
            (
                "Z",
                "{ {a..b} : a, b in Z }",
                [f"{{{a}..{b}}} union {{{c}..{d}}}", f"Z minus {{{a}..{b}}}"],
            ),
            ("N", "{ {n} : n in N }", [in_braces([a, c, d]), f"N minus {in_braces([b, d])}"]),
            ("Q", "{ (t, oo) : t in Q }", [interval(rng, a, b)]),
        ]
    )
    tasks = (
        asking(
            "What is the least depth of a tree over clos(H) that equals c?",
            "d",
            "number",
            "depth(c, clos(H))",
        ),
        Task(
            "Give such a tree, as in: if x in {1..3} then 1 else (if x > 7 then 1 else 0).",
            "T",
            "tree, clos(H), depth(c, clos(H))",
            "T == c",
            "case(c, H)",
        ),
    )
    return Draft("A shallowest tree", {"X": system, "H": hypotheses, "c": rng.choice(concepts)}, tasks)


def _vc(rng: Random) -> Draft:
    step, width, points = rng.randint(2, 5), rng.randint(2, 9), rng.randint(3, 4)
    system, hypotheses = rng.choice(
        [
            ("R", f"{{ [a, a + {width}] : a in R }}"),
            ("N", f"{{ {{{step}a..{_linear(step, 'b', step - 1)}}} : a, b in N }}"),
            ("Z", f"{{ {{x : x <= a or x >= a + {width + 1}}} : a in Z }}"),
            ("R", f"{{ [{width} - r, {width} + r] : r in R }}"),
            ("Z", f"{{ {{a..b}} union {{x : x >= t}} : a, b, t in Z, t >= {width} }}"),
            ("N", f"{{ {{x : x >= a and x % {step} == r}} : a, r in N }}"),
            ("Z^2", f"{{ {{(x, y) : x >= a and y <= {step}b}} : a, b in Z }}"),
        ]
    )
    tasks = (
        asking("What is the VC dimension of H?", "d", "number", "VC(H)"),
        Task(
            "Give a largest set that H shatters.",
            "W",
            "set, listed",
            "size(W) == VC(H) and shatters(H, W)",
            "VC(H)",
        ),
        asking(
            f"How many labellings can H give to {points} points, at most?",
            "g",
            "number",
            f"growth(H, {points})",
        ),
    )
    return Draft("Shattering", {"X": system, "H": hypotheses}, tasks)


BY_SEED: dict[str, Callable[[Random], Draft]] = {
    "sets": _sets,
    "atoms": _atoms,
    "limits": _limits,
    "closure": _closure,
    "trichotomy": _trichotomy,
    "trees": _trees,
    "vc": _vc,
}
"""The topics among which a seed chooses. Adding one would change the exercise that a seed stands for."""
TOPICS = BY_SEED | {"laws": first_course.laws, "measure": first_course.measure}
