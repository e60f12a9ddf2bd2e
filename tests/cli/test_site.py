"""What `setalg site` refuses. The site that it writes is tested in `tests/teaching/explorer/test_page.py`."""

import pytest

from setalg.cli.main import execute
from setalg.teaching.explorer.runtime import PYODIDE, WHEELS


@pytest.fixture(autouse=True)
def without_tools(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", "")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "index.html").write_text("my own page")
    (tmp_path / "index.html").write_text("X = N")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mine"], "holds other files"),
        (["index.html"], "not a folder"),
        (["site", "absent.setalg"], "cannot read absent.setalg"),
        (["site", "index.html", "mine/index.html"], "two files are called index.html"),
        (["site"], "npm, which is not installed"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(arguments, message, tmp_path, capsys):
    assert execute(["site", *arguments]) == 2
    assert message in capsys.readouterr().err
    assert (tmp_path / "mine" / "index.html").read_text() == "my own page"
    assert not (tmp_path / "site").exists()


def test_a_full_runtime_folder_needs_no_tool_and_a_damaged_one_is_named(tmp_path, capsys):
    for name in (f"pyodide-{PYODIDE}.tgz", *(f"{n}-{v}-py3-none-any.whl" for n, v in WHEELS.items())):
        (tmp_path / "mine" / name).write_text("cut short")
    assert execute(["site", "site", "--runtime", "mine"]) == 2
    assert "Remove the damaged file from mine" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()
