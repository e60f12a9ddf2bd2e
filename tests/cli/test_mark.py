"""`setalg mark` and `setalg exercise`, with the process that does the marking."""

import csv
import json
import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from setalg.cli.main import execute
from setalg.teaching.homework.worker import Worker
from tests.support.homework import sheet_of

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures" / "v1" / "homework"
SHEET = "X = N\nS = answer(set)\nclaim S == {x : x^2 < 5}\nd = answer(number, marks = 2)\nclaim d == size({1..7})\n"
RIGHT = "S = {0, 1} ∪ {2}\nd = 7\n"
# Each level doubles the work of reading.
ENDLESS = "f0(n) = n + 1\n" + "".join(f"f{i + 1}(n) = f{i}(n) - f{i}(n + 1)\n" for i in range(24))
ENDLESS += "S = {f24(j) : j in N}\nd = 7\n"

posix = pytest.mark.skipif(os.name != "posix", reason="it needs the signals, pipes or file names of POSIX")


@pytest.fixture
def hand_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sheet.txt").write_text(SHEET, encoding="utf-8")

    def write(name, content):
        path = Path("in", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(path)

    return write


def rows(path="marks.csv"):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return {row["file"].removeprefix("in" + os.sep): row for row in csv.DictReader(file)}


def test_the_sheet_and_answers_of_release_1_give_the_same_table(tmp_path, monkeypatch):
    monkeypatch.chdir(FIXTURES)
    assert execute(["mark", "sheet.txt", "right.txt", "mixed.txt", "-o", str(tmp_path / "marks.csv")]) == 0
    now, then = rows(tmp_path / "marks.csv"), rows()
    assert [list(row) for row in now.values()] == [list(row) for row in then.values()]
    assert [row | {"feedback": ""} for row in now.values()] == [
        row | {"feedback": ""} for row in then.values()
    ]


def test_no_file_of_a_folder_stops_the_rest(hand_in, capsys):
    windows = ("utf-8-sig", "utf-16", "utf-16-le")
    for encoding in windows:
        hand_in(f"{encoding}.txt", RIGHT.replace("\n", "\r\n").encode(encoding))
    hand_in("ansi.txt", "# Zoë\r\nS = {0, 1, …, 2}\r\nd = 8 – 1\r\n".encode("cp1252"))
    hand_in("a scan.pdf", b"%PDF-1.7\n\0\0\0\0\xff\xd8\x81")
    hand_in("rich.rtf", r"{\rtf1\ansi S = \{0..2\}\par d = 7}")
    hand_in("empty.txt", "")
    hand_in("moodle/Ada/work.txt", "S = {1, 2}\nd = 7")
    hand_in("script.py", "S = open('ran', 'w')\nd = __import__('os').mkdir('ran')")
    hand_in(".DS_Store", b"\0\0\0\1")
    hand_in("__MACOSX/work.txt", RIGHT)
    hand_in("marks.csv", "\ufefffile,score,out of,undecided,S,d,feedback\r\n")
    assert execute(["mark", "sheet.txt", "in", "gone.txt", "-o", "in/marks.csv"]) == 2
    table = rows("in/marks.csv")
    assert {name: (row["score"], row["S"], row["d"]) for name, row in table.items()} == {
        **{f"{name}.txt": ("3", "correct", "correct") for name in (*windows, "ansi")},
        **dict.fromkeys(["a scan.pdf", "rich.rtf", "script.py", "gone.txt"], ("0", "invalid", "invalid")),
        "empty.txt": ("0", "missing", "missing"),
        os.path.join("moodle", "Ada", "work.txt"): ("2", "wrong", "correct"),
    }
    assert table[os.path.join("moodle", "Ada", "work.txt")]["feedback"] == "S: Your set lacks 0."
    assert "3 files not read" in capsys.readouterr().out
    assert not os.path.exists("ran")


@posix
def test_hostile_names_and_comments_stay_text(hand_in, capsys):
    names = ["=cmd|' calc'!A0", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "a;=1", 'a",=1', "a\n=1", "\x1b[2J"]
    for name in names:
        hand_in(name, '# =1+1 \x1b]0;title\x07\nS = {"\x1b[31m;=2+2"}\nd = 7')
    os.chdir("in")
    assert execute(["mark", "../sheet.txt", "-o", "../marks.csv", "--", *names]) == 0
    text = Path("../marks.csv").read_text(encoding="utf-8-sig")
    assert len(text.splitlines()) == len(names) + 1
    for delimiter in ",;":
        cells = [cell.strip() for row in csv.reader(text.splitlines(), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    assert execute(["mark", "../sheet.txt", "."]) == 0
    assert "\x1b" not in text + capsys.readouterr().out


@posix
def test_a_link_or_a_pipe_is_not_opened(hand_in):
    os.symlink(os.path.abspath(hand_in("ada.txt", RIGHT)), "in/copycat.txt")
    os.symlink(".", "in/loop")
    os.mkfifo("in/pipe")
    assert execute(["mark", "sheet.txt", "in", "-o", "marks.csv"]) == 2
    scores = {name: row["score"] for name, row in rows().items()}
    assert scores == {"ada.txt": "3", "copycat.txt": "0", "loop": "0", "pipe": "0"}


def test_a_slow_answer_is_undecided_and_the_others_are_marked(hand_in, capsys):
    hand_in("a.txt", ENDLESS)
    hand_in("b.txt", RIGHT)
    assert execute(["mark", "sheet.txt", "in", "--each", "3", "--json"]) == 3
    printed = json.loads(capsys.readouterr().out)
    slow, quick = printed["files"]
    assert (printed["answer"], printed["out_of"]) == (None, 3)
    assert (slow["score"], slow["undecided"], quick["score"]) == (2, 1, 3)
    assert slow["answers"]["S"] == {
        "outcome": "undecided",
        "remark": "Not settled: the time limit of 3 s passed.",
    }


@posix
@pytest.mark.parametrize(("how", "words"), [("SIGSTOP", "time limit"), ("SIGKILL", "ended")])
def test_a_process_that_hangs_or_dies_is_replaced(how, words, hand_in):
    path, before = hand_in("ada.txt", RIGHT), set(multiprocessing.active_children())
    with Worker(sheet_of(SHEET), 3) as worker:
        worker.mark(path)
        (process,) = set(multiprocessing.active_children()) - before
        os.kill(process.pid, getattr(signal, how))
        lost = worker.mark(path).marks["d"]
        assert lost.outcome == "undecided" and words in lost.remark
        assert worker.mark(path).marks["d"].outcome == "correct"
    assert set(multiprocessing.active_children()) == before


def test_the_table_is_written_when_the_whole_command_runs_out_of_time(hand_in):
    hand_in("a.txt", ENDLESS)
    hand_in("b.txt", "S = {7}")
    assert execute(["mark", "sheet.txt", "in", "--timeout", "2", "-o", "marks.csv"]) == 3
    assert [row["S"] for row in rows().values()] == ["undecided", "undecided"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["sheet.txt", "in", "-o", "sheet.txt"], "is an input"),
        (["sheet.txt", "in", "-o", "in/ada.txt"], "would replace"),
        (["sheet.txt", "in", "-o", "in/b.csv"], "would replace"),
        (["sheet.txt", "in", "-o", "nowhere/marks.csv"], "there is no folder"),
        (["sheet.txt", "in", "--each", "0"], "positive number"),
        (["sheet.txt", "void"], "holds no file"),
        (["in/ada.txt", "sheet.txt"], "The sheet comes first"),
    ],
)
def test_a_bad_command_is_refused_and_loses_nothing(arguments, words, hand_in, capsys):
    hand_in("ada.txt", RIGHT)
    hand_in("b.csv", RIGHT)
    os.mkdir("void")
    assert execute(["mark", *arguments]) == 2
    assert words in capsys.readouterr().err
    assert [Path(name).read_text(encoding="utf-8") for name in ("sheet.txt", "in/ada.txt")] == [SHEET, RIGHT]


def test_an_exercise_goes_from_the_sheet_to_full_marks(hand_in, capsys):
    made = ["exercise", "--seed", "5", "--topic", "atoms"]
    assert execute([*made, "--solution", "key.txt", "--certificate", "proof.json"]) == 0
    assert "Atoms = {" not in capsys.readouterr().out
    assert execute(made) == 0
    Path("printed.txt").write_text(capsys.readouterr().out, encoding="utf-8")
    assert execute(["mark", "printed.txt", "key.txt", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["answer"], printed["checked"]) == (True, True)
    assert execute(["check", "proof.json"]) == 0
    assert execute([*made, "-o", "key.txt", "--solution", "./key.txt"]) == 2


def test_an_exercise_is_the_same_from_run_to_run():
    command = [sys.executable, "-m", "setalg", "exercise", "--seed", "4", "--topic", "vc"]
    runs = {subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": salt}) for salt in "12"}
    assert len(runs) == 1
