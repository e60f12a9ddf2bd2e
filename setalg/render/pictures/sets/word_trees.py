"""Sets of words, each on the top of the tree of words: below a word stand those that are one letter longer."""

from __future__ import annotations

from itertools import pairwise, product

from setalg.kernel.logic.words import code
from setalg.kernel.values.domain import WordAxis
from setalg.render.pictures.lettering import fitted, height_of, width_of
from setalg.render.pictures.panels import add_key
from setalg.render.pictures.sets.evaluation import held
from setalg.render.pictures.sets.sketch import (
    SAMPLE_KEY,
    WITNESS_KEY,
    Row,
    Sketch,
    sample_mark,
    witness_mark,
)
from setalg.render.pictures.shapes import GREY, PALE, WIDE, Label, Line, Marks, Picture, Spot

_LEAVES, _DEPTH = 27, 4
_PANEL, _LEVEL, _MARGIN = 3.3, 0.27, 0.15
_CAPTION, _LETTER = 9, 7


def _places(letters: str) -> dict[str, tuple[float, int]]:
    """Each word that is drawn, with its share of the width and its length."""
    depth = max(size for size in range(1, _DEPTH + 1) if size == 1 or len(letters) ** size <= _LEAVES)
    return {
        "".join(word): ((at + 0.5) / len(letters) ** size, size)
        for size in range(depth + 1)
        for at, word in enumerate(product(letters, repeat=size))
    }


def _roomy_lengths(spots: dict[str, Spot]) -> set[int]:
    """The lengths at which every word has room for its name."""
    return set(map(len, spots)) - {
        len(word)
        for word, after in pairwise(spots)
        if len(word) == len(after)
        and spots[after][0] - spots[word][0] <= 2 * max(width_of(w, _LETTER) for w in (word, after)) + 0.2
    }


def _draw(picture: Picture, sketch: Sketch, row: Row, spots: dict[str, Spot], *, witnesses: bool) -> None:
    picture.add(Line([[spots[word[:-1]], spot] for word, spot in spots.items() if word], PALE, 0.8))
    labels = {word: row.subset and held(row.subset, (code(word),)) for word in spots}
    inside = [spots[word] for word, label in labels.items() if label]
    outside = [spots[w] for w, label in labels.items() if label is False and (code(w),) in sketch.domain]
    picture.add(Marks(inside, row.tone.marker, 6, row.tone.ink), Marks(outside, "o", 2, GREY))
    pairs = {point: side for pair in sketch.pairs for point, side in zip(pair, (True, False), strict=True)}
    named = _roomy_lengths(spots)
    for word, (x, y) in spots.items():
        if len(word) in named:
            picture.add(Label((x - 0.08, y), word or "ε", _LETTER, GREY, "right"))
        if (code(word),) in sketch.sample:
            picture.add(sample_mark((x, y), bool(labels[word])))
        elif witnesses and (code(word),) in pairs:
            picture.add(witness_mark((x, y), pairs[code(word),]))


def word_picture(sketch: Sketch, room: float = WIDE) -> Picture:
    """A panel for each set, on a domain with one coordinate of words."""
    picture, (axis,) = Picture(room), sketch.domain.axes
    places = _places(axis.letters[:_LEAVES] if isinstance(axis, WordAxis) else "")
    columns, depth = max(1, int(room // _PANEL)), max(size for _, size in places.values())
    width = room / columns
    picture.paragraph(sketch.title, 11)
    for start in range(0, len(sketch.rows), columns):
        rows = sketch.rows[start : start + columns]
        captions = [fitted(row.label, width - 2 * _MARGIN, _CAPTION) for row in rows]
        head = max(height_of(caption, _CAPTION) for caption in captions) + 0.15
        top = picture.reserve(head + (depth * _LEVEL + 0.2) * any(row.subset for row in rows))
        for at, (row, caption) in enumerate(zip(rows, captions, strict=True)):
            picture.add(Label(((at + 0.5) * width, top), caption, _CAPTION, down="top"))
            spots = {
                word: (at * width + _MARGIN + share * (width - 2 * _MARGIN), top + head + size * _LEVEL)
                for word, (share, size) in places.items()
            }
            if row.subset:
                _draw(picture, sketch, row, spots, witnesses=start == at == 0)
    add_key(picture, [*(WITNESS_KEY if sketch.pairs else ()), *(SAMPLE_KEY if sketch.sample else ())])
    picture.paragraph(
        f"The words of up to {depth} letter{'s' * (depth > 1)}, each below its prefixes and in dictionary order. "
        "A large mark is a word of the set, and a small dot is a word outside it.",
        ink=GREY,
    )
    return picture
