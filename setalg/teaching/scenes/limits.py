"""A sequence of hypotheses on its way to its limit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from setalg.errors import InputError
from setalg.kernel.logic.formulas import all_of, any_of, holds, substitute
from setalg.kernel.logic.terms import Number, Sort, Var, has_sort, term
from setalg.kernel.logic.words import decoded
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Split
from setalg.kernel.values.words import is_sequence
from setalg.language.printing import show
from setalg.language.printing.words import word_variables
from setalg.render.pictures.sets.picture import sets_picture
from setalg.render.pictures.sets.rulers import number_label, rational
from setalg.render.pictures.sets.sketch import Row, Tone
from setalg.render.text import Spelled, Text, say
from setalg.subjects.membership.explain.stumps import stump_words
from setalg.subjects.sets.decide import limit
from setalg.teaching.problem import NoPicture, Problem
from setalg.teaching.scenes.scene import Frame, Scene, labelled, room, short, sketched, splits
from setalg.teaching.scenes.specimens import first_parameters, tidy
from setalg.teaching.scenes.witnesses import along, stride

_TERMS, _ROWS, _TITLE = 8, 6, 50


def _choice(values: dict[Var, Number], piece: Piece) -> str:
    of_words = word_variables([piece.guard, piece.body])
    return ", ".join(
        f"{show(variable.term)} = " + (f'"{decoded(value)}"' if variable in of_words else number_label(value))
        for variable, value in values.items()
    )


def limit_scene(problem: Problem) -> Scene:
    """A sequence of hypotheses with its limit: one that the tree tests, or else a class that is a sequence."""
    tested, hypotheses = splits(problem)
    for split in tested:
        if hypotheses and split.stump.ray.moves and (terms := _terms_along(split, hypotheses)):
            words = stump_words(split.stump, hypotheses)
            goal = labelled("limit", Subset(hypotheses.domain, split.formula), Tone.RESULT)
            caption = say(
                "The tree tests {words}. Each point has a term after which it stays inside or stays outside, "
                "so the limit is in $clos(H)$.",
                words=words,
            )
            title = replace(problem.style, names={}).render(words)
            return _sequence(title[0].upper() + title[1:], caption, terms, [goal])
    for name, hypotheses in problem.named(Hypotheses).items():
        if (piece := _as_sequence(hypotheses)) and (scene := _own(problem, name, piece)):
            return scene
    raise NoPicture("the tree tests no limit, and no class is a sequence with one parameter in ℕ")


def _terms_along(split: Split, hypotheses: Hypotheses) -> list[Row]:
    ray, piece = split.stump.ray, split.stump.source(hypotheses)
    step, terms = stride(ray, [piece.guard, piece.body]), list[Row]()
    for time in (*range(0 if all(move.far for move in ray.moves) else 1, 40), *(10**k for k in range(2, 50))):
        if len(terms) == _TERMS:
            break
        reached = zip(piece.parameters, along(ray, time, step), strict=True)
        # A rational parameter that tends to an irrational number does so through rationals.
        values = {
            p: v if has_sort(v, p.sort) else term(rational(v).limit_denominator(4 * time + 4)).number
            for p, v in reached
        }
        if holds(piece.guard, values):
            moving = {
                p: v
                for at, (p, v) in enumerate(values.items())
                if any(m.direction[at] for m in ray.moves) or is_sequence([ray.values[at]])
            }
            terms.append(
                Row(_choice(moving, piece), tidy(Subset(hypotheses.domain, substitute(piece.body, values))))
            )
    return terms


def _as_sequence(hypotheses: Hypotheses) -> Piece | None:
    """The class as one piece, if all its pieces have the same one integer parameter."""
    pieces = [piece for piece in hypotheses.pieces if isinstance(piece, Piece)]
    indices = {piece.parameters for piece in pieces}
    sorts = [[index.sort for index in row] for row in indices]
    if (
        len(pieces) < len(hypotheses.pieces)
        or sorts != [[Sort.Z]]
        or word_variables(piece.guard for piece in pieces)
    ):
        return None
    guard = any_of(piece.guard for piece in pieces)
    return Piece(indices.pop(), guard, any_of(all_of([piece.guard, piece.body]) for piece in pieces))


def _own(problem: Problem, name: str, piece: Piece) -> Scene | None:
    """A class with its limit; or, if it has none, with its lim sup and lim inf."""
    hypotheses = problem.named(Hypotheses)[name]
    domain, choices = hypotheses.domain, first_parameters(piece, _TERMS)
    indices = [index for choice in choices for index in choice.values()]
    if len(indices) < _TERMS or indices != sorted(indices):
        return None
    try:
        verdicts = {"limit": limit(hypotheses)}
        caption = "Each point has a term of {H} after which it stays inside or stays outside."
    except InputError:
        try:
            verdicts = {word: problem.evaluator.ask(f"{word}({name})") for word in ("limsup", "liminf")}
        except InputError:
            return None
        caption = (
            "{H} has no limit. Its lim sup holds the points that keep coming back, "
            "and its lim inf those that stay."
        )
    ends = [
        labelled(word, verdict.answer, Tone.RESULT) for word, verdict in verdicts.items() if verdict.answer
    ]
    if len(ends) < len(verdicts):
        return None
    terms = [
        Row(_choice(values, piece), tidy(Subset(domain, substitute(piece.body, values))))
        for values in choices
    ]
    title = f"The sequence {name}" + f" = {show(hypotheses)}" * (len(show(hypotheses)) <= _TITLE)
    scene = _sequence(title, say(caption, H=hypotheses), terms, ends)
    return replace(scene, facts=tuple(fact for verdict in verdicts.values() for fact in verdict.facts))


def _sequence(title: str, caption: Text, terms: Sequence[Row], ends: Sequence[Row]) -> Scene:
    subsets = tuple(row.subset for row in (*ends, *terms) if row.subset)
    domain = subsets[0].domain
    shown = [replace(row, label=f"{row.label}:  {short(row.subset)}") for row in terms if row.subset]
    rows = [*shown[: min(room(domain) - len(ends), _ROWS)], Row("⋮", None), *ends]
    sketch = replace(sketched(domain, title, rows), offstage=subsets)
    steady = replace(sketch, offstage_labels=tuple(row.label for row in terms))
    frames = tuple(
        Frame(
            row.label,
            say("The set is {set}.", set=Spelled(row.subset)),
            partial(sets_picture, replace(steady, rows=(row, *ends))),
        )
        for row in terms
        if row.subset
    )
    return Scene(caption, partial(sets_picture, sketch), frames)
