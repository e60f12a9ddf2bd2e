"""What the undefined names of a bare question mean: one that comes with no file and no definitions."""

from __future__ import annotations

import re

from setalg.language.documents import Let
from setalg.language.syntax import Node, walk

_SETS = re.compile(r"[A-Z](_?\d+)?'*|[A-Z](x[A-Z])+")
_FOLLOWS = {"N": "M", "Q": "P", "R": "PT", "X": "Y", "Z": "Y"}
"""The letters with a meaning of their own, which they lose in a run such as P, Q, R or X, Y, Z."""
_SYSTEMS = {
    "C": ("the complex numbers", "There are no complex numbers here."),
    "I": ("the irrational numbers", "Those are R \\ Q."),
    "W": ("the whole numbers", "Those are N."),
}
"""The letters that some books keep for a number system, and what to do about each."""


def listed_names(question: Node) -> set[Node]:
    """The names that are items of a list without dots, or coordinates of such items."""
    lists = (inner.parts for inner in walk(question) if inner.kind == "braces")
    items = (item for parts in lists if all(one.kind != "dots" for one in parts) for item in parts)
    names = (one for item in items for one in (item.parts if item.kind == "tuple" else (item,)))
    return {one for one in names if one.kind == "name"}


def letters(question: Node) -> frozenset[str]:
    """The listed names that are letters, unless they are defined. R is one in {R, G, B}, and not in {Q, R}."""
    listed = listed_names(question)
    plain = {one.text for one in listed if len(one.text) == 1} & question.free - _FOLLOWS.keys()
    plain -= _capitals(question).keys()
    lists = ({one.text for one in inner.parts if one in listed} for inner in walk(question))
    beside = {name for names in lists if names & plain for name in names}
    return frozenset({one.text for one in listed} - (_FOLLOWS.keys() - beside))


def implied(question: Node) -> list[Let]:
    """The declarations that make the undefined capital letters arbitrary sets.

    A letter that stands only in lists is no set. H alone is the class that the user forgot to give.
    """
    found = _capitals(question)
    has_numbers = any(
        inner.kind in ("number", "part", "interval") or "countabl" in inner.text for inner in walk(question)
    )
    in_run = {
        name
        for name in found
        if not found.keys().isdisjoint(_FOLLOWS.get(name, "")) and (name == "X" or not has_numbers)
    }
    sets = {name: found[name] for name in sorted(found) if name[0] not in _FOLLOWS or name in in_run}
    if sets.keys() <= {"H"}:
        return []
    for name in sets:
        is_lone = (name == "U" and sets.keys().isdisjoint("TVW")) or _is_constant(name, question)
        if is_lone and "X" not in found:
            meaning, sign = ("the empty set", "∅") if name == "O" else ("the universal set", "X")
            message = f"{name} may be {meaning} or any set, so this can be read in two ways"
            raise sets[name].error(message, f"Write {sign} for {meaning}, or another letter for any set.")
    for name in sets.keys() & _SYSTEMS.keys():
        if len(sets) == 1 and not question.free.isdisjoint("NZQRℕℤℚℝ"):
            system, advice = _SYSTEMS[name]
            message = f"{name} may be {system} or any set, so this can be read in two ways"
            raise sets[name].error(message, f"{advice} Write another letter for any set.")
    names, written = tuple(sets.values()), ", ".join(sets)
    if "X" in sets:
        return [Let(f"{written} be sets", names, None, (), question.place)]
    whole = question.derived("name", text="X")
    return [
        Let("X be a set", (whole,), None, (), question.place),
        Let(f"{written} subset X", names, whole.derived("call", whole, text="℘"), (), question.place),
    ]


def _is_constant(name: str, question: Node) -> bool:
    """Whether it is like the S of `A ∪ A^c = S`, which is a whole side of the equation and stands nowhere else."""
    if name not in ("S", "E", "V", "I", "O") or question.operators != ("==",):
        return False
    others = [side for side in question.parts if side.text != name]
    capitals = _capitals(others[0]).keys() - _FOLLOWS.keys() if len(others) == 1 else set()
    return bool(capitals) and others[0].kind != "name" and name not in capitals


def _capitals(question: Node) -> dict[str, Node]:
    """The first use of each free name that looks like a set's."""
    listed, found = listed_names(question), dict[str, Node]()
    for test in (one for one in walk(question) if one.operators in (("in",), ("not in",))):
        # The G of `G in {R, G, B}` is the letter that is listed.
        if any(one in listed and one.text == test.parts[0].text for one in test.parts[1].parts):
            listed.add(test.parts[0])
    for inner in walk(question):
        if inner.kind == "name" and inner.text in question.free and inner not in listed:
            for name in re.findall(r"[A-Z]_?\d*", inner.text) if _SETS.fullmatch(inner.text) else ():
                found.setdefault(name, inner.derived("name", text=name))
    return found
