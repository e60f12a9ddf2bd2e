"""The rule that proves a general statement from listed instances, with one quantifier-free question.

Each step adds a formula that is true, or that is true for a suitable choice of new names. So does the meaning of
each atom, and each axiom of a term. If these contradict the denial of the claim, the claim holds.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from setalg.errors import Rejected
from setalg.kernel.facts import Rule, Statement, require
from setalg.kernel.logic import solver
from setalg.kernel.logic.smtlib import Script
from setalg.kernel.reading.nodes import (
    TRUE,
    Bind,
    Binder,
    Computed,
    Definition,
    Expression,
    Numeral,
    Range,
    Reading,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import check_types, free_variables, needed, walk
from setalg.kernel.reading.types import INTEGER, TRUTH, SetType, is_class
from setalg.kernel.records import record
from setalg.kernel.rules.general.axioms import axioms
from setalg.kernel.rules.general.building import (
    all_fit,
    all_of,
    any_of,
    call,
    equal,
    exists,
    forall,
    implies,
    instance,
    member,
    negation,
    ranging,
    tuple_with,
)
from setalg.kernel.rules.general.ground import Ground
from setalg.kernel.rules.general.preparation import check_plain, with_targets
from setalg.kernel.rules.general.rearranging import Way, rearranged
from setalg.kernel.rules.general.regions import Diagram
from setalg.kernel.rules.general.unfolding import meaning
from setalg.kernel.rules.questions.answer import Answer, is_closed


@record
class Instance:
    """What holds for all values holds for the `terms`, and what holds for them holds for some."""

    formula: Bind
    terms: tuple[Expression, ...]


@record
class Witness:
    """New names for values that bear out an `exists`, or that refute a `forall`, if there are any."""

    formula: Bind
    names: tuple[str, ...]

    @property
    def terms(self) -> tuple[Variable, ...]:
        """The names, with the types of the variables."""
        return tuple(
            Variable(name, one.type) for name, one in zip(self.names, self.formula.variables, strict=False)
        )


@record
class Cases:
    """The formula is true or false. Mentioning it brings in its meaning, as for the equality of two sets."""

    formula: Expression


@record
class LeastElement:
    """If a set of integers has an element from `start` on, it has a least such. This is induction."""

    numbers: Expression
    start: int


@record
class Choice:
    """If `forall x in A : exists y in B : …`, then some function from A to B chooses such a y for each x."""

    formula: Bind


@record
class Regions:
    """The sets cut each other into regions, and the size of a union of regions is the sum of theirs."""

    sets: tuple[Expression, ...]


@record
class Rearrangement:
    """A sequence in the family gives another, of a more convenient kind, from which its limit can be had."""

    family: Expression
    way: Way


Step: TypeAlias = Instance | Witness | Cases | LeastElement | Choice | Regions | Rearrangement


def consequence(step: Step) -> Expression:
    """The formula that a step adds."""
    match step:
        case Instance(formula) | Witness(formula):
            admissible, body = instance(formula, step.terms)
            universal = formula.binder is Binder.FORALL
            case = implies(admissible, body) if universal else all_of(admissible, body)
            return (
                implies(formula, case) if universal == isinstance(step, Instance) else implies(case, formula)
            )
        case Cases(formula):
            return any_of(formula, negation(formula))
        case LeastElement(numbers, start):
            onwards = call(Op.RANGE, Numeral(start), call(Op.INFINITY))
            (each_n, n), (each_k, k) = (ranging(onwards, numbers, name=name) for name in "nk")
            first = forall([each_k], negation(member(k, numbers)), call(Op.LESS, k, n))
            return implies(exists([each_n], member(n, numbers)), exists([each_n], first, member(n, numbers)))
        case Choice(formula):
            return implies(formula, _chosen(formula))
        case Rearrangement(family, way):
            return rearranged(family, way)
    return all_of(*(consequence(Cases(call(Op.FINITE, one))) for one in step.sets))


def _chosen(formula: Bind) -> Expression:
    match formula:
        case Bind(Binder.FORALL, (each,), condition, Bind(Binder.EXISTS, (Range((_,), over),)) as some):
            if condition == TRUE and free_variables(over).isdisjoint(each.variables):
                functions, h = ranging(
                    call(Op.FUNCTIONS, each.over, over), formula, *each.variables, name="h"
                )
                value = call(Op.VALUE, h, tuple_with(each.variables))
                return exists([functions], forall([each], all_of(*instance(some, [value]))))
    raise Rejected(
        "a choice needs a formula `forall x in A : exists y in B : …`, where B does not depend on x"
    )


@record
class Denial:
    """The formulas that hold if a claim fails: its hypotheses, the premises, and the opposite of its conclusion."""

    reading: Reading
    hypotheses: tuple[Expression, ...]
    premises: tuple[Expression, ...]
    opposite: Expression

    @property
    def formulas(self) -> tuple[Expression, ...]:
        """All of them."""
        return (*self.hypotheses, *self.premises, self.opposite)


def denial(claim: Answer, premises: Sequence[Statement]) -> Denial:
    """What must be refuted. The declared variables are constants in it."""
    reading = with_targets(claim.reading)
    require(claim.truth is not None, "the answer is not true or false")
    require(bool(claim.truth) or is_closed(reading), "a general statement is refuted only by an example")
    defined, lemmas = dict(reading.defined), []
    for premise in premises:
        if not isinstance(premise, Answer):
            raise Rejected("a premise is not a question with its answer")
        lemmas.append(_lemma(premise, reading, defined))
    ranges = (member(tuple_with(one.variables), one.over) for one in reading.declared)
    opposite = negation(reading.expression) if claim.truth else reading.expression
    reading = replace(reading, definitions=tuple(defined.values()))
    return Denial(reading, (*ranges, *reading.assumptions), tuple(lemmas), opposite)


def _lemma(premise: Answer, claimed: Reading, defined: dict[str, Definition]) -> Expression:
    """A premise as a formula. The declarations that it shares with the claim mean the same in both."""
    reading, declared = with_targets(premise.reading), claimed.declared
    require(bool(premise.truth) or is_closed(reading), "a premise about arbitrary things is not a yes")
    shared = 0
    while shared < len(reading.declared) and reading.declared[: shared + 1] == declared[: shared + 1]:
        shared += 1
    own, assumed = reading.declared[shared:], all_of(*reading.assumptions)
    if premise.truth is None:
        holds: Expression = equal(reading.expression, premise.value)
    else:
        holds = reading.expression if premise.truth else negation(reading.expression)
    lemma = forall(own, holds, assumed) if own else implies(assumed, holds)
    names = {variable for one in declared[:shared] for variable in one.variables}
    definitions = needed([lemma], reading.defined)
    written = (
        node for one in (lemma, *(definition.body for definition in definitions)) for node in walk(one)
    )
    require(
        reading.domain == claimed.domain or not any(isinstance(node, Computed) for node in written),
        "a premise computes a value on another domain",
    )
    for definition in definitions:
        require(defined.setdefault(definition.key, definition) == definition, "a name is defined in two ways")
        require(
            free_variables(definition.body) <= names.union(definition.parameters),
            "a premise's definition mentions a variable that the claim does not declare",
        )
    return lemma


def consequences(node: Expression, ground: Ground) -> Iterator[Expression]:
    """What an atom means, and the axioms of an atom or a term."""
    if node.type == TRUTH and (unfolded := meaning(node, ground.defined)) is not None:
        yield call(Op.IFF, node, unfolded)
    yield from axioms(node, ground.defined)


@record
class Instances(Rule[Answer], name="instances", proves=Answer):
    """The steps contradict the denial of the claim."""

    steps: tuple[Step, ...]

    def check(self, claim: Answer, premises: tuple[Statement, ...]) -> None:
        try:
            ground = self.question(denial(claim, premises))
        except TypeError as error:
            raise Rejected(f"a step is ill-typed: {error}") from None
        require(
            solver.impossible(Script(ground.text())), "the steps do not contradict the denial of the claim"
        )

    def question(self, denied: Denial) -> Ground:
        """The denial and the steps, with the consequences of every atom and term in them."""
        self._check_steps(denied.reading)
        formulas = [*denied.formulas, *map(consequence, self.steps)]
        check_plain(formulas, denied.reading.defined)
        ground = Ground(denied.reading.defined)
        for formula in formulas:
            ground.assume(ground.formula(formula))
        diagrams = [Diagram(step.sets, ground) for step in self.steps if isinstance(step, Regions)]
        for node in ground.met:  # the list grows on the way
            for formula in consequences(node, ground):
                ground.assume(ground.formula(formula))
            for link in filter(None, (diagram.link(node) for diagram in diagrams)):
                ground.assume(link)
        return ground

    def _check_steps(self, reading: Reading) -> None:
        """Each step is well-typed, and mentions only declared names and those of earlier witnesses."""
        taken = {variable.name for variable in reading.variables}
        witnesses: tuple[Variable, ...] = ()
        written = []
        for step in self.steps:
            written += [(node, witnesses) for node in expressions_of(step)]
            if isinstance(step, (Instance, Witness)):
                require(step.formula.binder in (Binder.FORALL, Binder.EXISTS), "a step has no quantifier")
                require(all_fit(step.terms, step.formula.variables), "a term does not fit its variable")
            if isinstance(step, LeastElement):
                require(step.numbers.type == SetType(INTEGER), "induction needs a set of integers")
            if isinstance(step, Rearrangement):
                require(is_class(step.family.type), "a rearrangement needs a family of sets")
            for variable in step.terms if isinstance(step, Witness) else ():
                require(variable.name not in taken, "a witness's name is not new")
                taken.add(variable.name)
                witnesses += (variable,)
        check_types(reading, written)


def expressions_of(step: Step) -> tuple[Expression, ...]:
    """What is written in a step, apart from new names."""
    match step:
        case Instance(formula, terms):
            return formula, *terms
        case Witness(formula) | Cases(formula) | Choice(formula):
            return (formula,)
        case LeastElement(one) | Rearrangement(one):
            return (one,)
    return step.sets
