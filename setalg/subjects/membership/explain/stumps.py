"""Stumps and rays in words: which hypothesis a test is, or which sequence reaches it."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence

from setalg.kernel.logic.formulas import all_of, atoms, free_variables
from setalg.kernel.logic.rays import period
from setalg.kernel.logic.terms import Number, Sort, Var, term
from setalg.kernel.values.domain import Domain, Subset, WordAxis
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.stump import CurveMove, Move, Ray, Split, Stump
from setalg.kernel.values.tree import Tree, map_tests
from setalg.kernel.values.words import CLOCK, is_sequence, words_over
from setalg.language.printing import show, show_condition
from setalg.language.printing.words import word_variables
from setalg.render.text import At, Chosen, Drawing, Math, Spelled, Text, say


def point_variables(domain: Domain, letter: str) -> tuple[Var, ...]:
    """Variables for an arbitrary point: x, or x_1, x_2, …"""
    many = len(domain.axes) > 1
    return tuple(
        Var(f"{letter}_{at + 1}" if many else letter, axis.sort) for at, axis in enumerate(domain.axes)
    )


def asked_of(subset: Subset) -> Text:
    """What a tree asks of a point: that it lies in the set or, if the set is a builder, its condition."""
    if re.match(r"\{[^{}]* : [^{}]*\}$", show(subset)):
        return say("{condition}", condition=Math.of(show_condition, subset.formula, subset.domain))
    count = len(subset.domain.axes)
    point = f"({', '.join('xyz'[:count])})" if count in (2, 3) else "x"
    return say(f"${point} ∈ {{set}}$", set=Spelled(subset))


def _clocks(count: int, taken: set[str]) -> list[Var]:
    letters = [letter for letter in "tsuvw" if letter not in taken]
    names = letters if count <= len(letters) else [f"t{at + 1}" for at in range(count)]
    return [Var(name, Sort.Q) for name in names[:count]]


def _along(ray: Ray, clocks: Sequence[Var], step: int) -> list[Number]:
    """The ray's entries as terms in the clocks. A far move goes in multiples of `step`."""
    values = [term(value) for value in ray.values]
    for move, clock in zip(ray.moves, clocks, strict=True):
        scale = step * math.lcm(*(entry.denominator for entry in move.direction)) if move.far else 1
        values = [value + entry for value, entry in zip(values, move.added(clock.term * scale), strict=True)]
    return [value.number for value in values]


def _passing(moves: Sequence[Move | CurveMove], clocks: Sequence[Var]) -> Text:
    limits = [
        say("${t} → ∞$" if move.far else "${t} ↓ 0$", t=clock.term)
        for move, clock in zip(moves, clocks, strict=True)
    ]
    return say(
        ", then ".join(f"{{m{at}}}" for at in range(len(limits))),
        **{f"m{at}": one for at, one in enumerate(limits)},
    )


def ray_words(ray: Ray, domain: Domain, step: int = 1) -> Text:
    """A point, or a sequence of points with where it goes."""
    clocks = _clocks(len(ray.moves), set())
    point = At(tuple(_along(ray, clocks, step)), domain)
    return (
        say("{point} as {passing}", point=point, passing=_passing(ray.moves, clocks))
        if clocks
        else say("{point}", point=point)
    )


def choice_words(stump: Stump, hypotheses: Hypotheses) -> list[Text]:
    """Each parameter with its value, which may be a word."""
    piece, domain = stump.source(hypotheses), hypotheses.domain
    known = [v for v, axis in zip(domain.variables, domain.axes, strict=True) if isinstance(axis, WordAxis)]
    of_words = word_variables([piece.guard, piece.body], known)
    return [
        say(
            "${name} = {value}$",
            name=name.term,
            value=At((value,), words_over("")) if name in of_words else value,
        )
        for name, value in zip(piece.parameters, stump.ray.values, strict=True)
    ]


def sequence_words(stump: Stump, hypotheses: Hypotheses) -> Text:
    """The hypotheses whose parameters are terms in a clock, such as w = 0ⁿ."""
    piece = stump.source(hypotheses)
    taken = {parameter.name for parameter in piece.parameters}
    clock = Var(next((name for name in "nmt" if name not in taken), "n'"), Sort.Z).term
    member, ray = Chosen(hypotheses, stump.piece, {}), stump.ray.substitute({CLOCK: clock})
    if [clock] == list(ray.values):
        return say("{member} as ${n} → ∞$", member=member, n=piece.parameters[0].term)
    choice = choice_words(Stump(stump.piece, ray), hypotheses)
    return say("{member} as {choice}, ${n} → ∞$", member=member, choice=choice, n=clock)


def stump_words(
    stump: Stump,
    hypotheses: Hypotheses,
    renaming: Mapping[Var, Number] | None = None,
    *,
    limit: bool = True,
    aliases: Mapping[Var, Var] | None = None,
) -> Text:
    """The hypothesis with its parameters, or the sequence whose limit the stump is; or else a late term of it.

    With `aliases`, only those parameters stay standing, under those names.
    """
    lead = "the limit of" if limit else "a late enough term of"
    if is_sequence(stump.ray.values):
        return say(lead + " {members}", members=sequence_words(stump, hypotheses))
    piece, moves = stump.source(hypotheses), stump.ray.moves
    ray = Ray(tuple(term(value).substitute(renaming or {}).number for value in stump.ray.values), moves)
    clocks = _clocks(len(moves), {parameter.name for parameter in piece.parameters})
    changing = {
        name for move in moves for name, pace in zip(piece.parameters, move.direction, strict=True) if pace
    }
    conditions = atoms(all_of([piece.guard, piece.body]))
    step = period(all_of(atom for atom in conditions if changing & free_variables(atom)))
    values = dict(zip(piece.parameters, _along(ray, clocks, step), strict=True))
    if aliases is None:
        aliases = {name: name for name, value in values.items() if term(value).variables}
    moving = {alias: values[name] for name, alias in aliases.items()}
    member = Chosen(hypotheses, stump.piece, values | {name: alias.term for name, alias in aliases.items()})
    choice = [say("${name} = {value}$", name=name.term, value=value) for name, value in moving.items()]
    if not moves:
        return say("{member} with {choice}" if choice else "{member}", member=member, choice=choice)
    if len(moving) == len(moves) == 1 and isinstance(moves[0], Move) and (step == 1 or not moves[0].far):
        ((name, value),) = moving.items()
        rising = term(value).coefficient(clocks[0]) > 0
        goal = ("→ ∞" if rising else "→ −∞") if moves[0].far else ("↓ {start}" if rising else "↑ {start}")
        start = term(value).substitute({clocks[0]: 0}).number
        return say(f"{lead} {{member}} as ${{name}} {goal}$", member=member, name=name.term, start=start)
    if not choice:
        return say("{member}", member=member)
    return say(
        lead + " {member} with {choice} as {passing}",
        member=member,
        choice=choice,
        passing=_passing(moves, clocks),
    )


def drawing(tree: Tree[Split], hypotheses: Hypotheses) -> Drawing:
    """A tree of stumps, each limit with the sequence that reaches it."""
    domain = hypotheses.domain

    def label(split: Split) -> tuple[Text, Text | None]:
        test = asked_of(Subset(domain, split.formula))
        return test, stump_words(split.stump, hypotheses) if split.stump.ray.moves else None

    return Drawing(map_tests(tree, label))
