"""`setalg check` on a certificate of every rule, and on certificates that are built to do harm."""

import json
import subprocess
import sys

import pytest

import setalg
from setalg.cli.main import execute
from setalg.kernel.certificate import VERSION
from tests.support.fixtures import FIXTURES, certificates
from tests.support.programs import searches_among

TREE = json.loads((FIXTURES / "v1/certificates/tree.json").read_bytes())
PROGRAM = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
from setalg.cli.main import execute
status = execute(["check", *sys.argv[1:]])
print(status, *sys.modules, file=sys.stderr)
"""


def in_a_gigabyte(*arguments):
    """The status, the output and the modules of a check in a process of its own."""
    pytest.importorskip("resource")
    command = [sys.executable, "-c", PROGRAM, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True)
    status, *modules = done.stderr.splitlines()[-1].split()
    return int(status), done.stdout, modules


def test_no_rule_needs_a_search_to_be_checked_or_printed():
    status, _, modules = in_a_gigabyte(*certificates())
    assert status == 0
    assert "setalg.kernel.rules.loss" in modules
    assert searches_among(modules) == []
    assert {"numpy", "sympy"}.isdisjoint(modules)


def test_only_the_rules_that_a_certificate_names_are_loaded():
    status, _, modules = in_a_gigabyte(FIXTURES / "v1/certificates/tree.json")
    assert (status, "setalg.kernel.rules.membership.trichotomy" in modules) == (0, True)
    others = tuple(f"setalg.kernel.rules.{subject}" for subject in ("vc", "loss", "families"))
    assert [name for name in modules if name.startswith(others)] == []


def test_a_short_certificate_that_asks_for_vast_work_stops_at_the_time_limit(tmp_path):
    roots = [[1, ["sqrt", [[prime]]]] for prime in range(101, 300) if all(prime % k for k in range(2, 18))]
    sentence = ["<=", [[1, ["inverse", roots]]]]
    step = {"statement": {"kind": "holds", "sentence": sentence}, "rule": {"kind": "valid"}, "premises": []}
    (tmp_path / "vast.json").write_text(json.dumps(TREE | {"proves": [0], "steps": [step]}))
    status, out, _ = in_a_gigabyte(tmp_path / "vast.json", "--timeout", 1)
    assert (status, "time limit" in out) == (3, True)


def test_a_newer_certificate_is_bad_input_and_says_so(tmp_path, capsys):
    (tmp_path / "new.json").write_text(json.dumps(TREE | {"version": VERSION + 1}))
    assert execute(["check", str(tmp_path / "new.json")]) == 2
    assert "from a newer setalg" in capsys.readouterr().err


def test_another_solver_reads_and_confirms_every_written_obligation(tmp_path):
    cvc5 = pytest.importorskip("cvc5")
    assert execute(["check", *map(str, certificates()), "--smtlib", str(tmp_path)]) == 0
    replies = set()
    for path in tmp_path.iterdir():
        solver = cvc5.Solver(cvc5.TermManager())
        solver.setOption("incremental", "false")
        parser = cvc5.InputParser(solver)
        parser.setFileInput(cvc5.InputLanguage.SMT_LIB_2_6, str(path))
        while not (command := parser.nextCommand()).isNull():
            replies.add(command.invoke(solver, parser.getSymbolManager()).strip())
    assert replies == {"", "unsat"}


def test_a_long_list_is_printed_in_full():
    members = ", ".join(f"{{{k}, {k * k}}}" for k in range(2, 70))
    (line,) = setalg.check(setalg.ask("size(H)", X="N", H=f"{{ {members} }}").certificate)
    assert members in line
