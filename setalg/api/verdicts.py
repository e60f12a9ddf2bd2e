"""The public answers: a verdict on any question, and the classification of a concept."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from setalg.api import answers
from setalg.api.answers import Result
from setalg.api.files import write_whole
from setalg.api.wrapping import Wrapper, limited, untimed, wrap
from setalg.errors import Undecided
from setalg.kernel.facts import Fact
from setalg.kernel.logic.terms import Sort, Term
from setalg.kernel.reading.nodes import Apply, Expression, Given, Letter, Numeral, Word
from setalg.kernel.reading.operators import Op
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Axis, Domain, Subset
from setalg.kernel.values.family import Family, generators
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.questions import Element
from setalg.kernel.values.tree import map_tests
from setalg.render import read_as
from setalg.render.text import Block, Math, plural, say
from setalg.solve import verdict as inert
from setalg.subjects.membership.explain.classification import (
    Findings,
    case_blocks,
    explain_case,
    findings,
    json_tree,
)

if TYPE_CHECKING:
    from setalg.api.trees import Tree


@dataclass(frozen=True, repr=False)
class Certificate:
    """The checked proof of an answer. `str` gives it as JSON, which `check` and `setalg check` read."""

    _facts: tuple[Fact, ...]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the certificate to a file, whole or not at all."""
        write_whole(path, str(self))

    def to_lean(self) -> str:
        """One Lean 4 file that states and proves the answer. Raises `Undecided` if a step cannot be exported.

        >>> from setalg import ask
        >>> verdict = ask("c in H", X="N", H="{ {n} : n in N }", c="{1}")
        >>> "theorem1 : c ↾ X ∈ H ↾ X" in verdict.certificate.to_lean()
        True
        """
        from setalg.api.checking import lean_text

        with limited():
            return lean_text(self._facts)

    def __str__(self) -> str:
        from setalg.api.saving import to_json

        return to_json(self._facts)

    def __repr__(self) -> str:
        return f"<certificate of {plural(len(self._facts), 'statement')}>"


def default_names(values: Iterable[Any]) -> dict[Any, str]:
    """Names for the arguments of a call: H for the first class, and c for the first set beside one."""
    values = list(values)
    classes = [generators(value) for value in values if isinstance(value, Family)]
    sets = [value for value in values if isinstance(value, Subset)]
    return dict.fromkeys(classes[:1], "H") | dict.fromkeys(sets[:1] if classes else [], "c")


def _in_python(value: Any, domain: Domain | None) -> Any:
    """A value as a Python object. A listed set is a `frozenset`, and what has no such form is its text."""
    match value:
        case Numeral(inner) | Given(inner) | Letter(inner) | Word(inner):
            return _in_python(inner, domain)
        case Apply(Op.LIST | Op.TUPLE as op, parts):
            return (frozenset if op is Op.LIST else tuple)(_in_python(part, domain) for part in parts)
        case Term():
            value, domain = Element((value.number,)), Domain((Axis(Sort.R),))
    if isinstance(value, Element) and domain is not None:
        from setalg.api.exchange import point_to_python

        return point_to_python(value.coordinates, domain)
    return answers.written(value, domain) if isinstance(value, Expression) else wrap(value, domain)


