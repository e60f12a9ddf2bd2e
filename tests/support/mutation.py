"""Spoil good proofs, and see that no false claim is ever accepted.

    python -m tests.support.mutation 10000

Lines are changed, dropped and reordered, and in half of the mutants the claim or a hypothesis is changed too. A
mutant that is accepted has its certificate checked, and its claim tried on all small sets without setalg's logic.
The mutants of one proof share most of their steps, so a question that recurs among them is answered only once.
"""

import json
import random
import re
import sys
from collections import Counter
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from unittest.mock import patch

from setalg.api.evaluator import Evaluator
from setalg.api.saving import to_json
from setalg.errors import InputError, Undecided
from setalg.kernel.certificate import check_json
from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import Apply, Carrier, Named
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import closed, unfolded
from setalg.kernel.rules.general.preparation import with_targets
from setalg.language.documents import read_document
from setalg.subjects.proofs import state
from setalg.subjects.proofs.justification import Judge
from tests.support.interpreter import Interpreter

CASES = Path(__file__).resolve().parents[1] / "cases" / "proofs.json"
SWAPS = [
    ("∪", "∩"), ("∩", "∪"), ("∩", "\\"), ("∈", "∉"), ("∉", "∈"), ("⊆", "⊇"), ("⊆", "=="), (" and ", " or "),
    (" or ", " and "), ("^c", ""), ("A", "B"), ("B", "A"), ("B", "C"), ("C", "A"), ("x", "y"), ("then", "assume"),
    ("Then", "Suppose"), ("injective", "surjective"), ("implies", "iff"), ("⋃", "⋂"), ("n+1", "n"), ("0", "1"),
]  # fmt: skip
OF_FUNCTIONS = {
    Op.FUNCTIONS: lambda a, b: [
        frozenset(zip(a, values, strict=True)) for values in product(b, repeat=len(a))
    ],
    Op.VALUE: lambda f, x: dict(f)[x],
    Op.IMAGE: lambda f, points: frozenset(y for x, y in f if x in points),
    Op.PREIMAGE: lambda f, values: frozenset(x for x, y in f if y in values),
    Op.COMPOSE: lambda g, f: frozenset((x, dict(g)[y]) for x, y in f),
    Op.SOURCE: lambda f: frozenset(dict(f)),
}


def good_proofs():
    """Those about arbitrary sets and no sequence, on which the oracle can judge a claim."""
    rows = json.loads(CASES.read_text(encoding="utf-8"))
    texts = [row["text"] for row in rows if row["proof"] == "accepted"]
    return [text for text in texts if text.startswith("let X") and "in N" not in text]


def changed(line, chance):
    places = [(found.span(), new) for old, new in SWAPS for found in re.finditer(re.escape(old), line)]
    (start, end), new = chance.choice(places) if places else ((0, 0), "")
    return line[:start] + new + line[end:]


def mutant(text, chance):
    lines = re.sub(r"(?<=[^.]{4}\.) (?=[A-Z])", "\n", text).rstrip().split("\n")
    claim = max(at for at, line in enumerate(lines) if line.startswith("claim"))
    if spoil_claim := chance.random() < 0.5:
        at = chance.choice([claim, claim, *(at for at in range(claim) if lines[at].startswith("assume"))])
        old, lines[at] = lines[at][6:], changed(lines[at], chance)
        if chance.random() < 0.5:
            # The proof speaks of the new claim where it spoke of the old one.
            for before, after in zip(
                re.split("==?|⊆|⊇", old), re.split("==?|⊆|⊇", lines[at][6:]), strict=False
            ):
                lines[claim + 1 :] = [
                    line.replace(before.strip(), after.strip()) for line in lines[claim + 1 :]
                ]
    for _ in range(chance.randint(not spoil_claim, 2)):
        if body := range(claim + 2, len(lines) - 1):
            at, other, how = chance.choice(body), chance.choice(body), chance.random()
            if how < 0.5:
                lines[at] = changed(lines[at], chance)
            elif how < 0.75:
                del lines[at]
            else:
                lines.insert(other, lines.pop(at))
    return "\n".join(lines)


class SmallSets(Interpreter):
    """Each arbitrary set has the points given to it, and a function is the set of its pairs."""

    def value(self, node, names):
        match node:
            case Carrier(name):
                return self.names[name]
            case Named():
                return super().value(unfolded(node, self.definitions), names)
            case Apply(op, arguments) if op in OF_FUNCTIONS:
                return OF_FUNCTIONS[op](*(self.value(part, names) for part in arguments))
        return super().value(node, names)


def holds_on_small_sets(reading):
    """Whether the claim holds whenever each arbitrary set has at most two points."""
    interpreter, question = SmallSets(reading), closed(with_targets(reading))
    for sizes in product(range(3), repeat=len(reading.carriers)):
        pairs = zip(reading.carriers, sizes, strict=True)
        interpreter.names = {carrier.name: frozenset(range(size)) for carrier, size in pairs}
        if not interpreter.value(question, {}):
            return False
    return True


def remembered(function, key=lambda *arguments, **named: (arguments, *named.items())):
    """The function with a memory. A result that a limit of the caller's has cut short is not kept."""
    results = {}

    def recall(*arguments, **named):
        if (question := key(*arguments, **named)) not in results:
            result = function(*arguments, **named)
            budget.spend()
            results[question] = result
        return results[question]

    return recall


@contextmanager
def answering_once():
    """The search for a step, the kernel's check of it, and the decision of a faulty one each remember their answers."""
    with (
        patch.object(state, "derive", remembered(state.derive)),
        patch.object(state, "prove", remembered(state.prove)),
        patch.object(Judge, "decided", remembered(Judge.decided, key=lambda _, reading: reading)),
    ):
        yield


checked = lru_cache(maxsize=256)(check_json)


def trial(text):
    """The outcome of a proof, and whether its claim fails on small sets."""
    try:
        evaluator = Evaluator(read_document(text))
        claim = evaluator.scope.document.claims[-1]
        truth = (
            "a true claim" if holds_on_small_sets(evaluator.scope.reading(claim.node)) else "a false claim"
        )
        with budget.time_limit(20):
            review = evaluator.review(claim)
    except InputError:
        return "bad input", ""
    except Undecided:
        return "undecided", ""
    if review.outcome == "accepted":
        (fact,) = checked(to_json((review.fact,)))
        assert fact.statement.reading == evaluator.scope.reading(claim.node) and fact.statement.truth
    return str(review.outcome), truth


def run(count, seed=0):
    """How many mutants had each outcome, and those with a false claim that were accepted."""
    proofs, tally, unsound = good_proofs(), Counter(), []
    for at, proof in enumerate(proofs):
        tried = cache(trial)
        with answering_once():
            for number in range(seed + (at - seed) % len(proofs), seed + count, len(proofs)):
                text = mutant(proof, random.Random(number))
                try:
                    found = tried(text)
                except Exception as error:
                    found = "a crash", f"{number}: {error!r}"
                tally[found] += 1
                if found == ("accepted", "a false claim"):
                    unsound.append(text)
    return tally, unsound


if __name__ == "__main__":
    tally, unsound = run(*map(int, sys.argv[1:]))
    for (outcome, truth), count in sorted(tally.items()):
        print(f"{count:6}  {outcome:12}{truth}")
    print(*unsound, sep="\n\n")
    sys.exit(bool(unsound) or any(outcome == "a crash" for outcome, _ in tally))
