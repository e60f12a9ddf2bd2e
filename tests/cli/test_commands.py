"""classify, ask, prove and check, run in this process."""

import json

import pytest

from setalg.cli.main import execute
from tests.support.programs import compiled

PREFIXES = ["-X", "N", "-H", "{ {1..n} : n >= 1 }", "-c", "{0}"]
SINGLETONS = ["-X", "N", "-H", "{ {i} : i >= 1 }", "-c", "N+"]
OPEN = "exists x in R : sin(x) * exp(x) == cos(x^2) + 1/7"


@pytest.fixture
def run(capsys):
    def invoke(*arguments):
        status = execute([str(argument) for argument in arguments])
        captured = capsys.readouterr()
        return status, json.loads(captured.out) if "--json" in arguments else captured.out, captured.err

    return invoke


@pytest.fixture
def sheet(tmp_path):
    def write(*lines, name="sheet.setalg"):
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / name

    return write


def test_case_three_shows_the_tree_and_the_sequence_that_reaches_its_limit(run):
    status, out, _ = run("classify", *PREFIXES)
    assert status == 0
    assert out.startswith(
        "Case 3: c is uniformly interpretable by H, at depth 1.\n\n"
        "  x ∈ {1, 2, …} ?      the limit of {1..n} as n → ∞\n"
        "  ├─ yes → 0\n"
        "  └─ no  → 1\n"
    )
    assert out.endswith("  c ∈ σ(H)    c ∈ Alg(clos(H))    c ∉ Alg(H)\nCertificate checked.\n")
    assert "X = ℕ   (starting at 0)" in out


def test_case_two_shows_the_splitters_and_the_error_bound(run):
    _, out, _ = run("classify", *SINGLETONS)
    assert out.startswith("Case 2: c is approximable by H, but not interpretable.")
    assert "{i} with i = x" in out
    assert "½(1 − (2^d − 1)/n)" in out


def test_case_one_shows_the_pair_and_its_distribution(run):
    _, out, _ = run("classify", "-X", "{a, b}", "-H", "{X}", "-c", "{a}")
    assert "No hypothesis splits a ∈ c from b ∉ c." in out
    assert "every tree errs ½" in out


def test_a_limit_along_a_class_of_residues_names_that_class(run):
    parity = "{ {x : x <= n and (x - n) % 2 == 0} : n in N }"
    _, reply, _ = run("classify", "-X", "N", "-H", parity, "-c", "{2k + 1 : k in N}", "--json")
    assert "n = 2t" in reply["tree"]["limit"]


def test_classify_as_json_has_the_documented_keys(run):
    _, reply, _ = run("classify", *PREFIXES, "--json")
    tree = reply.pop("tree")
    assert reply == {
        "answer": 3,
        "checked": True,
        "read_as": "X = ℕ; H = { {1..n} : n ∈ ℤ, n ≥ 1 }; c = {0}",
        "member": {"sigma(H)": True, "Alg(clos(H))": True, "Alg(H)": False},
        "depth": 1,
        "least": True,
    }
    assert (tree["yes"], tree["no"]) == ({"label": 0}, {"label": 1})
    assert run("ask", f"{tree['test']} == N+", "-X", "N", "--json")[1]["answer"] is True


def test_flags_override_the_file(run, sheet):
    path = sheet("X = N", "H = { {1..n} : n >= 1 }", "c = {0}")
    assert run("classify", path, "-c", "{2k : k in N}", "--json")[1]["answer"] == 2


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("c in Alg(H)", False),
        ("depth(c, clos(H))", 1),
        ("depth(c, H)", "infinite"),
        ("1/2 + 1/3", "5/6"),
        ("{1..5} minus {4, 5}", "{1..3}"),
        ("-1 in N", False),
    ],
)
def test_ask_answers_with_status_zero_also_when_the_answer_is_no(run, question, answer):
    status, reply, _ = run("ask", question, *PREFIXES, "--json")
    assert (status, reply["answer"], type(reply["answer"])) == (0, answer, type(answer))


