"""Exact synthesis, against a breadth-first search over sets of gates."""

from setalg.solve.circuits import has_circuit


def test_the_solver_finds_exactly_the_sets_that_few_gates_compute():
    inputs, everything = [0b0011, 0b0110], 0b1111
    circuits = {frozenset(inputs)}
    for gates in (1, 2, 3, 4):
        circuits = {
            lines | {made}
            for lines in circuits
            for a in lines
            for b in lines
            for made in (a | b, a & b, everything ^ a)
        }
        found = {mask for mask in range(16) if has_circuit(inputs, [1, 2, 4, 8], [mask], gates)}
        assert found == set().union(*circuits)
