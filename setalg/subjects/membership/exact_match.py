"""Is some hypothesis, or some tree of a small depth, equal to the concept? Instantiation over its parameters."""

from __future__ import annotations

from collections.abc import Sequence

from setalg.errors import Undecided
from setalg.kernel.logic.formulas import all_of, differ, holds, le
from setalg.kernel.logic.solver import Model, satisfiable
from setalg.kernel.logic.terms import Var
from setalg.kernel.rules.membership.depth import rival
from setalg.kernel.values.derived import copies, leaf_variable
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.levels import Level, Reach
from setalg.kernel.values.stump import Ray, Stump
from setalg.kernel.values.tree import Leaf, Node, Tree
from setalg.solve.instantiation import cover
from setalg.solve.minimise import preferring, smallest_model
from setalg.subjects.membership.unknown_stump import Unknown, standing_still, unknown_stump

_PROBES = 6


class Rivals:
    """The members of a level of bounded depth. A search that is cut short goes on where it stopped."""

    def __init__(self, concept: Subset, target: Level) -> None:
        self._target, self._domain = target, concept.domain
        self._unknown = unknown_stump(target.hypotheses, limits=target.closed)
        other = rival(target, limits=target.closed)
        wrong = all_of([concept.domain.formula, differ(other.body, concept.formula)])
        self._loop = cover(other.guard, wrong, concept.domain.variables)

    @property
    def misses(self) -> tuple[Ray, ...]:
        """Points, as terms in a rival's parameters, of which each rival tried gets one wrong."""
        return tuple(self._loop.witnesses)

    def match(self) -> Tree[Stump] | None:
        """A rival that equals the concept, with few limits and small parameters; or None."""
        if (model := self._loop.counterexample()) is None:
            return None
        unknown, single = self._unknown, self._target.reach is Reach.MEMBERS
        nodes = range(1, 2 if single else 2**self._target.depth)

        def at(variables: Sequence[Var], position: int) -> Sequence[Var]:
            return variables if single else copies(variables, position)

        wishes = [standing_still(at(unknown.directions, position)) for position in nodes]
        find, model = preferring(self._loop.counterexample, wishes, model)
        model = smallest_model(
            find, [v for position in nodes for v in at(unknown.ray.base, position)], model, _PROBES
        )
        if single:
            return Node(self._stump(unknown, model), Leaf(True), Leaf(False))

        def below(position: int) -> Tree[Stump]:
            if position not in nodes:
                return Leaf(holds(le(1, leaf_variable(position).term), model))
            stump = self._stump(unknown, unknown.at_node(model, position))
            return Node(stump, below(2 * position), below(2 * position + 1))

        return below(1)

    def _stump(self, unknown: Unknown, model: Model) -> Stump:
        """The stump that is the model's set, which need not exist if a rational parameter is irrational."""
        hypotheses, options = unknown.hypotheses, list(unknown.stumps_in(model))
        if len(options) == 1:
            return options[0]
        parameters = unknown.piece.parameters
        wanted = Ray(tuple(model[parameter] for parameter in parameters)).settle(
            unknown.piece.body, parameters
        )
        for stump in options:
            same = not satisfiable(self._domain.formula, differ(stump.body(hypotheses), wanted))
            if same and holds(stump.guard(hypotheses), {}):
                return stump
        raise Undecided(
            "the tree that fits needs irrational parameters, and those of the class are rational; "
            "try parameters in R"
        )
