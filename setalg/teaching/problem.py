"""A document as the pictures and the write-up see it: its named values, and its classification."""

from __future__ import annotations

import contextlib
import copy
from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from typing import TypeVar

from setalg.api.answers import Result, combined, result_of
from setalg.api.evaluator import Evaluator
from setalg.api.wrapping import limited
from setalg.errors import InputError, Undecided
from setalg.kernel.facts import Fact
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.questions import Call, as_class
from setalg.language.parsing.parser import parse
from setalg.language.syntax import Node
from setalg.render.text import Style, Text, say
from setalg.solve.verdict import Verdict
from setalg.subjects.explanation import style_for
from setalg.subjects.membership.decide import classify
from setalg.subjects.membership.explain.classification import Findings, findings

T = TypeVar("T")


class NoPicture(InputError):
    """The problem has no picture of the kind asked for. The message says why."""


def membership_words(family: str, answer: bool | None) -> Text:
    """Whether c is in a family, which is given by its name."""
    signs = {True: "$c ∈ {}$", False: "$c ∉ {}$", None: "$c ∈ {}$ is undecided"}
    return say(signs[answer].format(family.replace("sigma", "σ")))


class Problem:
    """Reads all of a document at once, so that bad input shows before any work. The rest is computed on use."""

    def __init__(self, evaluator: Evaluator, given: tuple[str, ...] = (), *, draft: bool = False) -> None:
        """`given` names the values that the evaluator has from Python, and not from the document.

        In a `draft`, a definition that turns out to have no value is passed over.
        """
        self.evaluator, document = evaluator, evaluator.scope.document
        self.values: dict[str, object] = {}
        self.focus: Node | None = None
        """The one question or claim that the pictures are for, if they are not for the whole document."""
        self._support: list[Result] = []
        defined = [name for name, entry in document.definitions.items() if not entry.parameters]
        with limited():
            evaluator.scope.check()
        for name in (name for name in [*defined, *given] if name != "X"):
            with limited(), contextlib.suppress(Undecided, *[InputError] * draft):
                self.values[name] = self._value_of(name)
        for name, kind in {"H": Hypotheses, "c": Subset}.items():
            # A file of claims may use these letters for something else.
            meant = not document.claims or isinstance(self.values.get(name), kind)
            errors = (Undecided,) if meant and {"H", "c"} <= set(defined) else (Undecided, InputError)
            if name in defined:
                with limited(), contextlib.suppress(*errors):
                    self.read_role(name)
        if (hypotheses := as_class(self.values.get("H"))) is not None:
            self.values["H"] = hypotheses

    def _value_of(self, name: str) -> object:
        node = parse(name, name)
        value = self.evaluator.read(node, self.evaluator.scope.value)[0]
        return self.evaluator.decide(node).value if isinstance(value, Call) else value

    def read_role(self, name: str) -> None:
        """Read H as a class or c as a concept, as `classify` does. If it is none, that is bad input."""
        scope = self.evaluator.scope
        reading: Callable[[Node], object] = scope.hypotheses if name == "H" else scope.subset
        self.values[name], support = self.evaluator.read(parse(name, name), reading)
        self._support += support

    def about(self, names: Collection[str], further: Mapping[str, object]) -> Problem:
        """The problem cut down to some of its sets and classes, with further values. c and H go together."""
        drawn = {*self.named(Subset), *self.named(Hypotheses)}.intersection(names)
        if self.concept and self.hypotheses and not further and drawn and drawn <= {"c", "H"}:
            return self
        part = copy.copy(self)
        part.values = {name: value for name, value in self.values.items() if name in names} | dict(further)
        for found in ("_classification", "findings"):
            vars(part).pop(found, None)
        return part

    def focused(self, evaluator: Evaluator, focus: Node) -> Problem:
        """The same values and classification, for the pictures of one question."""
        _ = self.verdict  # The copy shares this, so the concept is classified only once.
        problem = copy.copy(self)
        problem.evaluator, problem.focus = evaluator, focus
        return problem

    def named(self, kind: type[T]) -> dict[str, T]:
        """The values of a kind, in the order of their definitions."""
        return {name: value for name, value in self.values.items() if isinstance(value, kind)}

    @property
    def concept(self) -> Subset | None:
        """c, if it is a set."""
        return self.named(Subset).get("c")

    @property
    def hypotheses(self) -> Hypotheses | None:
        """H, if it is a class."""
        return self.named(Hypotheses).get("H")

    def main_class(self, purpose: str) -> tuple[str, Hypotheses]:
        """H, or else the first class, with its name. `purpose` says what a picture needs it for."""
        if not (classes := self.named(Hypotheses)):
            raise NoPicture(f"there is no class {purpose}", None, "Define one, as H.")
        name = "H" if "H" in classes else next(iter(classes))
        return name, classes[name]

    @cached_property
    def _classification(self) -> Verdict[int] | None:
        if self.concept is None or self.hypotheses is None:
            return None
        with limited():
            return classify(self.concept, self.hypotheses)

    @property
    def verdict(self) -> Verdict[int] | None:
        """The trichotomy for c and H, if there are both. Its facts include those on which c and H rest."""
        found = self._classification
        return None if found is None else combined(found.answer, [result_of(found), *self._support])

    @cached_property
    def findings(self) -> Findings:
        """What the classification found."""
        if self.concept is None or self.hypotheses is None or self._classification is None:
            raise NoPicture("this picture needs a concept c and a class H", None, "Define both.")
        return findings(self.concept, self.hypotheses, self._classification.facts)

    @property
    def classification_facts(self) -> tuple[Fact, ...]:
        """The facts of the classification, if anything has asked for it."""
        verdict = self.verdict if "_classification" in vars(self) else None
        return () if verdict is None else verdict.facts

    @property
    def style(self) -> Style:
        """The style of captions: sets and classes go by their names, and limits by the class as it was typed."""
        return style_for(self.classification_facts, self.evaluator.names)
