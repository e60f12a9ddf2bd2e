"""The functions that Python and the language share. A topic's module is imported only when it is used.

To add one, define it with `@function` in the module of its topic, and name it in `setalg/__init__.pyi`.
"""

from __future__ import annotations

import importlib

from setalg.api.decision import Decision
from setalg.public_names import HOMES

TOPICS = {name: home for name, home in HOMES.items() if home.startswith(f"{__name__}.")}
"""The module that defines each function."""


def function_named(name: str) -> Decision:
    """What the language calls by this name."""
    decision: Decision = getattr(importlib.import_module(TOPICS[name]), name)._decision
    return decision
