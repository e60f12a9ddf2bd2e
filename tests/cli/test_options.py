"""No output replaces an input, wildcards are expanded, and closed or narrow streams do no harm."""

import os
import subprocess
import sys

import pytest

from setalg.cli.main import execute

PROBLEM = "X = N\nH = { {1..n} : n >= 1 }\nc = {0}\nclaim c in sigma(H)\n"
TABLE = "x,y\n1,0\n2,1\n3,0\n"


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("p.setalg", "prove p.setalg --certificate p.setalg"),
        ("p.setalg", "prove *.setalg --certificate ./p.setalg"),
        ("p.setalg", "classify p.setalg --certificate link"),
        ("p.setalg", "ask VC(H) p.setalg --certificate p.setalg"),
        ("p.setalg", "enumerate H p.setalg --certificate p.setalg"),
        ("p.tex", "report p.tex -o p.tex"),
        ("t.svg", "fit t.svg --label y --plot t.svg"),
    ],
)
def test_no_output_replaces_an_input(name, command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    text = TABLE if command.startswith("fit") else PROBLEM
    (tmp_path / name).write_text(text)
    (tmp_path / "link").symlink_to(name)
    assert execute(command.split()) == 2
    assert "is an input" in capsys.readouterr().err
    assert (tmp_path / name).read_text() == text


def test_a_wildcard_that_the_shell_left_alone_is_expanded(tmp_path, capsys):
    for name in ("a", "b"):
        (tmp_path / f"{name}.setalg").write_text(PROBLEM)
    assert execute(["prove", str(tmp_path / "*.setalg")]) == 0
    output = capsys.readouterr().out
    assert "a.setalg" in output and "b.setalg" in output


def run(*arguments, **options):
    return subprocess.run(
        [sys.executable, "-m", "setalg", *arguments], capture_output=True, check=False, **options
    )


@pytest.mark.parametrize("arguments", [("prove", "-"), ("fit", "-", "--label", "y")])
def test_a_closed_standard_input_is_bad_input(arguments):
    done = run(*arguments, preexec_fn=lambda: os.close(0))
    assert done.returncode == 2 and b"it is closed" in done.stderr


def test_a_closed_standard_output_leaves_the_exit_status():
    done = run("prove", "-", input=b"claim 1 = 2\n", preexec_fn=lambda: os.close(1))
    assert (done.returncode, done.stderr) == (1, b"")


def test_bars_have_a_stand_in_on_a_western_terminal():
    done = run(
        "fit", "-", "--label", "y", input=TABLE.encode(), env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert b"####" in done.stdout and b"\\u" not in done.stdout


def test_a_sample_past_the_limit_of_growth_is_undecided(capsys):
    assert execute(["ask", "sample_size({ {a..b} : a, b in N }, 10^-3000, 1/2)", "-X", "N"]) == 3
    assert "closed_sample_size" in capsys.readouterr().out
