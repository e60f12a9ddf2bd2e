"""What trees over sets and trees over a table's columns have in common."""

from __future__ import annotations

from typing import Self, TypeVar

from setalg.api.wrapping import Wrapper
from setalg.errors import InputError
from setalg.kernel.values import tree as trees
from setalg.kernel.values.tree import Leaf, Node

T = TypeVar("T")


class Branching(Wrapper[trees.Tree[T]]):
    """A public tree, which can be taken apart."""

    def _part(self, tree: trees.Tree[T]) -> Self:
        """A subtree, with whatever else this tree knows."""
        raise NotImplementedError

    @classmethod
    def _branch(cls, side: Self | int) -> trees.Tree[T]:
        if isinstance(side, cls):
            return side._value
        if not (isinstance(side, int) and side in (0, 1)):
            raise InputError("a branch of a tree is a tree, 0 or 1")
        return Leaf(bool(side))

    @property
    def depth(self) -> int:
        """The number of tests on the longest path."""
        return trees.depth(self._value)

    @property
    def label(self) -> bool | None:
        """The label of a leaf; None for any other tree."""
        return self._value.label if isinstance(self._value, Leaf) else None

    @property
    def yes(self) -> Self | None:
        """The tree for what passes the root's test; None for a leaf."""
        return self._part(self._value.yes) if isinstance(self._value, Node) else None

    @property
    def no(self) -> Self | None:
        """The tree for the rest; None for a leaf."""
        return self._part(self._value.no) if isinstance(self._value, Node) else None
