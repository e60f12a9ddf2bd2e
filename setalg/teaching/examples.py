"""The worked examples that come with the package. Their index gives the reading order."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from setalg.errors import InputError
from setalg.language.syntax import nearest

SUFFIX = ".setalg"
INDEX = "README.md"
_PACKAGE = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Example:
    """One row of the index."""

    name: str
    file: str
    topic: str
    chapter: str


def folder() -> Path:
    """Where the examples are: inside an installed package, and beside it in a checkout."""
    installed = _PACKAGE / "worked_examples"
    return installed if installed.is_dir() else _PACKAGE.parent / "worked_examples"


def index() -> tuple[Example, ...]:
    """The examples in reading order."""
    chapters = (folder() / INDEX).read_text(encoding="utf-8").split("\n## ")[1:]
    return tuple(
        Example(Path(file).stem, file, topic, chapter.partition("\n")[0])
        for chapter in chapters
        for file, topic in re.findall(r"^\| \[[^]]*\]\(([\w.]+)\) \| (.*) \|$", chapter, re.MULTILINE)
    )


def names() -> tuple[str, ...]:
    """The problems of the course in reading order, without their suffix."""
    return tuple(example.name for example in index() if example.file.endswith(SUFFIX))


def path(name: str) -> Path:
    """The file of an example, which may be named with or without its suffix."""
    examples = index()
    for example in examples:
        if name in (example.name, example.file):
            return folder() / example.file
    hint = nearest(Path(name).stem, [example.name for example in examples]) or "`setalg examples` lists them."
    raise InputError(f"there is no example called {name}", None, hint)


def text(name: str) -> str:
    """What the file of an example holds."""
    return path(name).read_text(encoding="utf-8")


def copy(wanted: Iterable[str], destination: Path) -> dict[Path, bool]:
    """Copy the named examples, or all with their index. Each target comes with whether it was written.

    Whatever is there already stays as it is.
    """
    sources = [path(name) for name in wanted] or [
        folder() / file for file in (INDEX, *(example.file for example in index()))
    ]
    if destination.exists() and not destination.is_dir():
        raise InputError(f"cannot copy into {destination}: it is not a folder")
    destination.mkdir(parents=True, exist_ok=True)
    targets = {destination / source.name: source for source in sources}
    return {target: _created(target, source.read_bytes()) for target, source in targets.items()}


def _created(target: Path, content: bytes) -> bool:
    try:
        with target.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    except OSError as error:
        # Half a copy would pass for the user's own file next time.
        if target.is_file():
            target.unlink()
        raise InputError(f"cannot write {target}: {error.strerror}") from None
    return True
