"""Statements and rules by name. A module is imported when a certificate first names something in it."""

from __future__ import annotations

import importlib
from collections.abc import Mapping
from typing import Any

from setalg.kernel.facts import RULES, STATEMENTS, Rule, Statement, require
from setalg.kernel.rules import index


def _named(name: object, homes: Mapping[str, str], loaded: Mapping[str, Any]) -> Any:
    require(isinstance(name, str) and name in homes, f"unknown kind {str(name)[:60]!r}")
    importlib.import_module(f"setalg.kernel.{homes[str(name)]}")
    return loaded[str(name)]


def statement_named(name: object) -> type[Statement]:
    """The kind of statement that a certificate calls `name`."""
    kind: type[Statement] = _named(name, index.STATEMENTS, STATEMENTS)
    return kind


def rule_named(name: object) -> type[Rule[Any]]:
    """The rule that a certificate calls `name`."""
    kind: type[Rule[Any]] = _named(name, index.RULES, RULES)
    return kind
