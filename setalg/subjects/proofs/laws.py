"""The named laws of `language/laws.setalg`, and whether a step is a use of one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from setalg.kernel.reading.nodes import Apply, Bind, Binder, Expression, Reading, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import conjuncts, free_variables, parts, substitute, walk
from setalg.kernel.rules.general.building import all_of, fits
from setalg.language.documents import read_document
from setalg.language.proofs.reasons import key_of
from setalg.language.scope import Scope
from setalg.subjects.proofs.rewriting import Equation, Terms, is_renaming, matches, related

_OTHER_NAMES = {
    "commutativity": ("commutat",),
    "associativity": ("associat",),
    "distributivity": ("distribut",),
    "De Morgan": ("demorgan",),
    "difference": ("setdifference", "relativecomplement", "setminus"),
    "double complement": ("double", "involution"),
    "idempotence": ("idempot",),
    "complement": ("complement", "inverse", "negation"),
    "identity": ("identit",),
    "domination": ("dominat", "annihil", "null", "universalbound"),
}
"""How the other names of each law begin."""

_UNSEEN = ("commutativity", "associativity")

SIDES = (Op.EQUAL, Op.SUBSET, Op.IFF, Op.IMPLIES)


@dataclass(frozen=True)
class Law:
    """A name for some equations. `statements` are the same as they were read."""

    name: str
    statements: tuple[Expression, ...]
    equations: tuple[Equation, ...]


def _taken_apart(lemma: Reading) -> tuple[list[Variable], Expression, Expression]:
    """The variables of a lemma, its conditions and its conclusion."""
    ranges, conditions, body = list(lemma.declared), list(lemma.assumptions), lemma.expression
    while True:
        match body:
            case Bind(Binder.FORALL, more, condition, body):
                ranges, conditions = [*ranges, *more], [*conditions, condition]
            case Apply(Op.IMPLIES, (condition, body)):
                conditions.append(condition)
            case _:
                return [variable for one in ranges for variable in one.variables], all_of(*conditions), body


def conditions_for(formula: Expression, lemma: Reading) -> Iterator[Expression]:
    """For each way in which the formula is a lemma's conclusion, what the lemma then requires."""
    variables, condition, conclusion = _taken_apart(lemma)
    patterns, terms = Terms(lemma.domain, variables), Terms(lemma.domain)
    for part in conjuncts(conclusion):
        for found in matches(patterns.term(part), terms.term(formula), {}):
            chosen = {
                one: terms.expression(found[key]) for one in variables if (key := patterns.term(one)) in found
            }
            values = {one: value for one, value in chosen.items() if value and fits(value.type, one.type)}
            if free_variables(condition).intersection(variables) <= values.keys():
                yield substitute(condition, values)


def law_of(name: str, lemma: Reading) -> Law:
    """The equations that a lemma concludes."""
    variables, _, conclusion = _taken_apart(lemma)
    terms = Terms(lemma.domain, variables)
    stated = tuple(one for one in conjuncts(conclusion) if isinstance(one, Apply) and one.op is Op.EQUAL)
    sides = [(terms.term(one.arguments[0]), terms.term(one.arguments[1])) for one in stated]
    return Law(
        name, stated, tuple((left, right) if left.operands else (right, left) for left, right in sides)
    )


@cache
def _library() -> Scope:
    return Scope(
        read_document(files("setalg.language").joinpath("laws.setalg").read_text("utf-8"), "laws.setalg")
    )


def law_names() -> list[str]:
    """The name of each law."""
    return [str(claim.name).replace("_", " ") for claim in _library().document.claims]


def law_called(words: str) -> str | None:
    """The name of the law that some words mean.

    >>> law_called("the distributive law")
    'distributivity'
    """
    key = key_of(words)
    named = (name for name in law_names() if key_of(name) == key)
    return next(named, None) or next(
        (name for name, starts in _OTHER_NAMES.items() if key.startswith(starts)), None
    )


@cache
def law(name: str) -> Law:
    """The law with this name."""
    return law_of(name, _library().reading(_library().document.claims[law_names().index(name)].node))


def sides_of(formula: Expression, terms: Terms) -> Equation | None:
    """The two sides of an equation, an inclusion, an equivalence or an implication."""
    if isinstance(formula, Apply) and formula.op in SIDES:
        return terms.term(formula.arguments[0]), terms.term(formula.arguments[1])
    return None


def is_rewritten(line: Expression, step: Expression, terms: Terms, equations: Sequence[Equation]) -> bool:
    """Whether the equations turn a line into a step. To unfold a definition is not to change order or grouping."""
    before, after = terms.term(line), terms.term(step)
    operators = [{node.op for node in walk(one) if isinstance(node, Apply)} for one in (line, step)]
    return related(before, after, equations) and (before != after or operators[0] == operators[1])


def without_claim(given: Law, claim: Reading) -> Law:
    """The law without those of its equations that the claim states."""
    body = claim.expression
    while isinstance(body, Bind) and body.binder is Binder.FORALL:
        body = body.body
    spellings = [Terms(claim.domain, as_complement=either) for either in (False, True)]
    claimed = [sides for one in conjuncts(body) for terms in spellings if (sides := sides_of(one, terms))]

    def is_claimed(equation: Equation) -> bool:
        if equation[0] != equation[1]:
            return any(is_renaming(equation, sides) for sides in claimed)
        # Terms have no order and no grouping, so the two laws about these are compared as they are written.
        written = {_form(one) for name in _UNSEEN for one in law(name).statements}
        return not written.isdisjoint(map(_form, conjuncts(body)))

    kept = [pair for pair in zip(given.statements, given.equations, strict=True) if not is_claimed(pair[1])]
    return replace(given, statements=tuple(one for one, _ in kept), equations=tuple(one for _, one in kept))


def _form(statement: Expression) -> frozenset[tuple[object, ...]]:
    """What is left of an equation without the choice of its letters and the order of its sides."""

    def spelled(sides: Sequence[Expression]) -> tuple[object, ...]:
        nodes = [node for side in sides for node in walk(side)]
        letters = list(dict.fromkeys(node for node in nodes if not isinstance(node, Apply)))
        return tuple(
            (node.op, len(node.arguments)) if isinstance(node, Apply) else letters.index(node)
            for node in nodes
        )

    return frozenset([spelled(parts(statement)), spelled(parts(statement)[::-1])])


def equations_of(laws: Iterable[Law]) -> Sequence[Equation]:
    """All their equations."""
    return [equation for one in laws for equation in one.equations]
