"""Trees of depth two, all at once, from one matrix of correlations.

Write the outcome of test i as xᵢ = ±1, and let cᵢ = Σ s·xᵢ and cᵢⱼ = Σ s·xᵢ·xⱼ. The best tree with
root i errs by (2Σ|s| − maxⱼ |cⱼ + cᵢⱼ| − maxⱼ |cⱼ − cᵢⱼ|)/4; the choice j = i stands for a leaf.

Weights too long for a float are rounded towards zero, which makes each result a lower bound.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from setalg.kernel.logic.budget import spend
from setalg.kernel.values.tree import Leaf, Node, Tree
from setalg.solve.optimal.problem import EXACT_BITS, Booleans, Indices, Integers, Part, blocks

Floats: TypeAlias = NDArray[np.floating[Any]]
Shallow: TypeAlias = tuple[tuple[int, Tree[int]], tuple[int, Tree[int]]]
"""The least error and its tree at depths 1 and 2."""

STORED_TESTS = 4096
"""The most tests whose whole matrix is kept in memory."""
_SINGLE_BITS = 22


@dataclass(frozen=True, eq=False)
class Correlations:
    """The correlations of a part's tests, under its weights divided by 2^shift."""

    part: Part

    @cached_property
    def shift(self) -> int:
        """The number of low bits dropped from each weight. Results are exact when there are none."""
        return max(0, self.part.weight.bit_length() - EXACT_BITS)

    @cached_property
    def _weights(self) -> Floats:
        signed = self.part.signed
        if self.shift:
            signed = np.sign(signed) * (np.abs(signed) >> self.shift)
        return signed.astype(np.float32 if self.part.weight.bit_length() <= _SINGLE_BITS else np.float64)

    @cached_property
    def _matrix(self) -> Floats:
        return _correlate(self.part.passes, self._weights, slice(None))

    def root_errors(self) -> Integers:
        """For each test, the least error at depth two with that test at the root."""
        count, weight = len(self.part.tests), np.abs(self._weights).sum()
        if count <= STORED_TESTS:
            errors = _root_errors(self._matrix, weight)
        else:
            strips = (_correlate(self.part.passes, self._weights, roots) for roots in blocks(count, count))
            errors = np.concatenate([_root_errors(strip, weight) for strip in strips])
        return np.asarray(errors.astype(np.int64).astype(self.part.signed.dtype) << self.shift)

    def shallow_trees(self) -> Shallow:
        """The optima at depths 1 and 2, when there is no shift."""
        part, root = self.part, int(self.root_errors().argmin())
        if len(part.tests) <= STORED_TESTS:
            single, pairs = self._matrix[0], self._matrix[1 + root]
        else:
            single, pairs = _correlate(part.passes, self._weights, slice(root, root + 1))
        return shallow_trees(part.tests, part.weight, part.balance, single, root, pairs)

    def side_errors(self, column: int) -> tuple[int, int]:
        """The least errors at depth two on the failing and the passing side of a test.

        Only the side with fewer rows is computed. The other's matrix is the rest of the whole.
        """
        passing = self.part.passes[:, column]
        light = bool(2 * np.count_nonzero(passing) <= len(passing))
        chosen = passing == light
        weights = self._weights[chosen]
        matrix, weight = _correlate(self.part.passes[chosen], weights, slice(None)), np.abs(weights).sum()
        near = int(_root_errors(matrix, weight).min()) << self.shift
        far = (
            int(_root_errors(self._matrix - matrix, np.abs(self._weights).sum() - weight).min()) << self.shift
        )
        return (far, near) if light else (near, far)


def best_stump(tests: Indices, balance: int, single: NDArray[Any], scale: int = 1) -> tuple[int, Tree[int]]:
    """The greatest of |Σs| and the |cⱼ|, and its leaf or stump. `single` is `scale` times the cⱼ."""
    column = np.abs(single).argmax()
    correlation = int(single[column]) // scale
    if abs(correlation) <= abs(balance):
        return abs(balance), Leaf(balance > 0)
    return abs(correlation), Node(int(tests[column]), Leaf(correlation > 0), Leaf(correlation < 0))


def shallow_trees(
    tests: Indices, weight: int, balance: int, single: NDArray[Any], root: int, pairs: NDArray[Any]
) -> Shallow:
    """The optima, given Σ|s|, Σs, the cⱼ, the best root i at depth two, and its cᵢⱼ."""
    passing = (balance + int(single[root])) // 2
    gain, stump = best_stump(tests, balance, single)
    yes_gain, yes = best_stump(tests, passing, single + pairs, 2)
    no_gain, no = best_stump(tests, balance - passing, single - pairs, 2)
    deeper = Node(int(tests[root]), yes, no) if yes_gain + no_gain > gain else stump
    return ((weight - gain) // 2, stump), ((weight - yes_gain - no_gain) // 2, deeper)


def _correlate(passes: Booleans, weights: Floats, roots: slice) -> Floats:
    """The row of the cⱼ, followed by the row of the cᵢⱼ for each i in `roots`."""
    width = passes.shape[1]
    matrix = np.zeros((1 + len(range(width)[roots]), width), weights.dtype)
    for block in blocks(*passes.shape):
        spend(100 + len(weights[block]) * matrix.size / 10_000 + matrix.size / 100)
        outcomes = passes[block].astype(weights.dtype)
        outcomes += outcomes - 1
        matrix[0] += weights[block] @ outcomes
        matrix[1:] += (outcomes[:, roots] * weights[block, None]).T @ outcomes
    return matrix


def _root_errors(matrix: Floats, weight: np.floating[Any]) -> Floats:
    single, pairs = matrix[0], matrix[1:]
    errors: Floats = (
        2 * weight - np.abs(pairs + single).max(axis=1) - np.abs(pairs - single).max(axis=1)
    ) / 4
    return errors
