"""The account of a fit to a table: what was read, what was offered, what was found, and what is checked."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import islice

import numpy as np

from setalg.kernel.values.tree import Leaf, Node, Tree, map_tests
from setalg.render.symbols import harmless
from setalg.render.text import aligned, plural
from setalg.render.trees import draw
from setalg.solve.optimal.problem import Indices
from setalg.subjects.tables.column_tests import ColumnTest, Offer, passes
from setalg.subjects.tables.columns import listing, spelled
from setalg.subjects.tables.decide import Fitted
from setalg.subjects.tables.examples import Examples

_SHOWN_CONFLICTS = 5
_SHOWN_ROWS = 6
_SHOWN_NOTES = 12
_BAR_WIDTH = 30
_EXACT_LENGTH = 24


def describe_fit(fitted: Fitted) -> str:
    """The whole account, as plain text."""
    parts = (
        _reading(fitted.examples),
        _curve(fitted),
        _outcome(fitted),
        _conflicts(fitted),
        _checked(fitted),
    )
    paragraphs = ("\n".join(part) for part in parts)
    return harmless("\n\n".join(filter(None, paragraphs)))


def percent(share: Fraction) -> str:
    """A share in percent, to three digits. Only nothing is 0% and only everything is 100%."""
    rounded = f"{float(100 * share):.3g}"
    if rounded == "0" and share > 0:
        return "just over 0%"
    return "just under 100%" if rounded == "100" and share < 1 else f"{rounded}%"


def _amount(weight: int | Fraction) -> str:
    """A weight exactly, as a decimal if it has one, unless that is too long to read."""
    numerator, denominator = weight.numerator, weight.denominator
    if max(numerator, denominator) < 10**_EXACT_LENGTH:
        for places in range(_EXACT_LENGTH // 2):
            if 10**places % denominator == 0:
                whole, rest = divmod(numerator * 10**places // denominator, 10**places)
                return f"{whole}.{rest:0{places}}" if places else str(whole)
        if len(text := str(weight)) <= _EXACT_LENGTH:
            return text
    power = math.floor(math.log10(numerator) - math.log10(denominator))
    if -4 <= power < 6:
        return f"≈{float(weight):.6g}"
    return f"≈{float(weight / Fraction(10) ** power):.6g}e{power}"


def _reading(examples: Examples) -> Iterator[str]:
    table, labels = examples.table, examples.labels
    positives = int(labels.truth.sum())
    negative, positive = map(spelled, labels.classes)
    weighted = "" if examples.weight_name is None else f", weighted by {examples.weight_name!r}"
    yield (
        f"{plural(table.rows, 'row')}{weighted}. In {labels.name!r}, "
        f"{positive!r} ({positives}) stands against {negative!r} ({table.rows - positives})."
    )
    for kind in ("numbers", "dates", "categories"):
        if names := [offer.column for offer in examples.offers if offer.kind == kind]:
            yield f"Read as {kind}: {listing(names)}."
    if gaps := [offer.column for offer in examples.offers if offer.missing]:
        yield f"Values are missing in {listing(gaps)}; a missing value fails every comparison."
    yield f"{plural(len(examples.tests), 'test')} offered. {' '.join(_coverage(examples.offers))}".strip()
    yield from (f"Note: {note}" for note in table.notes[:_SHOWN_NOTES])
    if (more := len(table.notes) - _SHOWN_NOTES) > 0:
        yield f"{plural(more, 'more note')} can be read with --json, or in `notes`."


def _coverage(offers: tuple[Offer, ...]) -> Iterator[str]:
    numbers = [offer for offer in offers if offer.kind != "categories"]
    if thinned := [offer for offer in numbers if offer.used < offer.possible]:
        used, possible = sum(offer.used for offer in thinned), sum(offer.possible for offer in thinned)
        yield (
            f"Only quantiles were used for {listing([offer.column for offer in thinned], 4)}: "
            f"{used} of their {possible} thresholds. Another threshold may give a better tree."
        )
    elif numbers:
        yield "All thresholds were used."
    for offer in offers:
        if offer.kind == "categories" and offer.used < offer.possible:
            values = f"{offer.used} commonest of the {offer.possible} values"
            yield f"Only the {values} of {offer.column!r} were used."


def _curve(fitted: Fitted) -> Iterator[str]:
    total, worst = fitted.examples.total, fitted.curve[0].error
    rows = [("depth", "misclassified" if fitted.examples.weight_name is None else "weight wrong", "error")]
    bars = [""]
    for level in fitted.curve:
        bar = "█" * math.ceil(_BAR_WIDTH * level.error / worst) if worst else ""
        bars.append(
            bar if level.optimal else f"{bar} best so far; at least {_amount(level.lower_bound * total)}"
        )
        rows.append((str(level.depth), _amount(level.misclassified), percent(level.error)))
    for row, bar in zip(aligned(rows), bars, strict=True):
        yield f"{row}  {bar}".rstrip()


def _outcome(fitted: Fitted) -> Iterator[str]:
    best, examples, answer = fitted.curve[-1], fitted.examples, fitted.answer
    if fitted.target is not None:
        goal = f"an error of at most {percent(fitted.target)}"
        if answer == math.inf:
            yield f"No tree over these tests, however deep, has {goal}."
        elif answer is not None:
            yield f"The least depth for {goal} is {answer}."
        elif best.error <= fitted.target:
            first = next(level.depth for level in fitted.curve if level.lower_bound <= fitted.target)
            yield f"Undecided: {fitted.stopped}. The least depth for {goal} is from {first} to {best.depth}."
        elif fitted.stopped:
            yield f"Undecided: {fitted.stopped} before a tree with {goal} was found."
    elif answer is None:
        yield f"Undecided: {fitted.stopped}."
    wrong = f"{_amount(best.misclassified)} of {_amount(examples.total)}"
    wrong = f"{wrong} rows" if examples.weight_name is None else f"a weight of {wrong}"
    if best.optimal:
        scope = "of any depth" if best.error == fitted.forced_error else f"of depth at most {best.depth}"
        yield f"The best tree {scope} misclassifies {wrong} ({percent(best.error)}):"
    else:
        yield f"The best tree so far misclassifies {wrong} ({percent(best.error)}):"
    yield ""
    yield draw(_annotated(best.tree, examples, np.arange(examples.table.rows)), partial(_leaf, examples))


def draw_table_tree(tree: Tree[ColumnTest], examples: Examples | None) -> str:
    """A tree on its own. Its leaves show the table's labels, or 0 and 1 if there is no table."""
    return harmless(draw(map_tests(tree, lambda test: (str(test), "")), partial(_leaf, examples)))


