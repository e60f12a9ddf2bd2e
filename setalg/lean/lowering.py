"""Proofs that the sets and classes of a reading are the ones that the kernel's steps speak of."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from setalg.kernel.logic import formulas as kernel
from setalg.kernel.logic.formulas import Formula, differ, eq, free_variables, negate, substitute
from setalg.kernel.logic.solver import Model, Solver, satisfiable, solve, values_of
from setalg.kernel.logic.terms import Number, Var
from setalg.kernel.reading.nodes import Expression
from setalg.kernel.values.hypotheses import SELECTOR
from setalg.lean.classes import Class, Problem
from setalg.lean.concrete import Translation
from setalg.lean.conditions import Eliminator, written
from setalg.lean.context import Context, Piece
from setalg.lean.formulas import Unsupported, alternative, by_cases, names
from setalg.lean.props import FALSE, TRUE, Predicate, Prop, any_of, prop
from setalg.solve.instantiation import extend
from setalg.solve.projection import generalise

_MATCHES = 300


@dataclass(frozen=True)
class _Side:
    """The members of one piece: `body`, for the values of `parameters` that satisfy `guard`."""

    parameters: tuple[Var, ...]
    guard: Formula
    body: Formula


@dataclass(frozen=True)
class _Match:
    """Where the parameters satisfy `region`, the member is that of piece number `piece` with these values."""

    region: Formula
    piece: int
    values: tuple[Number, ...]


def _written_name(variable: Var) -> str:
    return variable.name.partition("#")[0]


class _Matcher:
    """Finds, for each member on one side, a member on the other side that is the same on the domain."""

    def __init__(self, own: Class, targets: Sequence[_Side]) -> None:
        self._domain, self._targets = own.hypotheses.domain, targets

    def matches(self, source: _Side, likely: int) -> Iterator[_Match]:
        order = sorted(range(len(self._targets)), key=lambda at: at != likely)
        solver = Solver(source.guard)
        for _ in range(_MATCHES):
            if (model := solver.solve()) is None:
                return
            options = (way(source, at, model) for way in (self._by_name, self._by_value) for at in order)
            if (found := next(filter(None, options), None)) is None:
                break
            yield found
            solver.add(negate(found.region))
        raise Unsupported("the class as it is written could not be matched with its lowered form")

    def _differs(self, body: Formula, other: Formula) -> Formula:
        return kernel.all_of([self._domain.formula, differ(body, other)])

    def _by_name(self, source: _Side, at: int, model: Model) -> _Match | None:
        """Parameters of the same name are equal, and the others are whatever the guard allows."""
        target, named = self._targets[at], {(_written_name(v), v.sort): v for v in source.parameters}
        shared = {
            v: named[key].term for v in target.parameters if (key := (_written_name(v), v.sort)) in named
        }
        others, guard = [v for v in target.parameters if v not in shared], substitute(target.guard, shared)
        if (extended := extend(guard, others, model)) is None:
            return None
        ray, region = generalise(guard, others, extended)
        values = shared | dict(zip(others, ray.values, strict=True))
        if ray.moves or satisfiable(
            source.guard, region, self._differs(source.body, substitute(target.body, values))
        ):
            return None
        return _Match(region, at, tuple(values[v] for v in target.parameters))

    def _by_value(self, source: _Side, at: int, model: Model) -> _Match | None:
        """One member alone. The candidates must agree with it on more and more points."""
        fixed = {v: model[v] for v in source.parameters if v in free_variables(source.body)}
        target, body = self._targets[at], substitute(source.body, fixed)
        candidates = Solver(target.guard)
        for _ in range(_MATCHES):
            if (choice := candidates.solve()) is None:
                break
            values = values_of(target.parameters, choice)
            other = substitute(target.body, dict(zip(target.parameters, values, strict=True)))
            if (point := solve(self._differs(body, other))) is None:
                return _Match(kernel.all_of(eq(v.term, value) for v, value in fixed.items()), at, values)
            candidates.add(
                self._domain.at(negate(differ(body, target.body)), values_of(self._domain.variables, point))
            )
        return None


@dataclass(frozen=True)
class _Written:
    """A piece of the class as it is written, with its guard and its body as predicates, and the proofs of that."""

    piece: Piece
    guard: Predicate
    guard_proof: str
    body: Predicate
    body_proof: str

    @property
    def side(self) -> _Side:
        variables = tuple(group.variables[0] for group in self.piece.variables)
        return _Side(variables, self.guard.formula, self.body.formula)

    def pattern(self, legal: str) -> str:
        """The form of a proof that the piece holds a set."""
        parts = [
            *(group.name for group in self.piece.variables),
            *[legal] * (self.piece.guard != TRUE),
            "rfl",
        ]
        return f"⟨{', '.join(parts)}⟩" if len(parts) > 1 else "rfl"


class Lowering:
    """Relates the expressions of one reading to the values of its certificate."""

    def __init__(self, translation: Translation) -> None:
        self._translation, self._proved = translation, dict[tuple[Expression, str], str]()

    def _set(self, own: Class, node: Expression, lowered: Predicate, assumed: Prop) -> tuple[str, str]:
        """The set's text, and the proof that it has the lowered set's points among those that are assumed."""
        script, x, translation = own.script, own.x, self._translation
        inside = translation.member(translation.point_of(x), node, Context())
        plain, proof = Eliminator(script, assumed).plain(inside, [x])
        same = script.obligation([x], [assumed], plain.iff(lowered(x)))
        text = translation.set(node, tuple(v.sort for v in x.variables), Context())
        return (
            text,
            f"fun {x.binder} (known : {assumed.text}) => (Iff.trans {proof} ({same} known) : ({written(inside)}) ↔ _)",
        )

    def domain(self, own: Class, node: Expression) -> str:
        text, proof = self._set(own, node, own.domain, TRUE)
        return own.script.theorem("same_domain", f"{text} = {own.X}", f"Set.ext fun x => ({proof}) x trivial")

    def concept(self, problem: Problem, node: Expression) -> str:
        text, proof = self._set(problem, node, problem.concept, problem.domain(problem.x))
        statement = f"cut ({text}) {problem.X} = {problem.c}"
        return problem.script.theorem("same_concept", statement, f"subset_eq_iff.2 {proof}")

    def _written(self, own: Class, piece: Piece) -> _Written:
        script, x, variables = own.script, own.x, piece.variables
        guard, proof = Eliminator(script).predicate("guard", piece.guard, variables)
        statement = f"({written(piece.guard)}) ↔ {guard(*variables).text}"
        guard_proof = script.lemma("same_guard", statement, f"have known := trivial\n  {proof}", variables)
        inside = self._translation.member(
            self._translation.point_of(x), piece.member.node, piece.member.context
        )
        assumed = own.domain(x) & guard(*variables)
        body, proof = Eliminator(script, assumed).predicate("body", inside, [*variables, x])
        statement = f"{assumed.text} → (({written(inside)}) ↔ {body(*variables, x).text})"
        body_proof = script.lemma("same_body", statement, f"fun known => {proof}", [*variables, x])
        return _Written(piece, guard, guard_proof, body, body_proof)

    def hypotheses(self, own: Class, node: Expression) -> str:
        if (node, own.text) not in self._proved:
            self._proved[node, own.text] = self._hypotheses(own, node)
        return self._proved[node, own.text]

    def _hypotheses(self, own: Class, node: Expression) -> str:
        pieces = [self._written(own, piece) for piece in self._translation.pieces(node, Context())]
        merged, lowered = _Side(own.p.variables, own.guard.formula, own.body.formula), []
        for at in range(len(own.hypotheses.pieces)):
            guard = kernel.all_of([eq(SELECTOR.term, at), substitute(merged.guard, {SELECTOR: at})])
            one = _Side(merged.parameters, guard, substitute(merged.body, {SELECTOR: at}))
            lowered.append(one if SELECTOR in merged.parameters else merged)
        forth = [self._forth(own, piece, at, _Matcher(own, lowered)) for at, piece in enumerate(pieces)]
        patterns = " | ".join(piece.pattern("legal") for piece in pieces) or "⟨⟩"
        matcher = _Matcher(own, [piece.side for piece in pieces])
        matches = [(side, match) for at, side in enumerate(lowered) for match in matcher.matches(side, at)]
        text = self._translation.hypotheses(node, tuple(v.sort for v in own.x.variables), Context())
        lines = [
            "by refine cutEach_eq_family ?_ ?_",
            f"   · rintro _ ({patterns})",
            *(f"     · exact {proof}" for proof in forth),
            f"   · exact fun p legal =>\n        {self._back(own, pieces, matches)}".replace(
                "\n    (", "\n        ("
            ).replace("\n    False", "\n        False"),
        ]
        return own.script.theorem("same_class", f"cutEach {text} {own.X} = {own.text}", "\n  ".join(lines))

    @staticmethod
    def _forth(own: Class, source: _Written, at: int, matcher: _Matcher) -> str:
        """The proof that each member of a written piece lies in the lowered class."""
        script, x, variables = own.script, own.x, source.piece.variables
        guard, regions, cases = source.guard(*variables), [], []
        for match in matcher.matches(source.side, at):
            p, region = own.p.at(match.values, *variables), prop(match.region, *variables)
            legal = script.obligation(variables, [guard, region], own.guard(p))
            same = script.obligation(
                [*variables, x],
                [guard, region, own.domain(x)],
                source.body(*variables, x).iff(own.body(p, x)),
            )
            regions.append(region)
            cases.append(f"⟨{p.text}, {legal} legal found, fun x inside => {same} legal found inside⟩")
        some = script.obligation(variables, [guard], any_of([*regions, FALSE]))
        alike = own.domain(x).implies(source.body(*variables, x).iff(own.body(own.p, x)))
        statement = f"{guard.text} → ∃ p, {own.guard.name} p ∧ ∀ x, {alike.text}"
        member = script.theorem(
            "lowered", statement, f"fun legal =>\n    {by_cases(f'{some} legal', cases)}", variables
        )
        legal = f"(({source.guard_proof}{names(variables)}).1 {'trivial' if source.piece.guard == TRUE else 'legal'})"
        body = f"({source.body_proof}{names(variables)} x ⟨inside, {legal}⟩)"
        return (
            f"({member} {legal}).imp fun _ both => ⟨both.1, fun x inside => {body}.trans (both.2 x inside)⟩"
        )

    @staticmethod
    def _back(own: Class, pieces: Sequence[_Written], matches: Sequence[tuple[_Side, _Match]]) -> str:
        """The proof that each member of the lowered class, with the parameters `p`, is written."""
        script, x, p, regions, cases = own.script, own.x, own.p, [], []
        for side, match in matches:
            target, region = pieces[match.piece], prop(kernel.all_of([side.guard, match.region]), p)
            values = [
                group.at([value], p)
                for group, value in zip(target.piece.variables, match.values, strict=True)
            ]
            texts = "".join(f" {value.text}" for value in values)
            legal = f"({script.obligation([p], [region], target.guard(*values))} found)"
            same = script.obligation(
                [p, x], [region, own.domain(x)], target.body(*values, x).iff(own.body(p, x))
            )
            parts = [
                *(v.text for v in values),
                *[f"({target.guard_proof}{texts}).2 {legal}"] * (target.piece.guard != TRUE),
                "rfl",
            ]
            member = f"⟨{', '.join(parts)}⟩" if len(parts) > 1 else "rfl"
            member = alternative(member, match.piece, len(pieces))
            regions.append(region)
            body = f"({target.body_proof}{texts} x ⟨inside, {legal}⟩)"
            cases.append(f"⟨_, {member}, fun x inside => {body}.trans ({same} found inside)⟩")
        return by_cases(f"{script.obligation([p], [own.guard(p)], any_of([*regions, FALSE]))} legal", cases)
