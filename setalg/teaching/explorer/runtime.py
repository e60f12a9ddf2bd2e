"""Python for the browser: Pyodide and the wheels that setalg needs, fetched by name through npm and pip."""

from __future__ import annotations

import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from setalg.errors import InputError

PYODIDE = "314.0.8"
_PYTHON, _PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
"""These belong to that version of Pyodide, and change with it."""

WHEELS = {
    "z3_solver": "5.3.3.0",
    "latex2mathml": "3.81.1",
    "threadpoolctl": "3.8.0",
    "numpy": "2.6.0rc1",
    "mpmath": "1.3.0",
    "sympy": "1.14.0",
}


@dataclass(frozen=True)
class Runtime:
    """Pyodide's npm package, and each wheel by its name."""

    pyodide: Path
    wheels: dict[str, Path]


def fetch_runtime(folder: Path, say: Callable[[str], None]) -> Runtime:
    """The runtime in a folder, after fetching whatever the folder lacks."""
    folder.mkdir(parents=True, exist_ok=True)
    pyodide = folder / f"pyodide-{PYODIDE}.tgz"
    if not pyodide.is_file():
        if (npm := shutil.which("npm")) is None:
            hint = f"Install Node.js, or give --runtime a folder that holds {pyodide.name}."
            raise InputError("Pyodide is fetched with npm, which is not installed", None, hint)
        say(f"Fetching Pyodide {PYODIDE} with npm.")
        run_tool("npm", [npm, "pack", f"pyodide@{PYODIDE}", "--pack-destination", str(folder)])
    if missing := [f"{name}=={version}" for name, version in WHEELS.items() if not _wheel(folder, name)]:
        say(f"Fetching {len(missing)} of the wheels with pip.")
        target = ["--only-binary", ":all:", "--platform", _PLATFORM, "--python-version", _PYTHON]
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--dest", str(folder)]
        run_tool("pip", [*pip, *target, *missing])
    return Runtime(pyodide, {name: _wheel(folder, name)[0] for name in WHEELS})


def _wheel(folder: Path, name: str) -> list[Path]:
    return [
        path for tag in (_PLATFORM, "none-any") for path in folder.glob(f"{name}-{WHEELS[name]}-*{tag}.whl")
    ]


def run_tool(name: str, command: Sequence[str]) -> None:
    """Run a program, and report its last words if it fails."""
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise InputError(f"{name} failed", None, "\n".join(done.stderr.strip().splitlines()[-5:]))
