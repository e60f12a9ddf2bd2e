"""Sets and domains, in the most familiar notation that their form allows."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from setalg.errors import Undecided
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Among,
    And,
    Compare,
    Exists,
    Formula,
    Or,
    all_of,
    conjuncts,
    free_variables,
    holds,
    le,
    negate,
)
from setalg.kernel.logic.terms import Number, Sort, Term, Var, has_sort, term
from setalg.kernel.records import record
from setalg.kernel.values.domain import Domain, WordAxis
from setalg.kernel.values.operations import is_rationality_test
from setalg.kernel.values.words import has_words
from setalg.language.customs import are_fractions_in_step, are_powers, may_be_geometric
from setalg.language.printing.conditions import SYSTEMS, ConditionWriter
from setalg.language.printing.runs import Run, run_of

_LONGEST_DOMAIN = 24
"""A domain that takes more characters than this is called X."""

_SPELLED = 4
"""A point of more coordinates than this is written x, and not as a tuple."""


def writer_for(domain: Domain, parameters: Iterable[Var], latex: bool) -> ConditionWriter:
    """A writer in which names of points, parameters and coordinates are all spelt differently."""
    variables = domain.variables
    labels = {
        variable: axis.names for variable, axis in zip(variables, domain.axes, strict=True) if axis.names
    }
    of_words = frozenset(
        v for v, axis in zip(variables, domain.axes, strict=True) if isinstance(axis, WordAxis)
    )
    taken = frozenset(name for names in labels.values() for name in names)
    writer = ConditionWriter(latex, {}, variables, taken, of_words, labels).naming(parameters)
    if len(variables) > 3:
        for at, variable in enumerate(variables):
            writer = writer.naming([variable], [f"{letter}_{at + 1}" for letter in "xyz"])
        return writer
    return writer.naming(variables, "xyzwvts")


@record
class SetWriter:
    """Writes the subsets of one domain. `whole` is the domain's name, if it is not to be written out."""

    domain: Domain
    writer: ConditionWriter
    whole: str | None = None

    def everything(self) -> str:
        """The domain, where it stands for a set."""
        if self.whole:
            return self.whole
        plain = domain_text(self.domain, latex=False)
        if len(plain) > _LONGEST_DOMAIN or any(mark in plain for mark in "∪∩\\:"):
            return "X"
        return domain_text(self.domain, latex=True) if self.writer.latex else plain

    def subset(self, formula: Formula) -> str:
        """The points of the domain that satisfy the formula."""
        variables = self.domain.variables
        if formula in (TRUE, FALSE):
            return self.everything() if formula == TRUE else self.writer.fill("∅")
        if has_words(self.domain):
            return replace(self, writer=self.writer.knowing_words(formula))._of_words(formula)
        try:
            written = self.line(formula, variables[0]) if len(variables) == 1 else self._figure(formula)
        except Undecided:
            written = None
        return written or self._with_rationals(formula) or self._image(formula) or self.builder(formula)

    def _of_words(self, formula: Formula) -> str:
        """A list of points, the rest of the domain, or a builder."""
        coordinates, writer = tuple(variable.term for variable in self.domain.variables), self.writer
        if isinstance(formula, Among) and formula.terms == coordinates:
            return self._listed(formula)
        if isinstance(formula, Compare) and formula.relation == "=" and len(coordinates) == 1:
            value = coordinates[0] - formula.term * formula.term.coefficient(self.domain.variables[0])
            if self.domain.variables[0] not in value.variables and (
                value.variables or (value.number,) in self.domain
            ):
                return writer.listed([writer.word(value)])
        return self.builder(formula)

    def _listed(self, atom: Among) -> str:
        """A list of points, or the domain less one."""
        listed = self.writer.listed(self._point(one) for one in sorted(atom.points) if one in self.domain)
        return listed if atom.holds else self.writer.fill("§ \\ §", self.everything(), listed)

    def _with_rationals(self, formula: Formula) -> str | None:
        """`[0, 1] ∩ ℚ` or `ℝ \\ ℚ`."""
        parts, (variable, *others) = conjuncts(formula), self.domain.variables
        test = next((part for part in parts if is_rationality_test(part, variable)), None)
        if others or not isinstance(test, Exists):
            return None
        rest = self.subset(all_of(part for part in parts if part != test))
        if test.holds and rest == self.writer.fill("ℝ"):
            return self.writer.fill("ℚ")
        loose = any(self.writer.fill(f" {mark} ") in rest for mark in "∪∩\\")
        return self.writer.fill("§ ∩ ℚ" if test.holds else "§ \\ ℚ", f"({rest})" if loose else rest)

    def builder(self, formula: Formula, within: str = "") -> str:
        """`{x : condition}`, or `{x ∈ within : condition}`."""
        head = self._point([variable.term for variable in self.domain.variables])
        letters = {self.writer.names[variable].partition("_")[0] for variable in self.domain.variables}
        if len(self.domain.axes) > _SPELLED and len(letters) == 1 and letters.isdisjoint(self.writer.taken):
            (head,) = letters
        head = self.writer.fill("§ ∈ §", head, within) if within else head
        return self.writer.fill("{§ : §}", head, self.writer.condition(formula))

    def _point(self, values: Sequence[Number]) -> str:
        return self.writer.point(self.domain.variables, values)

    def _own(self, variable: Var) -> list[Formula]:
        """What the domain says of one coordinate alone."""
        return [part for part in conjuncts(self.domain.formula) if free_variables(part) == {variable}]

    def line(self, formula: Formula, variable: Var) -> str | None:
        """A set of values of one coordinate as a union of runs, if it has that form."""
        writer, own = self.writer, self._own(variable)
        if (names := writer.labels.get(variable)) and free_variables(formula) <= {variable}:
            inside = (at for at in range(len(names)) if holds(all_of([*own, formula]), {variable: at}))
            return writer.listed(writer.value(variable, at) for at in inside)
        parts: list[list[Number] | tuple[str, bool]] = []
        for option in formula.parts if isinstance(formula, Or) else [formula]:
            run = run_of(option, variable, () if names else own)
            if run is None or (names and not _of_parameters(run, writer)):
                return None
            if (values := self._values(run, option, variable)) is not None:
                parts.append(values)
            elif written := self._stretch(run, variable):
                parts.append((written, bool(run.missing or run.holes)))
            else:
                return None
        lists = [part for part in parts if isinstance(part, list) and part]
        if listed := list(dict.fromkeys(value for values in lists for value in values)):
            listed = listed if any(term(value).variables for value in listed) else sorted(listed)
            parts[parts.index(lists[0])] = (writer.listed(writer.value(variable, v) for v in listed), False)
        shown = [part for part in parts if isinstance(part, tuple)]
        texts = [f"({text})" if loose and len(shown) > 1 else text for text, loose in shown]
        return writer.join(" ∪ ", texts) or writer.fill("∅")

    def _values(self, run: Run, formula: Formula, variable: Var) -> list[Number] | None:
        """The run's members, if it lists them or has only a few."""
        values = run.only
        if values is None and run.low and run.high and not (run.high.value - run.low.value).variables:
            width, steps = run.high.value - run.low.value, 3 if run.step != 1 else 1
            if width <= run.step * steps:
                values = [(run.low.value + run.step * at).number for at in range(steps + 1)]
                values = [value for value in dict.fromkeys(values) if run.high.value - value >= 0]
                if not (run.low.closed and run.high.closed):
                    return []
                run = replace(run, low=None, high=None)
        if values is None:
            return None
        if free_variables(formula) <= {variable}:
            return [value for value in values if self._admits(variable, value, formula)]
        own = run_of(formula, variable)
        stated = own is not None and own.only is not None and len(conjuncts(formula)) == 1
        if run.missing or run.holes or (run.only is not None and not stated):
            raise Undecided("the list depends on a condition")
        return [value for value in values if term(value).variables or self._admits(variable, value)]

    def _admits(self, variable: Var, value: Number, formula: Formula = TRUE) -> bool:
        parts = [*self._own(variable), formula]
        return has_sort(value, variable.sort) and all(holds(part, {variable: value}) for part in parts)

    def _stretch(self, run: Run, variable: Var) -> str | None:
        """An interval or a progression, less its holes."""
        writer, full = self.writer, run_of(TRUE, variable, self._own(variable))
        written: str | None
        if (
            len(self.domain.axes) == 1
            and self.domain.formula != TRUE
            and replace(run, missing=[], holes=[]) == full
        ):
            written = self.everything()
        else:
            written = self._progression(run, variable) if run.step else self._interval(run, variable)
        removed = [
            writer.value(variable, value)
            for value in dict.fromkeys(run.missing)
            if term(value).variables or self._admits(variable, value)
        ]
        holes = [*([writer.listed(removed)] if removed else []), *(self.line(h, variable) for h in run.holes)]
        if written is None or None in holes or any(writer.fill(" \\ ") in hole for hole in holes if hole):
            return None
        if not holes:
            return written
        gaps = writer.join(" ∪ ", filter(None, holes))
        return writer.fill("§ \\ (§)" if writer.fill(" ∪ ") in gaps else "§ \\ §", written, gaps)

    def _interval(self, run: Run, variable: Var) -> str:
        low, high, writer = run.low, run.high, self.writer
        if not low and not high:
            return writer.fill(SYSTEMS[variable.sort])
        start = ("[" if low.closed else "(") + writer.term(low.value) if low else writer.fill("(-∞")
        end = writer.term(high.value) + ("]" if high.closed else ")") if high else writer.fill("∞)")
        return f"{start}, {end}"

    def _progression(self, run: Run, variable: Var) -> str | None:
        low, high, step, writer = run.low, run.high, run.step, self.writer
        unit, dots = step == 1 and not run.offset, writer.fill("…")
        if unit and low and high:
            ends = writer.term(low.value), writer.term(high.value)
            # With commas, {n, …, 1} could count down, and {10^9, …, 10^12} could run over powers.
            dotted = (
                "{§, …, §}" if ends[0].lstrip("-").isdigit() or not re.match(r"\d", ends[1]) else "{§ … §}"
            )
            return writer.fill(dotted if writer.latex else "{§..§}", *ends)
        if unit and not high and not (low and low.value):
            return writer.fill("ℕ" if low else "ℤ")
        count = (
            2 if step == 1 or (low and high and not _suggests_other_rule(low.value, step, high.value)) else 3
        )
        if low:
            values = [low.value + step * at for at in range(count)]
        elif high:
            values = [high.value - step * at for at in reversed(range(count))]
        else:
            values = [term(run.offset + step * at) for at in (-1, 0, 1)]
        last = [high.value] if low and high else []
        if not all(value.variables or self._admits(variable, value.number) for value in values + last):
            return None
        middle = [*map(writer.term, values), *([dots] if low or not high else []), *map(writer.term, last)]
        return writer.listed(middle if low else [dots, *middle])

    def _figure(self, formula: Formula) -> str | None:
        """A list of tuples, the rest of the domain, or a union of products."""
        variables, writer = self.domain.variables, self.writer
        if isinstance(formula, Among) and formula.terms == tuple(variable.term for variable in variables):
            return self._listed(formula)
        parts = conjuncts(formula)
        holes = [part for part in parts if len(free_variables(part).intersection(variables)) > 1]
        if (
            len(holes) == 1
            and (len(parts) > 1 or isinstance(formula, Or))
            and (less := self._less(parts, *holes))
        ):
            return less
        points, products = [], []
        for option in formula.parts if isinstance(formula, Or) else [formula]:
            if (groups := _by_coordinate(option, variables)) is None or not all(groups):
                return None
            runs = [
                run_of(all_of(group), variable) for group, variable in zip(groups, variables, strict=True)
            ]
            point = tuple(run.only[0] for run in runs if run and run.only and len(run.only) == 1)
            if len(point) == len(conjuncts(option)) == len(variables):
                if any(term(value).variables for value in point) or point in self.domain:
                    points.append(self._point(point))
                continue
            factors = [
                self.line(all_of(group), variable) for group, variable in zip(groups, variables, strict=True)
            ]
            separable = all(len(free_variables(part)) <= 1 for part in conjuncts(self.domain.formula))
            if None in factors or not separable:
                return None
            products.append(_product(writer, list(filter(None, factors))))
        if len(products) + bool(points) > 1:
            products = [f"({text})" for text in products]
        return writer.join(" ∪ ", [*products, *([writer.listed(points)] if points or not products else [])])

    def _less(self, parts: Sequence[Formula], hole: Formula) -> str | None:
        """A product, or the domain, less another product or a list."""
        removed, rest = negate(hole), all_of(part for part in parts if part != hole)
        is_box = isinstance(removed, And) and len(removed.parts) > len(self.domain.axes)
        if not (is_box or (isinstance(removed, Among) and removed.holds)):
            return None
        sides = [self.everything() if rest == TRUE else self._figure(rest), self._figure(removed)]
        texts = [f"({text})" if self.writer.fill(" × ") in text else text for text in sides if text]
        simple = len(texts) == 2 and not any(self.writer.fill(" \\ ") in text for text in texts)
        return self.writer.join(" \\ ", texts) if simple else None

    def _image(self, formula: Formula) -> str | None:
        """`{k² : k ∈ ℕ}`, where the formula says that some k gives the point."""
        (variable, *others), bound = self.domain.variables, []
        parts: list[Formula] = []
        while isinstance(formula, Exists) and formula.holds and not formula.often:
            bound.append(formula.variable)
            inner = [part for part in conjuncts(formula.body) if variable in free_variables(part)]
            parts += [part for part in conjuncts(formula.body) if part not in inner]
            formula = all_of(inner)
        if (
            others
            or self.writer.labels
            or not bound
            or not isinstance(formula, Compare)
            or formula.relation != "="
        ):
            return None
        scale = formula.term.coefficient(variable)
        value = variable.term - formula.term / scale if scale else variable.term
        if variable in value.variables or len(set(bound)) < len(bound) or not value.variables >= set(bound):
            return None
        writer = self.writer.naming(bound)
        clauses, rest = writer.declared(bound, parts)
        clauses += [writer.condition(all_of(rest))] if rest else []
        return writer.fill("{§ : §}", writer.term(value), ", ".join(clauses))


