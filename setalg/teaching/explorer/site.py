"""The explorer as a static folder, with setalg and all that it needs packed for Pyodide."""

from __future__ import annotations

import io
import shutil
import tarfile
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from setalg.errors import InputError
from setalg.teaching.explorer.assets import page_files
from setalg.teaching.explorer.on_demand import ARCHIVES
from setalg.teaching.explorer.runtime import PYODIDE, WHEELS, Runtime, run_tool

_PACKAGE = Path(__file__).parents[2]
_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_AT_ONCE = {"z3_solver": "z3"}
"""The archive of a wheel that `page/worker.js` loads at the start, if it is not that of setalg."""
_COMPILED = ("python_stdlib.zip", "setalg.zip", "z3.zip", "numpy.zip", "more.zip")
"""Bytecode starts twice as fast as source, and is larger."""
_UNUSED = ("/tests/", "/benchmarks/", "/f2py/", "libz3.so.", ".data/", "/RECORD")
_UNUSED_ENDINGS = ("/", ".pyi", ".h", ".a")

_NOTICE = """This folder holds Pyodide {pyodide} (Mozilla Public License 2.0) with CPython (PSF License).
Their source code is published by the Pyodide project and the Python Software Foundation.
The archives hold setalg (MIT License) and these packages, each with its own metadata and terms:
{wheels}.
"""


def check_destination(folder: Path) -> None:
    """Refuse to write over anything but an earlier site."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"cannot write into {folder}: it is not a folder")
    if folder.exists() and any(folder.iterdir()) and not (folder / "python" / "setalg.zip").is_file():
        raise InputError(f"{folder} holds other files", None, "Choose a new or an empty folder.")


def write_site(folder: Path, own: Mapping[str, str], runtime: Runtime, say: Callable[[str], None]) -> None:
    """Write the page and its Python. Nothing is written until all of it is ready."""
    with tempfile.TemporaryDirectory() as scratch:
        _write(Path(scratch), page_files("browser", own).items())
        python = Path(scratch) / "python"
        try:
            _write(python, _python_files(runtime))
        except (tarfile.TarError, zipfile.BadZipFile, EOFError, KeyError) as error:
            hint = f"Remove the damaged file from {runtime.pyodide.parent}, and it is fetched again."
            raise InputError(f"the runtime cannot be unpacked: {error}", None, hint) from None
        if node := shutil.which("node"):
            say("Compiling Python for the browser.")
            run_tool("node", [node, str(Path(__file__).with_name("precompile.mjs")), str(python), *_COMPILED])
        else:
            say("Node.js is not installed, so Python stays uncompiled and the page starts more slowly.")
        for module in list(python.glob("*.mjs")):
            # Not every host knows that an .mjs file is a script.
            module.rename(module.with_suffix(".js"))
        shutil.copytree(scratch, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        # A temporary folder is private, and a web server must be able to read its copy.
        folder.chmod(python.stat().st_mode)


def _write(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    for name, content in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _python_files(runtime: Runtime) -> Iterator[tuple[str, bytes]]:
    with tarfile.open(runtime.pyodide) as package:
        for name in _PYODIDE_FILES:
            if member := package.extractfile(f"package/{name}"):
                yield name, member.read()
    archives = defaultdict[str, list[tuple[str, bytes]]](list)
    for name, content in _own_files():
        held = (
            archive
            for package, archive in ARCHIVES.items()
            if name.startswith(f"{package.replace('.', '/')}/")
        )
        archives[next(held, "setalg")].append((name, content))
    for name, wheel in runtime.wheels.items():
        archives[(ARCHIVES | _AT_ONCE).get(name, "setalg")] += _members(wheel)
    for archive, files in archives.items():
        yield f"{archive}.zip", _zipped(files)
    wheels = ", ".join(f"{name} {version}" for name, version in WHEELS.items())
    yield "NOTICE.txt", _NOTICE.format(pyodide=PYODIDE, wheels=wheels).encode()


def _own_files() -> Iterator[tuple[str, bytes]]:
    """The installed setalg, without the parts that a browser has no use for."""
    for path in sorted(_PACKAGE.rglob("*")):
        inner = path.relative_to(_PACKAGE)
        if path.is_file() and {"__pycache__", "cli", "page", "worked_examples"}.isdisjoint(inner.parts):
            yield f"setalg/{inner.as_posix()}", path.read_bytes()


def _members(wheel: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            if not name.endswith(_UNUSED_ENDINGS) and not any(part in name for part in _UNUSED):
                yield name, archive.read(name)


def _zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    """An archive without dates, so that the same input gives the same site."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files:
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
