"""`setalg fit`: the best tree of each depth for a table."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from setalg.api.answers import json_answer
from setalg.api.files import check_writable, write_whole
from setalg.cli.options import running
from setalg.cli.run import Run, Status
from setalg.errors import InputError, import_extra
from setalg.kernel.values.tree import Leaf, Tree
from setalg.render.pictures.figures import format_of, rendered

if TYPE_CHECKING:
    from setalg.subjects.tables.column_tests import ColumnTest, Thresholds
    from setalg.subjects.tables.decide import Fitted

_REPORTING_SECONDS = 20
"""The time allowed after an interruption to recount and show the best tree so far."""


def _thresholds(context: click.Context, parameter: click.Parameter, text: str) -> str | int:
    if text in ("auto", "all"):
        return text
    if not (text.isdecimal() and len(text) < 10 and int(text) > 0):
        raise click.BadParameter(f"{text!r} is not auto, all or a positive whole number")
    return int(text)


@click.command("fit")
@click.argument("table", type=click.Path(path_type=Path, readable=False))
@click.option("--label", required=True, metavar="COLUMN", help="The column to predict.")
@click.option("--depth", type=click.IntRange(0), metavar="D", help="The greatest depth. [default: 3]")
@click.option(
    "--error", metavar="EPS", help="Find the least depth with at most this error: 0.05, 1/20 or 5%."
)
@click.option("--weight", metavar="COLUMN", help="The column of each row's weight.")
@click.option("--positive", metavar="VALUE", help="Set this label against all the others.")
@click.option(
    "--thresholds",
    default="auto",
    callback=_thresholds,
    metavar="auto|all|N",
    help="Offer all thresholds, or N quantiles of each column. [default: all, if they are few]",
)
@click.option(
    "--categorical", multiple=True, metavar="COLUMN", help="Read a column as categories. Repeatable."
)
@click.option("--ignore", multiple=True, metavar="COLUMN", help="Leave a column out. Repeatable.")
@click.option(
    "--header/--no-header",
    default=None,
    help="Whether the first row holds names. [default: unless it is all numbers]",
)
@click.option(
    "--decimal", type=click.Choice(["point", "comma"]), help="The decimal mark, where 1,234 could be either."
)
@click.option(
    "--plot",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Save error against depth as PNG, SVG or PDF.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="The threads for a large search. [default: all cores]",
)
@running(certificate=False)
def command(
    table: Path,
    label: str,
    depth: int | None,
    error: str | None,
    weight: str | None,
    positive: str | None,
    thresholds: Thresholds,
    categorical: tuple[str, ...],
    ignore: tuple[str, ...],
    header: bool | None,
    decimal: str | None,
    plot: Path | None,
    jobs: int | None,
    run: Run,
) -> Status:
    """Find the best tree of each depth for a table.

    TABLE is a text file with commas, semicolons, tabs or spaces between its cells. In one without a
    header, columns go by their number, from 1. At the time limit or on Ctrl-C the best tree so far is shown.

    \b
    setalg fit loans.csv --label approved --depth 3
    setalg fit loans.csv --label approved --error 5%
    """
    # Imported here so that `setalg --help` does not load NumPy.
    from setalg.subjects.tables.decide import fit_examples
    from setalg.subjects.tables.examples import gather, load
    from setalg.subjects.tables.explain import describe_fit
    from setalg.subjects.tables.targets import read_share

    if depth is not None and error is not None:
        raise InputError("give --depth or --error, not both")
    target = None if error is None else read_share(error)
    if plot is not None:
        _check_picture(plot)
    examples = gather(
        load(table, label, header=header, decimal=decimal),
        label,
        weight=weight,
        positive=positive,
        thresholds=thresholds,
        categorical=categorical,
        ignore=ignore,
    )
    run.grace = _REPORTING_SECONDS
    fitted = fit_examples(examples, depth, target, jobs=jobs)
    status = Status.UNDECIDED if fitted.answer is None else Status.ANSWERED
    text = describe_fit(fitted)
    if plot is not None:
        _save_picture(fitted, plot)
        text += f"\nSaved the plot as {plot}."
    return run.finish(_as_json(fitted), text=text, status=status)


def _check_picture(path: Path) -> None:
    """Refuse before the search what would fail after it."""
    format_of(path)
    check_writable(str(path))
    import_extra("matplotlib.figure", "plot")


def _save_picture(fitted: Fitted, path: Path) -> None:
    from setalg.render.pictures.charts import error_curve

    write_whole(
        path, rendered(error_curve(fitted.curve, fitted.forced_error, fitted.target), format_of(path))
    )


def _as_json(fitted: Fitted) -> dict[str, Any]:
    from setalg.subjects.tables.columns import spelled

    examples, lines = fitted.examples, fitted.examples.table.lines
    classes = [spelled(value) for value in examples.labels.classes]

    def as_json(tree: Tree[ColumnTest]) -> dict[str, Any]:
        if isinstance(tree, Leaf):
            return {"label": classes[tree.label]}
        value = None if tree.test.value is None else spelled(tree.test.value)
        test = {"column": tree.test.column, "relation": tree.test.relation, "value": value}
        return {"test": test, "yes": as_json(tree.yes), "no": as_json(tree.no)}

    curve = [
        {
            "depth": level.depth,
            "misclassified": json_answer(level.misclassified),
            "error": json_answer(level.error),
            "lower_bound": json_answer(level.lower_bound),
        }
        for level in fitted.curve
    ]
    return {
        "answer": json_answer(fitted.answer),
        "checked": fitted.checked,
        **({"reason": fitted.stopped} if fitted.answer is None else {}),
        "rows": examples.table.rows,
        "tests": len(examples.tests),
        "all_tests": all(offer.used == offer.possible for offer in examples.offers),
        "curve": curve,
        "tree": as_json(fitted.curve[-1].tree),
        "forced_error": json_answer(fitted.forced_error),
        "conflicts": [] if lines is None else [lines[group].tolist() for group in fitted.conflicts.groups()],
        "notes": list(examples.table.notes),
    }
