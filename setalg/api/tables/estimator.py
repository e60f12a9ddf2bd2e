"""The optimal tree as a scikit-learn classifier. Importing this module imports scikit-learn."""

from __future__ import annotations

import warnings
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from setalg.api.tables.fits import TableFit, checked_timeout
from setalg.errors import InputError, import_extra
from setalg.kernel.logic.budget import time_limit
from setalg.solve.optimal.engine import Engine
from setalg.solve.optimal.solver import DEEPEST
from setalg.subjects.tables.arrays import column_from, table_from
from setalg.subjects.tables.column_tests import Thresholds
from setalg.subjects.tables.columns import Table, listing
from setalg.subjects.tables.decide import DEFAULT_DEPTH, fit_examples
from setalg.subjects.tables.examples import gather, leaves, match_columns, predict
from setalg.subjects.tables.targets import read_share, read_weights

base: Any = import_extra("sklearn.base", "tables")
joblib = import_extra("joblib", "tables")
exceptions = import_extra("sklearn.exceptions", "tables")
multiclass = import_extra("sklearn.utils.multiclass", "tables")
validation = import_extra("sklearn.utils.validation", "tables")


class OptimalTreeClassifier(base.ClassifierMixin, base.BaseEstimator):  # type: ignore[misc]
    """The shallowest tree with training error at most `error`, or else the best of depth `max_depth`.

    It takes two classes, missing values, and data frames with text columns. After `fit`, `result_`
    is the `TableFit`. A `timeout` that cuts the search short gives a ConvergenceWarning.

    >>> OptimalTreeClassifier(max_depth=1).fit([[1], [2], [8], [9]], ["a", "a", "b", "b"]).predict([[7]])
    array(['b'], dtype='<U1')
    """

    def __init__(
        self,
        max_depth: int | None = DEFAULT_DEPTH,
        *,
        error: float = 0.0,
        thresholds: Thresholds = "auto",
        timeout: float | None = None,
        engine: Engine = "auto",
        n_jobs: int | None = None,
    ) -> None:
        self.max_depth = max_depth
        self.error = error
        self.thresholds = thresholds
        self.timeout = timeout
        self.engine = engine
        self.n_jobs = n_jobs

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.input_tags.allow_nan = True
        return tags

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> OptimalTreeClassifier:
        """Search for the tree. Rows of weight zero play no part, not even in placing thresholds."""
        if y is None:
            raise InputError("fit requires y to be passed, but the target y is None")
        y = validation.column_or_1d(y, warn=True) if not (isinstance(y, np.ndarray) and y.ndim == 1) else y
        table = self._table(X, reset=True)
        if y.dtype.kind not in "biuU":
            validation.assert_all_finite(y, input_name="y")
            multiclass.check_classification_targets(y)
        self.classes_, numbers = np.unique(y, return_inverse=True)
        if len(self.classes_) > 2:
            raise InputError(
                f"Only binary classification is supported. But y holds {listing(map(str, self.classes_))}",
                hint="Wrap the classifier in sklearn.multiclass.OneVsRestClassifier.",
            )
        weights = None
        if sample_weight is not None:
            given = [sample_weight] * table.rows if np.isscalar(sample_weight) else sample_weight
            column = column_from("sample_weight", given)
            validation.check_consistent_length(range(table.rows), y, column.codes)
            kept = read_weights(column, table, []).whole > 0
            table, numbers, weights = (
                table.take(kept),
                numbers[kept],
                np.asarray(column.values)[column.codes[kept]],
            )
        examples = gather(table, numbers, weight=weights, thresholds=self.thresholds)
        names = [str(name) for name in self.classes_]
        examples = replace(examples, labels=replace(examples.labels, classes=(names[0], names[-1])))
        target, jobs = read_share(self.error), 1 if self.n_jobs is None else self.n_jobs
        if isinstance(jobs, Integral) and jobs < 0:
            jobs = joblib.effective_n_jobs(jobs)
        depth = DEEPEST if self.max_depth is None else self.max_depth
        with time_limit(checked_timeout(self.timeout)):
            fitted = fit_examples(examples, depth, target, self.engine, jobs)
        if fitted.stopped and not fitted.curve[-1].optimal:
            warnings.warn(
                f"{fitted.stopped}, so the tree may not be optimal",
                exceptions.ConvergenceWarning,
                stacklevel=2,
            )
        self.result_ = TableFit(fitted)
        self._tree = fitted.curve[-1].tree
        self._features = examples.table
        self._shares = []
        for leaf, rows in leaves(self._tree, examples.columns, table.rows):
            whole, positive = (
                examples.weights.of(part) for part in (rows, rows[examples.labels.truth[rows]])
            )
            self._shares.append(float(positive / whole) if whole else float(leaf.label))
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        """The class of each row."""
        validation.check_is_fitted(self)
        table = self._table(X, reset=False)
        truth = predict(self._tree, match_columns(table, self._features), table.rows)
        return np.asarray(self.classes_[truth.astype(np.intp)])

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """For each row, the shares of the classes among the training rows in its leaf."""
        validation.check_is_fitted(self)
        table = self._table(X, reset=False)
        positive = np.empty(table.rows)
        reached = leaves(self._tree, match_columns(table, self._features), table.rows)
        for share, (_, rows) in zip(self._shares, reached, strict=True):
            positive[rows] = share
        return np.column_stack([1 - positive, positive])[:, : len(self.classes_)]

    def _table(self, X: Any, reset: bool) -> Table:
        # The full check of an array takes longer than a small search.
        plain = type(X) is np.ndarray and X.ndim == 2 and X.size and X.dtype.kind in "biuf"
        if plain or hasattr(X, "columns"):
            validation.validate_data(self, X, reset=reset, skip_check_array=True)
            return table_from(X)
        return table_from(validation.validate_data(self, X, reset=reset, ensure_all_finite="allow-nan"))
