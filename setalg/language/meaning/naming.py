"""What a name means: a variable, a definition, a point, a built-in set, or a product such as `ax`."""

from __future__ import annotations

import re
from collections.abc import Callable

from setalg.errors import InputError
from setalg.kernel.logic import terms
from setalg.kernel.logic.formulas import TRUE
from setalg.kernel.logic.terms import Sort
from setalg.kernel.values.questions import Infinity
from setalg.language.meaning import arithmetic, regions
from setalg.language.meaning.conditions import number_is
from setalg.language.meaning.environment import Env, Meaning, Want, interval, mismatch
from setalg.language.meaning.regions import Region
from setalg.language.parsing.spellings import BLACKBOARD, GREEK, OF_NUMBERS, OF_SETS
from setalg.language.syntax import Node, nearest

_NATURALS = interval(0, Infinity(1), sort=Sort.Z)
_SYSTEMS = {"N": _NATURALS, **{sort.value: Region((sort,), TRUE) for sort in Sort}}
_WORDS = {"naturals": "N", "integers": "Z", "rationals": "Q", "reals": "R"}
_COORDINATE = regions.placeholders([Sort.Z])[0].term
_CONSTANTS: dict[str, Meaning] = {
    **_SYSTEMS,
    **{symbol: _SYSTEMS[letter] for letter, symbol in BLACKBOARD.items()},
    **{name: _SYSTEMS[letter] for word, letter in _WORDS.items() for name in (word, word.title())},
    **{
        f"{word}s": Region((Sort.Z,), number_is(word, _COORDINATE))
        for word in ("prime", "square", "even", "odd")
    },
    **dict.fromkeys(("pi", "π"), terms.apply("pi")),
    "infinite": Infinity(1),
}
FAMILIES = {"Alg", "clos", "sigma"}
FUNCTIONS = {
    *(*arithmetic.UNARY, *arithmetic.COUNTING, *OF_NUMBERS, *OF_SETS, *FAMILIES),
    *("min", "max", "norm", "sum", "complement", "powerset", "union", "intersection", "limsup", "liminf"),
    *("tree", "indicator", "uniform", "range"),
}
ALIASES = {
    alias: name
    for name, aliases in {
        "Alg": "alg",
        "clos": "cl closure",
        "sigma": "σ Sigma",
        "size": "card len",
        "powerset": "P ℘ Pow",
        "binomial": "binom",
        "limit": "lim",
        "VC": "VCdim vc",
        "uniform": "Uniform Unif",
    }.items()
    for alias in aliases.split()
}
_PIECE = re.compile(r"[^\W\d_](?:_?\d+)?")
_INDEXED = re.compile(r"(.+)_([^_]+)|(\D+)(\d+)")
_SPELLED = {letter: word for word, letter in reversed(GREEK.items())}


def is_builtin(name: str) -> bool:
    return (
        name in _CONSTANTS
        or name in FUNCTIONS
        or name in ALIASES
        or name in ("N_0", "N_1")
        or name.startswith(tuple("ℕℤℚℝ"))
    )


def subscripted(name: str) -> tuple[str, str] | None:
    """The base and the subscript of `x_i` or `x1`."""
    found = _INDEXED.fullmatch(name)
    return (found[1] or found[3], found[2] or found[4]) if found else None


def within_name(name: str) -> set[str]:
    """The names that an unknown one such as `ax` or `x_i` may be made of."""
    pieces = _PIECE.findall(re.sub(r"(?<=[A-Z])x(?=[A-Z])", "", name))
    return {part for whole in (name, *pieces) for part in (whole, *(subscripted(whole) or ()))}


def split_name(name: str, known: Callable[[str], bool], indexable: Callable[[str], bool]) -> list[str]:
    """The factors of a name such as `ax`, `w_1x_1` or `NxN`; nothing if it is not made of known ones."""
    pieces = _PIECE.findall(name)
    if "".join(pieces) != name or len(pieces) < 2:
        return []
    crossed = (
        len(pieces) % 2 and set(pieces[1::2]) == {"x"} and all(piece[0].isupper() for piece in pieces[::2])
    )
    for piece in pieces[::2] if crossed else pieces:
        if not (known(piece) or piece in _CONSTANTS or (len(piece) > 1 and indexable(piece[0]))):
            return []
    return pieces