class Verdict(Wrapper[Result]):
    """An answer with its evidence, or the reason why there is none.

    >>> from setalg import ask
    >>> verdict = ask("{0} in Alg(H)", X="N", H="{ {1..n} : n >= 1 }")
    >>> verdict.answer, verdict.checked
    (False, True)
    """

    def __init__(self, result: Result, names: Mapping[Any, str] | None = None) -> None:
        self._value = replace(result, names={**(names or {}), **result.names})

    @property
    def answer(self) -> Any:
        """True, False, a number, a point, a set or a class; None if the question is undecided."""
        made = _in_python(self._value.answer, self._value.domain)
        if isinstance(self._value.answer, Distribution):
            made._grounds = self._value
        return made

    @property
    def value(self) -> Any:
        """The answer. Raises `Undecided` if there is none."""
        if self._value.answer is None:
            low, high = self.bounds or (None, None)
            raise Undecided(self.reason + ("" if low is None else f"; the value is from {low} to {high}"))
        return self.answer

    @property
    def reason(self) -> str:
        """Why there is no answer; or, beside one, the part of it that has no certificate."""
        return self._value.reason

    @property
    def checked(self) -> bool:
        """Whether the kernel checked every part of the answer."""
        return answers.is_checked(self._value)

    @property
    def bounds(self) -> tuple[int | float, int | float] | None:
        """The proved interval of a number that is undecided."""
        return self._value.bounds

    @property
    def witness(self) -> dict[str, Any] | None:
        """The value of each variable, for a yes to `exists` or a no to `forall`."""
        return {name: _in_python(value, self._value.domain) for name, value in self._value.witness} or None

    @property
    @untimed
    def read_as(self) -> str | None:
        """The question as it was read, with the range of each variable. None if it was not given as text."""
        return None if self._value.reading is None else read_as.question(self._value.reading)

    @property
    def certificate(self) -> Certificate | None:
        """The proof of the answer, or of what was proved on the way. None if nothing was."""
        return Certificate(self._value.facts) if self._value.facts else None

    def explain(self) -> str:
        """The answer and its grounds, in words."""
        return answers.describe(self._value)

    def to_latex(self) -> str:
        """The answer and its grounds as paragraphs of LaTeX. They need the packages amsmath, amssymb and tikz."""
        return self._latex()

    @untimed
    def _latex(self) -> str:
        from setalg.render import latex

        reading = []
        if (asked := self._value.reading) is not None:
            lines = [*read_as.definitions(asked, latex=True), read_as.question(asked, latex=True)]
            reading = [say("Read as: {lines}.", lines=[Math("", line) for line in lines])]
        first, *grounds = self._blocks()
        style = answers.style_of(self._value, latex=True)
        parts = ([first], grounds, reading, [say("{seal}", seal=answers.seal(self._value))])
        return latex.portable("\n\n".join(filter(None, (latex.paragraph(part, style) for part in parts))))

    def __bool__(self) -> bool:
        return bool(self.value)

    def __str__(self) -> str:
        return self.explain()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {answers.headline(self._value)}>"

    def _blocks(self) -> list[Block]:
        answer = self._value.answer
        if answer is None or isinstance(answer, bool):
            first = say("{answer}", answer=answers.headline(self._value))
        else:
            first = say("{answer}", answer=Math.of(answers.written, answer, self._value.domain))
        return [first, *answers.grounds(self._value)]

    def _repr_latex_(self) -> str:
        from setalg.render.notebook import notebook_latex

        blocks = [*self._blocks(), say("{seal}", seal=answers.seal(self._value))]
        return notebook_latex(blocks, answers.style_of(self._value, latex=True))


class Classification(Verdict):
    """Where a concept stands in the trichotomy. Its answer is the case."""

    def __init__(self, concept: Subset, hypotheses: Hypotheses, verdict: inert.Verdict[int]) -> None:
        super().__init__(verdict, {concept: "c", hypotheses: "H"})
        self._problem = (concept, hypotheses)

    @cached_property
    def _findings(self) -> Findings:
        return findings(*self._problem, self._value.facts)

    @property
    def case(self) -> int | None:
        """1, 2 or 3; None if that is undecided."""
        case: int | None = self.answer
        return case

    @property
    def member(self) -> dict[str, bool | None]:
        """Whether the concept is in "sigma(H)", "Alg(clos(H))" and "Alg(H)"; None where that is undecided."""
        return dict(self._findings.member)

    @property
    def tree(self) -> Tree | None:
        """In case 3, a tree over clos(H) that equals the concept, if one was built."""
        tree, domain = self._findings.tree, self._problem[0].domain
        made: Tree | None = wrap(tree and map_tests(tree, lambda test: Subset(domain, test.formula)), domain)
        return made

    @property
    def depth(self) -> int | None:
        """The depth of `tree`."""
        return self._findings.depth

    @property
    def least(self) -> bool:
        """Whether it is proved that no shallower tree exists."""
        return self._findings.least

    @property
    def checked(self) -> bool:
        """Whether the kernel checked the case, and all else that is reported."""
        return self._findings.case is not None

    def explain(self) -> str:
        """The case and its grounds, in words."""
        return self._described("")

    @untimed
    def _described(self, reading: str) -> str:
        style = answers.style_of(self._value)
        first, *middle, last = case_blocks(self._findings, self._value.reason)
        parts = [
            style.page(first),
            *(style.page(part, "  ") for part in middle),
            reading,
            style.page(last, "  "),
        ]
        return "\n\n".join(filter(None, parts)) + ("\nCertificate checked." if self.checked else "")

    def _blocks(self) -> list[Block]:
        return explain_case(*self._problem, self._value)

    @untimed
    def _fields(self) -> dict[str, Any]:
        fields = answers.json_fields(self._value) | {"checked": self.checked, "member": self.member}
        if (reading := self._value.reading) is not None:
            fields["read_as"] = "; ".join(read_as.definitions(reading))
        if self.case == 3:
            fields |= {"tree": json_tree(self._findings), "depth": self.depth, "least": self.least}
        return fields

    def __repr__(self) -> str:
        return (
            f"<Classification: {answers.headline(self._value) if self.case is None else f'case {self.case}'}>"
        )
