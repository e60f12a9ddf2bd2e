"""The encoding of a file, for problem files, sheets and tables alike."""

from __future__ import annotations

import codecs

from setalg.errors import InputError

WINDOWS = "cp1252"

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def encoding_of(data: bytes, name: str) -> str:
    """The codec that reads `data`: UTF-8, UTF-16 or UTF-32, or else the Western encoding of Windows.

    >>> encoding_of("X = ℕ".encode("utf-16"), "sheet"), encoding_of("größe".encode("cp1252"), "sheet")
    ('utf-16', 'cp1252')
    """
    marked = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    for encoding in marked or _unmarked_utf16(data) or ["utf-8", WINDOWS]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return encoding
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(
            f"{name} is not a text file: line {line} holds a NUL byte",
            None,
            "Remove it, or save the file again.",
        )
    raise InputError(f"{name} is not a text file", None, "Save it as plain text, in UTF-8.")


def _unmarked_utf16(data: bytes) -> list[str]:
    """UTF-16 has a zero byte in each ASCII character, line breaks included, which a stray NUL does not imitate."""
    if zeros := data.count(0):
        encoding = "utf-16-le" if data[1::2].count(0) >= data[::2].count(0) else "utf-16-be"
        breaks = max(data.count(end.encode(encoding)) for end in "\r\n")
        if 6 * zeros > len(data) or zeros > breaks > 0:
            return [encoding]
    return []
