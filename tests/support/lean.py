"""Certificates for the rows of tests/cases, and Lean runs that share one compiled prelude."""

import contextlib
import io
import os
import re
import subprocess
import tempfile
from importlib import resources
from pathlib import Path

from setalg.cli.main import execute
from setalg.lean.layout import SETTINGS, with_imports, without_imports
from setalg.lean.run import judge

MODULES = with_imports(
    file.name.removesuffix(".lean") for file in (resources.files("setalg.lean") / "prelude").iterdir()
)


def certificate_of(row):
    """The certificate that the command writes for a file's `text`, a `question`, or else the trichotomy."""
    with tempfile.TemporaryDirectory() as folder:
        file, certificate = Path(folder, "problem.setalg"), Path(folder, "certificate.json")
        file.write_text(text := row.get("text", row.get("definitions", "")), encoding="utf-8")
        command = (
            ["prove"] if "text" in row else ["ask", row["question"]] if "question" in row else ["classify"]
        )
        flags = [word for name in "XHc" if name in row for word in (f"-{name}", row[name])]
        with contextlib.redirect_stdout(io.StringIO()):
            execute(
                [*command, *[str(file)] * bool(text), *flags, "--json", "--certificate", str(certificate)]
            )
        return certificate.read_text(encoding="utf-8")


def judge_messages(messages):
    """Raise unless Lean, with these messages about a file, would have passed it."""
    judge(int(bool(re.search(r"^\S+ error\b", messages, re.MULTILINE))), messages)


class Workshop:
    """A folder with the compiled prelude. Compiling it is most of what one exported file costs."""

    def __init__(self, lean, folder, patience=900):
        self._lean, self._folder, self._patience = lean, folder, patience
        text = "\n\n".join([SETTINGS, "noncomputable section", *map(without_imports, MODULES)])
        self.prelude = self._run("Prelude", text, "-o", "Prelude.olean")

    def _run(self, name, text, *options):
        (self._folder / f"{name}.lean").write_text(text, encoding="utf-8")
        return subprocess.run(
            [self._lean, *options, f"{name}.lean"],
            cwd=self._folder,
            env=os.environ | {"LEAN_PATH": str(self._folder)},
            capture_output=True,
            encoding="utf-8",
            timeout=self._patience,
        )

    def messages(self, files):
        """What Lean says about each of some `LeanFile`s, from a single run."""
        parts = [
            f'#print "=== {at}"\nnamespace File{at}\n{file.statements()}\n{file.proofs()}\nend File{at}'
            for at, file in enumerate(files)
        ]
        done = self._run("Files", "\n\n".join(["import Prelude", SETTINGS, "noncomputable section", *parts]))
        said = re.split(r"=== \d+\n", re.sub(r"'File\d+\.", "'", done.stdout))[1:]
        assert len(said) == len(files), done.stdout[-2000:] + done.stderr
        return said
