"""The nested families of a class, with the concept placed among them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from setalg.errors import import_extra
from setalg.render.pictures.canvas import ALERT, GREY, INK, bare, write

if TYPE_CHECKING:
    from matplotlib.figure import Figure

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
_SPOTS = ((3.7, 0.75), (3.7, 1.4), (3.7, 2.15), (1.6, 3.5), (5.7, 3.6), (4.45, 3.55), (3.4, 3.65))
"""One place in each region that the boxes make."""


def _within(spot: tuple[float, float], name: str) -> bool:
    left, top, right, bottom = _BOXES[name]
    return left < spot[0] < right and top < spot[1] < bottom


def places(member: Mapping[str, bool | None]) -> list[tuple[float, float]]:
    """The places that agree with all that is known of the concept."""
    return [spot for spot in _SPOTS if all(member[name] in (None, _within(spot, name)) for name in FAMILIES)]


def families_picture(member: Mapping[str, bool | None], title: str, *, countable: bool) -> Figure:
    """A star where the concept lies, or a hollow one in each region that is still possible.

    The cases are written into the regions on a countable domain only, which is where Theorem 8 holds.
    """
    figure, axes = bare(7.4, 5.15)
    patches = import_extra("matplotlib.patches", "plot")
    boxes = {"all subsets of X": (0.2, 0.5, 7.2, 4.75), **_BOXES}
    for at, (name, (left, top, right, bottom)) in enumerate(boxes.items()):
        line = {"clos(H)": "--", "Alg(H)": "-."}.get(name, "-")
        shape = {"boxstyle": "round,pad=0,rounding_size=0.15", "ls": line, "lw": 1.2}
        inks = {"ec": INK, "fc": (INK, 0.06)} if at else {"ec": GREY, "fc": "white"}
        axes.add_patch(patches.FancyBboxPatch((left, top), right - left, bottom - top, **shape, **inks))
        side = (right - 0.12, "right") if name == "Alg(H)" else (left + 0.12, "left")
        write(axes, side[0], top + 0.2, name, 10.5, ha=side[1], color=INK if at else GREY)
        if countable and at < 3:
            write(axes, right - 0.12, top + 0.2, f"case {at + 1}: {CASES[at + 1]}", 9, ha="right", color=GREY)
    spots = places(member)
    for x, y in spots:
        axes.plot(x - 0.1, y, "*", ms=17, mec=ALERT, mfc=ALERT if len(spots) == 1 else "white")
        write(axes, x + 0.05, y, "c" if len(spots) == 1 else "c?", 13, ha="left", color=ALERT, weight="bold")
    write(axes, 3.7, 0.25, title, 11)
    note = (
        "The boxes show inclusions, and a region may be empty. The cases are those of a class of finite VC dimension."
        if countable
        else "The boxes show the inclusions that hold on a countable domain, and a region may be empty."
    )
    write(axes, 3.7, 4.95, note, 8, color=GREY)
    return figure
