"""Natural deduction: the rules that join the lines of a person's proof. Proofs: `docs/rules/proofs.md`.

`Answer(reading, true)` is a sequent. Its context is the reading's declared variables and assumptions.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from setalg.errors import Rejected
from setalg.kernel.facts import Rule, Statement, require
from setalg.kernel.reading.nodes import Apply, Bind, Binder, Expression, Numeral, Range, Reading, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import conjuncts, free_variables, substitute, unused
from setalg.kernel.reading.types import INTEGER
from setalg.kernel.records import record
from setalg.kernel.rules.general.building import all_of, call, forall
from setalg.kernel.rules.questions.answer import Answer


def _sequents(claim: Answer, premises: Sequence[Statement], count: int) -> list[Reading]:
    """The readings of the premises. All are true, are about the same sets, and agree on each definition."""
    readings = [premise.reading for premise in premises if isinstance(premise, Answer) and premise.truth]
    require(claim.truth is True, "it proves only that something holds")
    require(
        len(readings) == len(premises) == count, "a premise is missing, or does not say that something holds"
    )
    defined = dict(claim.reading.defined)
    for reading in readings:
        same = (reading.carriers, reading.domain) == (claim.reading.carriers, claim.reading.domain)
        require(same, "a premise is about other sets")
        agree = all(defined.setdefault(one.key, one) == one for one in reading.definitions)
        require(agree, "a name is defined in two ways")
    return readings


def _need(premise: Reading, context: Reading, expression: Expression) -> None:
    """Require that the premise says `expression`, and has no more in its context than `context` has."""
    require(premise.expression == expression, "a premise says something else")
    require(set(premise.declared) <= set(context.declared), "a premise declares something else")
    assumed, allowed = (set(conjuncts(all_of(*one.assumptions))) for one in (premise, context))
    require(assumed <= allowed, "a premise assumes more")


def _inside(context: Reading, bind: Bind, names: Sequence[str]) -> tuple[Reading, Expression]:
    """The context with new names for the bound variables and with their condition, and the body in these names."""
    taken = [variable.name for variable in context.variables]
    require(len(names) == len(bind.variables), "there is not one name for each variable")
    require(len({*taken, *names}) == len(taken) + len(names), "a name is not new")
    given, renamed, ranges = iter(names), dict[Variable, Expression](), []
    for one in bind.ranges:
        new = tuple(replace(variable, name=next(given)) for variable in one.variables)
        ranges.append(Range(new, substitute(one.over, renamed)))
        renamed.update(zip(one.variables, new, strict=True))
    assumptions = (*context.assumptions, substitute(bind.condition, renamed))
    inner = replace(context, declared=(*context.declared, *ranges), assumptions=assumptions)
    return inner, substitute(bind.body, renamed)


@record
class Cut(Rule[Answer], name="cut", proves=Answer):
    """The first premise is the claim under further assumptions, and the other premises prove those."""

    def check(self, claim: Answer, premises: tuple[Statement, ...]) -> None:
        step, *lines = _sequents(claim, premises, max(1, len(premises)))
        for line in lines:
            _need(line, claim.reading, line.expression)
        assumptions = (*claim.reading.assumptions, *(line.expression for line in lines))
        _need(step, replace(claim.reading, assumptions=assumptions), claim.reading.expression)


@record
class Discharge(Rule[Answer], name="discharge", proves=Answer):
    """What holds for arbitrary `names` under a hypothesis holds for all that satisfy it.

    Without names this proves an implication, from its conclusion under its hypothesis.
    """

    names: tuple[str, ...]

    def check(self, claim: Answer, premises: tuple[Statement, ...]) -> None:
        (premise,) = _sequents(claim, premises, 1)
        match claim.reading.expression:
            case Apply(Op.IMPLIES, (hypothesis, conclusion)):
                bind = forall((), conclusion, hypothesis)
            case Bind(Binder.FORALL) as bind:
                pass
            case _:
                raise Rejected("the claim is no implication and has no `forall`")
        _need(premise, *_inside(claim.reading, bind, self.names))


@record
class Choose(Rule[Answer], name="choose", proves=Answer):
    """Something exists, and the claim follows once it has new `names`."""

    names: tuple[str, ...]

    def check(self, claim: Answer, premises: tuple[Statement, ...]) -> None:
        existence, consequence = _sequents(claim, premises, 2)
        if not (isinstance(bind := existence.expression, Bind) and bind.binder is Binder.EXISTS):
            raise Rejected("the first premise does not say that something exists")
        _need(existence, claim.reading, bind)
        inner, body = _inside(claim.reading, bind, self.names)
        _need(consequence, replace(inner, assumptions=(*inner.assumptions, body)), claim.reading.expression)


def onwards(start: int) -> Expression:
    """The integers from `start` on."""
    return call(Op.RANGE, Numeral(start), call(Op.INFINITY)) if start else call(Op.NATURALS)


def base_and_step(claim: Bind, start: int, *, strong: bool) -> tuple[Expression, Bind]:
    """P(start), and that P(n) gives P(n + 1). In strong induction, P up to n gives it."""
    (n,), says = claim.variables, claim.body
    hypothesis = says
    if strong:
        m = Variable(unused(f"{n.name}'", (variable.name for variable in free_variables(says))), INTEGER)
        hypothesis = forall([Range((m,), onwards(start))], substitute(says, {n: m}), call(Op.AT_MOST, m, n))
    following = substitute(says, {n: call(Op.ADD, n, Numeral(1))})
    return substitute(says, {n: Numeral(start)}), forall(claim.ranges, following, hypothesis)


@record
class Induction(Rule[Answer], name="induction", proves=Answer):
    """What holds at `start`, and passes from each integer to the next, holds from `start` on."""

    start: int
    strong: bool

    def check(self, claim: Answer, premises: tuple[Statement, ...]) -> None:
        bind = claim.reading.expression
        if not (isinstance(bind, Bind) and [variable.type for variable in bind.variables] == [INTEGER]):
            raise Rejected("the claim is not about one integer")
        wanted = forall([Range(bind.variables, onwards(self.start))], bind.body)
        require(bind == wanted, "the claim is not about all integers from the start on")
        needed = base_and_step(bind, self.start, strong=self.strong)
        for premise, expression in zip(_sequents(claim, premises, 2), needed, strict=True):
            _need(premise, claim.reading, expression)
