"""A classification, laid out for a board."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from setalg.kernel.facts import Fact, Statement, steps
from setalg.kernel.logic.formulas import is_linear
from setalg.kernel.records import record
from setalg.kernel.rules.membership.depth import Depth
from setalg.kernel.rules.membership.trichotomy import ByTree, Case, Hard, Member
from setalg.kernel.values import tree as trees
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Family, Sigma
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.levels import Reach, level
from setalg.kernel.values.stump import Split
from setalg.kernel.values.tree import Tree
from setalg.language.printing import show
from setalg.render.text import Block, Drawing, Math, Text, say
from setalg.solve.verdict import Verdict, underlying
from setalg.subjects.explanation import style_for
from setalg.subjects.membership.explain.restating import restatement
from setalg.subjects.membership.explain.stumps import stump_words
from setalg.subjects.membership.explain.trichotomy import CASES
from setalg.subjects.wording import reasons

_PAPER = "A Theory of Interpretable Approximations"
_ONE_TEST = ("among-subsets", "exhaustion")
_NOT_VC = {
    1: "The case is that of its Theorem 3.",
    2: "In its Theorem 3 this is case 2 and not 3′, as no depth keeps the error away from ½.",
    3: "Its Theorem 3 promises only case 3′, a logarithmic depth; the constant depth here is proved directly.",
}
_GAP = Math("    ", r"\qquad")


def families(hypotheses: Hypotheses) -> dict[str, Family]:
    """The three families that a classification reports on, from the largest."""
    return {
        "sigma(H)": Sigma(hypotheses),
        "Alg(clos(H))": Algebra(Closure(hypotheses)),
        "Alg(H)": Algebra(hypotheses),
    }


@record
class Findings:
    """What checked facts say about a concept and a class. `built` is the fact that holds the tree."""

    concept: Subset
    hypotheses: Hypotheses
    proved: dict[Statement, Fact]
    case: int | None
    member: dict[str, bool | None]
    built: Fact | None

    @property
    def tree(self) -> Tree[Split] | None:
        """The shallowest tree that was built."""
        return self.built.rule.tree if self.built and isinstance(self.built.rule, ByTree) else None

    @property
    def depth(self) -> int | None:
        """The depth of the tree, or the least depth if that is known without writing a tree out."""
        if self.tree is not None:
            return trees.depth(self.tree)
        return next((known.depth for known in self.proved if isinstance(known, Depth)), None)

    @property
    def least(self) -> bool:
        """Whether no shallower tree over clos(H) exists."""
        return (
            self.depth is not None
            and Depth(self.concept, Closure(self.hypotheses), self.depth) in self.proved
        )


def findings(concept: Subset, hypotheses: Hypotheses, facts: Sequence[Fact]) -> Findings:
    """Sort the facts of a classification by what they state."""
    proved = {fact.statement: fact for fact in facts}
    member = {
        name: next((holds for holds in (True, False) if Member(concept, family, holds) in proved), None)
        for name, family in families(hypotheses).items()
    }
    case = next((known.case for known in proved if isinstance(known, Case)), None)
    shown = (underlying(fact) for fact in facts if isinstance(fact.statement, Member))
    built = [(trees.depth(step.rule.tree), step) for step in shown if isinstance(step.rule, ByTree)]
    shallowest = min(built, key=lambda pair: pair[0])[1] if built and case == 3 else None
    return Findings(concept, hypotheses, proved, case, member, shallowest)


def json_tree(found: Findings) -> dict[str, Any] | None:
    """The tree as nested objects. A test that is a limit says of what."""
    if found.tree is None or found.built is None or not isinstance(claim := found.built.statement, Member):
        return None
    hypotheses, style = level(claim.family).hypotheses, style_for(list(found.proved.values()), {})

    def node(split: Split, yes: dict[str, Any], no: dict[str, Any]) -> dict[str, Any]:
        limit = style.render(stump_words(split.stump, hypotheses)) if split.stump.ray.moves else None
        return {"test": show(Subset(hypotheses.domain, split.formula)), "limit": limit, "yes": yes, "no": no}

    return trees.fold(found.tree, lambda label: {"label": int(label)}, node)


def case_blocks(found: Findings, reason: str) -> list[list[Block]]:
    """The explanation in paragraphs. The first is the headline, and the last the three memberships."""
    concept, hypotheses = found.concept, found.hypotheses
    signs = {True: "${c} ∈ {F}$", False: "${c} ∉ {F}$", None: "${c} ∈ {F}$: undecided"}
    cells = [
        say(signs[found.member[name]], c=concept, F=family) for name, family in families(hypotheses).items()
    ]
    summary: list[Block] = [say("{a}{gap}{b}{gap}{c}", a=cells[0], b=cells[1], c=cells[2], gap=_GAP)]
    if found.case is None:
        return [[say("Undecided: {reason}.", reason=reason)], *_partial(found), summary]
    depth = "" if found.depth is None else ", at depth {d}" if found.least else ", at depth at most {d}"
    first = say(f"Case {found.case}: {CASES[found.case]}{depth}.", c=concept, H=hypotheses, d=found.depth)
    open_part: list[Block] = [say("Left open: {reason}.", reason=reason)] if reason else []
    *grounds, last = _grounds(found)
    if any(isinstance(block, Drawing) for block in last):
        grounds, last = [*grounds, last], []
    return [[first], *_restatements(found), *grounds, [*last, _theorem(found), *open_part], summary]


def explain_case(concept: Subset, hypotheses: Hypotheses, verdict: Verdict[int]) -> list[Block]:
    """A classification in words, from its headline to the three memberships."""
    paragraphs = case_blocks(findings(concept, hypotheses, verdict.facts), verdict.reason)
    return [block for paragraph in paragraphs for block in paragraph]


def _restatements(found: Findings) -> list[list[Block]]:
    """How the question was put in an easier form, if it was."""
    notes = [note for fact in steps(*found.proved.values()) if (note := restatement(fact))]
    return [[notes[0]]] if notes else []


def _evidence(fact: Fact | None) -> list[Block]:
    return reasons(underlying(fact)) if fact else []


def _grounds(found: Findings) -> list[list[Block]]:
    concept, hypotheses = found.concept, found.hypotheses
    if found.built is None and found.least:
        counted = underlying(found.proved[Depth(concept, Closure(hypotheses), found.depth)])
        return [*map(_evidence, counted.premises), [say("The tree is too large to write out.")]]
    if found.built is None:
        step = underlying(next(fact for known, fact in found.proved.items() if isinstance(known, Case)))
        paragraphs = [_evidence(premise) for premise in step.premises]
        unbuilt = found.case == 3 and underlying(step.premises[0]).rule.name not in _ONE_TEST
        return paragraphs + ([[say("The tree itself was not built.")]] if unbuilt else [])
    if not found.depth:
        return [reasons(found.built)]
    if found.least:
        step = underlying(found.proved[Depth(concept, Closure(hypotheses), found.depth)])
        lower = [
            fact for fact in step.premises if isinstance(fact.statement, Member) and not fact.statement.holds
        ]
        shown = _evidence(lower[0]) if lower and found.depth > 1 else []
        return [reasons(found.built), [say("This depth is the least."), *shown]]
    ruled_out = [
        level(known.family).depth
        for known in found.proved
        if isinstance(known, Member)
        and not known.holds
        and level(known.family).reach is Reach.DEPTH
        and level(known.family).closed
    ]
    bound = " No tree of depth {d} serves." if ruled_out else ""
    return [
        reasons(found.built),
        [say("This depth is not proved to be the least." + bound, d=max(ruled_out, default=0))],
    ]


def _partial(found: Findings) -> list[list[Block]]:
    shown = dict.fromkeys(
        underlying(fact) for known, fact in found.proved.items() if isinstance(known, (Member, Hard))
    )
    return [reasons(step) for step in shown]


def _has_finite_vc(hypotheses: Hypotheses) -> bool:
    """Whether the form of a class bounds its VC dimension: each piece is a single set, linear or polynomial."""
    return all(
        isinstance(piece, Piece) and (not piece.parameters or is_linear(piece.body) or _is_polynomial(piece))
        for piece in hypotheses.pieces
    )


def _is_polynomial(piece: Piece) -> bool:
    from setalg.kernel.rules.membership.polynomial import polynomials

    return polynomials(piece.body, piece.parameters) is not None


def _theorem(found: Findings) -> Text:
    claim = next(
        underlying(fact).statement for known, fact in found.proved.items() if isinstance(known, Case)
    )
    bounds = [known for known in found.proved if known.name == "vc-dimension"]
    if found.case and any(vars(known)["value"] is None for known in bounds):
        words = f"{{H}} has infinite VC dimension, so Theorem 8 of “{_PAPER}” does not apply. "
        return say(words + _NOT_VC[found.case], H=found.hypotheses)
    if not (bounds or (isinstance(claim, Case) and _has_finite_vc(claim.hypotheses))):
        return say("This is proved directly, by no theorem that needs a finite VC dimension.")
    if found.concept.domain.countable:
        return say(f"The cases are those of Theorems 3 and 8 of “{_PAPER}”.")
    return say(f"The case is that of Theorem 3 of “{_PAPER}”. Theorem 8, for countable domains, is not used.")
