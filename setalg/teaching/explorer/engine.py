"""What the page may ask of setalg: one JSON request in, one JSON reply out.

The same code runs in a worker of the browser, and as a process of the local server, a request to a line.
"""

from __future__ import annotations

import dataclasses
import functools
import gc
import json
import sys
import traceback
from collections.abc import Iterable
from typing import Any

from setalg.api.saving import to_json
from setalg.api.wrapping import limited
from setalg.errors import InputError, Undecided
from setalg.kernel.facts import Fact
from setalg.language.source import source_of
from setalg.render.pictures.shapes import NARROW, WIDE
from setalg.teaching.explorer import replies
from setalg.teaching.explorer.outline import SOURCE
from setalg.teaching.explorer.self_check import SelfCheck, answer_form
from setalg.teaching.explorer.worksheet import Memory, Worksheet
from setalg.teaching.problem import NoPicture
from setalg.teaching.report.proof import proof
from setalg.teaching.report.writeup import write_up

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
    return json.dumps(reply, default=dataclasses.asdict)


@functools.lru_cache(maxsize=1)
def _opened(text: str, sheet: str) -> Worksheet | SelfCheck:
    text = source_of(text, SOURCE).text
    with limited():
        return SelfCheck(text, sheet) if sheet else Worksheet(text, _MEMORY)


def _perform(
    task: str, text: str, sheet: str = "", row: int | None = None, name: str = "", room: float = WIDE
) -> Any:
    """`name` is that of a picture, or that of the file."""
    if task == "form":
        return answer_form(text)
    opened = _opened(text, sheet)
    match task:
        case "outline":
            return {"rows": opened.rows(), "isSheet": opened.is_sheet}
        case "answer" if row is not None:
            with limited():
                return opened.answer(row)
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
            return to_json(_facts(opened, range(len(opened.rows())) if row is None else [row]))
        case "report" | "proof" if isinstance(opened, Worksheet):
            from setalg.teaching.report.page import page

            problem = opened.finished()
            written = write_up(problem, name)
            return page(written, problem) if task == "report" else proof(written)
    raise InputError(
        "answers to a sheet have a certificate, and no other download" if sheet else "unknown task"
    )


def _facts(opened: Worksheet | SelfCheck, rows: Iterable[int]) -> list[Fact]:
    facts: list[Fact] = []
    for row in rows:
        with limited():
            facts += opened.facts(row)
    if not facts:
        raise InputError("nothing has been proved yet")
    return list(dict.fromkeys(facts))


def main() -> None:
    """Answer each line of the standard input, until it ends."""
    gc.set_threshold(100_000)
    for line in sys.stdin:
        print(handle(line), flush=True)


if __name__ == "__main__":
    main()
