"""Rows that no test splits but whose labels differ: case 1 of the trichotomy, on a table."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import numpy as np

from setalg.solve.optimal.problem import Booleans, Indices, merge_rows
from setalg.subjects.tables.column_tests import passes
from setalg.subjects.tables.examples import Examples
from setalg.subjects.tables.targets import RowWeights


@dataclass(frozen=True, eq=False)
class Conflicts:
    """The conflicting `rows`, in groups that begin at `starts`, and the share of error that they force."""

    rows: Indices
    starts: Indices
    forced_error: Fraction

    def groups(self) -> Iterator[Indices]:
        """The rows of each group."""
        return (self.rows[start:end] for start, end in pairwise([*self.starts.tolist(), len(self.rows)]))


def find_conflicts(examples: Examples) -> Conflicts:
    """Every tree gives a group one label, so it errs on the weight of the lighter label.

    That each group agrees on every test is confirmed from the rows' values.
    """
    groups, distinct = merge_rows(_signatures(examples))
    truth, whole = examples.labels.truth, examples.weights.whole
    masses = np.zeros((2, len(distinct)), whole.dtype)
    np.add.at(masses, (truth.astype(np.intp), groups), whole)
    lighter = masses.min(axis=0)
    rows = np.flatnonzero((lighter > 0)[groups])
    rows = rows[np.argsort(groups[rows], kind="stable")]
    opens = np.diff(groups[rows], prepend=-1) != 0
    columns = examples.columns
    for test in examples.tests if len(rows) else ():
        outcomes = passes(test, columns[test.column], columns[test.column].codes[rows])
        if ((outcomes[1:] != outcomes[:-1]) & ~opens[1:]).any():
            raise RuntimeError(f"the test {test} splits rows that were taken to agree")
    return Conflicts(
        rows,
        np.flatnonzero(opens),
        RowWeights(lighter, examples.weights.scale).of(slice(None)) / examples.total,
    )


def _signatures(examples: Examples) -> Booleans:
    """A short row of bits for each row, equal just where no test tells two rows apart."""
    if not examples.groups:
        return examples.matrix
    ranks = [
        np.ascontiguousarray(group.ranks).view(np.uint8).reshape(len(group.ranks), -1)
        for group in examples.groups
    ]
    return np.unpackbits(np.hstack(ranks), axis=1).view(bool)