def factors_of(node: Node, env: Env) -> list[Node]:
    """The factors that hide in what looks like one name or one call: `ax`, `a(x + 1)`, `2a(x + 1)^2`."""
    if node.kind == "power" and len(inner := factors_of(node.parts[0], env)) > 1:
        return [*inner[:-1], node.derived("power", inner[-1], node.parts[1])]
    if node.kind not in ("name", "call") or (node.text not in env.bound and is_builtin(node.text)):
        return [node]
    if node.kind == "call" and node.text in env.reader.functions and not env.knows(node.text):
        return [node]
    pieces = (
        [node.text]
        if env.knows(node.text)
        else split_name(node.text, env.knows, lambda base: takes_index(base, env))
    )
    if node.kind == "name":
        return [node.derived("name", text=piece) for piece in pieces] if len(pieces) > 1 else [node]
    if len(node.parts) != 1 or not pieces:
        return [node]
    head = node.derived("name", text=pieces[-1])
    definition = None if head.text in env.bound else env.reader.definitions.get(head.text)
    if (definition and definition.parameters) or isinstance(env.value(head), Region):
        return [node]
    return [
        *(node.derived("name", text=piece) for piece in pieces),
        node.parts[0].derived("group", node.parts[0]),
    ]


def read_name(node: Node, env: Env, want: Want) -> Meaning:
    name = node.text
    if name in env.bound:
        return env.bound[name]
    if env.is_point_name(name) and (want is Want.POINT or not env.reader.defined(name)):
        return name
    if env.reader.lists_names and want is Want.POINT and _names_a_point(name, env):
        return name
    if env.reader.defined(name):
        return (
            env.reader.named(node, env)
            if want is not Want.CONDITION
            else env.reader.expanded(node, (), env, want)
        )
    if name in _CONSTANTS:
        return _CONSTANTS[name]
    if name == "X":
        return env.universe(node)
    if env.knows(spelled := _SPELLED.get(name) or GREEK.get(name, "")):
        return read_name(node.derived("name", text=spelled), env, want)
    if name.endswith("'") and (env.knows(name.rstrip("'")) or name.rstrip("'") in _CONSTANTS):
        base = node.derived("name", text=name[:-1])
        if isinstance(env.value(base), Region):
            return env.value(node.derived("call", base, text="complement"))
    if (parts := subscripted(name)) and takes_index(parts[0], env):
        index = node.derived("number" if parts[1].isascii() and parts[1].isdigit() else "name", text=parts[1])
        if index.kind == "number" or env.knows(index.text) or len(factors_of(node, env)) < 2:
            return read_index(node.derived("index", node.derived("name", text=parts[0]), index), env, want)
    if len(factors := factors_of(node, env)) > 1:
        return env.value(node.derived("adjacent", *factors), want)
    if name == "φ" and not env.bound:
        return regions.EMPTY
    raise unknown(node, env)


def _names_a_point(name: str, env: Env) -> bool:
    """In the domain's own list a name is a point, unless it is defined as a number."""
    definition = env.reader.definitions.get(name)
    if definition is None or name in ("X", "H", "c"):
        return name not in ("pi", "π") and not split_name(name, env.bound.__contains__, bool)
    return definition.node.kind in ("braces", "builder", "interval", "sets")


def takes_index(name: str, env: Env) -> bool:
    if name in env.bound:
        return isinstance(env.bound[name], tuple)
    definition = env.reader.definitions.get(name)
    return (
        bool(definition.parameters or definition.node.kind == "tuple")
        if definition
        else name in ("N", "Z", "ℕ", "ℤ")
    )