def test_undecided_has_status_three_and_a_reason(run):
    status, reply, _ = run("ask", OPEN, "--json")
    assert (status, reply["answer"], reply["checked"]) == (3, None, False)
    assert reply["reason"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ask", "c in Alg(clso(H))", *PREFIXES], "Did you mean clos?"),
        (["ask", "depth(c)", *PREFIXES], "line 1, column 1: depth cannot take 1 argument"),
        (["ask", "1 + case(H, H)", *PREFIXES], "column 5: the argument concept"),
        (["ask", "0 in N", "-X", "N", "-c", "{x : x % 0 == 1}"], "line 1"),
        (["classify", "-X", "N", "-c", "{0}"], "H is not given"),
        (["classify", *PREFIXES, "-c", "{0, -1}"], "-1"),
        (["classify", "no such file"], "cannot read no such file"),
        (["classify", *PREFIXES, "--timeout", "nan"], "positive number"),
        (["classify", *PREFIXES, "--certificate", "no/such/folder/proof.json"], "there is no folder"),
        (["clasify"], "setalg classify"),
        (["prove"], "FILE"),
    ],
)
def test_bad_input_has_status_two_and_names_its_cause(run, arguments, cause):
    status, out, error = run(*arguments)
    assert (status, out) == (2, "")
    assert cause in error


def test_bad_input_as_json_gives_the_place(run):
    status, reply, _ = run("ask", "c in Alg(G)", *PREFIXES, "--json")
    assert (status, reply["answer"], reply["error"]["line"], reply["error"]["column"]) == (2, None, 1, 10)


