"""An exercise before it is solved, and the pieces of text that the topics share."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Task:
    """One question: its words, its blank, its claim, and the expression whose value answers or explains it."""

    words: str
    name: str
    kind: str
    claim: str
    source: str
    method: str = ""
    """How to find the answer by hand, where the proof does not show it."""


@dataclass(frozen=True)
class Draft:
    """A problem that has not been solved yet."""

    title: str
    definitions: dict[str, str]
    tasks: tuple[Task, ...]


def asking(words: str, name: str, kind: str, expression: str, method: str = "") -> Task:
    """The task to give the value of an expression."""
    relation = "iff" if kind == "truth" else "=="
    return Task(words, name, kind, f"{name} {relation} {expression}", expression, method)


def in_braces(points: list[int]) -> str:
    return "{" + ", ".join(map(str, sorted(points))) + "}"


def interval(rng: Random, low: object, high: object) -> str:
    return f"{rng.choice('[(')}{low}, {high}{rng.choice('])')}"
