"""Symbolic set algebra and proof checking for learning theory.

>>> from setalg import N, Alg, HypothesisClass, clos
>>> H = HypothesisClass("{ {1..n} : n >= 1 }", domain=N)
>>> {0} in Alg(clos(H)), {0} in Alg(H)
(True, False)

Each name is imported when it is first used, so that checking a certificate loads no search.
"""

import importlib as _importlib

from setalg.public_names import HOMES as _HOMES

# `from setalg import *` needs no extra, and hides no built-in.
__all__ = sorted(_HOMES.keys() - {"OptimalTreeClassifier", "inf", "max", "min"})


def __getattr__(name: str) -> object:
    if name in _HOMES:
        value = getattr(_importlib.import_module(_HOMES[name]), name)
    elif name == "__version__":
        value = _importlib.import_module("importlib.metadata").version("setalg")
    else:
        raise AttributeError(f"module 'setalg' has no attribute {name!r}")
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return __all__
