"""Terms of a sequence that are defined one by one, as in `a_1 = 3; a_2 = 4`, or beside a rule for `a_n`."""

from __future__ import annotations

from setalg import limits
from setalg.language.resolving.context import Env
from setalg.language.syntax import Node


def listed_terms(base: str, env: Env) -> list[str]:
    """The subscripts at which `base` has a definition of its own."""
    is_taken = env.knows(base) or base in ("N", "Z")
    if env.in_prelude or (is_taken and not is_sequence(base, env)):
        return []
    parts = (name.partition("_") for name, text in env.file.texts.items() if not text.parameters)
    return [index for stem, _, index in parts if stem == base and index.isascii() and index.isdigit()]


def is_sequence(name: str, env: Env) -> bool:
    """Whether the name is defined with one parameter, so that it can take a subscript."""
    text = None if name in env.bound or env.in_prelude else env.file.texts.get(name)
    return text is not None and len(text.parameters) == 1


def by_cases(node: Node, env: Env) -> Node | None:
    """`a_i` as `if i = 1 then a_1 else ...`, ending in the rule if there is one. None if no term is listed."""
    base, index = node.parts
    listed = listed_terms(base.text, env) if base.kind == "name" and index.kind != "number" else []
    if not listed:
        return None
    if len(listed) > limits.NESTING:
        message = f"{base.text} has more than the limit of {limits.NESTING} terms that are defined one by one"
        raise node.error(message, "List them in a set or a class.")
    rest = [node.derived("call", index, text=base.text)] if is_sequence(base.text, env) else []
    for at in reversed(listed):
        test = node.derived("compare", index, node.derived("number", text=at), operators=("==",))
        rest = [node.derived("if", test, node.derived("name", text=f"{base.text}_{at}"), *rest)]
    return rest[0]
