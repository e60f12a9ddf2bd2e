"""`setalg report`: its files, its statuses and its refusals. The page itself is tested in a browser."""

import json
import sys
from pathlib import Path

import pytest

from setalg.cli.main import execute

PREFIXES = ["-X", "N", "-H", "{ {1..n} : n >= 1 }", "-c", "{0}"]
OPEN = "exists x in R : sin(x) * exp(x) == cos(x^2) + 1/7"


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("name", "start"), [("a.svg", b"<?xml"), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")])
def test_the_name_of_the_output_chooses_its_format(name, start):
    assert execute(["report", *PREFIXES, "--picture", "tree", "-o", name]) == 0
    assert Path(name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("claim", "status", "answer"), [("1 in X", 0, True), ("0 in N+", 1, False), (OPEN, 3, None)]
)
def test_the_status_is_that_of_the_claims_and_the_page_is_written_anyway(claim, status, answer, capsys):
    Path("a.setalg").write_text(f"X = N\nclaim {claim}")
    assert execute(["report", "a.setalg", "-o", "a.html", "--json"]) == status
    fields = json.loads(capsys.readouterr().out)
    assert (fields["answer"], fields["checked"], fields["output"]) == (answer, answer is not None, "a.html")
    assert [(one["line"], one["answer"]) for one in fields["claims"]] == [(2, answer)]
    assert "<h1>a</h1>" in Path("a.html").read_text(encoding="utf-8")


def test_the_certificate_of_a_written_proof_checks(capsys):
    assert execute(["report", *PREFIXES, "-o", "a.tex", "--certificate", "a.json"]) == 0
    assert capsys.readouterr().out == "Wrote a.tex: case 3.\n"
    assert execute(["check", "a.json"]) == 0


def test_a_page_has_only_the_pictures_that_were_asked_for():
    assert execute(["report", *PREFIXES, "--picture", "tree", "--picture", "sets", "-o", "a.html"]) == 0
    page = Path("a.html").read_text(encoding="utf-8")
    assert page.count("<figure>") == 2
    assert page.index('id="tree"') < page.index('id="sets"')


def test_a_picture_that_cannot_be_computed_leaves_a_note_and_the_rest_of_the_page():
    assert execute(["report", "-X", "R", "-H", "{ {x : sin(a*x) >= 0} : a in R }", "-o", "a.html"]) == 0
    page = Path("a.html").read_text(encoding="utf-8")
    assert "The atoms: not drawn" in page
    assert 'id="sets"' in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*PREFIXES, "-o", "old.doc"], "cannot tell the format"),
        ([*PREFIXES, "-o", "absent/a.html"], "there is no folder"),
        ([*PREFIXES, "-o", "old.html", "--picture", "tre"], "tree"),
        ([*PREFIXES, "-o", "a.svg", "--picture", "tree", "--picture", "sets"], "holds one picture"),
        ([*PREFIXES, "-o", "a.tex", "--picture", "tree"], "holds no picture"),
        ([*PREFIXES, "-c", "{2k : k in N}", "-o", "old.html", "--picture", "tree"], "c is in case 2"),
        ([*PREFIXES, "-c", "{0", "-o", "old.html"], "never closed"),
        (["-o", "old.html"], "there is no problem"),
        (["old.html", "-o", "old.html"], "is an input"),
    ],
)
def test_bad_input_is_refused_and_no_file_is_touched(arguments, message, capsys, tmp_path):
    (old := tmp_path / "old.html").write_text("X = N")
    assert execute(["report", *arguments]) == 2
    assert message in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [old]
    assert old.read_text() == "X = N"


@pytest.mark.parametrize(
    ("module", "output", "extra"),
    [("matplotlib.figure", "a.png", "plot"), ("matplotlib.figure", "a.pdf", "plot")],
)
def test_a_missing_extra_names_the_install_command_and_the_other_formats_need_none(
    module, output, extra, monkeypatch, capsys
):
    monkeypatch.setitem(sys.modules, module, None)
    assert execute(["report", *PREFIXES, "-o", output]) == 2
    assert f'pip install ".[{extra}]"' in capsys.readouterr().err
    for other in ("a.tex", "a.svg", "a.html"):
        assert execute(["report", *PREFIXES, "-o", other, *["--picture", "tree"] * (other != "a.tex")]) == 0


def test_a_name_of_a_file_cannot_steer_the_terminal(capsys):
    assert execute(["report", "-X", "N", "-o", "a\x1b[2J.tex"]) == 0
    assert capsys.readouterr().out == "Wrote a?[2J.tex.\n"
