"""`setalg theorems`: its output, its exit status, its jobs and its bad input."""

import json
from dataclasses import replace

import pytest

from setalg.cli.main import execute
from setalg.errors import MissingExtra
from setalg.subjects.theorems.framework import Check, Mode, holds, refuted, undecided
from setalg.subjects.theorems.ia import statements


def only(monkeypatch, check):
    monkeypatch.setattr(statements, "THEOREMS", (replace(statements.THEOREMS[0], checks=(check,)),))


def test_the_output_says_what_is_and_is_not_shown(capsys):
    assert execute(["theorems", "ia-theorem-4", "--size", "3"]) == 0
    out = capsys.readouterr().out
    assert all(part in out for part in ("up to 3 points", "Not shown", "false twin", "eps = 49/100"))


@pytest.mark.parametrize(
    ("check", "status", "answer"),
    [
        (Check(Mode.FINITE, lambda _: refuted("x = 1")), 1, False),
        (Check(Mode.FINITE, lambda _: holds("always"), "a twin"), 1, False),
        (Check(Mode.FINITE, lambda _: undecided("too hard")), 3, None),
        (Check(Mode.FINITE, lambda _: refuted("x = 1"), "a twin"), 0, True),
    ],
)
def test_the_status_follows_the_outcomes(check, status, answer, monkeypatch, capsys):
    only(monkeypatch, check)
    assert execute(["theorems", "ia", "--json"]) == status
    assert json.loads(capsys.readouterr().out)["answer"] is answer


def test_a_missing_extra_skips_only_its_check(monkeypatch, capsys):
    def needs_extra(setting):
        raise MissingExtra("this needs matplotlib, which is not installed", None, "Install it.")

    only(monkeypatch, Check(Mode.SIMULATION, needs_extra))
    assert execute(["theorems", "ia"]) == 0
    assert "matplotlib" in capsys.readouterr().out


def test_jobs_give_the_same_outcomes_in_the_same_order(capsys):
    printed = []
    for jobs in ("1", "2"):
        assert execute(["theorems", "ia-theorem-4", "--size", "3", "--jobs", jobs, "--json"]) == 0
        outcomes = json.loads(capsys.readouterr().out)["outcomes"]
        printed.append([(outcome["mode"], outcome["twin"], outcome["status"]) for outcome in outcomes])
    assert printed[0] == printed[1]


def test_an_instance_comes_from_a_file(tmp_path, capsys):
    path = tmp_path / "odd.setalg"
    path.write_text("X = {0..3}\nH = { {x : x >= a} : a in Z }\nc = {1, 3}\neps = 0.01\n")
    assert execute(["theorems", "ia-theorem-4", str(path)]) == 0
    assert "the edge at depth 1 is 1/6, and depth(1/100 | P) is 2" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["trichotmy"], "Did you mean trichotomy"),
        (["--size", "0"], "size must be"),
        (["--jobs", "0"], "jobs must be"),
        (["ia-theorem-6", "-X", "N", "-H", "{ {1} }"], "Define c"),
    ],
)
def test_bad_input_is_named(arguments, message, capsys):
    assert execute(["theorems", *arguments]) == 2
    assert message in capsys.readouterr().err


def test_only_what_lean_proves_is_said_to_hold_in_general(monkeypatch, capsys):
    check = Check(Mode.FINITE, lambda _: holds("on few points"))
    monkeypatch.setattr(
        statements, "THEOREMS", tuple(replace(t, checks=(check,)) for t in statements.THEOREMS)
    )
    assert execute(["theorems", "ia", "--json"]) == 0
    general = json.loads(capsys.readouterr().out)["general"]
    assert general["ia-lemma-15"] == ["clos(Alg_d(H)) = Alg_d(clos(H)) for every d"]
    assert "ia-theorem-4" not in general
    assert execute(["theorems", "ia-lemma-15"]) == 0
    assert "in general  proved in Lean" in capsys.readouterr().out


def test_the_general_theorems_can_be_written_for_lean(tmp_path):
    assert execute(["theorems", "--lean", str(tmp_path / "General.lean")]) == 0
    assert "∀ d, clos (AlgDepth H d) = AlgDepth (clos H) d" in (tmp_path / "General.lean").read_text("utf-8")
