"""Families written out as classes: a closure by its kinds, trees by their shapes, a finite family as a list."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import islice

from setalg.errors import Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import FALSE, TRUE
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import is_automatic_problem, pieces_of
from setalg.kernel.rules.families.counting import Collapse
from setalg.kernel.rules.families.forms import constants, grown, limit_forms
from setalg.kernel.rules.families.inclusion import (
    AllLimits,
    BothWays,
    Chain,
    FewChanges,
    Matched,
    Matches,
    Monotone,
    OneMoreTest,
    SameFamily,
    Subfamily,
    among_subsets,
)
from setalg.kernel.rules.families.listed import generating, level_masks, table
from setalg.kernel.rules.families.subsets import AllSubsets, exhausted
from setalg.kernel.rules.membership.subsets import subsets_in
from setalg.kernel.rules.sets.rewriting import Rewrite
from setalg.kernel.values.family import Algebra, Closure, Family, generators
from setalg.kernel.values.finite import positions, whole
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.levels import Reach, level
from setalg.kernel.values.words import has_words
from setalg.solve.shorten import length
from setalg.solve.verdict import Verdict, decision
from setalg.subjects.families import work
from setalg.subjects.families.counting import counted
from setalg.subjects.families.finite_tables import few_choices, find_listing, listed_inclusion
from setalg.subjects.families.matching import Matcher, Unmatched
from setalg.subjects.families.shapes import by_changes, closure_kinds, irredundant, with_runs


def chain(small: Family, large: Family, *links: Fact) -> Fact:
    """That `small` is within `large`, through inclusions and equalities in this order."""
    claim = Subfamily(small, large)
    if len(links) == 1 and links[0].statement == claim:
        return links[0]
    return prove(claim, Chain(), *links)


def equal(left: Family, right: Family, *links: Fact) -> Fact:
    """That two families are equal, through equalities in this order."""
    claim = SameFamily(left, right)
    if len(links) == 1 and links[0].statement == claim:
        return links[0]
    return prove(claim, BothWays(), chain(left, right, *links), chain(right, left, *reversed(links)))


def lifted(small: Family, large: Family, fact: Fact, operation: Callable[[Family], Family]) -> Fact:
    """From the fact that `small` is within `large`, the same for an operation on both."""
    return prove(Subfamily(operation(small), operation(large)), Monotone(), fact)


LONGEST = 4096
"""The most members that a family may have to be written out as one list."""


@record
class Written:
    """A class, with the fact that it equals some family. For a closure, the class's last pieces are new, and
    `reaches` has the limits that give them."""

    hypotheses: Hypotheses
    fact: Fact
    reaches: tuple[Matches, ...] = ()


def written_out(family: Family, *, listed: bool = True) -> Verdict[Hypotheses]:
    """A class with the family's members. A small finite family becomes a list, unless `listed` is false."""
    verdict = _written_out(family, listed=listed)
    return _in_own_words(verdict, family) if verdict.answer is not None else verdict


@decision
def _written_out(family: Family, *, listed: bool) -> Verdict[Hypotheses]:
    target, found = level(family), None
    if target.reach > Reach.DEPTH or (
        target.reach is Reach.DEPTH and (listed or few_choices(target.hypotheses))
    ):
        found = _as_list(family)
    if found is None and target.reach > Reach.DEPTH:
        count = counted(family)[0]
        if count is None:
            raise Undecided(
                "the family is infinite and has no finite list of shapes; bound its depth, or enumerate it"
            )
        amount = f"{count:,}" if count < 2**64 else f"2^{count.bit_length() - 1}"
        raise Undecided(f"the family has {amount} members, and at most {LONGEST:,} are written as one list")
    found = found or as_class(family)
    return Verdict(found.hypotheses, (found.fact,))


def _in_own_words(verdict: Verdict[Hypotheses], family: Family) -> Verdict[Hypotheses]:
    """Put the pieces of the class back as they were given, where they were rewritten to plain form."""
    fact, given = verdict.facts[0], generators(family)
    if not isinstance(fact.rule, Rewrite):
        return verdict
    simple, pieces = fact.rule.applied_to(given).pieces, verdict.value.pieces
    if pieces[: len(simple)] != simple:
        return verdict
    answer = Hypotheses(given.domain, given.pieces + pieces[len(simple) :])
    with budget.grace():
        return Verdict(answer, (prove(SameFamily(family, answer), fact.rule, *fact.premises),))


def _as_list(family: Family) -> Written | None:
    if (known := find_listing([generating(family)])) is None:
        return None
    masks = list(islice(level_masks(level(family), known.tables[0]), LONGEST + 1))
    if len(masks) > LONGEST:
        return None
    sample = known.sample
    members = sorted(
        (sorted(sample.points[at] for at in positions(mask)) for mask in masks), key=lambda m: (len(m), m)
    )
    answer = Hypotheses(sample.domain, tuple(Piece((), TRUE, known.subset(set(m)).formula) for m in members))
    tables = (known.tables[0], table(answer, sample, ()))
    forth = listed_inclusion(family, answer, replace(known, tables=tables))
    back = listed_inclusion(answer, family, replace(known, tables=tables[::-1]))
    return Written(answer, prove(SameFamily(family, answer), BothWays(), forth, back))


