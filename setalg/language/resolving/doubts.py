"""Two choices that a reading may make only if they change nothing: a cut to X, and ℤ as a range on ℕ.

Each part that rests on such a choice is compared with its other reading, for all values of the variables that
satisfy the conditions around it. Unless the two are shown to agree, the text is refused with both spellings.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from setalg.errors import InputError, OutOfTime, Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic import formulas as logic
from setalg.kernel.lowering.environment import as_formula, impossible
from setalg.kernel.lowering.lower import Lowering
from setalg.kernel.lowering.meanings import error, written
from setalg.kernel.reading.nodes import (
    TRUE,
    Apply,
    Bind,
    Binder,
    Computed,
    Expression,
    Named,
    Numeral,
    Range,
    Reading,
    is_of_prelude,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import (
    conjunction,
    conjuncts,
    free_variables,
    map_parts,
    parts,
    substitute,
    walk,
)
from setalg.kernel.reading.types import TRUTH, is_class
from setalg.kernel.records import record
from setalg.kernel.values.questions import Sentence
from setalg.language.resolving import cutting, descriptions, sentences
from setalg.language.resolving.context import Env, is_set

_WORK = budget.SECOND
"""The work that may go into showing that two readings agree."""


@record
class _Around:
    """The ranges of the variables in scope, and plain conditions that hold where a part is used."""

    ranges: tuple[Range, ...] = ()
    facts: tuple[Expression, ...] = ()
    members: tuple[Expression, ...] = ()
    """The members of the classes that are being built. Their conditions speak of them as they are cut."""

    def knowing(self, *conditions: Expression) -> _Around:
        plain = (part for one in conditions for part in conjuncts(one) if _is_plain(part))
        return replace(self, facts=(*self.facts, *plain))

    def within(self, node: Bind) -> _Around:
        names = {variable.name for variable in node.variables}
        kept = (one for one in self.facts if names.isdisjoint(other.name for other in free_variables(one)))
        members = (*self.members, node.body) if is_set(node.body) else self.members
        return _Around((*self.ranges, *node.ranges), tuple(kept), members)

    def at_member(self, member: Expression, node: Expression) -> _Around:
        """The surroundings of a set in a node, under the builders of the classes that hold it."""
        around = self
        for one in walk(node, constants=False):
            if isinstance(one, Bind) and is_class(one.type) and any(part is member for part in walk(one)):
                around = around.within(one).knowing(one.condition)
        return around

    def widened(self, found: Expression) -> Expression:
        """The set that a variable is any subset of. Anything else stays as it is."""
        for one in reversed(self.ranges):
            if one.subject == found and isinstance(one.over, Apply) and one.over.op is Op.POWER_SET:
                return one.over.arguments[0]
        return found

    def always(self, claim: Expression) -> Expression:
        """The statement that the claim holds here. What it does not depend on is left out."""
        used = set(free_variables(claim))
        facts = [one for one in self.facts if not used.isdisjoint(free_variables(one))]
        used.update(*map(free_variables, facts))
        claim = Apply(Op.IMPLIES, (conjunction(facts), claim)) if facts else claim
        for one in reversed(self.ranges):
            if not used.isdisjoint(one.variables):
                used = used.difference(one.variables) | free_variables(one.over)
                claim = Bind(Binder.FORALL, (one,), TRUE, claim)
        return claim


def _is_plain(condition: Expression) -> bool:
    """Whether a condition is about variables, and itself makes no choice and takes no decision."""
    return bool(free_variables(condition)) and not any(
        isinstance(one, (Bind, Computed))
        or (isinstance(one, Named) and one.arguments)
        or (isinstance(one, Apply) and one.op is not Op.IN and any(map(is_set, one.arguments)))
        for one in walk(condition, constants=False)
    )


class Doubts:
    """Refuses the readings of one file that rest on a choice which matters."""

    def __init__(self, env: Env) -> None:
        self._env, self._compute = env, env.file.compute
        self._lowering = Lowering(env.file.defined, env.file.domain, self._compute)
        self._with_choices: dict[str, bool] = {}
        """For each definition, whether it or one that it uses makes a choice."""
        self._settled: set[tuple[Expression, _Around]] = set()

    def settle(self, reading: Reading) -> None:
        declared = _Around(reading.declared).knowing(*reading.assumptions)
        for definition in reading.definitions:
            if definition.key not in self._with_choices:
                has_choice = not is_of_prelude(definition.key) and self._has_choice(definition.body)
                if has_choice and not definition.parameters:
                    self._visit(definition.body, declared)
                self._with_choices[definition.key] = has_choice and bool(definition.parameters)
        for node in (*reading.assumptions, reading.expression):
            if self._has_choice(node):
                self._visit(node, declared)

    def _has_choice(self, node: Expression) -> bool:
        return any(
            descriptions.cuts_of(one, self._env)
            or (isinstance(one, Bind) and sentences.guessed(one))
            or (isinstance(one, Named) and self._with_choices.get(one.key))
            for one in walk(node, constants=False)
        )

    def _visit(self, node: Expression, around: _Around) -> None:
        if not parts(node) or (isinstance(node, Apply) and node.is_constant):
            return
        budget.spend()
        if isinstance(node, Named) and self._with_choices[node.key]:
            if (node, around) not in self._settled:
                self._visit(self._env.unfolded(node), around)
                self._settled.add((node, around))
            return
        if isinstance(node, Bind) and sentences.guessed(node):
            self._settle_range(node, around)
        if doubted := [one for one in descriptions.in_doubt(node, self._env) if one not in around.members]:
            node = self._settle_cuts(node, doubted, around)
        match node:
            case Bind(_, own, condition, body):
                inner = around.within(node)
                for part in (*(one.over for one in own), condition):
                    self._visit(part, inner)
                self._visit(body, inner.knowing(condition))
            case Apply(Op.AND | Op.OR as op, arguments):
                inner = around.knowing(*(one if op is Op.AND else _denial(one) for one in arguments))
                for part in arguments:
                    self._visit(part, inner)
            case Apply(Op.IMPLIES | Op.IF, (test, then, *otherwise)):
                self._visit(test, around)
                self._visit(then, around.knowing(test))
                for part in otherwise:
                    self._visit(part, around.knowing(_denial(test)))
            case _:
                for part in parts(node):
                    self._visit(part, around)

    def _settle_cuts(self, node: Expression, doubted: Sequence[Apply], around: _Around) -> Expression:
        """The node without its cuts, if they change nothing."""
        whole = self._uncut(node)
        places = ((cut.arguments[0], around.at_member(cut, node)) for cut in doubted)
        inside = conjunction(place.always(self._inside(found, place)) for found, place in places)
        same = Apply(Op.IFF if node.type == TRUTH else Op.EQUAL, (node, whole))
        if self.holds(inside) or self.holds(around.always(same)):
            return whole
        text = written(doubted[0])
        part = text if text.isalnum() or text[0] in "{[(" else f"({text})"
        message = f"{text} may have points outside X, so this can be read in two ways"
        hint = f"For the part in X write {part} ∩ X. For the whole set, give a larger X or none."
        raise error(doubted[0], message, hint)

    def _inside(self, found: Expression, around: _Around) -> Expression:
        """That a set lies in X. Said of a builder's term, this takes no elimination."""
        builder = self._env.unfolded(found)
        if isinstance(builder, Bind):
            # A variable that could as well range over ℕ is taken to, as the n of {2n : n < 5} is.
            counting = _from(sentences.least_value(builder, self._env))
            natural = (Apply(Op.IN, (one.subject, counting)) for one in sentences.guessed(builder))
            condition = conjunction([builder.condition, *natural])
            ranges = tuple(replace(one, over=around.widened(one.over)) for one in builder.ranges)
            return Bind(Binder.FORALL, ranges, condition, Apply(Op.IN, (builder.body, self._domain)))
        return Apply(Op.SUBSET, (found, self._domain))

    def _uncut(self, node: Expression) -> Expression:
        cuts = descriptions.cuts_of(node, self._env)

        def whole(part: Expression) -> Expression:
            if isinstance(part, Apply) and part in cuts:
                return part.arguments[0]
            if descriptions.is_nest(part, is_counted=True):
                return map_parts(part, whole)
            return self._uncut(part) if descriptions.is_inner_number(part, node) else part

        return map_parts(node, whole)

    def _settle_range(self, node: Bind, around: _Around) -> None:
        guessed = sentences.guessed(node)
        if node.binder is Binder.SET and not cutting.has_kind_of_domain(node.body.type, self._env):
            return
        outer = (one for one in around.ranges if not free_variables(node).isdisjoint(one.variables))
        if any(descriptions.is_typed_system(one.over) and one.over != Apply(Op.NATURALS) for one in outer):
            return  # As in {x in Z : ∃k : x = 2k}, the text itself has left ℕ.
        least = sentences.least_value(node, self._env)
        natural = (replace(one, over=_from(least)) if one in guessed else one for one in node.ranges)
        readings: tuple[Expression, ...] = (node, replace(node, ranges=tuple(natural)))
        if node.binder is Binder.SET:
            same = Apply(Op.EQUAL, tuple(Apply(Op.INTERSECTION, (one, self._domain)) for one in readings))
        else:
            same = Apply(Op.IFF, readings)
        if not any(
            self.holds(around.always(one)) for one in (self._sign_is_idle(node, guessed, least), same)
        ):
            names = ", ".join(variable.name.rstrip("'") for one in guessed for variable in one.variables)
            counting = "N+" if least else "N"
            message = f"{names} may range over {counting} or over Z, so this can be read in two ways"
            raise error(node, message, f"Write `{names} in {counting}` or `{names} in Z`.")

    def _sign_is_idle(self, node: Bind, guessed: Sequence[Range], least: int) -> Expression:
        """That a number from `least` on does whatever k does, as a witness, a counterexample or the source of a point.

        It is |k|, or for a term such as k(k + 1) the greater of k and −1 − k. This takes no elimination.
        """
        if node.binder is Binder.SET:
            decisive: Expression = Apply(Op.IN, (node.body, self._domain))
        else:
            decisive = node.body if node.binder is Binder.EXISTS else _denial(node.body)
        before, mirrored = conjunction([node.condition, decisive]), []
        for axis in (Numeral(0), Numeral(-1)):
            values = {k: _reflected(k, axis, least) for one in guessed for k in one.variables}
            same = [Apply(Op.EQUAL, (node.body, substitute(node.body, values)))] * (node.binder is Binder.SET)
            mirrored.append(conjunction([substitute(before, values), *same]))
        return Bind(Binder.FORALL, node.ranges, before, Apply(Op.OR, tuple(mirrored)))

    @property
    def _domain(self) -> Expression:
        assert self._env.file.domain is not None
        return self._env.file.domain

    def holds(self, claim: Expression) -> bool:
        """Whether a statement is shown to be true. False says nothing."""

        def decided() -> bool:
            formula = as_formula(self._lowering.closed_meaning(claim), claim)
            if formula in (logic.TRUE, logic.FALSE):
                return formula == logic.TRUE
            return impossible(logic.negate(formula)) or self._compute(Sentence(formula, None)) is True

        try:
            return bool(budget.attempt(decided, _WORK))
        except OutOfTime:
            raise
        except (InputError, Undecided):
            return False


def _from(least: int) -> Expression:
    return Apply(Op.RANGE, (Numeral(least), Apply(Op.INFINITY))) if least else Apply(Op.NATURALS)


def _reflected(k: Expression, axis: Expression, least: int) -> Expression:
    natural = Apply(Op.MAX, (k, Apply(Op.ADD, (axis, Apply(Op.NEGATE, (k,))))))
    return Apply(Op.MAX, (natural, Numeral(least))) if least else natural


def _denial(condition: Expression) -> Expression:
    return Apply(Op.NOT, (condition,))
