"""Problems on words and digits, as whole processes, beside the prefixes example.

python -m benchmarks.words [CASES.json]
"""

import compileall
import json
import resource
import statistics
import sys
from pathlib import Path

import setalg
from benchmarks.scaling import COMMAND, EXAMPLES
from benchmarks.timing import process

TARGET = 3
REPEATS = 5
OVERGROWN = {"X": "{0,1}^*", "question": '{x : x matches ".*1.{30}"} == {}'}


def arguments(row):
    call = ["ask", row["question"]] if "question" in row else ["classify"]
    return [*COMMAND, *call, *(word for name in "XHc" if name in row for word in (f"-{name}", row[name]))]


def main(path="tests/cases/words.json"):
    compileall.compile_dir(Path(setalg.__file__).parent, quiet=1)
    prefixes = dict(zip("XHc", EXAMPLES["prefixes"], strict=True))
    rows = json.loads(Path(path).read_text(encoding="utf-8"))
    runs = [[process(arguments(row))[0] for row in (prefixes, *rows)] for _ in range(REPEATS)]
    baseline, *medians = map(statistics.median, zip(*runs, strict=True))
    for row, seconds in zip(rows, medians, strict=True):
        print(f"{row['name']} / prefixes: {seconds / baseline:.2f}")
    print(f"the slowest: {max(medians) / baseline:.2f}, and the target is {TARGET}")
    memory = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    seconds, peak = process(arguments(OVERGROWN), status=3)
    print(f"giving up on 2³¹ states / prefixes: {seconds / baseline:.2f}")
    print(f"its peak memory / the others': {peak / memory:.2f}")
    return int(max(medians) > TARGET * baseline)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
