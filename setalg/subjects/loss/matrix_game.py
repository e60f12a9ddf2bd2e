"""Zero-sum games with a 0/1 matrix, solved in fractions.

HiGHS, if it is installed, proposes both strategies in floats. They are rounded to fractions and kept
only if they confirm each other. Otherwise its basis is solved exactly, or else the solver finds a pair.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from importlib.util import find_spec

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import eq, le
from setalg.kernel.logic.solver import solve
from setalg.kernel.logic.terms import Sort, Var, term, total
from setalg.kernel.values.finite import positions

Strategy = list[Fraction]

_DENOMINATOR = 10**6


def solve_game(columns: Sequence[int], rows: int) -> tuple[Fraction, Strategy, Strategy]:
    """The value, and the strategies of the row player, who maximises, and of the column player.

    Bit i of a column is its entry in row i.

    >>> solve_game([0b01, 0b10], 2)[0]
    Fraction(1, 2)
    """
    found = _by_simplex(columns, rows) if find_spec("highspy") else None
    if found := found or _by_solver(columns, rows):
        return found
    raise Undecided("the solver found no equilibrium of the game")


def _by_simplex(columns: Sequence[int], rows: int) -> tuple[Fraction, Strategy, Strategy] | None:
    """Maximise v, where the masses sum to 1 and give each column at least v. The duals are the shares."""
    import highspy

    budget.spend(len(columns) * rows)
    program = highspy.Highs()
    program.setOptionValue("output_flag", False)
    program.setOptionValue("time_limit", max(0.01, min(budget.seconds_left(), 1e9)))
    program.addVars(rows + 1, [0.0] * (rows + 1), [highspy.kHighsInf] * (rows + 1))
    program.changeColCost(rows, -1.0)
    for column in columns:
        used = [*positions(column), rows]
        program.addRow(0.0, highspy.kHighsInf, len(used), used, [1.0] * (len(used) - 1) + [-1.0])
    program.addRow(1.0, 1.0, rows, list(range(rows)), [1.0] * rows)
    program.run()
    solution = program.getSolution()
    masses, shares = (
        [
            Fraction(abs(value)).limit_denominator(_DENOMINATOR) if value else Fraction(0)
            for value in values[:-1]
        ]
        for values in (solution.col_value, solution.row_dual)
    )
    if found := _confirmed(columns, masses, shares):
        return found
    basis, basic = program.getBasis(), highspy.HighsBasisStatus.kBasic
    used = [row for row, status in enumerate(basis.col_status[:-1]) if status == basic]
    tight = [at for at, status in enumerate(basis.row_status[:-1]) if status != basic]
    return _at_vertex(columns, rows, used, tight) if len(used) == len(tight) else None


def _at_vertex(
    columns: Sequence[int], rows: int, used: list[int], tight: list[int]
) -> tuple[Fraction, Strategy, Strategy] | None:
    """The strategies on a square part of the game that leave the other player indifferent there."""
    from sympy import ZZ
    from sympy.polys.matrices import DM

    entries = [[*(columns[at] >> row & 1 for row in used), -1] for at in tight]
    matrix = DM([*entries, [*[1] * len(used), 0]], ZZ)
    if not matrix.det():
        return None
    inverse = matrix.inv_den()[0].to_list()

    def strategy(places: list[int], values: list[int], size: int) -> Strategy:
        shares = {
            place: Fraction(int(value), int(sum(values))) for place, value in zip(places, values, strict=True)
        }
        return [shares.get(place, Fraction(0)) for place in range(size)]

    masses = strategy(used, [line[-1] for line in inverse[:-1]], rows)
    return _confirmed(columns, masses, strategy(tight, inverse[-1][:-1], len(columns)))


def _confirmed(
    columns: Sequence[int], masses: Strategy, shares: Strategy
) -> tuple[Fraction, Strategy, Strategy] | None:
    if sum(masses) != 1 or sum(shares) != 1 or min(*masses, *shares) < 0:
        return None
    used = [(row, mass) for row, mass in enumerate(masses) if mass]
    mixed = [(column, share) for column, share in zip(columns, shares, strict=True) if share]
    low = min(sum((mass for row, mass in used if column >> row & 1), Fraction(0)) for column in columns)
    high = max(sum(share for column, share in mixed if column >> row & 1) for row in range(len(masses)))
    return (low, masses, shares) if low == high else None


def _by_solver(columns: Sequence[int], rows: int) -> tuple[Fraction, Strategy, Strategy] | None:
    """Two strategies each of which secures the same value."""
    value = Var("value", Sort.Q)
    masses = {row: Var(f"mass{row}", Sort.Q) for row in range(rows)}
    shares = {at: Var(f"share{at}", Sort.Q) for at in range(len(columns))}
    model = solve(
        *(le(0, variable.term) for variable in (*masses.values(), *shares.values())),
        *(eq(total(variable.term for variable in side.values()), 1) for side in (masses, shares)),
        *(
            le(value.term, total(v.term for row, v in masses.items() if column >> row & 1))
            for column in columns
        ),
        *(
            le(total(v.term for at, v in shares.items() if columns[at] >> row & 1), value.term)
            for row in range(rows)
        ),
    )
    if model is None:
        return None

    def strategy(side: dict[int, Var]) -> Strategy:
        return [Fraction(term(model[variable]).constant) for variable in side.values()]

    return Fraction(term(model[value]).constant), strategy(masses), strategy(shares)