def _leaf(examples: Examples | None, label: bool) -> str:
    if examples is None:
        return str(int(label))
    return f"{examples.labels.name}: {spelled(examples.labels.classes[int(label)])}"


def _annotated(tree: Tree[ColumnTest], examples: Examples, rows: Indices) -> Tree[tuple[str, str]]:
    if isinstance(tree, Leaf):
        return tree
    column = examples.columns[tree.test.column]
    passing = passes(tree.test, column, column.codes[rows])
    yes, no = _annotated(tree.yes, examples, rows[passing]), _annotated(tree.no, examples, rows[~passing])
    return Node((str(tree.test), plural(len(rows), "row")), yes, no)


def _conflicts(fitted: Fitted) -> Iterator[str]:
    examples, groups = fitted.examples, len(fitted.conflicts.starts)
    if not groups:
        return
    forced = f"{_amount(fitted.forced_error * examples.total)} ({percent(fitted.forced_error)})"
    yield f"No test splits these rows, yet their labels differ (case 1). They force an error of {forced}:"
    names, truth = [spelled(value) for value in examples.labels.classes], examples.labels.truth
    for group in islice(fitted.conflicts.groups(), _SHOWN_CONFLICTS):
        sides = (f"{names[label]!r} on {_places(examples, group[truth[group] == label])}" for label in (1, 0))
        yield f"  {'; '.join(sides)}"
    if groups > _SHOWN_CONFLICTS:
        yield f"  and {plural(groups - _SHOWN_CONFLICTS, 'more group')}"


def _places(examples: Examples, rows: Indices) -> str:
    lines = examples.table.lines
    noun, shown = ("row", rows[:_SHOWN_ROWS]) if lines is None else ("line", lines[rows[:_SHOWN_ROWS]])
    more = f" and {len(rows) - _SHOWN_ROWS} more" if len(rows) > _SHOWN_ROWS else ""
    return f"{noun}{'s' * (len(rows) > 1)} {', '.join(map(str, shown))}{more}"


def _checked(fitted: Fitted) -> Iterator[str]:
    yield "Each tree's error was recounted from the rows."
    if fitted.checked and fitted.curve[-1].error == fitted.forced_error > 0:
        yield "The groups above prove that no tree over these tests beats this one."
    elif fitted.answer == math.inf:
        yield "The groups above prove the answer."
    if any(level.lower_bound > fitted.forced_error for level in fitted.curve):
        yield "That no tree of a given depth does better rests on the search; no certificate covers it."
