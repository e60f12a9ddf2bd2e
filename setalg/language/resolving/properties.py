"""Properties: `x is even`, `A is finite`, and the words of the prelude, such as `F is an algebra`."""

from __future__ import annotations

from itertools import combinations

from setalg import limits
from setalg.kernel.reading.nodes import (
    EMPTY,
    Apply,
    Expression,
    Numeral,
)
from setalg.kernel.reading.operators import CLOSURE_PROPERTIES, Op
from setalg.kernel.reading.traversal import free_variables
from setalg.kernel.reading.types import INTEGER
from setalg.language.parsing.spellings import OF_SETS, PROPERTIES
from setalg.language.resolving import cutting, prelude, sequences, words
from setalg.language.resolving.context import (
    Env,
    Want,
    built,
    is_number,
    joined_by,
    negated,
)
from setalg.language.syntax import Node, nearest, ungrouped

_ZERO = Numeral(0)


def read_is(node: Node, env: Env, want: Want) -> Expression:
    return has_property(node.text, node.parts[0], env, node)


def has_property(word: str, subject: Node, env: Env, node: Node) -> Expression:
    """The condition that a number is even, prime or positive, that a set is finite or empty, and so on."""
    if word in ("empty", "nonempty"):
        empty = built(
            Op.EQUAL, node, cutting.measured(env.set(subject, _want_set(subject)), env, subject), EMPTY
        )
        return negated(empty, node, word == "nonempty")
    if word == "cofinite":
        return has_property("finite", subject.derived("call", subject, text="∁"), env, node)
    if word in ("finite", "infinite", "countable", "uncountable"):
        found = env.read(subject, _want_set(subject))
        if is_number(found) and word in OF_SETS:
            holds = built(Op.LESS, node, found, Apply(Op.INFINITY))
        else:
            op = Op.FINITE if word in OF_SETS else Op.COUNTABLE
            holds = built(op, node, cutting.measured(env.as_set(found, subject), env, subject))
        return negated(holds, node, word in ("infinite", "uncountable"))
    value = env.number(subject)
    match word:
        case "positive" | "nonnegative":
            return built(Op.LESS if word == "positive" else Op.AT_MOST, node, _ZERO, value)
        case "negative" | "nonpositive":
            return built(Op.LESS if word == "negative" else Op.AT_MOST, node, value, _ZERO)
        case "nonzero":
            return negated(built(Op.EQUAL, node, value, _ZERO), node)
        case "irrational":
            return negated(built(Op.IN, node, value, Apply(Op.RATIONALS)), node)
        case "square" if node.kind != "call" and "perfect" not in node.written and _may_be_a_fraction(value):
            one = subject.written
            raise node.ambiguous(f"`{one} is a perfect square`", f"`exists t in Q : {one} = t^2`")
    return built(Op(word), node, value)


def _may_be_a_fraction(value: Expression) -> bool:
    """Whether it is a constant that is no integer, or has a variable that need not be one."""
    return value.type != INTEGER and any(one.type != INTEGER for one in free_variables(value) or [value])


def _want_set(subject: Node) -> Want:
    """A list or a builder may be a class, and anything else is a set of points if in doubt."""
    return Want.ANYTHING if ungrouped(subject).kind in ("braces", "builder") else Want.SET


def read_property(node: Node, env: Env, want: Want) -> Expression:
    """`F is an algebra` and `A and B are disjoint`, which a definition of the user's or of the prelude says."""
    word, subject, *objects = node.parts
    subjects = subject.parts if subject.kind == "list" else (subject,)
    if len(subjects) > limits.SUBJECTS:
        raise node.error(
            f"this is said of more than the limit of {limits.SUBJECTS} things", "Put them in a class."
        )
    if word.text in ("coprime", "relatively_prime") and len(subjects) > 2:
        raise node.ambiguous("`pairwise coprime`", "gcd(...) = 1")
    stem = word.text.removeprefix("pairwise_")
    plurals = [stem.removesuffix("s"), stem.removesuffix("es")] if node.operators or subjects[1:] else []
    for name in (stem, *plurals):
        if definition := env.file.text_of(name, env):
            count = len([one for one in definition.parameters if one != "X"])
            groups = combinations(subjects, max(1, count - len(objects) * ("X" not in definition.parameters)))
            calls = [node.derived("call", *group, *objects, text=name) for group in groups]
            if calls:
                return joined_by(Op.AND, node, [env.condition(call) for call in calls])
            raise node.error(f"{name} is said of {count} things", f"Write it as in `A and B are {name}`.")
        if name in (*PROPERTIES, "countable", "uncountable") and not objects:
            return joined_by(Op.AND, node, [has_property(name, one, env, node) for one in subjects])
        if name in words.PROPERTIES and len(objects) == 1:
            return joined_by(
                Op.AND, node, [words.read_part_of(name, one, objects[0], env, node) for one in subjects]
            )
        if name in sequences.DIRECTIONS and not objects:
            return joined_by(
                Op.AND, node, [sequences.read_monotone(name, one, env, node) for one in subjects]
            )
        if name in CLOSURE_PROPERTIES and not objects:
            return joined_by(Op.AND, node, [built(Op(name), node, env.sets(one)) for one in subjects])
    known = [
        *PROPERTIES,
        "countable",
        "uncountable",
        *words.PROPERTIES,
        *prelude.definitions(),
        *env.file.texts,
    ]
    hint = nearest(word.text, known).replace("_", " ") or "For equality write =."
    raise word.error(f"expected a property such as even, prime or finite, but found {word.written}", hint)
