"""`setalg fit`, from the file to the output."""

import json
import subprocess
import sys

import pytest

from setalg.cli.main import execute

TABLE = "age,w,buys\n20,1,no\n30,1/2,yes\n40,1,yes\n50,1,no\n50,1/3,yes\n"


@pytest.fixture
def run(tmp_path, capsys):
    (tmp_path / "t.csv").write_text(TABLE)

    def run(*options):
        status = execute(["fit", str(tmp_path / "t.csv"), "--label", "buys", *options])
        captured = capsys.readouterr()
        return status, json.loads(captured.out) if "--json" in options else captured.out + captured.err

    return run


@pytest.mark.parametrize(
    ("options", "answer", "checked"),
    [
        ("--ignore w --depth 0", 2, False),
        ("--ignore w --depth 9", 1, True),
        ("--weight w --depth 1", 1, False),
        ("--weight w --depth 2", "1/3", True),
        ("--ignore w --error 0.2", 1, False),
        ("--ignore w --error 10%", "infinite", True),
    ],
)
def test_the_answer_is_the_least_error_or_the_least_depth(run, options, answer, checked):
    status, result = run(*options.split(), "--json")
    assert (status, result["answer"], result["checked"], result["conflicts"]) == (
        0,
        answer,
        checked,
        [[5, 6]],
    )


def test_the_account_shows_the_tree_the_conflicts_and_what_is_checked(run):
    status, text = run("--ignore", "w")
    assert status == 0
    for phrase in (
        "age ≤ 25",
        "buys: no",
        "'yes' on line 6; 'no' on line 5",
        "recounted",
        "rests on the search",
    ):
        assert phrase in text


def test_the_plot_is_saved(run, tmp_path):
    assert run("--ignore", "w", "--plot", str(tmp_path / "curve.svg"))[0] == 0
    assert "<svg" in (tmp_path / "curve.svg").read_text()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--depth 1 --error 0", "not both"),
        ("--error 2", "between 0 and 1"),
        ("--weight ww", "Did you mean 'w'?"),
        ("--thresholds 0", "positive whole number"),
        ("--plot curve.doc", ".png"),
    ],
)
def test_bad_options_exit_with_2(run, options, cause):
    status, text = run(*options.split())
    assert status == 2 and cause in text


def test_ctrl_c_shows_the_best_tree_so_far_as_undecided(run, monkeypatch, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("setalg.solve.optimal.branch_and_bound.Search._shallow_trees", interrupt)
    cube = [f"{a},{b},{c},{(a + b + c) % 2}" for a in (0, 1) for b in (0, 1) for c in (0, 1)]
    (tmp_path / "t.csv").write_text("\n".join(["a,b,c,buys", *cube]))
    status, result = run("--depth", "2", "--json")
    assert (status, result["answer"], result["reason"]) == (3, None, "the search was interrupted")
    assert result["curve"][-1] == {"depth": 2, "misclassified": 4, "error": "1/2", "lower_bound": 0}
    status, text = run("--error", "0")
    assert status == 3 and "The least depth for an error of at most 0% is from 2 to 3" in text


def test_a_small_table_needs_no_extra(tmp_path):
    (tmp_path / "t.csv").write_text(TABLE)
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['pandas', 'sklearn', 'numba', 'matplotlib']));"
        "from setalg.cli.main import main; main()"
    )
    command = [
        sys.executable,
        "-c",
        script,
        "fit",
        tmp_path / "t.csv",
        "--label",
        "buys",
        "--ignore",
        "w",
        "--json",
    ]
    assert json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["answer"] == 1
