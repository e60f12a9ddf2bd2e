"""`--solver lean`, with small scripts in the place of Lean."""

import json
import os
import sys

import pytest

from setalg.cli.main import execute
from tests.support.lean import certificate_of

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-ins for Lean are POSIX scripts")

USUAL = "'theorems' depends on axioms: [propext,\n Classical.choice,\n Quot.sound]"


@pytest.fixture
def checked(tmp_path, monkeypatch, capsys):
    """The status and the reply, if `lean` is a Python script with this text."""
    (tmp_path / "proof.json").write_text(certificate_of({"question": "1 + 1 == 2"}), encoding="utf-8")
    monkeypatch.setenv("PATH", str(tmp_path))

    def run(script, *options):
        if script is not None:
            (tmp_path / "lean").write_text(f"#!{sys.executable}\nimport os, sys, time\n{script}")
            (tmp_path / "lean").chmod(0o755)
        status = execute(["check", str(tmp_path / "proof.json"), "--solver", "lean", "--json", *options])
        return status, json.dumps(json.loads(capsys.readouterr().out), ensure_ascii=False)

    return run


@pytest.mark.parametrize(
    ("output", "exit_status", "status"),
    [
        (USUAL, 0, 0),
        ("'theorems' does not depend on any axioms", 0, 0),
        (USUAL, 1, 1),
        ("", 0, 1),
        ("'theorems' depends on axioms: [propext, sorryAx]", 0, 1),
        ("'theorems' depends on axioms: [Lean.ofReduceBool]", 0, 1),
        ("a.lean:1:1: error: (deterministic) timeout\n'theorems' does not depend on any axioms", 1, 3),
    ],
)
def test_only_a_clean_end_with_the_usual_axioms_passes(checked, output, exit_status, status):
    assert checked(f"print({output!r}); sys.exit({exit_status})")[0] == status


def test_a_lean_that_is_ended_from_outside_leaves_it_undecided(checked):
    assert checked("os.kill(os.getpid(), 9)")[0] == 3


def test_a_missing_lean_is_met_with_how_to_install_it(checked):
    status, reply = checked(None)
    assert status == 2
    assert "conda-forge lean4=" in reply


def test_a_lean_past_the_time_limit_is_ended_with_its_children(checked, tmp_path):
    # The pipe reaches its end only when no process holds it open.
    os.mkfifo(pipe := tmp_path / "alive")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    status, reply = checked(f"held = open({str(pipe)!r}, 'w'); os.fork(); time.sleep(600)", "--timeout", "2")
    assert status == 3
    assert "time limit" in reply
    os.set_blocking(reader, True)
    assert os.read(reader, 1) == b""
    os.close(reader)
