"""The sets of a problem with its witnesses, and the atoms of a class."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import FALSE, all_of, negate
from setalg.kernel.rules.membership.polynomial import Arc
from setalg.kernel.rules.membership.reals import CurveOfPairs
from setalg.kernel.rules.membership.trichotomy import Unsplit
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.language.printing import show
from setalg.render.pictures.sets.picture import sets_picture
from setalg.render.pictures.sets.rulers import rational
from setalg.render.pictures.sets.sketch import Row, Tone
from setalg.render.text import Spelled, say
from setalg.subjects.families.atoms import atoms
from setalg.subjects.sets.decide import empty
from setalg.teaching.problem import NoPicture, Problem
from setalg.teaching.scenes.scene import EFFORT, Scene, labelled, room, short, sketched, splits
from setalg.teaching.scenes.specimens import simplest, some_members, tidy
from setalg.teaching.scenes.witnesses import Witness, witness

_MEMBERS, _PAIRS = 5, 4
_TITLE, _LONGEST = 40, 300
"""The most characters of a domain in a title, and of the atoms in a caption."""


def _member_rows(name: str, hypotheses: Hypotheses, count: int, used: Sequence[Subset]) -> list[Row]:
    """Some members of a class, those that the tree tests first."""
    chosen = dict.fromkeys([*used, *some_members(hypotheses, count)])
    return [
        Row(f"{short(one)}\N{NO-BREAK SPACE}∈\N{NO-BREAK SPACE}{name}", one) for one in list(chosen)[:count]
    ]


def sets_scene(problem: Problem) -> Scene:
    """The named sets and a few members of each named class; with c and H, those two and the witness."""
    sets, classes = problem.named(Subset), problem.named(Hypotheses)
    if problem.concept and problem.hypotheses:
        sets, classes = {"c": problem.concept}, {"H": problem.hypotheses}
    if not sets and not classes:
        raise NoPicture("there is no set and no class to draw", None, "Name one, as in `c = {0}`.")
    domain = next(iter(sets.values())).domain if sets else next(iter(classes.values())).domain
    named = [name for name, subset in sets.items() if subset.domain == domain][: room(domain)]
    rows = [labelled(name, sets[name]) for name in named]
    used = [tidy(Subset(domain, split.formula)) for split in splits(problem)[0] if not split.stump.ray.moves]
    share, sampled = min(_MEMBERS, max(1, (room(domain) - len(rows)) // max(1, len(classes)))), []
    for name, hypotheses in classes.items():
        if hypotheses.domain == domain and len(rows) < room(domain):
            rows += (members := _member_rows(name, hypotheses, share, used))
            sampled += [name] * bool(members)
    if not rows:
        raise NoPicture("no member of the class was found to draw")
    parts = [", ".join(named), f"members of {' and '.join(sampled)}" * bool(sampled)]
    where = f", on X = {show(domain)}" * (len(show(domain)) <= _TITLE)
    title = " and ".join(filter(None, parts)) if named else f"Members of {' and '.join(sampled)}"
    sketch = sketched(domain, title + where, rows)
    caption = "Each class is shown by a few of its members." if sampled else "The sets of the problem."
    if len(named) + len(sampled) < len(sets) + len(classes):
        caption += " Some of the file's sets and classes are not shown."
    if problem.verdict:
        found = witness(problem.findings, _PAIRS)
        sketch = replace(sketch, pairs=found.pairs)
        caption = f"The concept $c${', and a few members of $H$' * bool(sampled)}. {_meaning(found)}".strip()
    return Scene(say(caption), partial(sets_picture, sketch))


def _meaning(found: Witness) -> str:
    """What the witnesses show, which depends on the proof that they come from."""
    if not found.pairs:
        return ""
    if found.is_one_pair:
        return "Each hypothesis holds both witnesses or neither, so every tree is wrong on one of them."
    start = "Each pair of witnesses has one point in $c$ and one outside. "
    if isinstance(found.rule, Unsplit):
        return start + (
            "These are the first of an endless sequence of pairs. Each hypothesis splits only finitely many "
            "of them, so no tree over $H$ is exactly $c$."
        )
    if isinstance(found.rule, CurveOfPairs):
        return start + "There is a continuum of such pairs, and a tree tells apart almost none of them."
    if isinstance(found.rule, Arc):
        start += "Such pairs can lie as close to the edge of $c$ as we like. Then "
    else:
        start += "There are endlessly many such pairs, and "
    return start + "one hypothesis splits only a few, so no one depth serves every distribution."


def _atom_row(atom: Subset, concept: Subset | None) -> Row:
    """An atom, marked if it is seen to have points both in the concept and outside it."""
    sides = (concept.inside, concept.outside) if concept else (FALSE,)
    if all(simplest(Subset(atom.domain, all_of([atom.formula, side]))) for side in sides):
        return Row(f"c cuts {short(atom)}", atom, Tone.CUT)
    return Row(short(atom), atom)


def atoms_scene(problem: Problem) -> Scene:
    """The atoms of H, or of the first class, below the concept."""
    name, hypotheses = problem.main_class("to take the atoms of")
    domain = hypotheses.domain
    concept = problem.concept if problem.concept and problem.concept.domain == domain else None
    with budget.allowance(EFFORT):
        verdict = atoms(hypotheses)
    rows = [labelled("c", concept)] if concept else []
    most = room(domain) - len(rows)
    found = {point: one for one in some_members(verdict.value, most + 1) if (point := simplest(one))}
    if not found:
        raise NoPicture("no atom was found to draw")
    shown = sorted(list(found)[:most], key=lambda point: tuple(map(rational, point)))
    rows += [_atom_row(found[point], concept) for point in shown]
    rest = all_of(negate(found[point].formula) for point in shown)
    complete = len(found) <= most and empty(Subset(domain, rest)).answer
    title = f"{'The atoms' if complete else 'Some atoms'} of {name}"
    caption = "No member of {H} cuts an atom, and so no set in $σ({H})$ does."
    caption += " So $c$, which cuts one, is not in $σ({H})$." * any(row.tone is Tone.CUT for row in rows)
    caption += " The atoms are {atoms}." * (len(show(verdict.value)) <= _LONGEST)
    return Scene(
        say(caption, H=hypotheses, atoms=Spelled(verdict.value)),
        partial(sets_picture, sketched(domain, title, rows if complete else [*rows, Row("⋮", None)])),
        facts=verdict.facts,
    )
