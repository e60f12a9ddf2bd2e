"""Points in lexicographic order, as several lemmas of the prelude take them."""

from __future__ import annotations

from collections.abc import Sequence

from setalg.kernel.logic.formulas import all_of as conjunction
from setalg.kernel.logic.formulas import eq
from setalg.kernel.values.domain import in_order
from setalg.lean.formulas import Group, Value
from setalg.lean.props import TRUE, Prop, all_of, any_of
from setalg.lean.script import Script


class Order:
    """The lexicographic order on the tuples of a group."""

    def __init__(self, script: Script, x: Group) -> None:
        self._script, self._x, y = script, x, x.copy("y")
        self._before = script.predicate("before", [x, y], in_order(x.value.terms, y.value.terms))

    def arguments(self) -> str:
        """The order, with the proofs that it is transitive and total."""
        before, x, y, z = self._before, self._x, self._x.copy("y"), self._x.copy("z")
        transitive = self._script.obligation([x, y, z], [before(x, y), before(y, z)], before(x, z))
        total = self._script.obligation([x, y], [], any_of([same_point(x, y), before(x, y), before(y, x)]))
        return f"{before.name} (fun x y z => {transitive}) (fun x y => {total})"

    def chain(self, points: Sequence[Group]) -> Prop:
        """What `Chain` of the prelude unfolds to."""
        return all_of([*map(self._before, points, points[1:]), TRUE])


def same_point(x: Group | Value, y: Group | Value) -> Prop:
    left, right = (z.value if isinstance(z, Group) else z for z in (x, y))
    return Prop(f"({left.text} = {right.text})", conjunction(map(eq, left.terms, right.terms)))
