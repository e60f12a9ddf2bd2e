"""The room that text takes in a picture. Widths are those of DejaVu Sans, which few fonts exceed."""

from __future__ import annotations

import re
import textwrap
import unicodedata

from setalg.render.symbols import harmless

FONT = "DejaVu Sans"
LEADING = 1.2
"""The distance between two lines, in ems."""

_WIDTHS = {
    0.32: "'ijl ,.IJ·\N{NO-BREAK SPACE}",
    0.41: "-/:;\\f|!()[]tr⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉",
    0.56: '"*_`sz⁺?Lcε',
    0.64: "FPkvxy$0123456789ESTYabdeghnopqu{}σ√∖",
    0.76: "ABKVXZCRHNU∪∩ℤ",
    1.0: "%@Wm…⋯⋮",
}
_EMS = {symbol: width for width, symbols in _WIDTHS.items() for symbol in symbols}


def printable(words: str) -> str:
    """Any text, with a question mark for each character that no file of a picture can hold."""
    symbols = harmless(words).replace("\t", " ")
    return "".join(one if one.isprintable() or one in "\n\N{NO-BREAK SPACE}" else "?" for one in symbols)


def _ems(symbol: str) -> float:
    return _EMS.get(symbol) or (1.0 if unicodedata.east_asian_width(symbol) in "WF" else 0.85)


def width_of(words: str, size: float = 10) -> float:
    """The inches that the longest line takes, at a size in points."""
    return max(sum(map(_ems, line)) for line in words.split("\n")) * size / 72


def height_of(words: str, size: float = 10) -> float:
    """The inches that all the lines take."""
    return (words.count("\n") + 1) * LEADING * size / 72


def folded(words: str, width: int, lines: int = 2) -> str:
    """The text in at most so many lines of `width` characters, cut if need be. Long numbers lose their middle.

    >>> folded("one two three four", 9, 1)
    'one […]'
    """
    words = re.sub(r"([0-9]{8})[0-9]{3,}([0-9]{8})", r"\1…\2", words)
    return "\n".join(textwrap.wrap(words, width, max_lines=lines, placeholder=" […]", break_on_hyphens=False))


def fitted(words: str, inches: float, size: float = 10, lines: int = 2) -> str:
    """The text folded to a width on paper."""
    words = words[:1000]
    attempts = (folded(words, width, lines) for width in range(int(inches * 72 / size / 0.45), 5, -1))
    return next((one for one in attempts if width_of(one, size) <= inches), folded(words, 5, lines))
