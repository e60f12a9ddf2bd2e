"""Generated statements get the answer that brute force gives on small models, with a smallest counterexample."""

import random
from itertools import product

import pytest

from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import Reading
from setalg.kernel.rules.general.finite import evaluated
from setalg.subjects.general.search import derive
from tests.support import small_models
from tests.support.general import judged, read

GRAMMAR = {
    "claim": [
        "{atom}",
        "{atom}",
        "({atom}) implies ({atom})",
        "({atom}) iff ({atom})",
        "({atom}) or not ({atom})",
    ],
    "atom": ["{set} ⊆ {set}", "{set} ⊆ {set}", "{set} == {set}"],
    "set": [
        "A",
        "B",
        "({set} ∪ {set})",
        "({set} ∩ {set})",
        "({set} \\ {set})",
        "({set} △ {set})",
        "complement({set})",
    ],
    "family": ["F", "P({set})", "{{{set}}}", "({family} ∪ {family})", "({family} ∩ {family})"],
    "image": ["S", "f({set})", "({image} ∩ {image})", "({image} ∪ {image})", "(Y \\ {image})"],
    "size": ["size({set})", "size({set})", "{size} + {size}"],
}
KINDS = {
    "boolean": ("", {}),
    "sizes": ("assume X is finite", {"atom": ["{size} <= {size}", "{size} == {size}"]}),
    "products": ("", {"atom": ["{set} × {set} ⊆ {set} × {set}", "{set} × {set} == {set} × {set}"]}),
    "families": (
        "let F subset P(X)",
        {
            "set": ["union({family})", "intersection({family})"],
            "atom": ["{family} ⊆ {family}", "{set} in {family}", "(forall E in {family} : E ⊆ {set})"],
        },
    ),
    "systems": (
        "let F subset P(X)",
        {
            "family": ["Alg({family})", "dynkin({family})", "sigma({family})"],
            "atom": [
                "{family} ⊆ {family}",
                "{set} in {family}",
                "{family} is an algebra",
                "{family} is a lambda-system",
            ],
        },
    ),
    "functions": (
        "let Y be a set\nlet S subset Y\nlet f : X -> Y",
        {"set": ["f^-1({image})"], "atom": ["{image} ⊆ {image}", "f is injective", "f is surjective"]},
    ),
}


class Phrases(dict):
    """Fills each field of a template with a random phrase, which is the first kind once the depth is used up."""

    def __init__(self, chance, further, depth):
        self.chance, self.further, self.depth = chance, further, depth

    def __missing__(self, kind):
        options = [*GRAMMAR[kind], *self.further.get(kind, ()) * 2]
        shortest = options[:2] if kind == "set" else options[:1]
        template = self.chance.choice(options if self.depth > 0 else shortest)
        return template.format_map(
            Phrases(self.chance, self.further, self.depth - (kind not in ("claim", "atom")))
        )


@pytest.mark.parametrize("kind", KINDS)
def test_a_generated_statement_has_the_answer_of_the_small_models(kind):
    declared, further = KINDS[kind]
    context, answers = f"let X be a set\nlet A, B subset X\n{declared}\n", []
    for seed in range(14):
        claim = Phrases(random.Random(seed), further, 2)["claim"]
        reading = read(claim, context)
        least = next((points for points in range(3) if small_models.fails_on(reading, points)), None)
        verdict = budget.attempt(lambda: judged(f"{context}claim {claim}"), 2 * budget.SECOND)  # noqa: B023
        answers.append(verdict and verdict.answer)
        if least is not None:
            assert verdict.answer is False, claim
            assert max(len(evaluated(Reading(one))) for one in verdict.facts[0].rule.sets) <= least, claim
            assert not derive(reading, work=budget.SECOND // 20), claim
    assert answers.count(True) >= 2
    assert answers.count(None) <= 1


OPERATIONS = {"∪": set.union, "∩": set.intersection, "\\": set.difference, "△": set.symmetric_difference}


@pytest.mark.parametrize("sign", OPERATIONS)
def test_limits_of_sequences_are_as_for_those_of_period_two(sign):
    """At one point, each limit depends only on which pairs of memberships occur infinitely often."""
    limits = {"limsup": any, "liminf": all}
    pairs = [({0} if a else set(), {0} if b else set()) for a, b in product((0, 1), repeat=2)]
    for outer, first, second in random.Random(sign).sample(list(product(limits, repeat=3)), 3):
        expected = all(
            not limits[outer](OPERATIONS[sign](a, b) for a, b in tail)
            or OPERATIONS[sign](
                {0} if limits[first](a for a, _ in tail) else set(),
                {0} if limits[second](b for _, b in tail) else set(),
            )
            for tail in product(pairs, repeat=4)
        )
        claim = f"{outer}({{A_n {sign} B_n : n in N}}) ⊆ {first}({{A_n : n in N}}) {sign} {second}({{B_n : n in N}})"
        assert (
            judged(f"let X be a set\nlet A_n, B_n subset X for n in N\nclaim {claim}").answer is expected
        ), claim
