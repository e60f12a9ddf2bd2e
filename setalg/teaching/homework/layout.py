"""The lines of a student's file: which start an answer, which go on with one, and which are prose."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from setalg.language.parsing.spellings import SYMBOLS

HEAD = re.compile(
    r"(?P<indent>\s*)(?:claim\b|(?P<name>[^\W\d][\w']*)(?:\([\w, ]*\))?\s*:?=(?!=)\s*(?P<body>.*))"
)
"""The start of a claim or of a definition."""

_MARK = r"[\s$`*>•·▪◦‣\uf0b7–—-]"
_LABEL = r"(?i:q|question|exercise|problem|part|answer) ?[\d.]*[a-z]?[.:)]?"
_NUMBERING = r"\(?(?:\d[\d.]*[a-z]?|[a-zA-Z]|[ivx]+)[.:)]"
_DRESS = rf"(?:{_MARK}|(?:{_LABEL}|{_NUMBERING})(?=\s)){{0,24}}?"
"""What lists, word processors and Markdown put before an answer."""

_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_GOES_ON = re.compile(r"\s*(?:[Uun]|plus|except|excluding|including|with|also|but not)\s*[-\d{[(]")
_PROSE = re.compile(r"\s*(?:(?P<word>\w+)|[-=*]{3}|\(\w+(?:\)| [^\W\d])|[`>•·▪◦‣\uf0b7]|\*\*)")
_REMARKS = {
    "truth": re.compile(
        r"(?i)(yes|no|true|false)(?: *[,.:!(–—-]+ *| +(?=since|because|as\b|for\b))"
        r"(?! |(?:or|yes|true|false|maybe)\b|no\W*$)"
    ),
    "number": re.compile(
        r"(?i)([^#]*[^#\s]) +"
        r"(?:element|member|point|set|subset|atom|trace|labelling|labeling|test|sample)s?\.? *(?:#.*)?$"
    ),
}
"""An answer, and then its reason or what it counts."""
_TREE_WORDS = re.compile(r'"[^"]*"|\b(?:If|Then|Else|IF|THEN|ELSE)\b')


def undressed(text: str, blanks: Collection[str]) -> str:
    """The text with `NAME =` for each blank that is given only in a dress, such as an item of a list.

    Each answer keeps its line and its columns, for the sake of errors.

    >>> undressed("2. **S: {1}**", ["S"])
    '     S= {1}'
    """
    lines = _FENCE.sub("", text).split("\n")
    wanted = set(blanks) - {head["name"] for head in map(HEAD.match, lines) if head and not _is_open(head)}
    names = "|".join(map(re.escape, wanted))
    dressed = re.compile(rf"(?P<dress>{_DRESS})(?P<name>{names})(?P<sign>[\s$`*]*(?::=|==|=|:))")
    for at, line in enumerate(lines if wanted else ()):
        if found := dressed.match(line):
            body = line[found.end() :].rstrip().removesuffix("**").rstrip("`")
            lines[at] = " " * len(found["dress"]) + found["name"] + "=".rjust(len(found["sign"])) + body
    return "\n".join(lines)


def without_remarks(text: str, kinds: Mapping[str, str]) -> str:
    """The text with the words that an answer of each kind may come with taken off, and `If` in small letters.

    >>> without_remarks("n = 34 elements", {"n": "number"}), without_remarks("t = No, as 0 is odd", {"t": "truth"})
    ('n = 34', 't = No')
    """
    lines, kind = text.split("\n"), None
    for at, line in enumerate(lines):
        if head := HEAD.match(line):
            kind = kinds.get(head["name"])
        if kind == "tree":
            lines[at] = _TREE_WORDS.sub(lambda word: word[0] if word[0][0] == '"' else word[0].lower(), line)
        elif head and kind in _REMARKS and (found := _REMARKS[kind].match(head["body"])):
            lines[at] = line[: head.start("body")] + found[1]
    return "\n".join(lines)


def _is_open(head: re.Match[str]) -> bool:
    """Whether this is the sheet's own blank, in a copy of the sheet."""
    return (head["body"] or "").startswith("answer(")


def is_prose(line: str) -> bool:
    """Whether a line that cannot be read is a remark, and no attempt to go on with the answer above it.

    >>> is_prose("because 3 is odd"), is_prose("except {3}")
    (True, False)
    """
    start = _PROSE.match(line)
    return start is not None and start["word"] not in SYMBOLS and not _GOES_ON.match(line)


def has_content(lines: list[str]) -> bool:
    """Whether there is more than space and comments."""
    return any(line.strip() and not line.lstrip().startswith("#") for line in lines)
