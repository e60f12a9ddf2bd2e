"""`setalg examples`."""

import json
from pathlib import Path

import pytest

from setalg.cli.main import execute

COURSE = Path(__file__).resolve().parents[2] / "worked_examples"
FILES = sorted(path.name for path in COURSE.iterdir() if path.is_file())


def test_the_list_has_every_file_of_the_course(capsys):
    assert execute(["examples", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)["examples"]
    assert sorted(["README.md", *(row["file"] for row in listed)]) == FILES
    assert len({row["name"] for row in listed}) == len(listed)


@pytest.mark.parametrize("name", ["singletons", "singletons.setalg"])
def test_showing_an_example_prints_exactly_its_file(name, capsysbinary):
    assert execute(["examples", name]) == 0
    assert capsysbinary.readouterr().out == (COURSE / "singletons.setalg").read_bytes()


def test_a_second_copy_counts_the_files_that_it_kept(tmp_path, capsys):
    assert [execute(["examples", "--copy", str(tmp_path)]) for _ in range(2)] == [0, 0]
    assert capsys.readouterr().out.split("\n")[1] == f"Kept {len(FILES)} files that were already there."


def test_a_copy_never_replaces_a_file(tmp_path, capsys):
    (tmp_path / "atoms.setalg").write_text("mine")
    assert execute(["examples", "--copy", str(tmp_path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["kept"] == [str(tmp_path / "atoms.setalg")]
    assert (tmp_path / "atoms.setalg").read_text() == "mine"
    assert sorted(path.name for path in tmp_path.iterdir()) == FILES
    assert (tmp_path / "sauer.setalg").read_bytes() == (COURSE / "sauer.setalg").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["prefix"], "Did you mean prefixes?"),
        (["../pyproject.toml"], "there is no example"),
        (["atoms", "sauer"], "one example is shown at a time"),
        (["atoms", "nothing", "--copy", "new"], "there is no example"),
        (["--copy", "file"], "it is not a folder"),
    ],
)
def test_a_bad_request_is_refused_before_anything_is_written(arguments, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    assert execute(["examples", *arguments]) == 2
    assert words in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["file"]
