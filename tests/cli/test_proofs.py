"""A person's proof on the command line: the status, the JSON, and the typeset forms."""

import json
import re

import pytest

from setalg.cli.main import execute

HEAD = "let X be a set\nlet A, B subset X\nclaim A \\ B^c ⊆ A ∩ B\n"
GOOD = HEAD + "proof\nA \\ B^c = A ∩ (B^c)^c by difference\n = A ∩ B by double complement\nqed\n"
GAP = HEAD.replace("B^c", "(A \\ B)") + "proof\nlet x in A \\ (A \\ B)\nthen x in A ∩ B\nqed\n"


@pytest.fixture
def run(tmp_path, capsys):
    def running(text, command, *options):
        (path := tmp_path / "proof.setalg").write_text(text, encoding="utf-8")
        return execute([command, str(path), *options]), capsys.readouterr().out

    return running


def test_a_true_claim_with_a_gap_keeps_its_answer_and_fails(run):
    status, printed = run(GAP, "prove", "--json")
    reply = json.loads(printed)
    proof = reply["claims"][0]["proof"]
    assert (status, reply["answer"], proof["outcome"], proof["line"]) == (1, True, "gap", 6)
    assert "Line 6, gap: x in A ∩ B" in run(GAP, "prove")[1]


def test_a_model_proof_is_accepted(run):
    proof = json.loads(run(HEAD, "prove", "--model-proof", "--json")[1])["claims"][0]["model_proof"]
    status, printed = run(HEAD + proof, "prove")
    assert status == 0 and "The proof is accepted." in printed


def test_a_chain_is_aligned_in_latex_and_on_a_page(run, tmp_path):
    assert r"&= A \cap B && \text{by double complement}" in run(GOOD, "prove", "--latex")[1]
    run(GOOD, "report", "-o", str(page := tmp_path / "page.html"))
    assert page.read_text(encoding="utf-8").count("<tr>") == 2


def test_a_report_marks_the_fault(run, tmp_path):
    run(GAP, "report", "-o", str(paper := tmp_path / "paper.tex"))
    assert "[Attempted proof]" in (written := paper.read_text(encoding="utf-8")) and "Line 6, gap" in written


def test_a_report_counts_the_proofs_that_are_not_accepted(run, tmp_path):
    output = str(tmp_path / "paper.tex")
    status, printed = run(GAP, "report", "-o", output)[:2]
    assert status == 1 and printed.endswith(": 1 proved, 1 proof not accepted.\n")
    assert run(GOOD, "report", "-o", output)[1].endswith(": 1 proved.\n")


def test_a_model_proof_is_typeset(run):
    status, printed = run(HEAD, "prove", "--model-proof", "--latex")
    assert status == 0 and "Proof (accepted)" in printed


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        ("claim A ⊆ B", "X A B"),
        ("claim A ∪ B ⊆ B ∪ A\nproof\nLet x ∈ A ∪ B. Then x ∈ A.\nqed", "A B x"),
        ("claim A ⊆ A ∪ B\nproof\nLet x ∈ A. Then x ∈ C.\nqed", "A B C x"),
        ("assume C ⊆ A\nclaim A ⊆ B", "X A B C"),
        ("D = A ∪ C\nclaim D ⊆ A", "X A C"),
        ("let D subset C\nclaim D ⊆ A", "X A C D"),
        ("claim f(A) = ∅", "X Y A f(1)"),
    ],
)
def test_a_counterexample_shows_just_the_names_that_matter(run, lines, shown):
    declared = "let X, Y be sets\nlet A, B, C subset X\nlet f : X -> Y\n"
    printed = " ".join(run(declared + lines, "prove")[1].split())
    values = re.search(r"[Ww]ith (\w = .*?)\.", printed)[1]
    assert re.findall(r"(\S+) = ", values) == shown.split()


def test_the_json_witness_has_every_declared_name(run):
    reply = json.loads(run("let X be a set\nlet A, B, C subset X\nclaim A ⊆ B", "prove", "--json")[1])
    assert list(reply["claims"][0]["witness"]) == ["X", "A", "B", "C"]
