"""How deep a tree a table or a model needs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from setalg.api.tables.trees import TableRashomon, TableTree
from setalg.errors import InputError
from setalg.kernel.logic.budget import time_limit
from setalg.solve.optimal.engine import Engine
from setalg.subjects.tables.arrays import column_from, table_from
from setalg.subjects.tables.column_tests import ColumnTest, Thresholds
from setalg.subjects.tables.columns import listing
from setalg.subjects.tables.decide import Fitted, fit_examples
from setalg.subjects.tables.examples import gather, is_name, load, match_columns, predict
from setalg.subjects.tables.explain import describe_fit, percent
from setalg.subjects.tables.targets import read_share

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_HELD_OUT_PART = 4


@dataclass(frozen=True)
class Level:
    """The best tree found of at most `depth` levels. `error` and `lower_bound` are shares of the weight."""

    depth: int
    tree: TableTree
    error: Fraction
    lower_bound: Fraction
    misclassified: int | Fraction
    optimal: bool


@dataclass(frozen=True, eq=False, repr=False)
class TableFit:
    """The best tree at each depth for a table. Print it for the whole account."""

    _fitted: Fitted

    @property
    def curve(self) -> tuple[Level, ...]:
        """The result at depths 0, 1, 2, …. It ends early where no deeper tree does better."""
        examples = self._fitted.examples
        return tuple(
            Level(
                one.depth,
                TableTree._on(one.tree, examples),
                one.error,
                one.lower_bound,
                one.misclassified,
                one.optimal,
            )
            for one in self._fitted.curve
        )

    @property
    def tree(self) -> TableTree:
        """The best tree."""
        return self.curve[-1].tree

    @property
    def depth(self) -> int:
        """The depth of `tree`."""
        return self.tree.depth

    @property
    def error(self) -> Fraction:
        """The share of the rows' weight that `tree` gets wrong."""
        return self.curve[-1].error

    @property
    def misclassified(self) -> int | Fraction:
        """The rows that `tree` gets wrong, each counted by its weight."""
        return self.curve[-1].misclassified

    @property
    def optimal(self) -> bool:
        """Whether the search settled what was asked, as it does unless it is interrupted."""
        return self._fitted.answer is not None and self.curve[-1].optimal

    @property
    def forced_error(self) -> Fraction:
        """The error that every tree over `tests` makes, however deep."""
        return self._fitted.forced_error

    @property
    def conflicts(self) -> list[list[int]]:
        """The groups of rows, counted from 0, that no test splits but whose labels differ."""
        return [group.tolist() for group in self._fitted.conflicts.groups()]

    @property
    def tests(self) -> tuple[ColumnTest, ...]:
        """The tests that were offered. The trees are optimal over these."""
        return self._fitted.examples.tests

    @property
    def notes(self) -> tuple[str, ...]:
        """Whatever was skipped or interpreted in reading the table."""
        return self._fitted.examples.table.notes

    def least_depth(self, error: float | Fraction | str) -> int | float:
        """The least depth of a tree with at most this error, or `math.inf`, as far as `curve` settles it."""
        return self._fitted.least_depth(read_share(error))

    def predict(self, rows: Any) -> NDArray[Any]:
        """The label that `tree` gives each of `rows`, which have the columns that it was fitted on."""
        return self.tree.predict(rows)

    def rashomon(self, error: float | Fraction | str, depth: int | None = None) -> TableRashomon:
        """All trees over `tests` with at most this error, up to `depth` (by default that of the fit)."""
        fitted = self._fitted
        own = self.depth if fitted.depth is None else fitted.depth
        return TableRashomon(fitted.examples, own if depth is None else depth, read_share(error))

    def plot(self) -> Figure:
        """Error against depth, as a matplotlib figure."""
        from setalg.render.pictures.charts import error_curve

        return error_curve(self._fitted.curve, self.forced_error, self._fitted.target)

    def __str__(self) -> str:
        return describe_fit(self._fitted)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: depth {self.depth}, error {self.error}, optimal {self.optimal}>"


@dataclass(frozen=True, eq=False, repr=False)
class Distillation(TableFit):
    """A fit to a model's predictions, with the share of held-out rows on which tree and model agree."""

    fidelity: Fraction
    held_out_rows: int

    def __str__(self) -> str:
        agreeing = f"{self.fidelity * self.held_out_rows} of {self.held_out_rows} held-out rows"
        fidelity = f"Fidelity: the tree agrees with the model on {agreeing} ({percent(self.fidelity)})."
        return f"{super().__str__()}\n{fidelity}"


