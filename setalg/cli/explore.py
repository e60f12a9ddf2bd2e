"""`setalg explore`."""

from __future__ import annotations

import contextlib
import os
import threading
import webbrowser

import click

from setalg.cli.run import Run, Status
from setalg.language.source import read_file
from setalg.teaching.explorer.assets import page_files
from setalg.teaching.explorer.server import USUAL_PORT, listen


@click.command("explore")
@click.argument("file", required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"By default {USUAL_PORT}, or any free port if that is taken. 0 is any free port.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.pass_obj
def command(run: Run, file: str | None, port: int | None, no_browser: bool) -> Status:
    """Open a live page: edit a problem, and see the result of each line with its reason and pictures.

    It starts with FILE, which is never changed. Only this computer can reach the page.
    """
    own = {} if file is None else {os.path.basename(file): read_file(file)}
    with listen(port, page_files("server", own)) as server, contextlib.suppress(KeyboardInterrupt):
        run.say(f"The explorer is at {server.address}\nPress Ctrl-C to stop it.")
        if port is None and server.server_port != USUAL_PORT:
            run.warn(
                f"Port {USUAL_PORT} is taken. The browser keeps work under a page's address, so use Save."
            )
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()
    return Status.ANSWERED
