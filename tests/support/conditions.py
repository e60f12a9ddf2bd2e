"""Switch off each of the kernel's conditions in turn, and see whether a test fails.

    python -m tests.support.conditions [PYTEST ARGUMENTS...]

A condition is a `raise Rejected`, or a call made only for its power to reject: `require`, `refute`, `need`,
`check_ray` and their like. Each clause of `require(a and b, …)` is one too.

The kernel is compiled afresh with a switch at each, in this process only. One run
of the tests shows which conditions reject something in which tests, and only those tests are run again.
"""

import ast
import re
import sys
from collections import defaultdict
from contextlib import contextmanager
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path
from typing import NamedTuple

import pytest
from _pytest.runner import runtestprotocol

from setalg.errors import SetalgError

_REJECTING = re.compile(r"_?(require|refute|need|check)(_\w+)?|pieces_of|ceiling|masses|frequencies")


class Site(NamedTuple):
    file: str
    line: int
    text: str


def is_condition(node):
    """Whether a statement of the syntax tree is a condition."""
    call = node.exc if isinstance(node, ast.Raise) else node.value if isinstance(node, ast.Expr) else None
    if not isinstance(call, ast.Call):
        return False
    name = ast.unparse(call.func).rpartition(".")[2]
    return name == "Rejected" or _REJECTING.fullmatch(name) is not None


class Switchboard(ast.NodeTransformer):
    """Imports the kernel with its conditions behind switches. `fired` gathers those that have rejected."""

    def __init__(self):
        self.sites, self.fired, self.off, self._file = [], set(), None, ""

    @contextmanager
    def switch(self, number):
        try:
            yield self.sites[number] != self.off
        except (SetalgError, TypeError):
            self.fired.add(self.sites[number])
            raise

    def clause(self, number, value):
        if not value:
            self.fired.add(self.sites[number])
        return value or self.sites[number] == self.off

    def _code(self, template, node):
        """Note a site at the node, and parse a statement that mentions its number."""
        self.sites.append(Site(self._file, node.lineno, ast.unparse(node)))
        (statement,) = ast.parse(template.format(len(self.sites) - 1)).body
        for part in ast.walk(statement):
            ast.copy_location(part, node)
        return statement

    def visit(self, node):
        if not is_condition(node):
            return self.generic_visit(node)
        wrapped = self._code("with __board__.switch({}) as __on__:\n if __on__: pass", node)
        wrapped.body[0].body = [node]
        match node:
            case ast.Expr(ast.Call(args=[ast.BoolOp(ast.And(), clauses), *_])):
                for at, clause in enumerate(clauses):
                    clauses[at] = self._code("__board__.clause({})", clause).value
                    clauses[at].args.append(clause)
        return wrapped

    def run(self, source, path, namespace):
        """Execute a module's source, with a switch at each condition."""
        self._file = path.rpartition("setalg/")[2]
        namespace["__board__"] = self
        exec(compile(self.visit(ast.parse(source)), path, "exec"), namespace)

    def find_spec(self, name, path, target=None):
        board = self

        class Loader(SourceFileLoader):
            def exec_module(self, module):
                board.run(Path(self.path).read_text(encoding="utf-8"), self.path, vars(module))

        if name.startswith("setalg.kernel.") and (spec := PathFinder.find_spec(name, path)):
            spec.loader = Loader(name, spec.origin)
            return spec
        return None


class Trial:
    """A pytest plugin that runs the tests once, and then again for each condition."""

    def __init__(self, board):
        self.board, self.failing, self.survivors = board, [], None

    def _passes(self, test):
        return not any(report.failed for report in runtestprotocol(test, log=False))

    def pytest_runtestloop(self, session):
        board, watchers = self.board, defaultdict(list)
        for test in session.items:
            board.fired.clear()
            if self._passes(test):
                for site in board.fired:
                    watchers[site].append(test)
            else:
                self.failing.append(test.nodeid)
        self.survivors = []
        for site in sorted(board.sites):
            board.off = site
            if all(map(self._passes, watchers[site])):
                self.survivors.append(site)
        board.off = None
        return True


def main(arguments):
    board = Switchboard()
    sys.meta_path.insert(0, board)
    from tests.support.index import load_rules

    load_rules()
    trial = Trial(board)
    if pytest.main(["-qq", "--tb=no", "-p", "no:cacheprovider", *arguments], plugins=[trial]):
        return 2
    for test in trial.failing:
        print(f"fails as it is: {test}")
    for site in trial.survivors:
        print(f"survives: {site.file}:{site.line}: {site.text}")
    print(f"A test fails for {len(board.sites) - len(trial.survivors)} of {len(board.sites)} conditions.")
    return int(bool(trial.survivors or trial.failing))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ["tests/kernel", "-k", "not test_forgery.py and not test_fixtures.py"]))