def fit(
    table: Any,
    label: Any,
    *,
    depth: int | None = None,
    error: float | Fraction | str | None = None,
    weight: Any = None,
    positive: object = None,
    thresholds: Thresholds = "auto",
    categorical: Sequence[str] = (),
    ignore: Sequence[str] = (),
    names: Sequence[str] | None = None,
    header: bool | None = None,
    decimal: Literal["point", "comma"] | None = None,
    timeout: float | None = None,
    engine: Engine = "auto",
    jobs: int | None = None,
) -> TableFit:
    """The best tree of each depth up to `depth` (3 by default), or until one errs by at most `error`.

    `table` is a file's path, an array, a data frame or a mapping of columns. `label` and `weight`
    name a column or give a value for each row. After `timeout` seconds of search, or Ctrl-C, the
    result holds the best tree so far.

    >>> result = fit({"age": [20, 30, 40, 50], "buys": ["no", "yes", "yes", "no"]}, "buys", error=0)
    >>> [level.misclassified for level in result.curve]
    [2, 1, 0]
    >>> print(result.tree.test)
    age ≤ 25
    """
    if depth is not None and error is not None:
        raise InputError("give a depth or an error, not both")
    target = None if error is None else read_share(error)
    examples = gather(
        load(table, str(label) if is_name(label) else None, names, header, decimal),
        label,
        weight=weight,
        positive=positive,
        thresholds=thresholds,
        categorical=categorical,
        ignore=ignore,
    )
    with time_limit(checked_timeout(timeout)):
        return TableFit(fit_examples(examples, depth, target, engine, jobs))


def distil(
    model: Any,
    rows: Any,
    error: float | Fraction | str,
    *,
    held_out: Any = None,
    seed: int = 0,
    thresholds: Thresholds = "auto",
    categorical: Sequence[str] = (),
    names: Sequence[str] | None = None,
    timeout: float | None = None,
    engine: Engine = "auto",
    jobs: int | None = None,
) -> Distillation:
    """The shallowest tree that disagrees with a binary `model` on at most a share `error` of `rows`.

    `model` has a `predict` method or is a function of the rows. Fidelity is measured on `held_out`,
    or else on a quarter of `rows` that `seed` picks and the search does not see.

    >>> points = np.random.default_rng(0).integers(10, size=(400, 2))
    >>> result = distil(lambda rows: (rows > 4).all(axis=1), points, error=0)
    >>> result.depth, result.fidelity
    (2, Fraction(1, 1))
    """
    target = read_share(error)
    table, answers = table_from(rows, names), _predictions(model, rows)
    if len(answers) != table.rows:
        raise InputError(f"the model gave {len(answers)} predictions for {table.rows} rows")
    if held_out is None:
        aside = np.random.default_rng(seed).permutation(table.rows) < -(-table.rows // _HELD_OUT_PART)
        unseen, unseen_answers = table.take(aside), answers[aside]
        table, answers = table.take(~aside), answers[~aside]
    else:
        unseen, unseen_answers = table_from(held_out, names), _predictions(model, held_out)
    if not table.rows or not unseen.rows or len(unseen_answers) != unseen.rows:
        raise InputError("distilling needs a row to fit and a row to hold out, each with a prediction")
    outputs = column_from("model", np.concatenate([answers, unseen_answers]))
    if len(outputs.values) > 2:
        hint = "Pass a function that returns one of two labels, such as: lambda rows: model(rows) > 0.5"
        raise InputError(f"the model is not binary: it predicts {listing(outputs.values, 4)}", hint=hint)
    examples = gather(table, answers, thresholds=thresholds, categorical=categorical, label_name="model")
    with time_limit(checked_timeout(timeout)):
        fitted = fit_examples(examples, None, target, engine, jobs)
    truth = predict(fitted.curve[-1].tree, match_columns(unseen, examples.table), unseen.rows)
    # The first row fitted says which of the model's two outputs the tree calls positive.
    expected = (outputs.codes[table.rows :] == outputs.codes[0]) == examples.labels.truth[0]
    return Distillation(fitted, Fraction(int((truth == expected).sum()), unseen.rows), unseen.rows)


def checked_timeout(timeout: float | None) -> float | None:
    """Insist on a positive number of seconds, or None."""
    if timeout is not None and not (isinstance(timeout, int | float) and timeout > 0):
        raise InputError(f"the timeout must be a positive number of seconds, not {timeout!r}")
    return timeout


def _predictions(model: Any, rows: Any) -> NDArray[Any]:
    function = getattr(model, "predict", model)
    if not callable(function):
        raise InputError(f"a model has a predict method or is a function, unlike this {type(model).__name__}")
    answers = np.asarray(function(rows))
    if answers.ndim == 0 or answers.size != len(answers):
        raise InputError(f"the model must predict one label for each row, but gave the shape {answers.shape}")
    return answers.ravel()
