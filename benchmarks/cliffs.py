"""Ordinary problems that are large in one way: depth, dimension, the number of keys, steps or rows.

python -m benchmarks.cliffs
"""

import random
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.scaling import COMMAND, EXAMPLES
from benchmarks.timing import process, timed
from setalg import N, Set

INTERVALS = "{ {a..b} : a, b in Z }"
LARGE = {
    "16 intervals": ("N", INTERVALS, " union ".join(f"{{{10 * k}..{10 * k + 3}}}" for k in range(1, 17))),
    "200 singletons": ("N", "{ {a} : a in N }", "{1..200}"),
    "a million runs": ("N", "{ {x : x >= a} : a in Z }", "{x : x < 10^6 and x is odd}"),
}
HALF_SPACES = ["-X", "R^20", "-H", "{ {x : w·x + b >= 0} : w in R^20, b in R }"]


def flags(problem):
    return [word for pair in zip(("-X", "-H", "-c"), problem, strict=True) for word in pair]


def beside_prefixes():
    base, _ = process([*COMMAND, "classify", *flags(EXAMPLES["prefixes"])], 7)
    questions = {f"least depth, {name}": ["depth(c, H)", *flags(problem)] for name, problem in LARGE.items()}
    for name, arguments in (
        questions | {"VC dimension of half-spaces in R^20": ["VC(H)", *HALF_SPACES]}
    ).items():
        print(f"{name} / the prefixes example: {process([*COMMAND, 'ask', *arguments], 5)[0] / base:.2f}")


def keys(count):
    if len({Set({at}, domain=N): at for at in range(count)}) != count:
        raise SystemExit("two different sets were taken for one key")


def operations(count):
    result = Set(set(), domain=N)
    for at in range(count):
        result = (result | Set(range(3 * at, 3 * at + 5), domain=N)) - Set({3 * at + 1}, domain=N)
    if 1 in result or 2 not in result:
        raise SystemExit("the chain gave a wrong set")


def in_python():
    for task in (keys, operations):
        task(10)
        small, large = (timed(partial(task, count))[1] for count in (100, 1000))
        print(f"1,000 {task.__name__} / 100: {large / small:.1f}")


def definitions(count):
    steps = (
        f"A{at} = (A{at - 1} union {{{3 * at}..{3 * at + 4}}}) - {{{3 * at + 1}}}" for at in range(1, count)
    )
    return "\n".join(["X = N", "A0 = {0}", *steps, f"claim 5 in A{count - 1}", ""]), ["prove"]


def thresholds(count):
    chance = random.Random(0)
    rows = (f"{at},{int((3 * at > count) != (chance.random() < 0.2))}" for at in range(count))
    return "\n".join(["x,y", *rows, ""]), ["fit", "--label", "y", "--thresholds", "all", "--depth", "1"]


def fractions(count):
    chance = random.Random(0)
    rows = (f"{at % 50},1/{at + 1},{int((at % 50 > 20) != (chance.random() < 0.2))}" for at in range(count))
    return "\n".join(["x,w,y", *rows, ""]), ["fit", "--label", "y", "--weight", "w", "--depth", "1"]


def from_files():
    for make, count in ((definitions, 5000), (thresholds, 40_000), (fractions, 30_000)):
        figures = []
        for size in (count // 10, count):
            text, arguments = make(size)
            with tempfile.TemporaryDirectory() as folder:
                (path := Path(folder) / "input").write_text(text, encoding="utf-8")
                figures.append(process([*COMMAND, *arguments, str(path), "--timeout", "600"]))
        (short, low), (long, high) = figures
        print(f"{count:,} {make.__name__} / a tenth: time {long / short:.1f}, memory {high / low:.1f}")


if __name__ == "__main__":
    beside_prefixes()
    in_python()
    from_files()
