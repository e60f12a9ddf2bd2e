"""What is said of a whole sequence of sets through its general term, as in `A_n is increasing`."""

from __future__ import annotations

from setalg.kernel.reading.nodes import Expression
from setalg.language.resolving.context import Env
from setalg.language.syntax import Node

DIRECTIONS = {"increasing": "⊆", "decreasing": "⊇"}


def read_monotone(word: str, term: Node, env: Env, node: Node) -> Expression:
    """`A_n ⊆ A_{n+1}`, or the reverse, for all n. Only a declared sequence says where its index starts."""
    base, _, letter = term.text.rpartition("_")
    declared = env.file.declared.get(base) if term.kind == "name" and base not in env.bound else None
    over = declared.over if declared else None
    indices = over.parts[0] if over and over.kind == "functions" else None
    system = indices.parts[0] if indices and (indices.kind, indices.text) == ("part", "+") else indices
    is_counted = system is not None and system.kind == "name" and system.text in ("N", "ℕ")
    if indices is None or not is_counted or not letter.isalpha() or env.knows(letter):
        hint = f"Otherwise write it out, as in `forall n in N+ : A_n {DIRECTIONS[word]} A_{{n+1}}`."
        raise node.error(f"{word} is said of the A_n of `let A_n subset X for n in N`", hint)
    index = term.derived("name", text=letter)
    successor = term.derived("sum", index, term.derived("number", text="1"), operators=("+",))
    following = term.derived("index", term.derived("name", text=base), successor)
    step = node.derived("compare", term, following, operators=(DIRECTIONS[word],))
    restriction = node.derived("and", node.derived("compare", index, indices, operators=("in",)))
    return env.condition(node.derived("forall", node.derived("list", index), restriction, step))
