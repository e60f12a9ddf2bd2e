"""The files of the page: its script and styles, and a catalogue of examples and notation."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

from setalg.errors import InputError
from setalg.teaching import examples
from setalg.teaching.explorer import notation
from setalg.teaching.explorer.self_check import answer_form
from setalg.teaching.report.writeup import BULLET

OWN_CHAPTER = "Your course"

_FOLDER = Path(__file__).with_name("page")
_SHARED = [Path(__file__).parent.with_name("report") / name for name in ("page.css", "sliders.js")]
_PARAGRAPH = re.compile(rf"^# \S.*(?:\n# (?!{BULLET})\S.*)+", re.MULTILINE)
_OPENING = "prefixes"


def page_files(engine: Literal["server", "browser"], own: Mapping[str, str]) -> dict[str, bytes]:
    """The content of each file by its address. `own` has the texts of the user's files by their names."""
    paths = [path for path in sorted(_FOLDER.rglob("*")) if path.is_file() and path.suffix != ".ts"]
    files = {path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in paths}
    catalogue = {
        "engine": engine,
        "examples": list(_examples(own, OWN_CHAPTER if engine == "browser" else "On this computer")),
        "opening": next(iter(own), _OPENING),
        "given": bool(own) and engine == "server",
        "notation": notation.NOTATION,
        "keywords": notation.KEYWORDS,
        "words": notation.completions(),
        "symbols": notation.symbols(),
    }
    shared = {path.name: path.read_bytes() for path in _SHARED}
    return files | shared | {"catalogue.json": json.dumps(catalogue).encode()}


def _examples(own: Mapping[str, str], own_chapter: str) -> Iterator[dict[str, Any]]:
    for file, text in own.items():
        first = text.lstrip().partition("\n")[0]
        title = first.lstrip("# ").strip() if first.startswith("#") and len(first) <= 82 else ""
        yield _example(file, Path(file).stem, title or file, own_chapter, text)
    for example in examples.index():
        if example.file.endswith(examples.SUFFIX) or example.name == "sheet":
            # The editor folds long lines, so a paragraph of comments reads best as one line.
            text = _PARAGRAPH.sub(lambda run: run[0].replace("\n#", ""), examples.text(example.file))
            yield _example(example.name, example.name, example.topic, example.chapter, text)


def _example(key: str, name: str, title: str, chapter: str, text: str) -> dict[str, Any]:
    try:
        form = answer_form(text)
    except InputError:
        form = ""
    return {"key": key, "name": name, "title": title, "chapter": chapter, "text": text, "form": form}
