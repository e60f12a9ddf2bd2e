"""The arguments and options that the commands share."""

from __future__ import annotations

import contextlib
import functools
import glob
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

import click

from setalg import limits
from setalg.api.files import check_writable, protecting
from setalg.cli.run import Run
from setalg.errors import InputError
from setalg.kernel.logic import budget

if TYPE_CHECKING:
    from setalg.language.documents import Document

Command: TypeAlias = Callable[..., Any]

_LISTS_OF_FILES = {"files", "paths", "answers"}
_DEFINITIONS = {"X": "The domain.", "H": "The hypothesis class.", "c": "The concept."}


def definitions(command: Command) -> Command:
    """Add -X, -H and -c, and pass those given as `overrides`."""

    @functools.wraps(command)
    def collected(**options: Any) -> Any:
        given = {name: options.pop(f"given_{name.lower()}") for name in _DEFINITIONS}
        return command(overrides={name: text for name, text in given.items() if text is not None}, **options)

    for name, words in reversed(_DEFINITIONS.items()):
        click.option(f"-{name}", f"given_{name.lower()}", metavar="TEXT", help=words)(collected)
    return collected


def open_document(path: str | None, overrides: dict[str, str]) -> Document:
    """The file's definitions and claims, with those of the flags in their place. `-` is standard input."""
    from setalg.language.documents import Document, load_document, read_document
    from setalg.language.source import decode, standard_input

    if path == "-":
        data = standard_input().read(limits.FILE_BYTES + 1)
        if len(data) > limits.FILE_BYTES:
            raise InputError(f"the input is larger than the limit of {limits.FILE_BYTES:,} bytes")
        document = read_document(decode(data, "the input"), "input")
    else:
        document = Document() if path is None else load_document(path)
    return document.overridden(overrides)


def problem(command: Command) -> Command:
    """Add [FILE], -X, -H and -c, and pass what they define as `document`."""

    @functools.wraps(command)
    def loaded(file: str | None, overrides: dict[str, str], **options: Any) -> Any:
        run = click.get_current_context().ensure_object(Run)
        # The file is read before `running` starts, and that counts against the time limit too.
        run.seconds, run.working = options.get("timeout"), True
        return command(document=open_document(file, overrides), **options)

    return click.argument("file", required=False)(definitions(loaded))


latex_option = click.option("--latex", is_flag=True, help="Print LaTeX in place of text.")


def _seconds(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value is not None and not value > 0:
        raise click.BadParameter("it must be a positive number of seconds, or inf.")
    return value


def _expanded(paths: tuple[str, ...]) -> tuple[str, ...]:
    """The files that wildcards stand for, where the shell leaves that to the program, as on Windows."""
    return tuple(
        match
        for path in paths
        for match in ([path] if os.path.exists(path) else sorted(glob.glob(path)) or [path])
    )


def _inputs(arguments: dict[str, Any]) -> list[str | int]:
    """The files that a command reads, with 0 for standard input. `mark` looks after its answer files itself."""
    given = (arguments.get(name) for name in ("file", "files", "paths", "sheet_file", "table"))
    paths = (path for value in given if value for path in (value if isinstance(value, tuple) else [value]))
    return [0 if str(path) == "-" else str(path) for path in paths]


def running(
    *, certificate: bool = True, seconds: float | None = limits.SECONDS
) -> Callable[[Command], Command]:
    """Add --json, --timeout (`seconds` by default) and --certificate, apply them, and pass `run`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def timed(as_json: bool, timeout: float | None, **options: Any) -> Any:
            from setalg.api.wrapping import time_limit

            run = click.get_current_context().ensure_object(Run)
            run.json, run.seconds, run.working = as_json, timeout, True
            options |= {name: _expanded(options[name]) for name in _LISTS_OF_FILES & options.keys()}
            with contextlib.ExitStack() as stack:
                stack.enter_context(protecting(_inputs(click.get_current_context().params | options)))
                if certificate and (path := options.pop("certificate")) is not None:
                    check_writable(path)
                    run.certificate = path
                stack.enter_context(budget.reporting(run.progress.note))
                if timeout is not None:
                    # The command's limit replaces the default one, and counts from the start of the program.
                    stack.enter_context(time_limit(None))
                    stack.enter_context(budget.time_limit(timeout, since=run.started))
                return command(run=run, **options)

        default = "" if seconds is None else f"  [default: {seconds:g}]"
        bound = f"Bound the whole command; inf for no limit.{default}"
        click.option(
            "--timeout", type=float, default=seconds, callback=_seconds, metavar="SECONDS", help=bound
        )(timed)
        if certificate:
            click.option("--certificate", metavar="PATH", help="Save the certificate.")(timed)
        return click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")(timed)

    return decorate
