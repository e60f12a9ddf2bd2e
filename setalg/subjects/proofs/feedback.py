"""What to tell a person about a faulty step: a counterexample, the slip behind it, or what would close the gap."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from setalg.errors import InputError, OutOfTime, Undecided
from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import FALSE, TRUE, Apply, Bind, Binder, Expression, Reading
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import conjuncts, free_variables, walk
from setalg.kernel.rules.general.building import all_of, applies, member, negation
from setalg.kernel.rules.general.instances import denial
from setalg.kernel.rules.general.preparation import check_plain
from setalg.kernel.rules.general.unfolding import meaning
from setalg.kernel.rules.questions.answer import holds
from setalg.language.printing.readings import show_expression
from setalg.language.proofs.moves import Reason
from setalg.render.text import Style, Text
from setalg.solve.verdict import Verdict
from setalg.subjects.general.relevance import relevant
from setalg.subjects.proofs.context import Kind, Known
from setalg.subjects.proofs.goals import (
    Part,
    alternatives,
    atoms,
    is_in_carrier,
    normal,
    pieces,
    plain_name,
    without_marks,
)
from setalg.subjects.proofs.justification import FAILED_EVIDENCE, Judge
from setalg.subjects.proofs.laws import Law, sides_of
from setalg.subjects.proofs.review import Outcome
from setalg.subjects.proofs.rewriting import Terms, reachable, related
from setalg.subjects.proofs.state import State
from setalg.subjects.proofs.work import ADVICE, DIAGNOSIS, NEAR_LINES
from setalg.subjects.wording import reasons


def diagnosis(
    judge: Judge, formula: Expression, reason: Reason | None, after: int | None = None
) -> tuple[Outcome, str]:
    """Whether a step that its reason does not justify is false or only too large, and what to say about it.

    `after` is the line of a false step just before it. Its size cannot be judged from a line that will change.
    """
    state, objection = judge.state, judge.objection
    failed = objection if objection.startswith(FAILED_EVIDENCE) else ""
    admitted = [line.formula for line in state.known if line.admitted]
    verdict = _decided(judge, formula, admitted)
    if verdict.answer is False:
        head = "There is no contradiction here." if formula == FALSE else "This does not follow."
        laws = judge.cited(reason).laws if reason else ()
        said = [
            head,
            failed or _counterexample(state, verdict, formula),
            _slip(state, formula),
            *(_statement_of(law, formula) for law in laws[:1]),
        ]
        return Outcome.FALSE_STEP, _joined(said)
    if failed:
        return Outcome.GAP, failed
    if verdict.answer is None and not state.derived(formula, state.known, small=False):
        why = without_marks(objection or f"{verdict.reason[:1].upper()}{verdict.reason[1:]}.")
        return Outcome.UNDECIDED, f"setalg could not tell whether this follows. {why}"
    if after is not None and not objection:
        return (
            Outcome.ACCEPTED,
            f"This holds if line {after} does. Its size is judged once that line is mended.",
        )
    advice = budget.attempt(lambda: _advice(judge, formula, reason), ADVICE)
    return Outcome.GAP, _joined([_follows_but(judge, reason), objection, advice or ""])


def _follows_but(judge: Judge, reason: Reason | None) -> str:
    """A reason that is not allowed may well give the step, so it is not said to fail."""
    if not (reason and (reason.names or reason.evidence or reason.automatic)):
        return "This follows, but not in one small step."
    if judge.cited(reason).barred or (reason.automatic and not judge.setting.allowed.automatic):
        return "This follows, but its reason does not count."
    return f"This follows, but not by {reason.text}."


def _joined(sentences: Sequence[str]) -> str:
    return " ".join(filter(None, sentences))


def _decided(judge: Judge, formula: Expression, admitted: Sequence[Expression]) -> Verdict[object]:
    reading = judge.state.reading(formula, (*judge.state.hypotheses, *admitted))
    try:
        verdict = budget.attempt(lambda: judge.decided(reading), DIAGNOSIS)
    except InputError as error:
        return Verdict(None, reason=error.message)
    return verdict or Verdict(None, reason="the search reached its limit of work")


def _counterexample(state: State, verdict: Verdict[object], formula: Expression) -> str:
    values, seen = [], list[str]()
    so_far = all_of(*_given(state), formula)
    reading = state.reading(so_far)
    idle = _idle_carriers(state, reading)
    for name, value in relevant(verdict.witness, reading, [formula, state.claim.expression]):
        if name in idle:
            continue
        plain = without_marks(name)
        values.append(f"{plain}{chr(39) * seen.count(plain)} = {show_expression(value)}")
        seen.append(plain)
    if not values:
        why = (block for fact in verdict.headlines[:1] for block in reasons(fact) if isinstance(block, Text))
        return " ".join(Style().render(block).strip() for block in why)
    fails = "" if formula == FALSE else ", and this fails"
    return f"With {', '.join(values)}, all before it holds{fails}."


def _idle_carriers(state: State, reading: Reading) -> set[str]:
    """The arbitrary sets that only hold the others: no complement, quantifier or function depends on them."""
    said = [atom for atom in atoms(reading.expression) if not is_in_carrier(atom)]
    named = free_variables(all_of(reading.expression, state.claim.expression))
    ranges = (
        one.over for one in reading.declared if applies(one.over, Op.FUNCTIONS) and one.variables[0] in named
    )
    bodies = (definition.body for definition in reading.definitions)
    roots = (*said, state.claim.expression, *ranges, *bodies)
    used = {node for root in roots for node in walk(root)}
    return {carrier.name for carrier in reading.carriers if carrier not in used}


def _statement_of(law: Law, step: Expression) -> str:
    """What the law says: of families if the step has one, and else of two or three sets."""

    def has_family(formula: Expression) -> bool:
        return any(applies(node, Op.BIG_UNION, Op.BIG_INTERSECTION) for node in walk(formula))

    fitting = [one for one in law.statements if has_family(one) == has_family(step)]
    stated = "; ".join(map(show_expression, fitting or law.statements))
    return f"{law.name[:1].upper()}{law.name[1:]} says: {stated}." if stated else ""


def _given(state: State) -> list[Expression]:
    """All that is known, the latest first, with each conjunction taken apart."""
    placed = (state.placement(one) for block in state.blocks for one in block.ranges)
    return [*reversed(conjuncts(all_of(*state.hypotheses, *placed, *(line.formula for line in state.known))))]


def _slip(state: State, formula: Expression) -> str:
    """The usual mistake that a false step looks like."""
    given = _given(state)
    return (
        _converse(state, formula, given)
        or _or_as_and(state, formula, given)
        or _one_witness(state, formula, given)
    )


def _converse(state: State, formula: Expression, given: Sequence[Expression]) -> str:
    for known in given:
        match known:
            case Apply(Op.SUBSET | Op.IMPLIES as op, (left, right)):
                turned = formula == Apply(op, (right, left))
                for said in conjuncts(formula):
                    inner = negation(said) if isinstance(said, Apply) and said.op is Op.NOT else said
                    sides = (left, right)
                    if op is Op.SUBSET and isinstance(inner, Apply) and inner.op is Op.IN:
                        sides = (member(inner.arguments[0], left), member(inner.arguments[0], right))
                    turned |= said == sides[0] and sides[1] in given
                    turned |= said == negation(sides[1]) and negation(sides[0]) in given
                if turned:
                    return f"It uses the converse of {state.shown(known)}, which goes only the other way."
    return ""


def _or_as_and(state: State, formula: Expression, given: Sequence[Expression]) -> str:
    asserted = {
        normal(one)
        for part in conjuncts(formula)
        for one in (part, *conjuncts(meaning(part, state.defined) or part))
    }
    for known in given:
        for options in alternatives(known, state.defined):
            if not asserted.isdisjoint(map(normal, options)):
                either = " or ".join(map(state.shown, options))
                return f'It reads "or" as "and": you know only that {either}. Take each as a case.'
    return ""


def _one_witness(state: State, formula: Expression, given: Sequence[Expression]) -> str:
    witnesses = [one for block in state.blocks if block.kind is Kind.WITNESS for one in block.variables]
    spelled = {meaning(known, state.defined) or known for known in given}
    existing = {one for one in spelled if isinstance(one, Bind) and one.binder is Binder.EXISTS}
    used = [one for one in witnesses if one in free_variables(formula)]
    if used and (len(existing) > 1 or len(witnesses) > 1):
        name = plain_name(used[-1])
        return f"It uses one witness for two: {name} was chosen for one statement, and another needs a name of its own."
    return ""


def _advice(judge: Judge, formula: Expression, reason: Reason | None) -> str:
    state, laws = judge.state, judge.usable_laws()
    is_barred = reason is not None and bool(judge.cited(reason).barred)
    if reason and reason.names and state.small(formula):
        return "It needs no reason."
    if serving := next((law for law in laws if judge.by_laws(formula, [law])), None):
        return f"Write `by {serving.name}`."
    if not is_barred and (between := _between_sides(state, formula, laws)):
        return between
    if stone := _stepping_stone(state, formula):
        return f"Put a step between, such as {state.shown(stone)}."
    match formula:
        case Apply(Op.SUBSET, (inner, _)):
            return f"Prove it in a block: `show {state.shown(formula)}:`, and then `let x ∈ {state.shown(inner)}`."
        case Apply(Op.EQUAL) if len(pieces(formula, state.defined)) > 1:
            return "Show both inclusions, or write a chain with one law in each link."
    return "Put more steps between." + (
        " `by setalg` also serves." if judge.setting.allowed.automatic else ""
    )


def _between_sides(state: State, formula: Expression, laws: Sequence[Law]) -> str:
    """A set that one law reaches from the left side, and another from the right."""
    terms = Terms(state.claim.domain)
    if not (isinstance(formula, Apply) and formula.op is Op.EQUAL and (sides := sides_of(formula, terms))):
        return ""
    near = [{law.name: reachable(side, law.equations) for law in laws} for side in sides]
    for own, other, order in ((0, 1, 1), (1, 0, -1)):
        for first, middles in near[own].items():
            for middle in list(middles)[1 : 1 + NEAR_LINES]:
                second = next(
                    (law.name for law in laws if related(middle, sides[other], law.equations)), None
                )
                if second and (expression := terms.expression(middle)):
                    names = [first, second][::order]
                    return f"Put {state.shown(expression)} between: {names[0]} leads to it, and {names[1]} on from it."
    return ""


def _stepping_stone(state: State, formula: Expression) -> Expression | None:
    """A small step that is not yet written: if possible, one after which this step is small too."""
    given = _given(state)
    written = {atom for one in (*given, formula) for atom in atoms(one)}
    stones = dict.fromkeys(_candidates(state, [formula, *given[: 2 * NEAR_LINES]], written))
    small = [
        known for stone in stones if normal(stone) not in map(normal, given) and (known := state.small(stone))
    ]
    best: Known | None = next((known for known in small if state.small(formula, [known])), None)
    return best.formula if best else small[0].formula if small else None


def _candidates(
    state: State, formulas: Sequence[Expression], written: set[Expression]
) -> Iterator[Expression]:
    for atom in (atom for formula in formulas for atom in atoms(formula)):
        spelled = meaning(atom, state.defined)
        inner = [one for one in atoms(spelled) if one not in written] if spelled else []
        if spelled and (
            composite := [one for one in inner if meaning(one, state.defined) not in (None, TRUE, FALSE)]
        ):
            yield from (*composite, *map(negation, composite), spelled, negation(spelled))


def refusal(
    state: State, said: Expression | None, parts: Sequence[Part], *, let: bool
) -> tuple[Outcome, str]:
    """The fault of a `let` or an `assume` that fits no part of the goal, unless setalg cannot take the goal apart."""
    try:
        denied = denial(holds(state.reading(state.top.goal or TRUE, ())), ())
        check_plain([denied.opposite], denied.reading.defined)
    except OutOfTime:
        raise
    except Undecided as error:
        return Outcome.UNDECIDED, f"setalg could not tell whether this starts on the goal: {error}."
    return Outcome.FALSE_STEP, _misplaced(state, said, parts, let=let)


def _misplaced(state: State, said: Expression | None, parts: Sequence[Part], *, let: bool) -> str:
    """Why a `let` or an `assume` is not allowed here."""
    goal = state.top.goal
    if goal is None:
        return "There is no goal here to start on. State one with `show`."
    aims = [
        part.aim for part in parts if isinstance(part.aim, Apply) and part.aim.op in (Op.SUBSET, Op.IMPLIES)
    ]
    for aim in aims:
        assert isinstance(aim, Apply)
        left, right = aim.arguments
        if said == right or (isinstance(said, Apply) and said.op is Op.IN and said.arguments[1] == right):
            start = (
                f"`let x ∈ {state.shown(left)}`" if aim.op is Op.SUBSET else f"`assume {state.shown(left)}`"
            )
            return f"This starts on the converse. To show {state.shown(aim)}, begin with {start}."
    if cases := _or_as_and(state, said, _given(state)) if said is not None and not let else "":
        return f"This may not be assumed. {cases}"
    if said is not None and normal(said) in map(
        normal, (goal, *pieces(goal, state.defined), state.claim.expression)
    ):
        return f"This assumes the goal. {state.shown(said)} is what you have to show."
    if let:
        fitting = next((aim for aim in aims if isinstance(aim, Apply) and aim.op is Op.SUBSET), None)
        hint = (
            f"Begin with `let x ∈ {state.shown(fitting.arguments[0])}`."
            if isinstance(fitting, Apply)
            else "To name something that exists, use `take`."
        )
        return f"The goal {state.shown(goal)} does not let you start on such an element. {hint}"
    return (
        f"You may assume only the hypothesis of the goal, or its negation. The goal is {state.shown(goal)}."
    )