def as_class(family: Family) -> Written:
    """A family in plain form, of bounded depth, as parametrised forms."""
    target = level(family)
    base = Closure(target.hypotheses) if target.closed else target.hypotheses
    found = tests = (
        closure_of(target.hypotheses) if target.closed else Written(target.hypotheses, equal(base, base))
    )
    if target.reach is Reach.DEPTH:
        leaves = constants(target.hypotheses.domain)
        found = Written(leaves, prove(SameFamily(Algebra(base, 0), leaves), OneMoreTest(leaves, leaves)))
        for depth in range(1, target.depth + 1):
            found = _deeper(Algebra(base, depth), tests, found)
    return replace(found, fact=equal(family, found.hypotheses, found.fact))


def closure_of(hypotheses: Hypotheses) -> Written:
    """clos(H) as the pieces of H, followed by the new kinds of set."""
    closure, domain = Closure(hypotheses), hypotheses.domain
    if few_choices(hypotheses) is not None or (whole(domain, 16) and hypotheses.pieces):
        within = prove(Subfamily(closure, hypotheses), Collapse(), counted(hypotheses)[1])
        return Written(
            hypotheses, prove(SameFamily(closure, hypotheses), BothWays(), within, chain(hypotheses, closure))
        )
    if subsets_in(hypotheses):
        if (everything := exhausted(hypotheses)) is None:
            raise Undecided(
                "the closure of arbitrary subsets is written out only when all finite ones are allowed"
            )
        return Written(everything, prove(SameFamily(closure, everything), AllSubsets()))
    if is_automatic_problem(hypotheses):
        from setalg.subjects.words import families

        if has_words(domain):
            return Written(*families.closure(hypotheses))
        if found := budget.attempt(lambda: families.closure(hypotheses)):
            return Written(*found)
    kinds = closure_kinds(hypotheses)
    answer = Hypotheses(domain, hypotheses.pieces + kinds.new)
    forms = Hypotheses(domain, tuple(form.piece for form in limit_forms(hypotheses)))
    bound = prove(Subfamily(closure, forms), AllLimits())
    within = chain(closure, answer, bound, prove(Subfamily(forms, answer), Matched(kinds.falls)))
    reached = prove(Subfamily(answer, closure), Matched((None,) * len(hypotheses.pieces) + kinds.reaches))
    return Written(answer, prove(SameFamily(closure, answer), BothWays(), within, reached), kinds.reaches)


def _deeper(family: Algebra, tests: Written, below: Written) -> Written:
    """The shapes of one depth, from those of the depth before."""
    trees, domain = grown(tests.hypotheses, below.hypotheses), tests.hypotheses.domain
    fact = prove(
        SameFamily(family, trees), OneMoreTest(tests.hypotheses, below.hypotheses), tests.fact, below.fact
    )
    matcher, forms, links = Matcher(domain), trees, [fact]
    if family.depth != 1 and (plain := with_runs(pieces_of(trees), matcher)):
        forms, same = _replaced(trees, plain, matcher)
        links.append(same)
    shapes, same = _replaced(forms, irredundant(pieces_of(forms), [], matcher, work.PRUNING), matcher)
    return Written(shapes, equal(family, shapes, *links, same))


def _replaced(old: Hypotheses, origins: Mapping[Piece, Piece], matcher: Matcher) -> tuple[Hypotheses, Fact]:
    """The class of the new forms, each within the old one that it maps to, and the fact that nothing is lost."""
    pieces = sorted(origins, key=lambda piece: (len(piece.parameters), length(piece.body)))
    new = Hypotheses(old.domain, tuple(pieces))
    forth, back = matched(old, new, matcher), matched(new, old, matcher, origins)
    if not (isinstance(forth, Fact) and isinstance(back, Fact)):
        raise Undecided(
            "the trees of this depth could not be written as a short list of shapes; try a smaller depth"
        )
    return new, prove(SameFamily(old, new), BothWays(), forth, back)


def matched(
    small: Hypotheses, large: Hypotheses, matcher: Matcher, origins: Mapping[Piece, Piece] | None = None
) -> Fact | tuple[Piece, Unmatched]:
    """That one class is within another; or a piece, and parameters of it, for which no match was found.

    `origins` has, for each piece of the small class, the only piece of the large one to try.
    """
    nothing, wide = Piece((), FALSE, FALSE), bool(subsets_in(large))
    targets = [piece if isinstance(piece, Piece) else nothing for piece in large.pieces]
    shared, evidence = set(large.pieces), list[Matches | FewChanges | None]()
    for at, piece in enumerate(small.pieces):
        budget.progress("forms", at, len(small.pieces))
        if piece in shared or (wide and among_subsets(piece, large)):
            evidence.append(None)
            continue
        if not isinstance(piece, Piece):
            raise Undecided("a class of arbitrary subsets was not found within the other class")
        tried = (
            [target if target == origins[piece] else nothing for target in targets] if origins else targets
        )
        found = by_changes(piece, tried, small.domain) or matcher.match(piece, tried)
        if isinstance(found, Unmatched):
            return piece, found
        evidence.append(found)
    return prove(Subfamily(small, large), Matched(tuple(evidence)))