def _suggests_other_rule(first: Term, step: Number, last: Term) -> bool:
    """Whether two items could begin a list of powers, as 1, 10 and 1, 4 do, or one such as 1/2, 2/3, 3/4."""
    if first.variables:
        return False
    items = [first.number, (first + step).number]
    match [*items, last.number]:
        case [int(a), int(b), int(c)] if may_be_geometric(a, b, c):
            return True
    return 0 < 4 * first <= step or first >= 10**9 or are_powers(items) or are_fractions_in_step(items)


def _of_parameters(run: Run, writer: ConditionWriter) -> bool:
    """Whether a run on an axis of names mentions only names, and parameters that range over them."""
    values = [*(run.only or ()), *run.missing]
    named = all(not isinstance(v, Term) or any(v == known.term for known in writer.labels) for v in values)
    return named and run.only is not None and not (run.low or run.high or run.holes or run.step != 1)


def _by_coordinate(formula: Formula, variables: Sequence[Var]) -> list[list[Formula]] | None:
    """The conjuncts about each coordinate, if each is about exactly one."""
    groups: dict[Var, list[Formula]] = {variable: [] for variable in variables}
    for part in conjuncts(formula):
        mentioned = free_variables(part).intersection(variables)
        if len(mentioned) != 1:
            return None
        groups[min(mentioned)].append(part)
    return list(groups.values())


