"""Trees over a table's columns, one at a time and as the Rashomon set."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from setalg.api.branching import Branching
from setalg.errors import InputError
from setalg.kernel.values import tree as trees
from setalg.kernel.values.tree import Node, Tree
from setalg.solve.optimal.problem import whole_weights
from setalg.solve.optimal.rashomon import Rashomon
from setalg.subjects.tables.column_tests import ColumnTest
from setalg.subjects.tables.examples import Examples, load, match_columns, predict
from setalg.subjects.tables.explain import draw_table_tree


class TableTree(Branching[ColumnTest]):
    """Rows that pass `test` go on to `yes`, the others to `no`. Each is a tree, or 1 for the positive label, or 0.

    >>> print(TableTree(ColumnTest("age", "<=", 30), 0, 1))
    age ≤ 30 ?
    ├─ yes → 0
    └─ no  → 1
    """

    _examples: Examples | None = None

    def __init__(self, test: ColumnTest, yes: Self | int, no: Self | int) -> None:
        if not isinstance(test, ColumnTest):
            raise InputError("the test of a table's tree is a ColumnTest")
        self._value = Node(test, self._branch(yes), self._branch(no))

    @classmethod
    def _on(cls, tree: Tree[ColumnTest], examples: Examples | None) -> Self:
        made = cls._of(tree)
        made._examples = examples
        return made

    def _part(self, tree: Tree[ColumnTest]) -> Self:
        return self._on(tree, self._examples)

    @property
    def test(self) -> ColumnTest | None:
        """The root's test; None for a leaf."""
        return self._value.test if isinstance(self._value, Node) else None

    def predict(self, rows: Any) -> NDArray[Any]:
        """The label of each of `rows`, which have the columns that the tree was fitted on."""
        if self._examples is None:
            raise InputError("only a tree that comes from a fit knows its columns and labels")
        features, classes = self._examples.table, self._examples.labels.classes
        table = load(rows, features.columns[0].name if features.columns and features.named else None)
        truth = predict(self._value, match_columns(table, features), table.rows)
        mixed = isinstance(classes[0], str) != isinstance(classes[1], str)
        return np.array(classes, object if mixed else None)[truth.astype(np.intp)]

    def __eq__(self, other: object) -> bool:
        return self._value == other._value if isinstance(other, TableTree) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value)

    def __str__(self) -> str:
        return draw_table_tree(self._value, self._examples)

    def __repr__(self) -> str:
        return trees.fold(self._value, lambda label: str(int(label)), "tree({}, {}, {})".format)


class TableRashomon:
    """The trees over a table's tests up to a depth and an error: `count()` them, iterate, or ask `in`."""

    def __init__(self, examples: Examples, depth: int, error: Fraction) -> None:
        whole = whole_weights(examples.weights.whole, examples.table.rows)[0]
        self._examples, self._depth, self._error = examples, depth, error
        self._numbers = {test: number for number, test in enumerate(examples.tests)}
        self._trees = Rashomon(examples.matrix, examples.labels.truth, depth, error * int(whole.sum()), whole)

    def count(self) -> int:
        """The number of trees without idle tests, found without listing them."""
        return self._trees.count()

    def __len__(self) -> int:
        return self.count()

    def __repr__(self) -> str:
        return f"<TableRashomon: depth at most {self._depth}, error at most {self._error}>"

    def __iter__(self) -> Iterator[TableTree]:
        test = self._examples.tests.__getitem__
        return (TableTree._on(trees.map_tests(tree, test), self._examples) for tree in self._trees)

    def __contains__(self, tree: object) -> bool:
        if not isinstance(tree, TableTree):
            return False
        return trees.map_tests(tree._value, lambda test: self._numbers.get(test, -1)) in self._trees
