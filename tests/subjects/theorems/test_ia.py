"""The checks of IA: the encodings mean what they say, the theorems hold, and every false twin falls."""

import random
from fractions import Fraction

import pytest

from setalg import InputError, ask, verify
from setalg.kernel.logic.formulas import eq, negate
from setalg.kernel.logic.solver import Solver
from setalg.subjects.theorems.catalogue import select
from setalg.subjects.theorems.framework import Mode, Setting, Status
from setalg.subjects.theorems.ia import boosting, examples, statements
from setalg.subjects.theorems.unknowns import Unknowns, listed_set

CHECKS = [
    (theorem, check)
    for theorem in statements.THEOREMS
    for check in theorem.checks
    if check.mode is not Mode.INSTANCE
]


def test_the_unknowns_agree_with_the_exact_solver_once_they_are_fixed():
    generator = random.Random(3)
    for _ in range(8):
        members, concept = (
            generator.sample(range(16), generator.randint(1, 3)),
            (1 << generator.randint(1, 3)) - 1,
        )
        weights = [generator.randint(1, 5) for _ in range(4)]
        given = {
            "X": "{0..3}",
            "H": "{" + ", ".join(map(listed_set, members)) + "}",
            "c": listed_set(concept),
            "P": "{" + ", ".join(f"{x} -> {w}/{sum(weights)}" for x, w in enumerate(weights)) + "}",
        }
        u, step = Unknowns(4), Fraction(1, 1000)
        fixed = [known if mask in members else negate(known) for mask, known in enumerate(u.in_class)]
        fixed += [
            u.is_concept(concept),
            *(eq(mass * sum(weights), w) for mass, w in zip(u.masses, weights, strict=True)),
        ]
        edge = ask("edge(c, H, 1)", **given).value
        cases = [(u.weak_learning(edge), True), (u.weak_learning(edge + step), False)]
        cases.append((u.unsplit_pair, not ask("c in sigma(H)", **given).value))
        for depth in (0, 1, 2):
            error = ask(f"least_error(c, H, {depth}, P)", **given).value
            cases += [(u.errs_more(depth, error - step), True), (u.errs_more(depth, error), False)]
            cases += [(u.errs_less(depth, error + step), True), (u.errs_less(depth, error), False)]
            cases += [(u.is_tree(depth), error == 0), (negate(u.is_tree(depth)), error > 0)]
        solver = Solver(*fixed, *u.definitions)
        assert [solver.satisfiable(formula) for formula, _ in cases] == [expected for _, expected in cases]


@pytest.mark.parametrize(
    ("theorem", "check"), CHECKS, ids=[f"{t.name}-{c.mode}-{bool(c.twin)}" for t, c in CHECKS]
)
def test_a_theorem_holds_and_its_twin_is_refuted(theorem, check):
    finding = check.run(Setting(2 if check.mode is Mode.EXAMPLE else 3))
    argued = check.run in (examples.blocks, examples.margins)
    assert finding.status is (
        Status.ILLUSTRATED if argued else Status.REFUTED if check.twin else Status.HOLDS
    )
    assert finding.not_shown or finding.status is Status.REFUTED or check.mode in (Mode.PROOF, Mode.EXAMPLE)


def test_every_theorem_has_a_twin_and_takes_an_instance():
    for theorem in statements.THEOREMS:
        assert any(check.twin for check in theorem.checks)
        assert any(check.mode is Mode.INSTANCE for check in theorem.checks)


def test_the_printed_counterexample_to_theorem_4_is_one():
    outcome = next(outcome for outcome in verify("ia theorem 4", size=1) if outcome.twin)
    given = dict(part.split(" = ") for part in outcome.shown.split("; "))
    assert ask("edge(c, H, 1) >= gamma and depth(c, H, eps, P) == 1", **given).value
    assert boosting.printed_depth(Fraction(given["gamma"]), Fraction(given["eps"])) == 0


def test_a_number_that_both_texts_use_picks_both_unless_the_text_is_named():
    assert [theorem.name for theorem in select("ia8")] == ["ia-theorem-8"]
    assert "ia-theorem-8" in [theorem.name for theorem in select("Theorem 8")]
    with pytest.raises(InputError, match="no theorem"):
        select("ia-theorem-99")


@pytest.mark.parametrize(
    "given",
    [
        {"X": "{0..4}", "H": "{ {x : x >= a} : a in Z }", "c": "{1, 3}", "P": "uniform(X)", "d": 2},
        {"X": "{a, b}", "H": "{}", "c": "{a}"},
        {"X": "N", "H": "{ {x : x <= n and odd(x)} : n in N }", "c": "{2k : k in N}"},
        {"X": "Q", "H": "{ {q} : q in Q }", "c": "[0, 1]"},
    ],
)
def test_no_theorem_fails_on_a_users_instance(given):
    statuses = [outcome.status for outcome in verify("ia", **given)]
    assert set(statuses) <= {Status.HOLDS, Status.SKIPPED}
    assert statuses.count(Status.HOLDS) >= 8
