"""Whether a step follows for the reason that it gives."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from setalg.errors import InputError, OutOfTime, Rejected, Undecided
from setalg.kernel.facts import Fact, prove, steps
from setalg.kernel.logic import budget
from setalg.kernel.lowering.lower import Compute
from setalg.kernel.reading.nodes import EMPTY, Apply, Bind, Binder, Expression, Range, Reading
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import conjuncts, free_variables, substitute, unfolded, walk
from setalg.kernel.rules.general.building import all_of, applies, forall, implies
from setalg.kernel.rules.proofs import Discharge
from setalg.kernel.rules.questions.answer import about, holds
from setalg.language.proofs.moves import Evidence, Reason
from setalg.language.proofs.reasons import key_of, points_back
from setalg.language.syntax import nearest
from setalg.solve.supplied import supplying
from setalg.solve.verdict import Verdict
from setalg.subjects.proofs.analogy import is_like
from setalg.subjects.proofs.context import Known
from setalg.subjects.proofs.goals import BOOLEAN, atoms, normal, pieces
from setalg.subjects.proofs.laws import (
    Law,
    conditions_for,
    equations_of,
    is_rewritten,
    law,
    law_called,
    law_names,
    law_of,
    sides_of,
    without_claim,
)
from setalg.subjects.proofs.notation import pointwise
from setalg.subjects.proofs.properties import properties
from setalg.subjects.proofs.rewriting import Terms, related
from setalg.subjects.proofs.state import State
from setalg.subjects.proofs.work import GLANCE, NEAR_LINES

FAILED_EVIDENCE = "The evidence does not hold"

_OPERATIONS = ("complement", "difference", "symmetric difference")
_CIRCULAR = "A law may not prove itself."


@dataclass(frozen=True)
class Lemma:
    """An earlier claim with a name. It has a `fact` if it has been proved."""

    reading: Reading
    fact: Fact | None


@dataclass(frozen=True)
class Allowed:
    """The reasons that a proof may give. Without a list of `laws`, every law may be cited."""

    laws: frozenset[str] | None = None
    automatic: bool = True

    def in_words(self) -> str:
        """A sentence that lists them."""
        laws = [name for name in law_names() if self.laws is None or name in self.laws]
        others = ["setalg"] * self.automatic + ["definition", "assumption", "an earlier lemma"]
        return f"The reasons that you may give are: {', '.join([*others, *laws])}."


@dataclass(frozen=True)
class Setting:
    """What a proof may call on.

    `evaluate` is setalg's own decision, and `compute` gives a value that a formula needs.
    """

    evaluate: Callable[[Reading], Verdict[object]]
    compute: Compute
    lemmas: Mapping[str, Callable[[], Lemma]] = field(default_factory=dict)
    allowed: Allowed = Allowed()


@dataclass(frozen=True)
class Cited:
    """The laws and lemmas that a reason names. `barred` says why one of them does not count."""

    laws: tuple[Law, ...] = ()
    lemmas: tuple[Lemma, ...] = ()
    definition: bool = False
    barred: str = ""


class Judge:
    """Judges steps in a state, and has the kernel check each that it lets pass."""

    def __init__(self, state: State, setting: Setting) -> None:
        self.state, self.setting = state, setting
        self.earlier: list[Expression] = []
        """Every step so far, also in blocks that have ended."""
        self.premises: Sequence[Expression] = ()
        """What the present step cites, as after "since". It may apply an inclusion among them to an element."""
        self._supplied: list[Fact] = []
        self.objection = ""
        """Why the last reason did not serve, if there is more to say than that it did not."""

    def follows(self, formula: Expression, reason: Reason | None, *, cited: bool = False) -> Known | None:
        """The step as a line, if its reason justifies it."""
        self.objection = ""
        if reason is None:
            return self._plain(formula, generous=cited)
        if reason.evidence or reason.automatic:
            return self._decided(formula, reason.evidence)
        named = self.cited(reason)
        self.objection = named.barred
        found = self.by_laws(formula, named.laws, named.lemmas) if named.laws else None
        if not found and named.laws and reason.optional:
            # One reason for a whole chain need not name the law that only tidies up.
            found = self.by_laws(formula, [*named.laws, *self._usable(["double complement"])], named.lemmas)
        if not found and named.barred == _CIRCULAR and _is_other_law(formula, self.state.claim.expression):
            found = self._plain(formula, generous=False)
        if not found and named.lemmas:
            found = self._by_lemmas(formula, named.lemmas)
        if not found and (named.definition or reason.optional or not reason.names):
            found = self._plain(formula, generous=named.definition)
        if not found and named.definition:
            found = self.by_laws(formula, self._usable(["difference", "symmetric difference"]))
        if not found and reason.analogy and is_like(formula, self._models(), self.state):
            found = self.state.derived(formula, self.state.known, small=False)
        return found

    def _models(self) -> Iterator[Expression]:
        """What a step can be similar to: an earlier one, or a part of the goal that has been reached."""
        yield from self.earlier
        for block in self.state.blocks:
            several = pieces(block.goal, self.state.defined) if block.goal else ()
            yield from (one for one in several if len(several) > 1 and self.state.small(one))

    def cited(self, reason: Reason) -> Cited:
        """What a reason names. An unknown name is bad input."""
        found = Cited(definition=reason.definition)
        lemmas = {key_of(name): name for name in self.setting.lemmas}
        # A lemma may be named by an everyday word, such as "twice", which the reader takes for no name.
        for words in reason.names or [word for word in reason.text.split() if word in self.setting.lemmas]:
            # The name of an operation, such as "complement", may also mean its definition.
            is_operation = law_called(words) in _OPERATIONS and not re.search(r"\blaws?\b", words)
            if points_back(words) and (is_operation or not law_called(words)):
                found = replace(found, definition=True)
            if own := lemmas.get(key_of(words)):
                found = self._with_lemma(found, own)
            elif name := law_called(words):
                found = self._with_law(found, name)
            elif not points_back(words):
                names = [*self.setting.lemmas, *law_names()]
                listed = self.setting.allowed.in_words()
                raise InputError(
                    f"{words} is no law and no earlier lemma", reason.place, nearest(words, names) or listed
                )
        return found

    def _with_lemma(self, found: Cited, name: str) -> Cited:
        lemma = self.setting.lemmas[name]()
        if lemma.fact is None:
            return replace(found, barred=f"The lemma {name} has not been proved.")
        return replace(found, laws=(*found.laws, law_of(name, lemma.reading)), lemmas=(*found.lemmas, lemma))

    def _with_law(self, found: Cited, name: str) -> Cited:
        allowed = self.setting.allowed.laws
        if allowed is not None and name not in allowed:
            others = f"It allows {', '.join(sorted(allowed))}." if allowed else "It allows no law."
            return replace(found, barred=f"This exercise does not allow {name}. {others}")
        # Books differ on whether A ∩ ∅ = ∅ is a law of identity or of domination.
        usable = self._usable([name, "domination"] if name == "identity" else [name])
        own = _CIRCULAR if usable[0] != law(name) else ""
        return replace(found, laws=(*found.laws, *usable), barred=found.barred or own)

    def _usable(self, names: Sequence[str]) -> list[Law]:
        allowed = self.setting.allowed.laws
        return [
            without_claim(law(name), self.state.claim) for name in names if allowed is None or name in allowed
        ]

    def usable_laws(self) -> list[Law]:
        """Every law that this proof may cite."""
        return self._usable(law_names())

    def by_laws(self, formula: Expression, laws: Sequence[Law], lemmas: Sequence[Lemma] = ()) -> Known | None:
        """The laws turn one side of the step into the other, or a recent line into the step."""
        state, equations = self.state, equations_of(laws)
        general = [line for lemma in lemmas for line in self._lines_of(lemma)]
        spellings = [Terms(state.claim.domain, as_complement=either) for either in (False, True)]
        if any((sides := sides_of(formula, terms)) and related(*sides, equations) for terms in spellings):
            return state.derived(formula, general, small=False) or self._evaluated(formula)
        lines = state.known[-NEAR_LINES:]
        ranges = [state.placement(one) for block in state.blocks for one in block.ranges]
        for said in (*(line.formula for line in reversed(lines)), *ranges, *state.hypotheses):
            if any(is_rewritten(one, formula, spellings[0], equations) for one in {said, *conjuncts(said)}):
                return state.derived(formula, [*lines, *general], small=False)
        return None

    def _by_lemmas(self, formula: Expression, lemmas: Sequence[Lemma]) -> Known | None:
        """A small step from the lemmas, or from an instance of one whose conclusion is the step."""
        state, lines = self.state, [line for lemma in lemmas for line in self._lines_of(lemma)]
        for lemma in lemmas:
            for condition in islice(conditions_for(formula, lemma.reading), NEAR_LINES):
                instance = state.derived(implies(condition, formula), lines, small=False)
                if instance and (found := state.small(formula, [instance])):
                    return found
        return state.small(formula, lines)

    def _lines_of(self, lemma: Lemma) -> list[Known]:
        """A lemma as it stands, and for all values of the names that it declares."""
        reading, fact = lemma.reading, lemma.fact
        assert fact is not None
        self.state.defined.update(reading.defined)
        lines = [Known(reading.expression, fact)]
        mentioned = frozenset().union(*(free_variables(one.body) for one in reading.definitions))
        fixed = max(
            (at + 1 for at, one in enumerate(reading.declared) if mentioned & {*one.variables}), default=0
        )
        if free := reading.declared[fixed:]:
            mark = self.state.mark()
            renamed = {one: replace(one, name=one.name + mark) for each in free for one in each.variables}
            ranges = [
                Range(tuple(map(renamed.__getitem__, one.variables)), substitute(one.over, renamed))
                for one in free
            ]
            general = forall(
                ranges,
                substitute(reading.expression, renamed),
                substitute(all_of(*reading.assumptions), renamed),
            )
            outer = about(replace(reading, declared=reading.declared[:fixed], assumptions=()), general)
            lines.append(
                Known(general, prove(holds(outer), Discharge(tuple(one.name for one in renamed)), fact))
            )
        return lines

    def _plain(self, formula: Expression, *, generous: bool) -> Known | None:
        """A small step. An inclusion that is not the goal itself may also be small for one element."""
        state = self.state
        if found := state.small(formula):
            return found
        if (obvious := properties(state, formula)) and (found := state.small(formula, obvious)):
            return found
        generous |= self.setting.allowed.laws is None
        own = [
            atom
            for atom in atoms(formula)
            if _is_elementary(unfolded(atom, state.defined), generous=generous)
        ]
        if any(_restates(formula, goal, state) for goal in (state.claim.expression, state.top.goal) if goal):
            own = []
        recent = (*state.hypotheses[-NEAR_LINES:], *(line.formula for line in state.known[-NEAR_LINES:]))
        # That an inclusion or an equation fails is shown by one element.
        is_example = isinstance(formula, Bind) and formula.binder is Binder.EXISTS
        denials = [one for one in recent if is_example and applies(one, Op.NOT)]
        written = pointwise([*own, *recent] if own else [*self.premises, *denials], state.defined)
        return state.small(formula, written=written) if written else None

    def _decided(self, formula: Expression, evidence: Evidence | None) -> Known | None:
        state = self.state
        if evidence is not None:
            return self._by_evidence(formula, evidence)
        if not self.setting.allowed.automatic:
            self.objection = "This exercise does not allow `by setalg`."
            return None
        glance = budget.attempt(lambda: state.small(formula), GLANCE)
        return glance or self._evaluated(formula) or state.derived(formula, state.known, small=False)

    def _by_evidence(self, formula: Expression, evidence: Evidence) -> Known | None:
        from setalg.subjects.proofs.evidence import fact_from, offered

        given = offered(evidence, self.state)
        step = self.state.closed_reading(formula)
        try:
            with supplying(self._supplied):
                fact = fact_from(step, given, self.state.defined, self.setting.compute)
        except OutOfTime:
            raise
        except Rejected as failure:
            self.objection = f"{FAILED_EVIDENCE}: {re.sub(r'^rule [-a-z]+: ', '', str(failure))}."
            return None
        except Undecided as error:
            self.objection = f"The evidence could not be checked: {error}."
            return None
        self._supplied.append(fact)
        verdict = self.decided(step)
        if verdict.answer is True and fact.statement not in (one.statement for one in steps(*verdict.facts)):
            self.objection = f"{FAILED_EVIDENCE}: it shows something else."
            return None
        return self._known_from(formula, verdict)

    def decided(self, reading: Reading) -> Verdict[object]:
        """setalg's own answer, which may use all evidence so far."""
        with supplying(self._supplied):
            return self.setting.evaluate(reading)

    def _evaluated(self, formula: Expression) -> Known | None:
        """What setalg decides: without the context if the step has no variable, and else in it."""
        readings = dict.fromkeys([self.state.closed_reading(formula), self.state.reading(formula)])
        found = (self._known_from(formula, self.decided(reading)) for reading in readings)
        return next(filter(None, found), None)

    def _known_from(self, formula: Expression, verdict: Verdict[object]) -> Known | None:
        if verdict.answer is True and verdict.conclusion and not verdict.reason:
            return Known(formula, verdict.conclusion)
        if verdict.answer is not False and verdict.reason:
            self.objection = f"{verdict.reason[:1].upper()}{verdict.reason[1:]}."
        return None


def _restates(step: Expression, goal: Expression, state: State) -> bool:
    """Whether a step has all parts of a goal, as both inclusions of an equation."""
    said, wanted = (
        {normal(piece) for part in conjuncts(one) for piece in pieces(part, state.defined)}
        for one in (step, goal)
    )
    return wanted <= said


def _is_other_law(step: Expression, claim: Expression) -> bool:
    """Whether a step uses the law of logic that bears the claim's name, or that law for other operations."""
    if not (isinstance(step, Apply) and step.op in (Op.EQUAL, Op.SUBSET)):
        return True
    in_step, in_claim = ({node.op for node in walk(one) if isinstance(node, Apply)} for one in (step, claim))
    return (in_step & in_claim).isdisjoint(BOOLEAN)


def _is_elementary(formula: Expression, *, generous: bool) -> bool:
    """Whether a statement may be checked on one element. An equation may if a side is ∅ or a builder."""
    match formula:
        case Apply(Op.SUBSET):
            return True
        case Apply(Op.EQUAL, sides):
            return generous or any(side == EMPTY or isinstance(side, Bind) for side in sides)
    return False
