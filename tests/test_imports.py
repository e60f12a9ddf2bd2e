"""The modules import each other in no cycle, counting imports inside functions and for types."""

import ast
import importlib
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import setalg


def imported_names(text):
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from ((alias.name, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            yield from ((f"{node.module}.{alias.name}", node.module) for alias in node.names)


def in_order(sources):
    """The modules, each after those that it imports. `from a import b` imports a.b if that is a module, else a."""
    graph = {
        module: {inner if inner in sources else outer for inner, outer in imported_names(text)}
        & sources.keys()
        for module, text in sources.items()
    }
    return list(TopologicalSorter(graph).static_order())


def test_there_is_no_cycle():
    root = Path(setalg.__file__).parent
    sources = {
        ".".join(path.relative_to(root.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): path.read_text("utf-8")
        for path in root.rglob("*.py")
    }
    order = in_order(sources)
    assert order.index("setalg.kernel.facts") < order.index("setalg.cli.main")


def test_a_cycle_through_a_function_is_found():
    with pytest.raises(CycleError):
        in_order({"p.a": "from p import b", "p.b": "def f():\n    from p.a import name"})


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parents[1].glob("benchmarks/*.py")), ids=lambda path: path.stem
)
def test_each_benchmark_finds_what_it_imports(path):
    assert importlib.import_module(f"benchmarks.{path.stem}").__doc__
