"""The public names, as `__init__.pyi` lists them for this package and for type checkers."""

import os
import re

with open(os.path.join(os.path.dirname(__file__), "__init__.pyi"), encoding="utf-8") as _stub:
    HOMES: dict[str, str] = {
        name: home for home, name in re.findall(r"from (\S+) import \(?\s*(\w+) as", _stub.read())
    }
    """The module that defines each name."""