def _product(writer: ConditionWriter, factors: list[str]) -> str:
    if len(factors) == 1:
        return factors[0]
    loose = [writer.fill(f" {mark} ") for mark in "∪∩\\"]
    factors = [f"({text})" if any(mark in text for mark in loose) else text for text in factors]
    if len(alike := [text for text, _ in groupby(factors)]) > 1:
        return writer.join(" × ", factors)
    return writer.power(f"({alike[0]})" if alike[0].endswith(writer.fill("⁺")) else alike[0], len(factors))


def domain_text(domain: Domain, latex: bool) -> str:
    """The domain, written so that it shows the sort of each coordinate."""
    writer = writer_for(domain, (), latex)
    sets, variables = SetWriter(Domain(domain.axes), writer), domain.variables

    def axis(variable: Var, formula: Formula) -> str | None:
        system, own = writer.fill(SYSTEMS[variable.sort]), domain.axes[variables.index(variable)]
        if isinstance(own, WordAxis):
            ranged, rest = writer.word_range(variable, conjuncts(formula)) or (
                writer.all_words(own.letters),
                [formula],
            )
            return ranged if all_of(rest) == TRUE else None
        if formula == TRUE and variable not in writer.labels:
            return system
        if variable.sort is Sort.Z and formula == le(1, variable.term) and variable not in writer.labels:
            return writer.fill("ℕ⁺")
        try:
            written = sets.line(formula, variable)
        except Undecided:
            return None
        if written and variable.sort is Sort.Q and not written.startswith(system):
            loose = any(writer.fill(f" {mark} ") in written for mark in "∪\\")
            return writer.fill("(§) ∩ ℚ" if loose else "§ ∩ ℚ", written)
        return written

    if isinstance(domain.formula, Among) and domain.formula.holds and len(variables) > 1:
        return sets.subset(domain.formula)
    groups = _by_coordinate(domain.formula, variables)
    factors = (
        [axis(v, all_of(group)) for v, group in zip(variables, groups, strict=True)] if groups else [None]
    )
    if None not in factors:
        return _product(writer, list(filter(None, factors)))
    return sets.builder(
        domain.formula, _product(writer, [axis(variable, TRUE) or "" for variable in variables])
    )
