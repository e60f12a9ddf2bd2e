"""Bounds on the VC dimension, as Lean proofs."""

from __future__ import annotations

from collections.abc import Sequence

from setalg.kernel.logic.solver import Solver
from setalg.kernel.logic.terms import evaluate
from setalg.kernel.rules.vc.shattering import realised, unknown_points
from setalg.kernel.values.domain import Point
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.stump import Stump
from setalg.lean.classes import Class
from setalg.lean.depth import labels
from setalg.lean.formulas import Unsupported, list_text, names
from setalg.lean.limits import along
from setalg.lean.orders import Order
from setalg.lean.props import TRUE, all_of
from setalg.subjects.membership.traces import find_traces


def at_least(own: Class, points: Sequence[Point], witnesses: Sequence[Stump]) -> str:
    """The theorem that the dimension is at least the number of points. Witness k gives them the labelling k."""
    script, values = own.script, [own.x.at(point) for point in points]
    script.uses("Dimension")
    each = []
    for labelling, ray in enumerate(map(own.ray, witnesses)):
        base = own.p.at(ray.values)
        guard, body = along(script, own.guard, 0, ray.moves), along(script, own.body, 0, ray.moves)
        found = script.obligation(
            [], [], guard.limit(base) & labels([body.limit(base, x) for x in values], labelling)
        )
        settles = "(.const True)"
        for at, x in reversed(list(enumerate(values))):
            settles = (
                f"(Filter.Settles.and {body.proof(base, x)}{'' if labelling >> at & 1 else '.not'} {settles})"
            )
        each.append(
            f"({guard.proof(base)}.and {settles}).witness {found}" if ray.moves else f"⟨{base.text}, {found}⟩"
        )
    inside = script.obligation([], [], all_of([*map(own.domain, values), TRUE]))
    sizes = f"{len(points)} rfl {list_text(range(len(each)))} (by decide +kernel)"
    listed = ",\n    ".join([*each, "trivial"])
    proof = f"every_labelling {list_text(x.text for x in values)} {sizes} {inside}\n    ⟨{listed}⟩"
    return script.theorem("shattered", f"VCAtLeast {own.text} {len(points)}", proof)


def at_most(own: Class, bound: int, labellings: Sequence[int]) -> str:
    """The theorem that the dimension is at most `bound`: no more points, in order, have all these labellings."""
    script, order = own.script, Order(own.script, own.x)
    script.uses("Dimension")
    points = [own.x.copy(f"x{at}") for at in range(bound + 1)]
    parameters = [own.p.copy(f"p{at}") for at in range(len(labellings))]
    realising = [
        own.guard(p) & labels([own.body(p, x) for x in points], labelling)
        for p, labelling in zip(parameters, labellings, strict=True)
    ]
    inside = all_of([*map(own.domain, points), TRUE])
    none = script.obligation([*points, *parameters], [order.chain(points), inside, *realising])
    lines = [
        f"forbidden_labellings {bound + 1} {order.arguments()} fun{names(points)} order inside realised =>",
        *(f"(realised {labelling}).elim fun p{at} labels{at} =>" for at, labelling in enumerate(labellings)),
        f"{none} order inside" + "".join(f" labels{at}" for at in range(len(labellings))),
    ]
    return script.theorem("forbidden", f"VCAtMost {own.text} ({bound})", "\n    ".join(lines))


def find_forbidden(hypotheses: Hypotheses, bound: int) -> list[int]:
    """Labellings that no `bound` + 1 points in order all have. Each is one that some points lack."""
    points, ordered = unknown_points(hypotheses.domain, bound + 1)
    solver, labellings = Solver(ordered), []
    while (model := solver.solve()) is not None:
        traces, _ = find_traces(
            hypotheses, [tuple(evaluate(value, model) for value in point) for point in points]
        )
        missing = next((labelling for labelling in range(2 << bound) if labelling not in traces), None)
        if missing is None:
            raise Unsupported("more points are shattered than it says")
        labellings.append(missing)
        solver.add(realised(hypotheses, points, missing))
    return labellings
