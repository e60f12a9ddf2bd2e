"""Start-up, and how time and memory change with the size of constants and of the input.

python -m benchmarks.scaling
"""

import os
import random
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path

import setalg
from benchmarks.timing import process

COMMAND = [sys.executable, "-m", "setalg"]
EXAMPLES = {
    "prefixes": ("N", "{ {1..n} : n >= 1 }", "{0}"),
    "singletons": ("N", "{ {i} : i in N+ }", "N+"),
    "two points": ("{a, b}", "{X}", "{a}"),
}
WITH_CONSTANT = {
    "a threshold": ("N", "{ {x : x >= a} : a in Z }", "{x : x >= K}"),
    "two intervals": ("Z", "{ {a..b} : a, b in Z }", "{K..2*K} union {5*K..7*K}"),
    "blocks": ("N", "{ {K*k..K*k + K - 1} : k in N }", "{x : (x // K) % 2 == 0}"),
    "a coefficient": ("Z^2", "{ {(x,y) : x <= a and y <= b} : a, b in Z }", "{(x,y) : K*x <= y}"),
    "a modulus": ("Z", "{ {x : x >= a} : a in Z }", "{x : x % K == 1}"),
    "singletons": ("N", "{ {i} : i in N }", "{0..K}"),
}


def start_up(rounds=25):
    """The commands take turns, so that each meets the same load."""
    with tempfile.TemporaryDirectory() as folder:
        # Both sides get compiled modules, as after an ordinary installation.
        environment = {**os.environ, "PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        certificate = str(Path(folder) / "prefixes.json")
        commands = {
            f"classify {name}": [*COMMAND, "classify", "-X", X, "-H", H, "-c", c]
            for name, (X, H, c) in EXAMPLES.items()
        }
        process([*commands["classify prefixes"], "--certificate", certificate], environment=environment)
        commands["check prefixes"] = [*COMMAND, "check", certificate]
        commands["ask an inclusion"] = [*COMMAND, "ask", "{1..5} <= {0..9}"]
        commands["bare"] = [sys.executable, "-c", "import z3; z3.Solver().check()"]
        _, *turns = [
            {name: process(arguments, environment=environment)[0] for name, arguments in commands.items()}
            for _ in range(rounds + 1)
        ]
    medians = {name: statistics.median(turn[name] for turn in turns) for name in commands}
    bare = medians.pop("bare")
    for name, whole in medians.items():
        print(f"{name} / importing z3 and an empty check: {whole / bare:.2f}")


def constants():
    def seconds(texts, constant):
        X, H, c = (text.replace("K", f"({constant})") for text in texts)
        start = time.perf_counter()
        if setalg.classify(c, setalg.HypothesisClass(H, domain=X)).case is None:
            raise SystemExit(f"undecided: {X}, {H}, {c}")
        return time.perf_counter() - start

    for name, texts in WITH_CONSTANT.items():
        small, large = (
            statistics.median(seconds(texts, base + at) for at in range(5)) for base in (10, 10**9)
        )
        print(f"{name}, constants of 10^9 / of 10: {large / small:.2f}")


def explicit(scale):
    rng, points = random.Random(0), 2000 * scale
    members = [sorted(rng.sample(range(points), 50)) for _ in range(200 * scale)]
    written = ["{" + ", ".join(map(str, member)) + "}" for member in members]
    concept = " union ".join(written[:3])
    return "classify", f"X = {{0..{points - 1}}}\nH = {{{', '.join(written)}}}\nc = {concept}\n"


def claims(scale):
    lines = (f"claim {{{at}..{2 * at + 1}}} in Alg(H)" for at in range(2, 2 + 30 * scale))
    return "prove", "\n".join(["X = N", "H = { {1..n} : n >= 1 }", *lines, ""])


def sizes():
    for make in (explicit, claims):
        figures = []
        for scale in (1, 10):
            command, text = make(scale)
            with tempfile.TemporaryDirectory() as folder:
                (path := Path(folder) / "problem.setalg").write_text(text, encoding="utf-8")
                figures.append(process([*COMMAND, command, str(path), "--timeout", "600"]))
        (short, low), (long, high) = figures
        print(
            f"{make.__name__}, ten times larger: time {long / short:.1f}, memory {high / low:.1f} ({long:.1f} s)"
        )


def many_questions(count=10_000):
    """Each question is about other sets, so that no cache can answer it."""
    intervals, peaks = setalg.HypothesisClass("{ {a..b} : a, b in Z }", domain="Z"), []
    for at in range(1, count + 1):
        concept = setalg.Set(f"{{x : x >= {at} and x % {1 + at % 3} == 0}}", domain="Z")
        if (concept in setalg.clos(intervals)) != (at % 3 == 0):
            raise SystemExit(f"a wrong answer for {concept}")
        if at in (count // 10, count):
            peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
    print(f"peak memory after {count:,} questions / after {count // 10:,}: {peaks[1] / peaks[0]:.2f}")


if __name__ == "__main__":
    start_up()
    constants()
    sizes()
    many_questions()
