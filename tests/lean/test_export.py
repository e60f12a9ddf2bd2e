"""Writing a certificate for Lean. Nothing here runs Lean."""

import json
import re
from pathlib import Path

import pytest

from setalg import Undecided, ask
from setalg.cli.main import execute
from setalg.kernel.certificate import check_json
from setalg.lean.export import export
from setalg.lean.layout import DEFINITIONS, VERSION, source
from setalg.lean.names import RESERVED
from setalg.lean.theorems import GENERAL
from setalg.subjects.theorems.catalogue import catalogue
from tests.support.fixtures import certificates
from tests.support.lean import MODULES, certificate_of

PREFIXES = {"X": "N", "H": "{ {1..n} : n >= 1 }", "c": "{0}"}


def statements(row):
    return export(check_json(certificate_of(row))).statements()


def written(row, folder):
    (folder / "proof.json").write_text(certificate_of(row), encoding="utf-8")
    return execute(["check", str(folder / "proof.json"), "--lean", str(folder / "Proof.lean"), "--json"])


def test_the_file_opens_with_the_definitions_the_question_and_the_theorems(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert written(PREFIXES, tmp_path) == 0
    opening, proofs = (tmp_path / "Proof.lean").read_text(encoding="utf-8").split("/-! ## The proofs")
    wanted = [
        "inductive Alg",
        "def X : Set Int := {x | 0 ≤ x}",
        "def H : Set (Set Int) := {h | ∃ n : Int, 1 ≤ n ∧ h = {x | 1 ≤ x ∧ x ≤ n}}",
        "def c : Set Int := {x | x = 0}",
        ": Case (H ↾ X) (c ↾ X) 3",
    ]
    assert sorted(wanted, key=opening.index) == wanted
    for membership in ("∈ σ (H ↾ X)", "∈ Alg (clos (H ↾ X))", "∉ Alg (H ↾ X)"):
        assert f": c ↾ X {membership}\n" in opening
    assert not re.search(r"^(theorem|import) ", opening, re.MULTILINE)
    assert not re.search(r"^import ", proofs, re.MULTILINE)


def test_a_set_is_stated_as_it_was_written_and_not_as_it_was_lowered():
    row = {"X": "N", "definitions": "Odds = {2k + 1 : k in N}", "question": "Odds subset {x : x > 0}"}
    assert "def Odds : Set Int := {x | ∃ k : Int, 0 ≤ k ∧ x = 2 * k + 1}" in statements(row)


def test_a_refuted_law_is_stated_as_not_holding_for_all_sets():
    text = statements({"text": "let X be a set\nlet A, B subset X\nclaim A ⊆ A ∩ B"})
    assert "¬ (∀ (U : Type) [Nonempty U] (X A B : Set U), A ⊆ X → B ⊆ X → A ⊆ A ∩ B)" in " ".join(
        text.split()
    )


def test_a_name_that_lean_or_the_statement_uses_gets_a_prime():
    text = statements({"X": "N", "definitions": "end = {1}\nSet = {1, 2}", "question": "end subset Set"})
    assert ": end' ⊆ Set'" in text


def test_each_name_that_the_definitions_declare_is_reserved():
    text = "\n".join(map(source, DEFINITIONS))
    declared = re.findall(
        r"^(?:noncomputable )?(?:def|abbrev|inductive|class|structure) ([A-Za-z]+)", text, re.M
    )
    assert {name for name in declared if not name.startswith("ClosedUnder")} <= RESERVED


@pytest.mark.parametrize("file", [".ci/run", "docs/lean.md"])
def test_the_lean_to_install_is_the_one_that_the_prelude_is_written_for(file):
    text = (Path(__file__).parents[2] / file).read_text(encoding="utf-8")
    assert set(re.findall(r"\b4\.\d+\.\d+", text)) == {VERSION}


def test_the_prelude_leaves_nothing_unproved():
    assert not re.search(
        r"\b(sorry|admit|axiom|native_decide|bv_decide)\b|\+native", "".join(map(source, MODULES))
    )


def test_one_step_without_a_lean_proof_refuses_the_whole_file(tmp_path, capsys):
    text = "X = R^2\nH = { {(x, y) : a*x + b*y >= t} : a, b, t in R }\nclaim 1 + 1 == 2\nclaim VC(H) == 3"
    assert written({"text": text}, tmp_path) == 3
    (row,) = json.loads(capsys.readouterr().out)["certificates"]
    assert "the step `rank` cannot be exported to Lean" in row["reason"]
    assert not (tmp_path / "Proof.lean").exists()


def test_the_size_of_a_set_that_may_be_infinite_is_refused():
    with pytest.raises(Undecided, match="not plainly finite"):
        statements({"text": "let X be a set\nlet A, B subset X\nassume A is finite\nclaim |A| <= |A ∪ B|"})


def test_python_raises_undecided_for_such_a_step():
    verdict = ask("VC(H) == 3", X="R^2", H="{ {(x, y) : a*x + b*y >= t} : a, b, t in R }")
    with pytest.raises(Undecided, match="`rank`"):
        verdict.certificate.to_lean()


def test_a_certificate_of_any_rule_is_exported_or_refused_by_the_name_of_a_step():
    for path in certificates():
        try:
            assert export(check_json(path.read_bytes())).claims
        except Undecided as refusal:
            assert re.match(r"the step `[\w-]+` cannot be exported to Lean", str(refusal)), path.stem


def test_the_general_theorems_bear_on_theorems_of_the_catalogue():
    assert {theorem.bears_on for theorem in GENERAL} <= {theorem.name for theorem in catalogue()}
