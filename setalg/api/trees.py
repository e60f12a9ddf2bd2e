"""Decision trees over sets, as Python objects."""

from __future__ import annotations

import functools
from typing import Any, Self

from setalg.api.answers import written
from setalg.api.branching import Branching
from setalg.api.coercion import as_domain, coerce
from setalg.api.kinds import domain_in, fitted
from setalg.api.sets import Set
from setalg.api.wrapping import limited
from setalg.errors import InputError
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE, Formula, atoms, free_variables, le, negate, substitute
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.rules.membership.trichotomy import tree_as_set
from setalg.kernel.values import tree as trees
from setalg.kernel.values.domain import Axis, Domain, Subset
from setalg.kernel.values.tree import Leaf, Node
from setalg.language.scope import Scope
from setalg.render.notebook import notebook_latex
from setalg.render.symbols import harmless
from setalg.render.text import Drawing, Style, Text
from setalg.render.trees import to_dot
from setalg.subjects.membership.explain.stumps import asked_of

_UNION, _PRIMARY = 0, 1


class Tree(Branching[Subset], wraps=Leaf | Node):
    """Points in `test` go on to `yes`, the others to `no`. Each of those is a tree, or a label 0 or 1.

    A tree may stand wherever a set may: it is the set of the points that it labels 1.

    >>> tree = Tree("{0..7}", Tree("{0..2}", 0, 1, domain="N"), 0)
    >>> tree.depth, tree(5), tree.to_formula()
    (2, True, 'h1 ∩ complement(h2)')
    """

    def __init__(self, test: Any, yes: Self | int, no: Self | int, *, domain: Any = None) -> None:
        sides = [self._branch(side) for side in (yes, no)]
        with limited():
            first, *branches = coerce([(test, Subset), *((side, Node) for side in sides)], domain)
        self._value = Node(fitted(first, (Subset,), "the test of a tree"), *branches)

    @classmethod
    def _on(cls, tree: trees.Tree[Subset], domain: Domain | None) -> Self:
        made = cls._of(tree)
        made._domain = domain
        return made

    @functools.cached_property
    def _domain(self) -> Domain | None:
        """A single leaf knows its domain only if it was told."""
        return domain_in(self._value)

    @classmethod
    def from_formula(cls, formula: str, /, *, domain: Any = None, **tests: Any) -> Tree:
        """A tree for a Boolean combination of the named sets. It tests them in the order given.

        >>> Tree.from_formula("A xor B", A={1, 2}, B={2, 3}, domain="N").to_set()
        {1, 3}
        """
        with limited():
            values = coerce([(test, Subset) for test in tests.values()], domain)
            subsets = [fitted(value, (Subset,), name) for name, value in zip(tests, values, strict=True)]
            # Each name is read as a half-space of its own, which leaves the formula's Boolean form.
            # The spare coordinates keep a set that is written out from passing for one of them.
            space = Domain((Axis(Sort.Z),) * (len(tests) + 2))
            halves = {
                name: Subset(space, le(1, axis.term))
                for name, axis in zip(tests, space.variables, strict=False)
            }
            shape = Scope(domain=space, values=halves).subset(formula, "formula").formula
            named = {half.formula for half in halves.values()}
            if not all(atom in named or negate(atom) in named for atom in atoms(shape)):
                raise InputError(
                    "a formula may combine only the named sets", None, 'Name each one, as in A="{1..5}".'
                )
            tree = _expanded(shape, list(zip(space.variables, subsets, strict=False)))
            return cls._on(
                tree, subsets[0].domain if subsets else None if domain is None else as_domain(domain)
            )

    def _part(self, tree: trees.Tree[Subset]) -> Self:
        return self._on(tree, self._domain)

    @property
    def test(self) -> Set | None:
        """The set that the root tests; None for a leaf."""
        return Set._of(self._value.test) if isinstance(self._value, Node) else None

    @property
    def tests(self) -> dict[str, Set]:
        """The tests, under the names h1, h2, … that `to_formula` gives them."""
        return {name: Set._of(test) for test, name in self._names.items()}

    @functools.cached_property
    def _names(self) -> dict[Subset, str]:
        return {test: f"h{at + 1}" for at, test in enumerate(dict.fromkeys(trees.tests(self._value)))}

    def __call__(self, point: Any) -> bool:
        """The label of a point of the domain."""
        if self._domain is not None and point not in Set._of(Subset(self._domain, TRUE)):
            raise InputError(f"the point {point!r} is not in the tree's domain")
        return trees.label(self._value, lambda test: point in Set._of(test))

    def to_set(self) -> Set:
        """The points that the tree labels 1."""
        if self._domain is None:
            raise InputError("this tree has no test, and so no domain")
        return Set._of(tree_as_set(self._value, self._domain))

    def to_formula(self) -> str:
        """The tree as a Boolean combination of its `tests`, which `from_formula` reads back."""

        def meet(first: str, rest: tuple[str, int]) -> str:
            return (
                first if rest[0] == "X" else f"{first} ∩ {rest[0] if rest[1] == _PRIMARY else f'({rest[0]})'}"
            )

        def node(test: Subset, yes: tuple[str, int], no: tuple[str, int]) -> tuple[str, int]:
            name = self._names[test]
            parts = [
                meet(first, rest)
                for first, rest in ((name, yes), (f"complement({name})", no))
                if rest[0] != "∅"
            ]
            if len(parts) < 2 or yes == no:
                return yes if yes == no else (parts[0], _PRIMARY)
            return " ∪ ".join(f"({part})" if "∩" in part else part for part in parts), _UNION

        return trees.fold(self._value, lambda label: ("X" if label else "∅", _PRIMARY), node)[0]

    def to_dot(self) -> str:
        """The tree in Graphviz's language."""
        return to_dot(trees.map_tests(self._drawing.tree, lambda test: Style().render(test[0])))

    def to_tikz(self) -> str:
        """The tree as a TikZ picture. It needs the LaTeX packages tikz, amsmath and amssymb."""
        return Style(latex=True).render(self._drawing)

    def to_latex(self) -> str:
        """The tree as a formula in LaTeX, to stand in mathematics. `to_tikz` draws it."""
        return written(self._shortest, latex=True)

    @property
    def _shortest(self) -> trees.Tree[Subset]:
        return trees.map_tests(self._value, lambda test: Set._of(test)._shortest)

    @functools.cached_property
    def _drawing(self) -> Drawing:
        def label(test: Subset) -> tuple[Text, Text | None]:
            return asked_of(Set._of(test)._shortest), None

        return Drawing(trees.map_tests(self._value, label))

    def __eq__(self, other: object) -> bool:
        """Two trees are equal if they have one shape, and equal tests at each place."""
        if not isinstance(other, Tree):
            return NotImplemented
        return (self.label, self.test, self.yes, self.no) == (other.label, other.test, other.yes, other.no)

    def __hash__(self) -> int:
        return hash(trees.map_tests(self._value, lambda _: None))

    def __str__(self) -> str:
        return Style().render(self._drawing)

    def __repr__(self) -> str:
        return harmless(written(self._shortest))

    def _repr_latex_(self) -> str:
        return notebook_latex([self._drawing], Style(latex=True))


def _expanded(shape: Formula, tests: list[tuple[Var, Subset]]) -> trees.Tree[Subset]:
    """Shannon's expansion, without the tests on which nothing depends."""
    budget.spend()
    if not (free := free_variables(shape)):
        return Leaf(shape == TRUE)
    variable, test = next(pair for pair in tests if pair[0] in free)
    yes, no = (_expanded(substitute(shape, {variable: value}), tests) for value in (1, 0))
    return yes if yes == no else Node(test, yes, no)
