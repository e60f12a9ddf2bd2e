"""A model proof of a Boolean law, in the language of proofs: a short chain of laws, or else a chase of an element."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import EMPTY, TRUE, Apply, Bind, Carrier, Expression, Reading, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import conjuncts, parts, unused, walk
from setalg.kernel.reading.types import element_of
from setalg.kernel.rules.general.building import all_of, member, negation, tuple_with
from setalg.language.printing.readings import show_expression
from setalg.subjects.proofs.goals import is_forall, pieces
from setalg.subjects.proofs.laws import Law, law, law_names, without_claim
from setalg.subjects.proofs.rewriting import Term, Terms, rewritten

_LONGEST_CHAIN, _MOST_TERMS = 6, 400
_NOT_BOOLEAN = "a model proof is written only for a true law of ∪, ∩, \\, △ and complements"

Literal = tuple[Expression, bool]
"""That the element lies in a set, or does not."""


def model_proof(claim: Reading, laws: Iterable[str] | None = None) -> str:
    """The text from `proof` to `qed`, citing only `laws` if they are given. Raises `Undecided` if there is none."""
    usable = [without_claim(law(name), claim) for name in law_names() if laws is None or name in laws]
    if any(one != law(one.name) for one in usable):
        # A named law is proved from the definitions.
        usable = []
    lines = _Writer(claim, usable).proof(claim.expression, conjuncts(all_of(*claim.assumptions)))
    return "\n".join(["proof", *_indented(lines), "qed"])


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]


@dataclass(frozen=True)
class _Writer:
    claim: Reading
    laws: Sequence[Law]

    def proof(self, goal: Expression, given: Sequence[Expression]) -> list[str]:
        if chain := self._chain(goal):
            return chain
        if len(several := pieces(goal, {})) > 1:
            blocks = (
                [f"show {show_expression(one)}:", *_indented(self.proof(one, given))] for one in several
            )
            return [line for block in blocks for line in block]
        match goal:
            case Bind(_, ranges, condition, body) if is_forall(goal):
                named = [
                    f"let {show_expression(member(tuple_with(one.variables), one.over))}" for one in ranges
                ]
                return [
                    *named,
                    *self.proof(body if condition == TRUE else Apply(Op.IMPLIES, (condition, body)), given),
                ]
            case Apply(Op.IMPLIES, (hypothesis, conclusion)):
                return [
                    f"assume {show_expression(hypothesis)}",
                    *self.proof(conclusion, [*given, *conjuncts(hypothesis)]),
                ]
            case Apply(Op.SUBSET, (inner, _)) if inner == EMPTY:
                return [f"then {show_expression(goal)}"]
            case Apply(Op.SUBSET, (inner, outer)):
                taken = {
                    part.name
                    for node in (self.claim.expression, *given)
                    for part in walk(node)
                    if isinstance(part, Variable)
                }
                chase = _Chase(Variable(unused("x", taken), element_of(inner.type)), inner, outer, given)
                return [f"let {chase.said((inner, True))}", *chase.lines({inner: True})[0]]
        raise Undecided(_NOT_BOOLEAN)

    def _chain(self, goal: Expression) -> list[str]:
        """Rewrite both sides of an equation until they meet."""
        if not (isinstance(goal, Apply) and goal.op is Op.EQUAL):
            return []
        terms = Terms(self.claim.domain)
        ends = [terms.term(side) for side in goal.arguments]
        forward, backward = (self._paths(end) for end in ends)
        meetings = [forward[term] + backward[term] for term in forward if term in backward]
        if ends[0] == ends[1] or not meetings or len(min(meetings, key=len)) > _LONGEST_CHAIN:
            return []
        middle = min(
            (term for term in forward if term in backward),
            key=lambda term: len(forward[term] + backward[term]),
        )
        links = [(name, after) for _, name, after in forward[middle]]
        links += [(name, before) for before, name, _ in reversed(backward[middle])]
        sets = [*(terms.expression(term) for _, term in links[:-1]), goal.arguments[1]]
        if None in sets:
            return []
        sides = [f"  = {show_expression(one)}" for one in filter(None, sets)]
        sides[0] = show_expression(goal.arguments[0]) + sides[0][1:]
        width = max(map(len, sides))
        return [f"{side:{width}}   by {name}" for side, (name, _) in zip(sides, links, strict=True)]

    def _paths(self, start: Term) -> dict[Term, list[tuple[Term, str, Term]]]:
        """The shortest way to each nearby term. Several uses of one law in a row count as one link."""
        paths: dict[Term, list[tuple[Term, str, Term]]] = {start: []}
        for term in (pending := [start]):
            for one in self.laws if len(paths) < _MOST_TERMS else ():
                path = paths[term]
                before = path[-1][0] if path and path[-1][1] == one.name else None
                for new in (new for equation in one.equations for new in rewritten(term, equation)):
                    if new not in paths:
                        paths[new] = (
                            [*path[:-1], (before, one.name, new)]
                            if before
                            else [*path, (term, one.name, new)]
                        )
                        pending.append(new)
        return paths


class _Chase:
    """Follows an element of one set into another, through the truth table of one operation at a time."""

    def __init__(
        self, element: Variable, inner: Expression, outer: Expression, given: Sequence[Expression]
    ) -> None:
        self.element, self.goal = element, outer
        self.given = [one for one in given if isinstance(one, Apply) and one.op in (Op.SUBSET, Op.EQUAL)]
        sides = [inner, outer, *(side for one in self.given for side in one.arguments)]
        self.sets = list(dict.fromkeys(part for side in sides for part in _subsets(side)))

    def said(self, *literals: Literal, joined_by: str = " and ") -> str:
        atoms = ((member(self.element, one), inside) for one, inside in literals)
        return joined_by.join(show_expression(atom if inside else negation(atom)) for atom, inside in atoms)

    def _rows(self, node: Expression, known: dict[Expression, bool]) -> list[dict[Expression, bool]]:
        """The rows of the truth table of an operation or a hypothesis that agree with what is known."""
        involved = list(dict.fromkeys(_operands(node) if node in self.given else (node, *_operands(node))))
        choices = ([known[one]] if one in known else [True, False] for one in involved)
        rows = (dict(zip(involved, values, strict=True)) for values in product(*choices))
        return [row for row in rows if row.get(node, True) == _value(node, row)]

    def lines(self, known: dict[Expression, bool]) -> tuple[list[str], set[Expression]]:
        """The rest of the argument, and the sets of which it uses what is known."""
        budget.spend()
        if known.get(self.goal):
            return [], {self.goal}
        for node in (*self.sets, *self.given):
            rows = self._rows(node, known)
            used = {one for one in (node, *_operands(node)) if one in known}
            if not rows:
                return ["contradiction"], used
            if forced := {
                one: value
                for one, value in rows[0].items()
                if one not in known and all(row[one] == value for row in rows)
            }:
                rest, needed = self.lines(known | forced)
                wanted = [literal for literal in forced.items() if literal[0] in needed]
                return ([f"then {self.said(*wanted)}", *rest], needed | used) if wanted else (rest, needed)
        return self._cases(known)

    def _cases(self, known: dict[Expression, bool]) -> tuple[list[str], set[Expression]]:
        """Split on an "or" that is known, or else on whether the element lies in one more set."""
        lines, needed = list[str](), set[Expression]()
        if node := next((one for one in self.sets if _is_open_alternative(one, known)), None):
            options = [(one, known[node]) for one in _operands(node) if one not in known]
            needed = {node, *(one for one in _operands(node) if one in known)}
            lines = [f"then {self.said(*options, joined_by=' or ')}"]
        elif leaf := next((one for one in self.sets if one not in known and not _operands(one)), None):
            options = [(leaf, True), (leaf, False)]
        else:
            raise Undecided(_NOT_BOOLEAN)
        for one, inside in options:
            rest, used = self.lines(known | {one: inside})
            if one not in used:
                return rest, used
            lines += [
                f"case {self.said((one, inside))}:",
                *_indented(rest or [f"then {self.said((self.goal, True))}"]),
            ]
            needed |= used
        return lines, needed


def _is_open_alternative(node: Expression, known: dict[Expression, bool]) -> bool:
    """Whether the element is in a union, or outside an intersection, and no operand says why yet."""
    if not (isinstance(node, Apply) and node.op in (Op.UNION, Op.INTERSECTION)):
        return False
    inside = node.op is Op.UNION
    return known.get(node) == inside and all(known.get(one) != inside for one in node.arguments)


def _operands(node: Expression) -> tuple[Expression, ...]:
    if not isinstance(node, Apply):
        return ()
    boolean = node.op in (
        Op.UNION,
        Op.INTERSECTION,
        Op.DIFFERENCE,
        Op.SYMMETRIC_DIFFERENCE,
        Op.SUBSET,
        Op.EQUAL,
    )
    return parts(node) if boolean else node.arguments[:1] if node.op is Op.COMPLEMENT else ()


def _subsets(node: Expression) -> Iterator[Expression]:
    yield node
    for operand in _operands(node):
        yield from _subsets(operand)


def _value(node: Expression, row: dict[Expression, bool]) -> bool:
    values = [row[one] for one in _operands(node)]
    match node.op if isinstance(node, Apply) else None:
        case Op.UNION:
            return any(values)
        case Op.INTERSECTION:
            return all(values)
        case Op.DIFFERENCE:
            return values[0] and not any(values[1:])
        case Op.SYMMETRIC_DIFFERENCE:
            return sum(values) % 2 == 1
        case Op.COMPLEMENT:
            return not values[0]
        case Op.SUBSET:
            return values[0] <= values[1]
        case Op.EQUAL:
            return values[0] == values[1]
    return node != EMPTY and (isinstance(node, Carrier) or row[node])
