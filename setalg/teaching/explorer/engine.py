"""What the page may ask of setalg: one JSON request in, one JSON reply out.

The same code runs in a worker of the browser, and as a process of the local server, a request to a line.
"""

from __future__ import annotations

import functools
import gc
import json
import sys
import traceback
from typing import Any

from setalg.api.wrapping import limited
from setalg.errors import InputError, Undecided
from setalg.language.source import source_of
from setalg.render.pictures.shapes import NARROW, WIDE
from setalg.teaching.explorer import downloads, replies
from setalg.teaching.explorer.passages import SOURCE
from setalg.teaching.explorer.self_check import SelfCheck, answer_form
from setalg.teaching.explorer.worksheet import Memory, Worksheet
from setalg.teaching.problem import NoPicture

_MEMORY = Memory()


def handle(request: str) -> str:
    """The reply is `{"value": ...}`, or `{"failure": ...}` with an `Answer` that says what went wrong."""
    try:
        reply = {"value": _perform(**json.loads(request))}
    except InputError as error:
        reply = {"failure": replies.mistake(error)}
    except Undecided as error:
        reply = {"failure": replies.undecided(str(error))}
    except MemoryError:
        reply = {"failure": replies.undecided("the memory ran out")}
    except Exception as error:
        traceback.print_exception(error)
        words = f"A fault in setalg ({type(error).__name__}). Please report it, with the input."
        reply = {"failure": replies.Answer("undecided", "a fault in setalg", replies.paragraph(words))}
    return json.dumps(reply, default=replies.as_json)


@functools.lru_cache(maxsize=1)
def _opened(text: str, sheet: str) -> Worksheet | SelfCheck:
    text = source_of(text, SOURCE).text
    with limited():
        return SelfCheck(text, sheet) if sheet else Worksheet(text, _MEMORY)


@functools.lru_cache(maxsize=256)
def _answer(text: str, sheet: str, row: int) -> replies.Answer:
    """It is kept, so that a download holds just what the page has shown."""
    opened = _opened(text, sheet)
    try:
        with limited():
            return opened.answer(row)
    except InputError as error:
        return replies.mistake(error)
    except Undecided as error:
        return replies.undecided(str(error))


def _perform(
    task: str, text: str, sheet: str = "", row: int | None = None, name: str = "", room: float = WIDE
) -> Any:
    """`name` is that of a picture, or that of the file."""
    if task == "form":
        return replies.File(answer_form(text))
    opened = _opened(text, sheet)
    match task:
        case "outline":
            return {"rows": opened.rows(), "isSheet": opened.is_sheet}
        case "answer" if row is not None:
            return _answer(text, sheet, row)
        case "pictures" if row is not None:
            with limited():
                return opened.pictures(row) if isinstance(opened, Worksheet) else []
        case "picture" if row is not None and isinstance(opened, Worksheet):
            try:
                with limited():
                    return opened.picture(row, name, min(max(room, NARROW), WIDE))
            except NoPicture:
                return ""
        case "certificate":
            return downloads.certificate(_proved(text, sheet, row))
        case "lean":
            return downloads.lean(_proved(text, sheet, row))
        case "report" | "proof":
            if not isinstance(opened, Worksheet):
                raise InputError("answers to a sheet have no report and no written proof")
            return downloads.written(task, opened.finished(), name)
    raise InputError(f"there is no task {task!r}")


def _proved(text: str, sheet: str, only: int | None) -> downloads.Proved:
    """The facts of one row, or of all."""
    rows = enumerate(_opened(text, sheet).rows())
    asked = ((at, row.first) for at, row in rows if only in (None, at) and not row.answer)
    proved = [(line, facts) for at, line in asked if (facts := _answer(text, sheet, at).facts)]
    if not proved:
        raise InputError("nothing has been proved yet")
    return proved


def main() -> None:
    """Answer each line of the standard input, until it ends."""
    gc.set_threshold(100_000)
    for line in sys.stdin:
        print(handle(line), flush=True)


if __name__ == "__main__":
    main()
