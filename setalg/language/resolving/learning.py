"""Forms that mean something else in learning theory or in probability than they do among sets."""

from __future__ import annotations

from setalg.kernel.reading.nodes import Expression, Numeral
from setalg.kernel.reading.types import TRUTH, is_class
from setalg.language.resolving.context import Env, is_set
from setalg.language.syntax import Node, ungrouped


def refuse_flipped_labels(node: Node, env: Env) -> None:
    """For a hypothesis h, `1 - h` and `-h` may flip its labels, or reflect its points."""
    *before, last = node.parts
    flips = node.text == "-" if node.kind == "sign" else node.operators == ("-",) and before[0].written == "1"
    is_concept = bool(before) and last.kind == "name" and last.text == "c"
    if flips and (is_concept or _is_labelling(ungrouped(last), env)) and is_set(env.read(last)):
        h, reflected = last.written, "1 - t" if before else "-t"
        raise node.ambiguous(f"complement({h})", f"{{{reflected} : t in {h}}}")


def _is_labelling(node: Node, env: Env) -> bool:
    if node.kind == "name" and node.text == "h":
        return True
    definition = env.file.texts.get(node.text) if node.kind == "name" and node.text not in env.bound else None
    return ungrouped(definition.node if definition else node).kind == "indicator"


def refuse_negative_label(first: Expression, second: Expression, node: Node) -> None:
    """`h(x) = -1` would never hold, since a set gives the labels 0 and 1."""
    for label, value in ((first, second), (second, first)):
        if label.type == TRUTH and value == Numeral(-1):
            raise node.error("the labels are 0 and 1, and never -1", "Write 0 for the negative label.")


def refuse_disagreements(node: Node, env: Env) -> None:
    """`H △ H` is empty as a symmetric difference, but is also the usual name of the class of the h △ g."""
    first, second = node.parts[:2]
    is_twice = node.operators == ("△",) and first.kind == "name" and first.text == second.text
    if is_twice and not env.file.declared and first.text not in env.bound and is_class(env.read(first).type):
        raise node.ambiguous(f"{{h △ g : h, g in {first.text}}}", "∅")


def refuse_conditioning(call: Node, env: Env) -> None:
    """The bar of `P(A | B)` may be a condition, or Python's sign for the union."""
    may_be_probability = call.text == "probability" or (call.text == "P" and bool(env.file.declared))
    if not (may_be_probability and call.parts):
        return
    if (event := call.parts[0]).operators == ("|",) and is_set(env.read(event)):
        a, b = (part.written for part in event.parts)
        raise event.ambiguous(f"{a} ∪ {b}", f"the probability of {a} ∩ {b} divided by that of {b}")
