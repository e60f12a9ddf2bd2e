"""What differs between text and LaTeX: symbols, names, words in a formula, and quotations."""

from __future__ import annotations

import re
from collections.abc import Iterable
from decimal import MAX_EMAX, MAX_PREC, Decimal, localcontext

from setalg.kernel.records import record
from setalg.language.parsing.spellings import GREEK_WORDS, PROPERTIES, SYMBOLS

_SYMBOLS = str.maketrans(
    {
        "{": r"\{",
        "}": r"\}",
        "…": r"\ldots",
        "∅": r"\emptyset",
        "∞": r"\infty",
        "−": "-",
        "σ": r"\sigma",
        "∪": r"\cup",
        "∩": r"\cap",
        "\\": r"\setminus",
        "×": r"\times",
        "·": r" \cdot ",
        "⁺": "^{+}",
        "≤": r"\le",
        "≥": r"\ge",
        "≠": r"\ne",
        "≡": r"\equiv",
        "≢": r"\not\equiv",
        "⊆": r"\subseteq",
        "∈": r"\in",
        "∉": r"\notin",
        "∃": r"\exists ",
        "∀": r"\forall ",
        "π": r"\pi",
        "℘": r"\wp",
        "△": r"\triangle",
        "⊊": r"\subsetneq",
        "⊈": r"\not\subseteq",
        "∘": r"\circ",
        "→": r"\to",
        "↦": r"\mapsto",
        "⟨": r"\langle ",
        "⟩": r" \rangle",
        "⌈": r"\lceil ",
        "⌉": r" \rceil",
        "⌊": r"\lfloor ",
        "⌋": r" \rfloor",
        **{symbol: rf"\mathbb{{{letter}}}" for symbol, letter in zip("ℕℤℚℝ", "NZQR", strict=True)},
    }
)
_ESCAPES = str.maketrans(
    {
        **{mark: "\\" + mark for mark in "_%&#${}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
    }
)
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_GREEK = {letter: "\\" + name for letter, name in GREEK_WORDS.items()}
NAME = re.compile(r"[A-Za-zα-ωÀ-ÖÙ-öø-ÿ](?:[A-Za-zα-ωÀ-ÖÙ-öø-ÿ0-9]|_(?=[A-Za-z0-9]))*")
RESERVED = {*SYMBOLS, *PROPERTIES, *"XNZQRUσπ", "pi", "sigma", "non", "such", "there", "so"}


def escape(text: str) -> str:
    r"""Any text, made safe for LaTeX's text mode.

    >>> print(escape("50% of a_1"))
    50\% of a\_1
    """
    return text.translate(_ESCAPES)


def digits(value: int) -> str:
    """An integer of any length in decimal, which `str` refuses past 4,300 digits."""
    with localcontext(prec=MAX_PREC, Emax=MAX_EMAX):
        return f"{_decimal(value):f}"


def _decimal(value: int) -> Decimal:
    """Converted by halves, since the direct conversion takes quadratic time."""
    if (half := value.bit_length() // 2) < 2000:
        return Decimal(value)
    return _decimal(value >> half) * Decimal(2) ** half + _decimal(value & (1 << half) - 1)


@record
class Notation:
    """Writes the smallest pieces of a formula, as text or as LaTeX."""

    latex: bool = False

    def variable(self, name: str) -> str:
        """A variable's or a definition's name."""
        if not self.latex:
            return name
        stem = name.rstrip("'")
        letter, _, index = stem.partition("_")
        if len(letter) == 1 and (not index or index.isdigit() or len(index) == 1):
            written = _GREEK.get(letter, letter) + (f"_{{{index}}}" if index else "")
        else:
            written = rf"\mathit{{{escape(stem)}}}"
        return written + name[len(stem) :]

    def fill(self, template: str, *parts: str) -> str:
        """The template in this writer's symbols, with the parts as they are in place of its § marks."""
        pieces = (template.translate(_SYMBOLS) if self.latex else template).split("§")
        return "".join(piece + part for piece, part in zip(pieces, (*parts, ""), strict=True))

    def join(self, separator: str, parts: Iterable[str]) -> str:
        """The parts with a symbol between them."""
        return self.fill(separator).join(parts)

    def words(self, text: str) -> str:
        """Words inside a formula."""
        return rf"\text{{{escape(text)}}}" if self.latex else text

    def call(self, function: str, *arguments: str) -> str:
        """A named function of its arguments."""
        if self.latex:
            function = (
                "\\" + function if function in ("min", "max") else rf"\operatorname{{{escape(function)}}}"
            )
        return f"{function}({', '.join(arguments)})" if arguments else function

    def power(self, base: str, exponent: int) -> str:
        """A power with a positive exponent."""
        if exponent == 1:
            return base
        return f"{base}^{{{exponent}}}" if self.latex else base + str(exponent).translate(_RAISED)

    def quoted(self, text: str) -> str:
        """A word, a name or a regular expression, in quotation marks."""
        return self.words('"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"')

    def label(self, name: str) -> str:
        """The name of a point, in quotation marks unless it reads as a name without them."""
        return self.words(name) if NAME.fullmatch(name) and name not in RESERVED else self.quoted(name)
