"""Sentences that hold mathematics, written once and rendered as plain text or as LaTeX."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field
from typing import Any, TypeAlias

from setalg.kernel.logic.formulas import substitute
from setalg.kernel.logic.terms import Number, Var
from setalg.kernel.records import record
from setalg.kernel.values.domain import Domain, Point, Subset
from setalg.kernel.values.family import Family, generators
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.stump import Ray, Stump
from setalg.kernel.values.tree import Tree, map_tests
from setalg.language.printing import escape, show, show_point
from setalg.render.symbols import harmless, math_to_latex, prose_to_latex
from setalg.render.trees import draw, to_tikz

_FIELD = re.compile(r"\{(\w+)\}")
_WIDTH = 100
_GLUE = "\x01"
"""Stands for a space inside mathematics, where a line is not folded."""


@record
class Text:
    """A template with its values. `say` makes one."""

    template: str
    values: Mapping[str, Any]


def say(template: str, /, **values: Any) -> Text:
    """A sentence with Unicode mathematics between `$` signs, and `{name}` for each of the `values`.

    >>> Style(latex=True).render(say("So $ε ≤ {bound}$.", bound=2))
    'So \\\\(\\\\varepsilon  \\\\le  2\\\\).'
    """
    return Text(template, values)


@record
class At:
    """A point, with the domain that says how it is written."""

    point: Point
    domain: Domain


@record
class Spelled:
    """A set or a class that is written out even if it has a name."""

    value: Subset | Family


@record
class Chosen:
    """A member of a class's piece, with `values` for some of its parameters and the others left standing."""

    hypotheses: Hypotheses
    piece: int
    values: Mapping[Var, Number]


@record
class Math:
    """Mathematics that is already written both ways."""

    plain: str
    latex: str

    @classmethod
    def of(cls, write: Callable[..., str], *arguments: object) -> Math:
        """What a function with the keyword `latex` writes for these arguments."""
        return cls(write(*arguments), write(*arguments, latex=True))


@record
class Drawing:
    """A tree, each test with an optional note to stand beside it."""

    tree: Tree[tuple[Text, Text | None]]


Block: TypeAlias = Text | Drawing


@record
class Style:
    """How to render: the names that sets and classes go by, and whether to write LaTeX."""

    names: Mapping[Any, str] = field(default_factory=dict)
    latex: bool = False
    given: Mapping[Hypotheses, Hypotheses] = field(default_factory=dict)
    """For a class that a proof has rewritten piece by piece, the class as the user wrote it."""

    def render(self, block: Block) -> str:
        """One sentence or drawing. In LaTeX, mathematics stands between \\( and \\)."""
        if isinstance(block, Text):
            return self._text(block, inside=False).replace(_GLUE, " ")
        pairs = map_tests(block.tree, lambda test: (self.render(test[0]), self.render(test[1] or say(""))))
        if self.latex:
            return to_tikz(map_tests(pairs, lambda pair: r"\\".join(filter(None, pair))))
        return draw(pairs)

    def page(self, blocks: Iterable[Block], indent: str = "") -> str:
        """The blocks one below the other, with plain sentences folded to the width of a page."""
        written = []
        for block in blocks:
            if self.latex:
                written.append(self.render(block) + "\n")
            elif isinstance(block, Drawing):
                written.append(textwrap.indent(self.render(block), indent))
            else:
                written.append(_folded(self._text(block, inside=False), indent).replace(_GLUE, " "))
        return "\n".join(written)

    def _text(self, text: Text, *, inside: bool) -> str:
        """With `inside`, the result goes into mathematics that is already open."""
        return "".join(
            self._math(segment, text.values, inside=inside)
            if at % 2
            else self._prose(segment, text.values, inside=inside)
            for at, segment in enumerate(text.template.split("$"))
        )

    def _prose(self, segment: str, values: Mapping[str, Any], *, inside: bool) -> str:
        written = []
        for at, part in enumerate(_FIELD.split(segment)):
            if at % 2 and part in values:
                written.append(self._value(values[part], inside=inside))
            elif words := f"{{{part}}}" if at % 2 else part:
                written.append(self._words(prose_to_latex(words) if self.latex else words, inside=inside))
        return "".join(written)

    def _math(self, segment: str, values: Mapping[str, Any], *, inside: bool) -> str:
        fields = iter([values[name] for name in _FIELD.findall(segment) if name in values])
        marked = _FIELD.sub(lambda found: "\0" if found[1] in values else found[0], segment)
        marked = math_to_latex(marked) if self.latex else marked
        return self._opened(re.sub("\0", lambda _: self._value(next(fields), inside=True), marked), inside)

    def _words(self, words: str, *, inside: bool) -> str:
        return rf"\text{{{words}}}" if self.latex and inside else words

    def _opened(self, math: str, inside: bool) -> str:
        if self.latex:
            return math if inside else rf"\({math}\)"
        return math.replace(" ", _GLUE) if len(math) < _WIDTH * 0.8 else math

    def _value(self, value: Any, *, inside: bool) -> str:
        if isinstance(value, Text):
            return self._text(value, inside=inside)
        if isinstance(value, list):
            return ", ".join(self._value(item, inside=inside) for item in value)
        if isinstance(value, str):
            return self._words(escape(harmless(value)) if self.latex else harmless(value), inside=inside)
        return self._opened(harmless(self._written(value)), inside)

    def _written(self, value: Any) -> str:
        if isinstance(value, Math):
            return value.latex if self.latex else value.plain
        if isinstance(value, At):
            return show_point(value.point, value.domain, latex=self.latex)
        if isinstance(value, Chosen):
            hypotheses = self.given.get(value.hypotheses, value.hypotheses)
            body = substitute(Stump(value.piece, Ray(())).source(hypotheses).body, value.values)
            return show(Subset(hypotheses.domain, body), latex=self.latex)
        if isinstance(value, Spelled):
            return show(value.value, latex=self.latex)
        if isinstance(value, (Domain, Subset, Family)) and (name := self.names.get(value)):
            letter = len(name) == 1 and name.isascii()
            return name if letter or not self.latex else rf"\textit{{{prose_to_latex(name)}}}"
        if isinstance(value, Family) and (name := self.names.get(generators(value))):
            return show(value, latex=self.latex, name=name)
        return show(value, latex=self.latex)


def _folded(text: str, indent: str) -> str:
    lead = indent + " " * (len(text) - len(text.lstrip(" ")))
    return textwrap.fill(
        text.lstrip(" "),
        _WIDTH,
        initial_indent=lead,
        subsequent_indent=lead,
        break_long_words=False,
        break_on_hyphens=False,
    )


def plural(count: int, noun: str) -> str:
    """A count with its noun.

    >>> plural(1, "file"), plural(0, "file")
    ('1 file', '0 files')
    """
    return f"{count} {noun}{'s' * (count != 1)}"


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """The rows, with each column set flush right.

    >>> aligned([["m", "growth"], ["10", "56"]])
    [' m  growth', '10      56']
    """
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.rjust, row, widths)) for row in rows]