def test_a_fault_has_status_four_and_no_traceback(run, monkeypatch):
    monkeypatch.delenv("SETALG_TRACEBACK", raising=False)
    monkeypatch.setattr("setalg.api.functions.membership.classify", lambda *_: 1 // 0)
    status, _, error = run("classify", *PREFIXES)
    assert status == 4
    assert "ZeroDivisionError" in error
    assert "Traceback" not in error


def test_a_refuted_claim_shows_its_counterexample(run, sheet):
    status, out, _ = run("prove", sheet("X = N", "claim {0..99} <= {x : x != 41}", "claim 0 in X"))
    refutation = out.partition("refuted    {0..99} <= {x : x != 41}\n")[2].partition("proved")[0]
    assert status == 1
    assert "41" in refutation.splitlines()[-2]
    assert "1 proved, 1 refuted" in out


def test_statuses_take_precedence_in_the_order_two_one_three_zero(run, sheet):
    true, false, open_, bad = (
        sheet("X = N", f"claim {claim}", name=f"{at}.setalg")
        for at, claim in enumerate(["0 in X", "0 in N+", OPEN, "0 in Y"])
    )
    groups = [[true], [open_, true], [false, open_], [bad, false, true]]
    assert [run("prove", *group)[0] for group in groups] == [0, 3, 1, 2]


def test_one_bad_file_does_not_stop_the_others(run, sheet):
    _, reply, _ = run("prove", sheet("X = N", name="none"), sheet("X = N", "claim 0 in X"), "--json")
    assert [row["answer"] for row in reply["claims"]] == [None, True]
    assert "has no claim" in reply["claims"][0]["error"]["message"]


def test_control_characters_never_reach_the_terminal(run, sheet):
    path = sheet('X = {"a\x1b[2J", b}', "claim b in X \x1b]0;title\x07", name="x\x1b[31m")
    _, out, error = run("prove", path)
    assert error
    assert not {"\x1b", "\x07"} & set(out + error)


@pytest.fixture
def certificate(run, tmp_path):
    assert run("classify", *PREFIXES, "--certificate", tmp_path / "proof.json")[0] == 0
    return tmp_path / "proof.json"


@pytest.mark.parametrize("solver", ["z3", "cvc5"])
def test_check_prints_the_statements_in_full(run, certificate, solver):
    pytest.importorskip(solver)
    status, out, _ = run("check", certificate, "--solver", solver)
    assert status == 0
    assert "{0} ∉ Alg({ {1..n} : n ≥ 1 }), on X = ℕ." in out


@pytest.mark.parametrize("solver", ["z3", "cvc5"])
def test_a_certificate_with_the_labels_of_its_tree_swapped_is_rejected(run, certificate, solver):
    pytest.importorskip(solver)
    certificate.write_text(certificate.read_text().replace("false,true]", "true,false]"))
    status, out, _ = run("check", certificate, "--solver", solver)
    assert status == 1
    assert "the tree is not the concept" in out


def test_what_is_no_certificate_is_bad_input(run, certificate, sheet):
    status, reply, _ = run("check", sheet("X = N"), certificate, "--json")
    assert status == 2
    assert [row["checked"] for row in reply["certificates"]] == [False, True]


def test_every_written_obligation_is_unsatisfiable(run, certificate, tmp_path):
    import z3

    assert run("check", certificate, "--smtlib", tmp_path / "obligations")[0] == 0
    outcomes = []
    for path in (tmp_path / "obligations").iterdir():
        solver = z3.Solver()
        solver.from_file(str(path))
        outcomes.append(str(solver.check()))
    assert set(outcomes) == {"unsat"}


def test_a_failed_write_leaves_the_old_file_and_no_draft(run, certificate, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    before = certificate.read_bytes()
    monkeypatch.setattr("os.replace", full)
    status, out, error = run("classify", *SINGLETONS, "--certificate", certificate)
    assert (status, certificate.read_bytes()) == (2, before)
    assert "Case 2" in out
    assert "No space left" in error
    assert list(certificate.parent.iterdir()) == [certificate]


def test_the_question_is_shown_with_the_range_of_each_variable(run):
    question = "exists n : 2n = 6"
    _, reply, _ = run("ask", question, "-X", "N", "--json")
    assert (reply["answer"], reply["witness"]) == (True, {"n": 3})
    assert reply["read_as"].startswith("∃n ∈ ")
    assert run("ask", reply["read_as"], "-X", "N", "--json")[1] == reply
    lines = [line.strip() for line in run("ask", question, "-X", "N")[1].splitlines() if line]
    assert lines[:2] == ["yes", "There is an example with n = 3."]
    assert reply["read_as"] in lines


def test_a_claim_with_a_variable_is_shown_as_it_was_read(run, sheet):
    path = sheet("X = N", "claim forall x in X : x < 9", "claim 1 in X")
    rows = run("prove", path, "--json")[1]["claims"]
    assert [(row["read_as"], row.get("witness")) for row in rows] == [
        ("∀x ∈ X : x < 9", {"x": 9}),
        ("1 ∈ X", None),
    ]
    assert "Read as  ∀x ∈ X : x < 9" in run("prove", path)[1]


def test_check_prints_the_question_and_its_answer(run, tmp_path):
    path = tmp_path / "proof.json"
    run("ask", "c in Alg(H) or 2 < 1", *PREFIXES, "--certificate", path)
    (asked,) = run("check", path, "--json")[1]["certificates"][0]["questions"]
    assert asked["answer"] == "no"
    assert asked["question"].startswith("c ∈ Alg(H) or 2 < 1, where X = ℕ; H = ")
    assert f"Question: {asked['question']}\n  Answer: no" in run("check", path)[1]
    run("classify", *PREFIXES, "--certificate", path)
    assert run("check", path)[1].endswith("Answer: 3\n")


def test_the_latex_of_each_command_compiles(run, sheet, tmp_path):
    path = sheet("X = {thé, milk}", "claim forall x in X : x = milk", "claim size(X) == 2")
    calls = [("ask", "clos(H)", *PREFIXES), ("classify", *PREFIXES), ("prove", path)]
    parts = [run(*call, "--latex")[1] for call in calls]
    assert all(r"\(" in part and part.isascii() for part in parts)
    preamble = r"\documentclass{article}\usepackage{amsmath,amssymb,tikz}"
    assert compiled("\n".join([preamble, r"\begin{document}", *parts, r"\end{document}"]), tmp_path)
