"""The registry of explanations: one sentence for each kind of statement, and a reason for each rule.

Those of `kernel/rules/SUBJECT/NAME.py` are in `subjects/SUBJECT/explain/NAME.py`, and those of
`kernel/rules/SUBJECT.py` in `subjects/SUBJECT/explain.py`. They are loaded on demand and import no search.
"""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from setalg.kernel.facts import Fact, Rule, Statement
from setalg.render.text import Block, Text, say

F = TypeVar("F", bound=Callable[..., Any])

_WORDING: dict[type, Callable[..., Any]] = {}


def _registered(kinds: Iterable[type]) -> Callable[[F], F]:
    def register(wording: F) -> F:
        _WORDING.update(dict.fromkeys(kinds, wording))
        return wording

    return register


def states(*kinds: type[Statement]) -> Callable[[F], F]:
    """Register `wording(claim) -> Text`: the statement as one sentence, without a full stop."""
    return _registered(kinds)


def explains(*kinds: type[Rule[Any]]) -> Callable[[F], F]:
    """Register `wording(rule, claim, premises) -> Iterable[Block]`: why the claim holds, in a few lines."""
    return _registered(kinds)


def wording_for(kind: type) -> Callable[..., Any] | None:
    """The wording of a kind of statement or rule, if it has one."""
    if kind not in _WORDING:
        subject, dot, name = kind.__module__.rpartition(".rules.")[2].partition(".")
        module = f"{__package__}.{subject}.explain{dot}{name}"
        try:
            importlib.import_module(module)
        except ModuleNotFoundError as error:
            if not f"{module}.".startswith(f"{error.name}."):
                raise
    return _WORDING.get(kind)


def sentence(statement: Statement) -> Text:
    """What a statement says."""
    if wording := wording_for(type(statement)):
        text: Text = wording(statement)
        return text
    return say("{statement}", statement=repr(statement))


def reasons(fact: Fact) -> list[Block]:
    """Why a fact holds. A rule without words of its own passes on those of its premises."""
    if wording := wording_for(type(fact.rule)):
        return list(wording(fact.rule, fact.statement, fact.premises))
    return [block for premise in fact.premises for block in reasons(premise)]
