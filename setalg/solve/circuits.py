"""Whether a circuit of ∪, ∩ and complement with few gates computes a set: exact synthesis by the solver."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Formula, all_of, any_of, differ, lt, negate, truth
from setalg.kernel.logic.solver import satisfiable
from setalg.kernel.logic.terms import Sort, Var


def flag(name: str) -> Formula:
    """A Boolean unknown."""
    return lt(0, Var(name, Sort.Q).term)


def has_circuit(inputs: Sequence[int], atoms: Sequence[int], wanted: Sequence[int], gates: int) -> bool:
    """Whether at most `gates` operations on `inputs` give one of `wanted`. All are unions of `atoms`.

    >>> [has_circuit([0b1100, 0b1010], [1, 2, 4, 8], [0b0110], gates) for gates in (3, 4)]
    [False, True]
    """
    lines = [[truth(bool(mask & atom)) for atom in atoms] for mask in inputs]
    demands: list[Formula] = []
    earlier: dict[tuple[int, int], Formula] = {}
    for gate in range(gates):
        # A gate that reads one line twice is a complement, or else a copy, which pads a smaller circuit.
        reads = {
            pair: flag(f"reads{gate}_{pair[0]}_{pair[1]}") for pair in combinations(range(len(lines)), 2)
        }
        reads |= {(line, line): flag(f"reads{gate}_{line}") for line in range(len(lines))}
        other, values = flag(f"kind{gate}"), [flag(f"value{gate}_{row}") for row in range(len(atoms))]
        for (left, right), chosen in reads.items():
            budget.spend()
            sides = list(zip(lines[left], lines[right], strict=True))
            plain = [all_of(side) for side in sides]
            changed = [negate(side[0]) if left == right else any_of(side) for side in sides]
            for kind, results in ((other, plain), (negate(other), changed)):
                equal = all_of(negate(differ(*pair)) for pair in zip(values, results, strict=True))
                demands.append(any_of([negate(chosen), kind, equal]))
        # Gates can be sorted so that the later line that each reads never decreases.
        for (_, right), chosen in earlier.items():
            demands.append(
                any_of([negate(chosen), *(now for pair, now in reads.items() if pair[1] >= right)])
            )
        demands.append(any_of(reads.values()))
        lines.append(values)
        earlier = reads
    outputs = (
        all_of(value if mask & atom else negate(value) for value, atom in zip(lines[-1], atoms, strict=True))
        for mask in wanted
    )
    return satisfiable(*demands, any_of(outputs))
