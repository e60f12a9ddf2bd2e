"""`setalg site`."""

from __future__ import annotations

import os
import shlex
import tempfile
from pathlib import Path

import click

from setalg.cli.run import Run, Status
from setalg.errors import InputError
from setalg.language.source import read_file
from setalg.teaching.explorer.runtime import fetch_runtime
from setalg.teaching.explorer.site import check_destination, write_site


@click.command("site")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("files", metavar="[FILE...]", nargs=-1)
@click.option(
    "--runtime",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="A folder that keeps Pyodide and the wheels. Only what it lacks is fetched.",
)
@click.pass_obj
def command(run: Run, folder: Path, files: tuple[str, ...], runtime: Path | None) -> Status:
    """Write the explorer as a folder for any web host. setalg then runs in each visitor's browser.

    Each FILE is an example or a sheet of your own, and the page opens with the first. Pyodide is fetched
    with npm, and the wheels with pip.
    """
    own: dict[str, str] = {}
    for file in files:
        if (name := os.path.basename(file)) in own:
            raise InputError(f"two files are called {name}", None, "Rename one.")
        own[name] = read_file(file)
    check_destination(folder)
    with tempfile.TemporaryDirectory() as scratch:
        write_site(folder, own, fetch_runtime(runtime or Path(scratch), run.say), run.say)
    serve = f"python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(folder))}"
    run.say(f"Wrote {folder}. Copy it to a web host, or try it with:\n  {serve}")
    return Status.ANSWERED
