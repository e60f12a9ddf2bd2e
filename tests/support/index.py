"""The index of statements and rules by name, derived from the kernel's modules."""

import importlib
import pkgutil
from functools import cache
from pathlib import Path

from setalg.kernel import rules
from setalg.kernel.facts import RULES, STATEMENTS

PATH = Path(rules.__file__).with_name("index.py")

_HEADING = '''"""The module, within `setalg.kernel`, of each statement and rule of the certificate format.

`python -m tests.support.schema` writes this file.
"""
'''


@cache
def load_rules():
    """Import every module of rules, which registers them."""
    for module in pkgutil.walk_packages(rules.__path__, f"{rules.__name__}."):
        importlib.import_module(module.name)


def text():
    load_rules()

    def table(title, kinds):
        homes = {name: kind.__module__.partition("setalg.kernel.")[2] for name, kind in kinds.items()}
        lines = "".join(f'    "{name}": "{home}",\n' for name, home in sorted(homes.items()) if home)
        return f"\n{title} = {{\n{lines}}}\n"

    return _HEADING + table("STATEMENTS", STATEMENTS) + table("RULES", RULES)
