"""A decision tree, from the root downwards."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from setalg.kernel.values.tree import Leaf, Tree, depth, tests
from setalg.render.pictures.canvas import GREY, INK, bare, folded, width_of, write

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_TESTS, _MOST_LEVELS = 15, 8
_LEVEL, _GAP, _TOP = 1.15, 0.3, 1.0


@dataclass(frozen=True)
class _Box:
    """A node with all below it. `x` is measured from its parent; `sides` is how far each level reaches."""

    words: str
    look: dict[str, object]
    sides: list[tuple[float, float]]
    children: tuple[tuple[float, _Box], ...] = ()


def _laid_out(tree: Tree[tuple[str, str]], levels: int) -> _Box:
    """The two subtrees of a node are pushed together until they would touch at some level."""
    if isinstance(tree, Leaf):
        look: dict[str, object] = {"boxstyle": "circle,pad=0.35", "fc": INK if tree.label else "white"}
        return _Box(str(int(tree.label)), look, [(-0.2, 0.2)])
    test, note = tree.test
    words = f"{folded(test, 34)} ?" + (f"\n({folded(note, 56)})" if note else "")
    look = {"boxstyle": "round,pad=0.45", "fc": "white", "ls": "--" if note else "-"}
    if levels == 0:
        count = len(list(tests(tree)))
        words, look = f"{count} more test{'s' * (count > 1)}", look | {"ls": ":"}
    half = width_of(words, 9.5) / 2 + 0.08
    if levels == 0:
        return _Box(words, look, [(-half, half)])
    yes, no = _laid_out(tree.yes, levels - 1), _laid_out(tree.no, levels - 1)
    shift = max(1.2, *(a[1] - b[0] + _GAP for a, b in zip(yes.sides, no.sides, strict=False))) / 2
    children = ((-shift, yes), (shift, no))
    below = (
        [x + end for x, child in children for end in (child.sides[at] if at < len(child.sides) else ())]
        for at in range(max(len(yes.sides), len(no.sides)))
    )
    return _Box(words, look, [(-half, half), *((min(ends), max(ends)) for ends in below)], children)


def _shown(tree: Tree[tuple[str, str]], levels: int) -> int:
    if isinstance(tree, Leaf) or levels == 0:
        return 0
    return 1 + _shown(tree.yes, levels - 1) + _shown(tree.no, levels - 1)


def tree_picture(tree: Tree[tuple[str, str]], title: str) -> Figure:
    """Each test comes with a note, which marks it as a limit. A large tree is cut off below, and says so."""
    levels = max(d for d in range(min(depth(tree), _MOST_LEVELS) + 1) if _shown(tree, d) <= _MOST_TESTS)
    root = _laid_out(tree, levels)
    left, right = min(side[0] for side in root.sides), max(side[1] for side in root.sides)
    key = (
        "1: in c.   0: not in c." + any(note for _, note in tests(tree)) * "   Dashed: a limit of hypotheses."
    )
    width = max(right - left, width_of(title, 11), width_of(key, 8)) + 0.6
    height = _TOP + _LEVEL * (len(root.sides) - 1) + 0.7
    figure, axes = bare(width, height)
    write(axes, width / 2, 0.25, title, 11)
    write(axes, width / 2, height - 0.2, key, 8, color=GREY)
    _draw(axes, root, (width - left - right) / 2, _TOP)
    return figure


def _reach(box: _Box) -> float:
    """Nearly half the height of a node."""
    return 0.03 + 0.075 * (box.words.count("\n") + 1)


def _draw(axes: Axes, box: _Box, x: float, y: float) -> None:
    ink = "white" if box.look["fc"] == INK else "black"
    write(axes, x, y, box.words, 9.5, color=ink, bbox={"ec": INK, **box.look}, zorder=3)
    for word, (shift, child) in zip(("yes", "no"), box.children, strict=False):
        start, end = y + _reach(box), y + _LEVEL - _reach(child)
        axes.plot([x, x + shift], [start, end], color=GREY, linewidth=1)
        backing = {"fc": "white", "ec": "none", "pad": 1.5}
        write(axes, x + shift / 2, (start + end) / 2, word, 8.5, color=GREY, bbox=backing, zorder=2.5)
        _draw(axes, child, x + shift, y + _LEVEL)
