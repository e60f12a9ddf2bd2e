"""Input text: how a file's bytes become text, and how an offset in it becomes a line and a column."""

from __future__ import annotations

import os
import re
import sys
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import BinaryIO

from setalg import limits
from setalg.errors import InputError, Place
from setalg.language.encoding import encoding_of


@dataclass(frozen=True, eq=False)
class Source:
    """A text with the name that errors call it by."""

    name: str
    text: str

    @cached_property
    def _lines(self) -> tuple[list[int], list[str]]:
        return [0, *(end.end() for end in re.finditer("\n", self.text))], self.text.split("\n")

    def place(self, start: int, end: int) -> Place:
        """The place of `text[start:end]`, as far as it lies on one line."""
        starts, lines = self._lines
        row = bisect_right(starts, start) - 1
        column = start - starts[row]
        width = min(end - start, len(lines[row]) - column)
        return Place(self.name, row + 1, column + 1, lines[row], max(1, width))


def source_of(text: str, name: str) -> Source:
    """The text without a byte-order mark, with ∈ and a stroke as ∉, and with every line break as a line feed."""
    if len(text) > limits.FILE_BYTES:
        raise _too_large(name)
    composed = unicodedata.normalize("NFC", text.removeprefix("\ufeff"))
    return Source(name, re.sub("\r\n?|[\x85\u2028\u2029]", "\n", composed))


def decode(data: bytes, name: str) -> str:
    """The text of a file."""
    return data.decode(encoding_of(data, name))


def standard_input() -> BinaryIO:
    """The bytes that the file name `-` stands for."""
    if sys.stdin is None:
        raise InputError("cannot read the standard input: it is closed")
    return sys.stdin.buffer


def read_file(path: str | os.PathLike[str]) -> str:
    """The decoded contents of a file."""
    name = os.fspath(path)
    try:
        with open(name, "rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from error
    if len(data) > limits.FILE_BYTES:
        raise _too_large(name)
    return decode(data, name)


def _too_large(name: str) -> InputError:
    return InputError(f"{name} is larger than the limit of {limits.FILE_BYTES:,} bytes")
