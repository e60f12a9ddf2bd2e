"""The functions that Python and the language share. A topic's module is imported only when it is used."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from setalg.api.function import Decision

_NAMES = {
    "families": "atoms shapes",
    "loss": "balanced best_tree circuit_size concrete_tree conditioned edge formula_size hard_distribution "
    "least_error loss majority_tree mixture probability",
    "membership": "case depth",
    "sets": "limit max min size",
    "vc": "VC closed_sample_size dual dual_VC erm error_sets growth is_net is_representative net_sample_size "
    "sample_size shatters small_net small_sample traces",
}

TOPICS = {name: topic for topic, names in _NAMES.items() for name in names.split()}
"""The module of this package that defines each function."""


def function_named(name: str) -> Decision:
    """What the language calls by this name."""
    decision: Decision = getattr(importlib.import_module(f"{__name__}.{TOPICS[name]}"), name)._decision
    return decision
