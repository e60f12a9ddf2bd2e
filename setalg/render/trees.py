"""Trees of labels, drawn for a terminal, for Graphviz and for TikZ."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TypeVar

from setalg.kernel.values.tree import Leaf, Node, Tree, fold
from setalg.render.symbols import harmless

T = TypeVar("T")


def _digit(label: bool) -> str:
    return str(int(label))


def outline(tree: Tree[T], path: tuple[bool, ...] = ()) -> Iterator[tuple[tuple[bool, ...], Tree[T]]]:
    """Every part of a tree in the order of reading, with the answers that lead to it."""
    yield path, tree
    if isinstance(tree, Node):
        yield from outline(tree.yes, (*path, True))
        yield from outline(tree.no, (*path, False))


def answer_to(path: tuple[bool, ...]) -> str:
    """The last answer on the way to a part."""
    return "yes" if path[-1] else "no"


def draw(tree: Tree[tuple[str, str]], leaf: Callable[[bool], str] = _digit) -> str:
    """The tree on one line a node. Each test comes with a note to stand beside it, which may be empty.

    >>> print(draw(Node(("x ≤ 3", ""), Leaf(True), Leaf(False))))
    x ≤ 3 ?
    ├─ yes → 1
    └─ no  → 0
    """
    lines = []
    for path, part in outline(tree):
        lead = "".join("│        " if answer else "         " for answer in path[:-1])
        lead += "".join("├─ yes → " if answer else "└─ no  → " for answer in path[-1:])
        text, note = (leaf(part.label), "") if isinstance(part, Leaf) else (f"{part.test[0]} ?", part.test[1])
        lines.append((lead + text, note))
    width = max((len(line) for line, note in lines if note), default=0) + 6
    drawn = (f"{line:{width}}{note}" if note else line for line, note in lines)
    return "\n".join(harmless(line).replace("\n", " ") for line in drawn)


def to_dot(tree: Tree[str], leaf: Callable[[bool], str] = _digit) -> str:
    """The tree in Graphviz's language. The labels are plain text."""
    lines: list[str] = []

    def add(part: Tree[str]) -> str:
        name = f"n{len(lines)}"
        label, shape = (leaf(part.label), "circle") if isinstance(part, Leaf) else (part.test, "box")
        quoted = harmless(label).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
        quoted = quoted.replace("\n", "\\n")
        lines.append(f'  {name} [shape={shape}, label="{quoted}"];')
        if isinstance(part, Node):
            lines.append(f'  {name} -> {add(part.yes)} [label="yes"];')
            lines.append(f'  {name} -> {add(part.no)} [label="no"];')
        return name

    add(tree)
    return "\n".join(["digraph tree {", "  ordering=out;", *lines, "}", ""])


def to_tikz(tree: Tree[str], leaf: Callable[[bool], str] = _digit) -> str:
    """The tree as a TikZ picture, with a row for each node so that none overlap. The labels are LaTeX."""
    lines: list[str] = []
    height = fold(tree, lambda _: 0.8, lambda test, yes, no: max(yes, no, 1.3 if r"\\" in test else 0))

    def add(part: Tree[str], level: int, row: int) -> int:
        """Draw a part from `row` on, and give the next free row."""
        label, shape = (leaf(part.label), "circle") if isinstance(part, Leaf) else (part.test, "rectangle")
        lines.append(rf"  \node[{shape}] (n{row}) at ({level}, {row}) {{{label}}};")
        free = row + 1
        if isinstance(part, Node):
            for word, child in (("yes", part.yes), ("no", part.no)):
                below, free = free, add(child, level + 1, free)
                edge = rf"node[draw=none, anchor=south west, inner sep=2pt, pos=0.5] {{\scriptsize {word}}}"
                lines.append(rf"  \draw ([xshift=3mm]n{row}.south west) |- {edge} (n{below}.west);")
        return free

    add(tree, 0, 0)
    nodes = "every node/.style={draw, anchor=west, align=left, inner sep=3pt}"
    return "\n".join(
        [rf"\begin{{tikzpicture}}[x=1.2cm, y=-{height}cm, {nodes}]", *lines, r"\end{tikzpicture}"]
    )
