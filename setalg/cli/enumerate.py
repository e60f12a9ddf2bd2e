"""`setalg enumerate`."""

from __future__ import annotations

from collections import Counter
from typing import Any

import click

from setalg import limits
from setalg.api.answers import json_answer, written
from setalg.api.enumeration import rows
from setalg.api.evaluator import Evaluator
from setalg.cli.options import problem, running
from setalg.cli.run import Run, Status
from setalg.errors import InputError
from setalg.kernel.logic import budget
from setalg.kernel.logic.terms import Sort
from setalg.kernel.rules.families.forms import of_sort
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Family, generators
from setalg.kernel.values.hypotheses import Piece
from setalg.kernel.values.levels import Reach, level
from setalg.kernel.values.questions import Call, as_class
from setalg.kernel.values.tree import depth
from setalg.language.documents import Document
from setalg.language.parsing.parser import parse
from setalg.language.printing import show, show_piece
from setalg.render.read_as import read_as
from setalg.render.text import plural
from setalg.solve.verdict import Verdict
from setalg.subjects.families.counting import family_size
from setalg.subjects.families.expansion import written_out

_WHOLE = 1024
_FIRST = 50
_COLUMN = 32


@click.command("enumerate")
@click.argument("family")
@problem
@click.option("--shapes", is_flag=True, help="List the parametrised forms that make up the family.")
@click.option(
    "--limit",
    type=click.IntRange(1, limits.LISTED),
    metavar="N",
    help=f"Stop after N members.  [default: all of up to {_WHOLE}, and else {_FIRST}]",
)
@running()
def command(family: str, document: Document, shapes: bool, limit: int | None, run: Run) -> Status:
    """List the members of a family, such as "Alg(clos(H), 2)", simplest first and each with a tree.

    The names that it uses are defined in FILE or by the flags, which override the file.
    """
    if shapes and limit:
        raise InputError("--limit counts members, so it does not go with --shapes")
    evaluator, node = Evaluator(document), parse(family, "family")
    value, _ = evaluator.read(node, evaluator.scope.value)
    evaluator.scope.check()
    if isinstance(value, Call):
        value = evaluator.decide(node).value
    if not isinstance(value := as_class(value) or value, Family):
        raise InputError(f"{family} is not a family of sets", None, "Try H, clos(H) or Alg(H, 2).")
    reading = read_as(
        generators(value).domain, evaluator.named(sorted(node.free)), inferred=evaluator.scope.inferred
    )
    return _shapes(value, reading, run) if shapes else _members(value, limit, reading, run)


def _closing(*parts: str) -> str:
    return "\n" + "\n\n".join(filter(None, parts))


def _shapes(family: Family, reading: str, run: Run) -> Status:
    verdict = written_out(family, listed=False)
    answer, domain = verdict.value, verdict.value.domain
    forms = [
        show(Subset(domain, piece.body))
        if isinstance(piece, Piece) and not piece.parameters
        else show_piece(piece, domain)
        for piece in answer.pieces
    ]
    run.say("\n".join(forms))
    text = _closing(f"{plural(len(forms), 'shape')}.", reading, "Certificate checked.")
    return run.finish({"answer": json_answer(answer), "checked": True, "shapes": forms}, text, verdict.facts)


def _members(family: Family, limit: int | None, reading: str, run: Run) -> Status:
    size = budget.attempt(lambda: family_size(family), 5 * budget.SECOND) or Verdict(None)
    most = limit or (_WHOLE if size.answer is not None and size.answer <= _WHOLE else _FIRST)
    trees, facts = level(family).reach is not Reach.MEMBERS, list(size.facts)
    listed: list[dict[str, Any]] = []
    run.so_far(members=listed, complete=False)
    for row in rows(family, most):
        entry: dict[str, Any] = {"set": show(row.subset)}
        if trees:
            entry |= {"depth": depth(row.tree), "tree": written(row.tree)}
        run.say(
            f"depth {entry['depth']}  {entry['set']:{_COLUMN}}  {entry['tree']}" if trees else entry["set"]
        )
        listed.append(entry)
        facts.append(row.fact)
    complete = len(listed) == size.answer
    fields: dict[str, Any] = {
        "answer": json_answer(size.answer),
        "checked": size.answer is not None,
        "complete": complete,
    }
    lines = [_summary(family, len(listed), most, size)]
    if complete and trees:
        counts = Counter(entry["depth"] for entry in listed)
        fields["counts"] = totals = [sum(counts[d] for d in range(top + 1)) for top in range(max(counts) + 1)]
        lines += [f"  depth {top}: {counts[top]} new, {total} in all" for top, total in enumerate(totals)]
    text = _closing("\n".join(lines), reading, "Certificate checked." if facts else "")
    return run.finish({**fields, "members": listed}, text, facts)


def _summary(family: Family, shown: int, most: int, size: Verdict[int | float]) -> str:
    if shown == size.answer or shown < most:
        return f"{plural(shown, 'member')}."
    count = size.answer
    total = "members"
    if isinstance(count, int):
        total = (
            f"of {count:,} members" if count < 2**64 else f"of at least 2^{count.bit_length() - 1} members"
        )
    elif count is not None:
        total = "of infinitely many members"
    target = level(family)
    sorts = (Sort.R, Sort.Q) if target.closed else (Sort.R,)
    real = any(isinstance(p, Piece) and of_sort(p, sort) for p in target.hypotheses.pieces for sort in sorts)
    note = " Only rational parameters are run through." if real and not isinstance(count, int) else ""
    return f"These are the first {shown} {total}; --limit sets how many are listed.{note}"
