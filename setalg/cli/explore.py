"""`setalg explore`."""

from __future__ import annotations

import contextlib
import os
import threading
import webbrowser
from typing import NoReturn

import click

from setalg.cli.run import Run, Status
from setalg.language.source import read_file
from setalg.teaching.explorer import content
from setalg.teaching.explorer.server import HOST, check_packages, listen, serve


@click.command("explore")
@click.argument("file", required=False)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="By default, any free port."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.pass_obj
def command(run: Run, file: str | None, port: int, no_browser: bool) -> NoReturn:
    """Open a live page: pick an example or edit X, H and c, and watch the verdict and the pictures.

    It starts with FILE, which is never changed. Only this computer can reach the page.
    """
    check_packages()
    if file is not None:
        content.opened[os.path.basename(file)] = read_file(file)
    with listen(port) as listener, contextlib.suppress(KeyboardInterrupt):
        address = f"http://{HOST}:{listener.getsockname()[1]}/"
        run.say(f"The explorer is at {address}\nPress Ctrl-C to stop it.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        serve(listener)
    # The threads of open pages would keep the process alive, and there is nothing to save.
    run.close()
    os._exit(Status.ANSWERED)
