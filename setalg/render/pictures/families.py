"""The nested families of a class, with the concept placed among them."""

from __future__ import annotations

from collections.abc import Mapping

from setalg.render.pictures.shapes import (
    ALERT,
    DASH_DOTTED,
    DASHED,
    GREY,
    INK,
    WHITE,
    WIDE,
    Area,
    Label,
    Marks,
    Picture,
    box,
)

_BOXES = {
    "σ(H)": (0.4, 1.0, 7.0, 4.6),
    "Alg(clos(H))": (0.6, 1.75, 6.8, 4.45),
    "clos(H)": (0.85, 2.55, 4.9, 4.1),
    "Alg(H)": (2.4, 2.7, 6.55, 4.28),
    "H": (2.6, 3.25, 4.0, 3.95),
}
"""The left, top, right and bottom of each family. clos(H) and Alg(H) overlap, and neither holds the other."""

FAMILIES = tuple(_BOXES)
CASES = {1: "not approximable", 2: "approximable only", 3: "uniformly interpretable"}
_SPOTS = ((3.7, 0.86), (3.7, 1.5), (3.7, 2.27), (1.6, 3.5), (5.7, 3.6), (4.45, 3.55), (3.3, 3.7))
"""One place in each region that the boxes make."""


def _within(spot: tuple[float, float], name: str) -> bool:
    left, top, right, bottom = _BOXES[name]
    return left < spot[0] < right and top < spot[1] < bottom


def places(member: Mapping[str, bool | None]) -> list[tuple[float, float]]:
    """The places that agree with all that is known of the concept."""
    return [spot for spot in _SPOTS if all(member[name] in (None, _within(spot, name)) for name in FAMILIES)]


def families_picture(
    member: Mapping[str, bool | None], title: str, room: float = WIDE, *, countable: bool
) -> Picture:
    """A star where the concept lies, or a hollow one in each region that is still possible.

    The cases are written into the regions on a countable domain only, which is where Theorem 8 holds.
    """
    picture = Picture(min(room, 7.4))
    picture.paragraph(title, 11)
    squeeze, down = picture.width / 7.4, picture.reserve(4.35) - 0.5
    size = 10.5 if squeeze > 0.7 else 8.5
    boxes = {"all subsets of X": (0.2, 0.5, 7.2, 4.75), **_BOXES}
    for at, (name, (left, top, right, bottom)) in enumerate(boxes.items()):
        left, top, right, bottom = left * squeeze, top + down, right * squeeze, bottom + down
        dashes, ink = {"clos(H)": DASHED, "Alg(H)": DASH_DOTTED}.get(name, ()), INK if at else GREY
        picture.add(
            Area([box(left, top, right, bottom, 0.15)], INK, ink, 1.2, dashes, opacity=0.06 * bool(at))
        )
        if name == "Alg(H)":
            picture.add(Label((right - 0.1, top + 0.16), name, size, ink, "right"))
        else:
            picture.add(Label((left + 0.1, top + 0.16), name, size, ink, "left"))
        if countable and at < 3:
            case = f"case {at + 1}: {CASES[at + 1]}"
            picture.add(Label((right - 0.1, top + 0.16), case, min(size, 9), GREY, "right"))
    spots = [(x * squeeze, y + down) for x, y in places(member)]
    known = len(spots) == 1
    picture.add(Marks([(x - 0.1, y) for x, y in spots], "*", 15, ALERT, ALERT if known else WHITE))
    picture.add(
        *(Label((x + 0.03, y), "c" if known else "c?", 12, ALERT, "left", face="bold") for x, y in spots)
    )
    note = (
        "The boxes show inclusions, and a region may be empty. The cases are those of a class of finite VC dimension."
        if countable
        else "The boxes show the inclusions that hold on a countable domain, and a region may be empty."
    )
    picture.paragraph(note, ink=GREY)
    return picture
