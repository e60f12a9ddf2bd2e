"""Seeded simulations of random samples, beside the bounds of VC theory."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from setalg.api.arguments import as_integer, public
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.render.pictures.charts import failure_curves
from setalg.render.text import aligned
from setalg.subjects.vc.simulation import Rates, failure_rates

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, repr=False)
class Simulation:
    """Observed failure rates beside their bounds. It illustrates the theorems, and proves nothing."""

    rates: tuple[Rates, ...]
    _trials: int
    _title: str

    def plot(self) -> Figure:
        """The rates as a matplotlib figure."""
        rates, trials = self.rates, self._trials
        panels = {
            "not ε-representative": [(r.unrepresentative / trials, r.representative_bound) for r in rates],
            "not an ε-net": [(r.not_nets / trials, r.net_bound) for r in rates],
        }
        return failure_curves([row.size for row in rates], panels, self._title)

    def __repr__(self) -> str:
        cells = [["m", "not representative", "bound", "not a net", "bound"]]
        for row in self.rates:
            far, missed = row.unrepresentative / self._trials, row.not_nets / self._trials
            shares = (far, row.representative_bound, missed, row.net_bound)
            cells.append([str(row.size), *(f"{min(share, 1):.3g}" for share in shares)])
        return "\n".join([self._title, *aligned(cells)])


@public
def simulate(
    hypotheses: Hypotheses,
    epsilon: Fraction,
    distribution: Distribution,
    sizes: Iterable[int],
    *,
    trials: int = 200,
    seed: int = 0,
) -> Simulation:
    """Draw samples of each size, and count those that are not ε-representative, and those that are not ε-nets.

    >>> simulate("{ {1..b} : b in Z }", 0.25, "uniform(X)", [1000], domain="{1..8}")
    Simulation: ε = 1/4, 200 samples of each size, seed 0
       m  not representative   bound  not a net      bound
    1000                   0  0.0146          0  1.04e-124
    """
    counts = sorted(
        {as_integer(size, "size") for size in (sizes if isinstance(sizes, Iterable) else [sizes])}
    )
    rates = failure_rates(hypotheses, distribution, epsilon, counts, trials, seed)
    return Simulation(rates, trials, f"Simulation: ε = {epsilon}, {trials} samples of each size, seed {seed}")
