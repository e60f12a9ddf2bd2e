"""Decision trees over tests of any kind: sets, stumps or column numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Generic, TypeAlias, TypeVar

from setalg.kernel.records import record

T = TypeVar("T")
U = TypeVar("U")


@record
class Leaf:
    """The tree that gives every point one label."""

    label: bool


@record
class Node(Generic[T]):
    """Points that pass `test` go to `yes`, the others to `no`."""

    test: T
    yes: Tree[T]
    no: Tree[T]


Tree: TypeAlias = Leaf | Node[T]


def fold(tree: Tree[T], leaf: Callable[[bool], U], node: Callable[[T, U, U], U]) -> U:
    """Combine a tree from its leaves upwards."""
    if isinstance(tree, Leaf):
        return leaf(tree.label)
    return node(tree.test, fold(tree.yes, leaf, node), fold(tree.no, leaf, node))


def depth(tree: Tree[T]) -> int:
    """The number of tests on the longest path.

    >>> depth(Node("a", Leaf(True), Node("b", Leaf(True), Leaf(False))))
    2
    """
    return fold(tree, lambda _: 0, lambda _, yes, no: 1 + max(yes, no))


def tests(tree: Tree[T]) -> Iterator[T]:
    """The test of each inner node, root first and `yes` before `no`."""
    if isinstance(tree, Node):
        yield tree.test
        yield from tests(tree.yes)
        yield from tests(tree.no)


def map_tests(tree: Tree[T], change: Callable[[T], U]) -> Tree[U]:
    """The same shape with each test replaced."""
    if isinstance(tree, Leaf):
        return tree
    return Node(change(tree.test), map_tests(tree.yes, change), map_tests(tree.no, change))


def label(tree: Tree[T], passes: Callable[[T], bool]) -> bool:
    """The label of a point, given which tests it passes."""
    while isinstance(tree, Node):
        tree = tree.yes if passes(tree.test) else tree.no
    return tree.label
