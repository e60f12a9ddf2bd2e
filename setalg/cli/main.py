"""The `setalg` command. Each subcommand is a module of this package, imported only when it is used."""

from __future__ import annotations

import gc
import importlib
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from setalg.cli.run import Run, Status
from setalg.cli.terminal import prepare_streams
from setalg.cli.watchdog import Watchdog

COMMANDS = {
    "classify": "Decide the trichotomy for a concept and a class.",
    "ask": "Give the value of a question or an expression.",
    "prove": "Prove or refute each claim of some files.",
    "check": "Check certificates, and print what each proves.",
    "enumerate": "List the members of a family.",
    "theorems": "Verify the theorems of the paper and of VC theory.",
    "fit": "Find the best tree of each depth for a table.",
    "report": "Write a problem up as a page or a proof.",
    "explore": "Open a live page to experiment in.",
    "site": "Write that page as a folder for a web host.",
    "examples": "List, show and copy the worked examples.",
    "mark": "Mark answer files against a sheet.",
    "exercise": "Make a fresh problem with its checked solution.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            import difflib

            near = difflib.get_close_matches(cmd_name, COMMANDS, 1)
            likely = f"classify {cmd_name}" if os.path.isfile(cmd_name) else near[0] if near else "--help"
            ctx.fail(f"there is no command {cmd_name!r}. Try: setalg {likely}")
        command: click.Command = importlib.import_module(f"setalg.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="setalg", message="%(prog)s %(version)s")
def setalg() -> None:
    """Symbolic set algebra and proof checking for learning theory.

    \b
    Try:  setalg classify -X N -H "{ {1..n} : n >= 1 }" -c "{0}"

    Exit status: 0 answered, 1 a claim, theorem or certificate failed, 2 bad input, 3 undecided,
    4 a fault in setalg.
    """


def execute(arguments: Sequence[str], run: Run | None = None) -> int:
    """Run a command line, and give its exit status. Whatever goes wrong is reported, never raised."""
    run = run or Run()
    run.json = "--json" in arguments
    try:
        with setalg.make_context("setalg", list(arguments), obj=run) as context:
            status = setalg.invoke(context)
        sys.stdout.flush()
        return int(status or Status.ANSWERED)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except (Exception, KeyboardInterrupt) as error:
        return run.fail(error)


def main() -> NoReturn:
    """The program: `execute` on a real terminal, with a watchdog that enforces the time limit and Ctrl-C."""
    # Start-up makes many objects and little garbage, and at exit there is no need to look for any.
    gc.set_threshold(100_000)
    prepare_streams()
    run = Run()
    Watchdog(run).start()
    status = execute(sys.argv[1:], run)
    run.close()
    gc.freeze()
    sys.exit(status)
