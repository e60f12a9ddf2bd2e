"""Where the proofs of a file begin and end. They are prose, so they are cut out before the rest is parsed."""

from __future__ import annotations

import re
from dataclasses import dataclass

from setalg.errors import InputError, Place
from setalg.language.source import Source

_OPENING = re.compile(
    r"^[ \t]*(?P<word>\\begin\{proof\}|[*_]*(?:proof|Proof|PROOF)(?:[.:](?!=)[*_]*|[*_]+[.:]?"
    r"|(?=[ \t]*(?:#|$|by ))))",
    re.MULTILINE,
)
QED = r"(?:\b(?i:qed|q\.e\.d)\b|[∎□■◻]|\$?\\(?:qed|square|blacksquare|Box)\b\$?)\.?"
_CLOSING = re.compile(rf"^[^#\n]*?(?P<word>(?:{QED}\s*)?\\end\{{proof\}}|{QED})[ \t]*(?:#.*)?$", re.MULTILINE)
_NEXT_CLAIM = re.compile(r"^(?:claim\b(?![:\d ]*:)|lemma\b)", re.MULTILINE)


@dataclass(frozen=True)
class ProofText:
    """The text between `proof` and `qed`. `place` is that of the first word, and `closing` of the second."""

    source: Source
    start: int
    end: int
    place: Place
    closing: Place

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]


def cut_proofs(source: Source) -> tuple[Source, list[ProofText]]:
    """The text with each proof blanked, so that all else keeps its place, and the proofs.

    >>> rest, (proof,) = cut_proofs(Source("file", "claim 1 < 2\\nProof. Clearly 1 < 2. QED"))
    >>> rest.text.strip(), proof.text.strip()
    ('claim 1 < 2', 'Clearly 1 < 2.')
    """
    text, at = source.text, 0
    kept: list[str] = []
    proofs: list[ProofText] = []
    while opening := _OPENING.search(text, at):
        place = source.place(*opening.span("word"))
        closing = _CLOSING.search(text, opening.start())
        if closing is None or _NEXT_CLAIM.search(text, opening.end(), closing.start()):
            raise InputError("this proof is never closed", place, "End it with a line `qed`.")
        # A mark such as ∎ may also end a part of the proof, or stand before `qed`.
        while (later := _CLOSING.search(text, closing.end())) and not any(
            pattern.search(text, closing.end(), later.end()) for pattern in (_NEXT_CLAIM, _OPENING)
        ):
            closing = later
        start, end = closing.span("word")
        proofs.append(ProofText(source, opening.end(), start, place, source.place(start, end)))
        kept += [text[at : opening.start()], re.sub(r"[^\n]", " ", text[opening.start() : end])]
        at = end
    return (Source(source.name, "".join([*kept, text[at:]])) if proofs else source), proofs
