"""Reading on one domain: the meanings of the definitions, each found once, and their values on the domain."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from fractions import Fraction

from setalg.errors import InputError, Undecided
from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic.budget import spend
from setalg.kernel.logic.terms import Term
from setalg.kernel.values import tree
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.questions import Call, Connective, Relation, Sentence, Value
from setalg.language.documents import Definition, Document
from setalg.language.meaning import classes, cutting, inference, quantifiers
from setalg.language.meaning.elaborate import elaborate
from setalg.language.meaning.environment import Condition, Env, Meaning, Sets, Want, as_region, as_sets
from setalg.language.meaning.regions import Coded, Region
from setalg.language.meaning.risks import discharge
from setalg.language.syntax import CONDITIONS, Node, ungrouped

_WANTS = {"X": Want.SET, "c": Want.SET, "H": Want.CLASS}


class Reader:
    """Reading on one domain, or on none while the domain is itself being read or inferred."""

    def __init__(
        self,
        document: Document,
        values: Mapping[str, object],
        functions: Collection[str],
        compute: Callable[[Call], object],
        domain: Domain | None,
    ) -> None:
        self.definitions: Mapping[str, Definition] = document.definitions
        self.functions, self.compute, self.domain = functions, compute, domain
        self.universe = cutting.universe_of(domain) if domain else None
        self.lists_names = self.must_fit = False
        self.collected: list[tuple[Meaning, Node]] = []
        self.meanings = {name: cutting.imported(value, self.universe) for name, value in values.items()}
        if self.universe:
            self.meanings["X"] = self.universe
        self.open: dict[str, None] = {}
        self.cut: dict[int, tuple[Meaning, Value]] = {}

    def meaning(self, node: Node, env: Env, want: Want) -> Meaning:
        return elaborate(node, env, want)

    def top(self, node: Node, want: Want) -> Meaning:
        """The meaning of a whole expression, which must be defined wherever it is used."""
        spend()
        env = Env(self)
        meaning = env.inert(node, want)
        discharge(env.risks)
        return meaning

    def forced(self, node: Node, want: Want) -> Meaning:
        meaning = self.top(node, want)
        return self.computed(meaning, Env(self)) if isinstance(meaning, Call) else meaning

    def defined(self, name: str) -> bool:
        return name in self.meanings or name in self.definitions

    def named(self, node: Node, env: Env) -> Meaning:
        if node.text not in self.meanings:
            # A name that only looks needed may fail here. One that is needed fails again below.
            with suppress(InputError, Undecided):
                for name in self._needs(node.text):
                    self._define(self.definitions[name], node)
            self._define(self.definitions[node.text], node)
        return self.meanings[node.text]

    def _needs(self, name: str) -> list[str]:
        """The definitions that this one mentions, deepest first, so that a long chain needs no recursion."""
        if self.open:
            return []
        order, seen, pending = [], {name}, [(name, iter(sorted(self.definitions[name].node.free)))]
        while pending:
            mentions = pending[-1][1]
            following = next(
                (
                    one
                    for one in mentions
                    if one in self.definitions and one not in seen and one not in self.meanings
                ),
                None,
            )
            if following is None:
                order.append(pending.pop()[0])
            else:
                seen.add(following)
                pending.append((following, iter(sorted(self.definitions[following].node.free))))
        return [one for one in order[:-1] if one not in _WANTS and not self.definitions[one].parameters]

    @contextmanager
    def _opened(self, name: str, use: Node) -> Iterator[None]:
        if name in self.open:
            names = list(self.open)
            cycle = " -> ".join([*names[names.index(name) :][:10], name])
            raise use.error(
                f"{name} is defined in terms of itself: {cycle}", "Give one of these another definition."
            )
        self.open[name] = None
        try:
            yield
        finally:
            del self.open[name]

    def _define(self, definition: Definition, use: Node) -> None:
        name, node = definition.name, definition.node
        if name in self.meanings:
            return
        with self._opened(name, use):
            if definition.parameters:
                node = _as_builder(definition, use)
            elif ungrouped(node).kind in CONDITIONS and quantifiers.speaks_of_point(node, Env(self)):
                node = node.derived("indicator", node)
            meaning = self.top(node, _WANTS.get(name, Want.ANYTHING))
        if name == "c" and isinstance(meaning, Region) and self.universe:
            self.concept(meaning, node)
            meaning = classes.cut(meaning, Env(self))
        self.meanings[name] = meaning

    def check(self, definition: Definition) -> None:
        meaning = self.named(definition.node.derived("name", text=definition.name), Env(self))
        if definition.name == "H" and isinstance(meaning, (Region, Sets)):
            self.exported(as_sets(meaning, definition.node), definition.node)

    def expanded(self, node: Node, arguments: Sequence[Meaning], env: Env, want: Want) -> Meaning:
        """A definition's text, read with its parameters bound to `arguments`."""
        definition = self.definitions.get(node.text)
        if definition is None or (
            not definition.parameters
            and not isinstance(self.named(node, env), (Relation, Sentence, Connective))
        ):
            return self.named(node, env)
        if len(arguments) == 1 and isinstance(arguments[0], tuple) and len(definition.parameters) > 1:
            arguments = arguments[0]
        if len(arguments) != len(definition.parameters):
            raise node.error(
                f"{node.text} is defined as {node.text}({', '.join(definition.parameters)})",
                "Give one argument for each parameter.",
            )
        spend()
        with self._opened(node.text, node):
            inner = replace(env, bound=dict(zip(definition.parameters, arguments, strict=True)))
            return inner.inert(definition.node, want)

    def computed(self, call: Call, env: Env) -> Meaning:
        return cutting.imported(self.compute(call), self.universe)

    def concept(self, meaning: Meaning, node: Node) -> Subset:
        if isinstance(meaning, (tree.Leaf, tree.Node)) and self.domain:
            formula = tree.fold(
                meaning, logic.truth, lambda test, yes, no: logic.choose(test.formula, yes, no)
            )
            return Subset(self.domain, formula)
        region = as_region(meaning, node)
        value = self.exported(region, node)
        if not isinstance(value, Subset) or self.domain is None or self.universe is None:
            raise node.error("the domain is not given", "Give one, as in X = N or -X N.")
        cutting.require_listed_inside(region, self.domain, self.universe)
        return value

    def exported(self, meaning: Meaning, node: Node) -> Value:
        if isinstance(meaning, (int, Fraction, Term)):
            return cutting.closed_number(meaning, node)
        if isinstance(meaning, Condition):
            return Sentence(cutting.closed(meaning.formula, node), node.place)
        if not isinstance(meaning, (Region, Sets, tuple, str, Coded)):
            return meaning  # type: ignore[return-value]
        if self.domain is None or self.universe is None:
            self.collected.append((meaning, node))
            return (
                inference.STAND_IN
                if isinstance(meaning, Sets)
                else Subset(inference.STAND_IN.domain, logic.FALSE)
            )
        if id(meaning) not in self.cut:
            if self.must_fit:
                inference.require_inside(meaning, self.universe, node)
            value = cutting.exported(meaning, self.domain, self.universe, node)
            if node.kind != "name":
                return value
            self.cut[id(meaning)] = (meaning, value)
        return self.cut[id(meaning)][1]


def _as_builder(definition: Definition, use: Node) -> Node:
    """`c(x) = 1[x >= 3]`, used without an argument, is the set of the points that it labels 1."""
    node = definition.node
    if ungrouped(node).kind not in (*CONDITIONS, "indicator", "bracket", "if"):
        raise use.error(
            f"{definition.name} needs an argument",
            f"Write {definition.name}({', '.join(definition.parameters)}).",
        )
    variables = [node.derived("name", text=name) for name in definition.parameters]
    head = variables[0] if len(variables) == 1 else node.derived("tuple", *variables, text="⟨⟩")
    return node.derived("builder", head, node)
