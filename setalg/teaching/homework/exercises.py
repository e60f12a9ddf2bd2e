"""A fresh exercise: a sheet drawn from a seed, and a solution that has passed the marking of that sheet."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from random import Random

from setalg.api.answers import Result, grounds, style_of, written
from setalg.api.evaluator import Evaluator
from setalg.errors import Undecided
from setalg.kernel.facts import Fact, steps
from setalg.kernel.rules.vc.shattering import Shatters
from setalg.kernel.values.domain import Subset, listing
from setalg.kernel.values.tree import map_tests
from setalg.language.documents import read_document
from setalg.language.scope import Scope
from setalg.subjects.membership.explain.classification import findings
from setalg.teaching.homework.drafts import Draft, Task
from setalg.teaching.homework.marking import Marker, Outcome
from setalg.teaching.homework.sheet import Kind, Question, read_sheet
from setalg.teaching.homework.submission import read_submission
from setalg.teaching.homework.topics import BY_SEED, TOPICS


@dataclass(frozen=True)
class Exercise:
    """The text of a sheet and of its answer file, with the facts that show each answer to be correct."""

    seed: int
    topic: str
    sheet: str
    solution: str
    facts: tuple[Fact, ...]


def exercise(seed: int, topic: str | None = None) -> Exercise:
    """The exercise of a seed. Without a topic the seed chooses that too."""
    topic = topic or Random(seed).choice(list(BY_SEED))
    draft = TOPICS[topic](Random(f"{topic} {seed}"))
    text = _sheet(draft)
    sheet = read_sheet(read_document(text, "the exercise"))
    evaluator = Evaluator(sheet.given)
    answers = [_solved(task, sheet.questions[task.name], evaluator) for task in draft.tasks]
    # The seed gives the solution away, so it stays off the sheet.
    solution = "\n".join([f"# Solution to: setalg exercise --seed {seed} --topic {topic}\n", *answers])
    marker, submission, facts = Marker(sheet), read_submission(solution, sheet), list[Fact]()
    for name in sheet.questions:
        mark = marker.mark(name, submission)
        if mark.outcome is not Outcome.CORRECT or not mark.checked:
            raise Undecided(f"no checked answer was found for {name}: {mark.remark.rstrip('.')}")
        facts += mark.facts
    return Exercise(seed, topic, text, solution, tuple(dict.fromkeys(facts)))


def _comment(words: str) -> str:
    return textwrap.fill(words, 100, initial_indent="# ", subsequent_indent="# ")


def _sheet(draft: Draft) -> str:
    head = f"# {draft.title}\n#\n# Put your answer in the place of each answer(...)."
    given = "\n".join(f"{name} = {text}" for name, text in draft.definitions.items())
    tasks = [
        f"{_comment(one.words)}\n{one.name} = answer({one.kind})\nclaim {one.claim}" for one in draft.tasks
    ]
    return "\n\n".join([head, given, *tasks]) + "\n"


def _solved(task: Task, question: Question, evaluator: Evaluator) -> str:
    """The line of the answer, below its grounds unless an earlier answer has given them."""
    result = evaluator.ask(task.source)
    if question.kind is Kind.TREE:
        return f"{task.name} = {_tree(result, evaluator.scope)}\n"
    if question.kind is Kind.SET and question.conditions[0].target is None:
        return f"{task.name} = {_shattered(result, evaluator.scope)}\n"
    value = result.value
    answer = ("yes" if value else "no") if isinstance(value, bool) else written(value, result.domain)
    why = _comment(task.method) if task.method else style_of(result).page(grounds(result), "# ")
    return "\n".join(filter(None, [why, f"{task.name} = {answer}\n"]))


def _tree(case: Result, scope: Scope) -> str:
    tree = findings(scope.subset("c"), scope.hypotheses("H"), case.facts).tree
    if tree is None:
        raise Undecided(case.reason or "no tree was built")
    return written(map_tests(tree, lambda test: Subset(scope.domain, test.formula)))


def _shattered(dimension: Result, scope: Scope) -> str:
    claims = (fact.statement for fact in steps(*dimension.facts))
    shattered = [claim.points for claim in claims if isinstance(claim, Shatters) and claim.holds]
    largest = max(shattered, key=len, default=())
    return written(listing(scope.domain, largest))
