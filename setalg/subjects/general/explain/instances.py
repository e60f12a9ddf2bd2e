"""Words for a proof by instances: the points that it takes, and what it applies to them."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce

from setalg.kernel.facts import Fact
from setalg.kernel.reading.nodes import (
    EMPTY,
    TRUE,
    Apply,
    Binder,
    Carrier,
    Expression,
    Named,
    Reading,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import conjuncts, map_parts, parts, unused, walk
from setalg.kernel.reading.types import TRUTH, SetType, element_of
from setalg.kernel.rules.general.axioms import GENERATED
from setalg.kernel.rules.general.building import all_of, applies, implies, instance, member, negation
from setalg.kernel.rules.general.ground import Ground
from setalg.kernel.rules.general.instances import (
    Cases,
    Choice,
    Instance,
    Instances,
    LeastElement,
    Rearrangement,
    Step,
    Witness,
    denial,
)
from setalg.kernel.rules.general.regions import BOOLEAN, circles, regions_of
from setalg.kernel.rules.general.unfolding import meaning
from setalg.kernel.rules.questions.answer import Answer
from setalg.render.text import Block, Text, say
from setalg.subjects.general.explain.remarks import listing, shown
from setalg.subjects.general.laws import Law, as_law, leaves
from setalg.subjects.general.opening import names_of
from setalg.subjects.wording import explains

_MOST_LINES = 14
_MOST_SPELLED = 4

_GENERATED = {
    Op.ALGEBRA: "algebra",
    Op.SIGMA: "σ-algebra",
    Op.DYNKIN: "λ-system",
    Op.MONOTONE: "monotone class",
}

_REARRANGED = {
    "partial unions": "For a sequence in {family}, the unions of its first terms increase, and have the same union.",
    "new points": "For a sequence in {family}, take from each term the earlier ones. "
    "These sets are disjoint, and have the same union.",
    "increments": "For an increasing sequence in {family}, take from each term the one before. "
    "These sets are disjoint, and have the same union.",
    "losses": "For a decreasing sequence in {family}, take each term from the first. "
    "These sets increase, and the first term without their union is the intersection.",
}


@explains(Instances)
def _instances(rule: Instances, claim: Answer, premises: Sequence[Fact]) -> Iterator[Block]:
    if claim.truth and (law := as_law(claim.reading)) and not law.failing:
        yield from _by_regions(law, claim.reading)
        return
    ground = rule.question(denial(claim, [premise.statement for premise in premises]))
    origins: dict[Expression | None, Expression] = {}
    for atom in (node for node in ground.met if node.type == TRUTH):
        origins.setdefault(meaning(atom, ground.defined), atom)
    families = [node for node in ground.met if isinstance(node, Apply) and node.op in GENERATED]
    for family in () if premises else families[:3]:
        least = "{family} is the least {kind} that holds the members of {generators}."
        yield say(
            least, family=shown(family), kind=_GENERATED[family.op], generators=shown(family.arguments[0])
        )
    for premise in premises:
        if not isinstance(known := premise.statement, Answer) or _is_obvious(known.reading.expression):
            continue
        if isinstance(premise.rule, Instances) and (known.reading.declared or known.reading.carriers):
            more = known.reading.assumptions[len(claim.reading.assumptions) :]
            yield say("To show: {part}.", part=shown(implies(all_of(*more), known.reading.expression)))
            yield from (
                say("  {line}", line=line) for line in _instances(premise.rule, known, premise.premises)
            )
        else:
            yield _known(known)
    laws = [step.formula for step in rule.steps if isinstance(step, Cases) and _is_law(step.formula, ground)]
    lines = [line for step in rule.steps if (line := _line(step, origins, laws))]
    if not lines:
        yield say("Together these give the claim." if premises else "That follows from the definitions.")
        return
    yield say("Suppose that it fails." if claim.truth else "Suppose that it holds.")
    yield from (say("  {line}", line=line) for line in lines[:_MOST_LINES])
    if further := len(lines[_MOST_LINES:]):
        yield say("  The certificate has {more} more such steps.", more=further)
    yield say("With the definitions spelled out, each case is contradictory.")


def _known(answer: Answer) -> Text:
    node = answer.reading.expression
    if answer.truth is None:
        return say("It is known that ${node} = {value}$.", node=shown(node), value=shown(answer.value))
    return say("It is known that {fact}.", fact=shown(node if answer.truth else negation(node)))


def _by_regions(law: Law, reading: Reading) -> Iterator[Block]:
    taken = names_of(reading)
    x = Variable(unused("x", taken), element_of(law.sets[0].type))

    def spelled(formula: Expression) -> Expression:
        """Membership in terms of the sets alone, for a point that is in the whole."""
        if not (isinstance(formula, Apply) and formula.op is Op.IN):
            return _tidied(map_parts(formula, spelled))
        if formula.arguments[1] == law.whole:
            return TRUE
        inner = meaning(formula, reading.defined)
        return formula if inner is None else spelled(inner)

    for side in law.sides if len(law.sets) <= _MOST_SPELLED else ():
        if side not in (*law.sets, law.whole) and side != EMPTY:
            inside = member(x, side)
            yield say("{inside} means: {meaning}.", inside=shown(inside), meaning=shown(spelled(inside)))
    outcome = (
        "in both sides or in neither"
        if law.relation is Op.EQUAL
        else "in the right side if it is in the left"
    )
    allowed = " that the assumptions allow" * (law.possible.bit_count() < 2 ** len(law.sets))
    yield say(
        "All depends on which of {sets} a point lies in. In each of the {count} cases{allowed}, it is {outcome}.",
        sets=listing(law.sets),
        count=law.possible.bit_count(),
        allowed=allowed,
        outcome=outcome,
    )


def _tidied(formula: Expression) -> Expression:
    return all_of(*formula.arguments) if isinstance(formula, Apply) and formula.op is Op.AND else formula


def _is_obvious(formula: Expression) -> bool:
    """Whether it only says that something lies in the set from which such things are drawn."""
    match formula:
        case Apply(Op.IN | Op.SUBSET, (_, whole)):
            while isinstance(whole, Apply) and whole.op is Op.POWER_SET:
                (whole,) = whole.arguments
            is_domain = isinstance(whole, Named) and whole.key == "X"
            return is_domain or isinstance(whole, Carrier) or applies(whole, Op.SOURCE)
    return False


def _quoted(formula: Expression) -> Text:
    return say(
        "“{formula}”" if not applies(formula, Op.IN, Op.SUBSET) else "{formula}",
        formula=shown(formula),
    )


def _is_law(formula: Expression, ground: Ground) -> bool:
    """Whether it is an equation of Boolean algebra, given that all sets lie in those around them."""
    if not (applies(formula, Op.EQUAL) and any(applies(side, *BOOLEAN) for side in parts(formula))):
        return False
    sets = list(dict.fromkeys(leaf for side in parts(formula) for leaf in leaves(side, ground.defined)))
    if len(sets) > _MOST_SPELLED + 1:
        return False
    known = circles(sets)
    wholes = [parts(node)[1] for node in walk(formula) if applies(node, Op.COMPLEMENT)]
    inside = reduce(operator.and_, (known.get(whole, -1) for whole in wholes), -1)
    left, right = (regions_of(side, known, ground.defined) or 0 for side in parts(formula))
    return not (left ^ right) & inside


def _failure(body: Expression) -> Expression:
    """The negation, with that of an implication spelled out."""
    match body:
        case Apply(Op.IMPLIES, (premise, conclusion)):
            return all_of(premise, _failure(conclusion))
    return negation(body)


def _line(
    step: Step, origins: Mapping[Expression | None, Expression], laws: Sequence[Expression]
) -> Text | None:
    if isinstance(step, Cases) and step.formula in laws:
        return say("By the laws of Boolean algebra, {formula}.", formula=shown(step.formula))
    if isinstance(step, Cases):
        match step.formula:
            case Apply(Op.EQUAL | Op.SUBSET | Op.IN, (left, right)) if isinstance(left.type, SetType):
                if right not in (left, EMPTY) and not _is_obvious(step.formula):
                    return say("Ask whether {formula}.", formula=shown(step.formula))
        return None
    if isinstance(step, Choice):
        return say("If {formula}, a function makes the choice.", formula=shown(step.formula))
    if isinstance(step, LeastElement):
        return say("If {numbers} is not empty, it has a least element.", numbers=shown(step.numbers))
    if isinstance(step, Rearrangement):
        return say(_REARRANGED[step.way], family=shown(step.family))
    if not isinstance(step, (Instance, Witness)):
        cut = (
            "Cut {sets} into the regions of their Venn diagram. Each size is the sum of those of its regions."
        )
        return say(cut, sets=listing(step.sets))
    origin, universal = origins.get(step.formula, step.formula), step.formula.binder is Binder.FORALL
    admissible, body = instance(step.formula, step.terms)
    if (
        _is_obvious(origin)
        or (applies(origin, Op.SUBSET) and any(set(parts(origin)) == set(parts(law)) for law in laws))
        or body in conjuncts(admissible)
        or (isinstance(step, Instance) and universal and _is_obvious(body))
    ):
        return None
    if isinstance(step, Instance):
        match body:
            case Apply(Op.SUBSET, (Apply(op) as least, _)) if op in GENERATED and origin is step.formula:
                template = "If {terms} is such a family too, then {body}, as {least} is the least."
                return say(template, terms=listing(step.terms), body=shown(body), least=shown(least))
        template = "At {terms}, {origin} gives {body}." if universal else "To show {origin}, try {terms}."
        return say(template, origin=_quoted(origin), terms=listing(step.terms), body=shown(body))
    if applies(origin, Op.SUBSET) and parts(origin)[1] == EMPTY:
        return say(
            "If {inner} is not empty, take {names} in it.",
            inner=shown(parts(origin)[0]),
            names=listing(step.terms),
        )
    conditions = [part for part in conjuncts(admissible) if not _is_obvious(part)]
    return say(
        "If {origin} fails, take {names} with {facts}."
        if universal
        else "If {origin}, take {names} with {facts}.",
        origin=_quoted(origin),
        names=listing(step.terms),
        facts=shown(all_of(*conditions, _failure(body) if universal else body)),
    )
