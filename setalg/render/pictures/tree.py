"""A decision tree, from the root downwards."""

from __future__ import annotations

from setalg.kernel.records import record
from setalg.kernel.values.tree import Leaf, Tree, depth, tests
from setalg.render.pictures.lettering import fitted, height_of, width_of
from setalg.render.pictures.shapes import (
    BLACK,
    DASHED,
    DOTTED,
    GREY,
    INK,
    WHITE,
    WIDE,
    Area,
    Label,
    Line,
    Marks,
    Picture,
    backed,
    box,
)

_MOST_TESTS, _MOST_LEVELS = 15, 8
_BRANCH, _GAP, _SIZE = 0.55, 0.2, 9.5


@record
class _Box:
    """A node with all below it. `sides` is how far each level reaches, and each child comes with its offset."""

    words: str
    sides: list[tuple[float, float]]
    dashes: tuple[float, ...] = ()
    children: tuple[tuple[float, _Box], ...] = ()
    label: bool | None = None
    """The label of a leaf."""

    @property
    def reach(self) -> float:
        """Half the height of the node."""
        return height_of(self.words, _SIZE) / 2 + 0.06

    @property
    def tallest(self) -> float:
        """The greatest `reach` of the node and those below it."""
        return max([self.reach, *(child.tallest for _, child in self.children)])


def _laid_out(tree: Tree[tuple[str, str]], levels: int, widest: float) -> _Box:
    """The two subtrees of a node are pushed together until they would touch at some level."""
    if isinstance(tree, Leaf):
        return _Box(str(int(tree.label)), [(-0.16, 0.16)], label=tree.label)
    test, note = tree.test
    words = f"{fitted(test, widest, _SIZE, 3)} ?" + (f"\n({fitted(note, widest, _SIZE, 4)})" if note else "")
    if levels == 0:
        count = len(list(tests(tree)))
        words = f"{count} more test{'s' * (count > 1)}"
    half = width_of(words, _SIZE) / 2 + 0.08
    if levels == 0:
        return _Box(words, [(-half, half)], DOTTED)
    yes, no = _laid_out(tree.yes, levels - 1, widest), _laid_out(tree.no, levels - 1, widest)
    shift = max(0.9, *(a[1] - b[0] + _GAP for a, b in zip(yes.sides, no.sides, strict=False))) / 2
    children = ((-shift, yes), (shift, no))
    below = (
        [x + end for x, child in children for end in (child.sides[at] if at < len(child.sides) else ())]
        for at in range(max(len(yes.sides), len(no.sides)))
    )
    sides = [(-half, half), *((min(ends), max(ends)) for ends in below)]
    return _Box(words, sides, DASHED if note else (), children)


def _shown(tree: Tree[tuple[str, str]], levels: int) -> int:
    if isinstance(tree, Leaf) or levels == 0:
        return 0
    return 1 + _shown(tree.yes, levels - 1) + _shown(tree.no, levels - 1)


def tree_picture(tree: Tree[tuple[str, str]], title: str, room: float = WIDE) -> Picture:
    """Each test comes with a note, which marks it as a limit. A large tree is cut off below, and says so.

    Tests are folded to fit the room, but never shrunk, so a bushy tree may exceed it.
    """
    levels = max(d for d in range(min(depth(tree), _MOST_LEVELS) + 1) if _shown(tree, d) <= _MOST_TESTS)
    for widest in (3.8, 2.8, 2.1, 1.6):
        root = _laid_out(tree, levels, widest)
        left, right = min(side[0] for side in root.sides), max(side[1] for side in root.sides)
        if right - left + 0.2 <= room:
            break
    picture = Picture(max(right - left + 0.2, min(room, 4.5)))
    picture.paragraph(title, 11)
    level = 2 * root.tallest + _BRANCH
    top = picture.reserve(level * (len(root.sides) - 1) + root.reach + 0.4) + root.reach + 0.05
    _draw(picture, root, (picture.width - left - right) / 2, top, level)
    limits = any(note for _, note in tests(tree))
    picture.paragraph("1: in c. 0: not in c." + " Dashed: a limit of hypotheses." * limits, ink=GREY)
    return picture


def _draw(picture: Picture, node: _Box, x: float, y: float, level: float) -> None:
    if node.label is None:
        outline = box(x + node.sides[0][0], y - node.reach, x + node.sides[0][1], y + node.reach, 0.07)
        picture.add(Area([outline], WHITE, dashes=node.dashes, layer=3))
    else:
        picture.add(Marks([(x, y)], "o", 20, INK, INK if node.label else WHITE))
    picture.add(Label((x, y), node.words, _SIZE, WHITE if node.label else BLACK))
    for word, (shift, child) in zip(("yes", "no"), node.children, strict=False):
        start, end = y + node.reach, y + level - child.reach
        picture.add(Line([[(x, start), (x + shift, end)]], GREY))
        picture.add(*backed(Label((x + shift / 2, (start + end) / 2), word, 8.5, GREY)))
        _draw(picture, child, x + shift, y + level, level)
