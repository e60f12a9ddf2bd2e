"""An estimator that a release pickled opens in a fresh process, and predicts as it did."""

import subprocess
import sys
from pathlib import Path

import pandas as pd

ROOT = Path(__file__).parents[2]
LOANS = ROOT / "worked_examples" / "loans.csv"
PROGRAM = """
import pickle, sys, pandas
with open(sys.argv[1], "rb") as file:
    estimator = pickle.load(file)
rows = pandas.read_csv(sys.argv[2]).drop(columns="approved")
print(estimator.result_)
print(*pickle.loads(pickle.dumps(estimator)).predict(rows))
"""


def test_an_estimator_of_the_first_release_opens_and_can_be_saved_again():
    pickled = ROOT / "tests" / "fixtures" / "v1" / "estimators" / "loans.pickle"
    command = [sys.executable, "-c", PROGRAM, pickled, LOANS]
    output = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    released = "no no yes no yes yes no yes no no yes yes no yes yes no yes yes no no"
    assert output.splitlines()[-1] == released
    assert any(column in output for column in pd.read_csv(LOANS).columns)
