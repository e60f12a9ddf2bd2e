"""What only a whole process shows: its imports, its watchdog, its signals and its streams."""

import json
import os
import signal
import subprocess
import sys

import pytest

from setalg.cli.main import execute
from tests.support.programs import searches_among

PREFIXES = ["-X", "N", "-H", "{ {1..n} : n >= 1 }", "-c", "{0}"]

# The decision is replaced by one that heeds neither the time limit nor Ctrl-C.
STUBBORN = """
import sys, time
import setalg.subjects.membership.decide as membership
from setalg.cli.main import main

def stubborn(*_):
    while True:
        try:
            print("working", file=sys.stderr, flush=True)
            time.sleep(1000)
        except KeyboardInterrupt:
            pass

membership.classify = stubborn
main()
"""

LOADED = """
import sys
from setalg.cli.main import execute
status = execute(sys.argv[1:])
print(*sys.modules, file=sys.stderr)
sys.exit(status)
"""


def python(*arguments, **options):
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, timeout=120, **options)


def loaded_by(*arguments):
    done = python("-c", LOADED, *arguments, check=True)
    return done.stderr.decode().split()


def test_check_loads_no_search(tmp_path):
    execute(["classify", *PREFIXES, "--certificate", str(tmp_path / "proof.json")])
    modules = loaded_by("check", tmp_path / "proof.json")
    assert "setalg.kernel.certificate" in modules
    assert searches_among(modules) == []


def test_classify_loads_no_heavy_package_and_no_other_subject():
    modules = loaded_by("classify", *PREFIXES)
    assert not {"numpy", "sympy", "rich", "matplotlib", "pandas"} & set(modules)
    others = {"general", "proofs", "vc", "loss", "families", "tables", "automata", "nonlinear", "lean"}
    assert [name for name in modules if name.startswith("setalg.") and others & set(name.split("."))] == []


def test_the_watchdog_reports_undecided_when_the_work_overruns():
    done = python("-c", STUBBORN, "classify", *PREFIXES, "--json", "--timeout", "0.5")
    reply = json.loads(done.stdout)
    assert (done.returncode, reply["answer"], reply["member"]["Alg(H)"]) == (3, None, None)
    assert "time limit" in reply["reason"]


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_ctrl_c_stops_work_that_ignores_it():
    heeding = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n" + STUBBORN
    call = [sys.executable, "-c", heeding, "classify", *PREFIXES]
    with subprocess.Popen(call, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr.readline() == "working\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(120) == 130
        assert "Traceback" not in process.stderr.read()


@pytest.mark.skipif(os.name != "posix", reason="closes a POSIX pipe")
def test_a_closed_pipe_ends_the_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    call = [sys.executable, "-m", "setalg", "classify", *PREFIXES]
    done = subprocess.run(call, stdout=writing, stderr=subprocess.PIPE, timeout=120)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_an_ascii_terminal_gets_words_for_symbols_and_input_may_be_piped():
    problem = "X = ℕ\nH = { {1..n} : n ≥ 1 }\nc = {0}".encode("utf-16")
    done = python(
        "-m", "setalg", "classify", "-", input=problem, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert b"c in sigma(H)    c in Alg(clos(H))    c not in Alg(H)" in done.stdout
