"""The time to check a person's proof, against that of a bare question.

python -m benchmarks.proofs
"""

import compileall
import sys
import tempfile
from pathlib import Path

import setalg
from benchmarks.timing import process


def proof_of(lines: int) -> str:
    """An element is followed through a row of inclusions, with two cases and six lines for each."""
    count = lines // 6
    text = ["let X be a set", f"let B, {', '.join(f'A{k}' for k in range(count + 1))} subset X"]
    text += [f"assume A{k} ⊆ (A{k + 1} ∩ B) ∪ (A{k + 1} \\ B)" for k in range(count)]
    text += [f"claim A0 ⊆ A{count}", "proof", "  let x ∈ A0"]
    for k in range(1, count + 1):
        text += [f"  then x ∈ (A{k} ∩ B) ∪ (A{k} \\ B)", f"  case x ∈ A{k} ∩ B:", f"    then x ∈ A{k}"]
        text += [f"  case x ∈ A{k} \\ B:", f"    then x ∈ A{k}", f"  then x ∈ A{k}"]
    return "\n".join([*text, "qed"])


def seconds(*arguments: str) -> float:
    """The median CPU time of a command that must succeed."""
    return process([sys.executable, "-m", "setalg", *arguments], 5)[0]


def main() -> None:
    compileall.compile_dir(Path(setalg.__file__).parent, quiet=1)
    times = {}
    with tempfile.TemporaryDirectory() as folder:
        for lines in (30, 300):
            (path := Path(folder, f"{lines}.setalg")).write_text(proof_of(lines), encoding="utf-8")
            times[lines] = seconds("prove", str(path), "--timeout", "300")
    bare = seconds("ask", "[0, 1] union [1, 2] == [0, 2]")
    print(f"a proof of 30 lines / a bare question: {times[30] / bare:.1f} (target: at most 3)")
    print(f"a proof of 300 lines / one of 30: {times[300] / times[30]:.1f} (target: at most 12)")


if __name__ == "__main__":
    main()