def read_index(node: Node, env: Env, want: Want) -> Meaning:
    """`x_i` is a coordinate, counted from 1, and `A_n` is `A(n)`. `N_0` is ℕ and `Z_5` is {0..4}."""
    base, index = node.parts
    definition = None if base.text in env.bound else env.reader.definitions.get(base.text)
    if definition and definition.parameters:
        return env.reader.expanded(base, [env.value(index)], env, want)
    meaning = env.value(base, Want.POINT)
    if meaning is _NATURALS and index.text in ("0", "1"):
        return interval(int(index.text), Infinity(1), sort=Sort.Z)
    if meaning is _SYSTEMS["Z"]:
        return interval(0, env.number(index), "[)", Sort.Z)
    if not isinstance(meaning, tuple):
        raise mismatch(base, meaning, "a tuple", "A subscript picks a coordinate, as in x_1.")
    at = env.number(index)
    if isinstance(at, int) and 1 <= at <= len(meaning):
        return meaning[at - 1]
    if isinstance(at, terms.Term):
        raise index.error(
            f"the subscript {index.written} needs a fixed range",
            f"Give it one, as in `i in {{1..{len(meaning)}}}`.",
        )
    raise index.error(
        f"{base.written} has no coordinate {at}", f"They are numbered from 1 to {len(meaning)}."
    )


def read_part(node: Node, env: Env, want: Want) -> Meaning:
    """`Z^+`, `Z^-`, `Z^*` and `Z_{>=1}`: the positive, negative, non-zero or bounded part of a set."""
    base, operator = node.parts[0], node.text
    if operator[0] == "_" and base.text not in ("N", "ℕ"):
        relation = ">" if operator == "_+" else "<"
        raise node.ambiguous(f"{base.written}_{{{relation}0}}", f"{base.written}_{{{relation}=0}}")
    relation = {"+": ">", "_+": ">", "-": "<", "_-": "<", "*": "!="}.get(operator, operator)
    bound = env.number(node.parts[1]) if node.parts[1:] else 0
    region = env.region(base)
    if region is _NATURALS and (relation, bound) in ((">", 0), ("!=", 0)):
        return interval(1, Infinity(1), sort=Sort.Z)
    if relation == "!=":
        return regions.difference(region, [regions.listing([(bound,)])])
    if relation[0] == ">":
        return regions.intersection([region, interval(bound, Infinity(1), "()" if relation == ">" else "[)")])
    return regions.intersection([region, interval(Infinity(-1), bound, "()" if relation == "<" else "(]")])


def unknown(node: Node, env: Env) -> InputError:
    name, reader = node.text, env.reader
    functions = [*FUNCTIONS, *reader.functions]
    if node.kind == "call" and name == "answer":
        return node.error("this is a blank of a homework sheet", "Mark a sheet with `setalg mark`.")
    if node.kind == "call":
        return node.error(f"unknown function {name}", nearest(name, [*functions, *reader.definitions]))
    if name in functions:
        return node.error(f"{name} is a function", f"Give it an argument, as in {name}(...).")
    points = [point for axis in env.name_axes for point in axis.listed[:1000]]
    hint = nearest(
        name,
        [
            *env.bound,
            *reader.definitions,
            *points,
            *filter(str.isascii, _CONSTANTS),
            "union",
            "intersect",
            "minus",
        ],
    )
    if points and not hint:
        hint = "A bare name is a point only if X lists it."
    if name in ("H", "c") and not env.bound:
        hint = f"Define it, with `{name} = ...` in a file or with -{name}."
    elif name == "e" and not env.bound:
        hint = "For Euler's number write exp(1)."
    elif len(name) == 1 and name.islower() and not env.bound and not points:
        hint = hint if name.upper() in reader.definitions else ""
    elif env.bound and (not hint or len(name) == 1) and not points:
        hint = f"Give it a range, as in `{name} in Z`. The variables here are {', '.join(env.bound)}."
    return node.error(
        f"unknown name {name}", hint or f"Define it, with `{name} = ...`, or give it a range in a builder."
    )
