"""What a name means: a variable, a definition, a point, a built-in set, or a product such as `ax`."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from setalg.errors import InputError
from setalg.kernel.reading.nodes import EMPTY, Apply, Bind, Binder, Expression, Letter, Numeral, Range, Word
from setalg.kernel.reading.operators import CLOSURE_PROPERTIES, Op
from setalg.kernel.reading.types import INTEGER, WORD, FunctionType, TupleType, alike, join
from setalg.language.customs import INDICES
from setalg.language.parsing.spellings import BLACKBOARD, GREEK, GREEK_WORDS, OF_NUMBERS, OF_SETS
from setalg.language.resolving import prelude, residues, subscripts, words
from setalg.language.resolving.context import (
    Env,
    Want,
    built,
    element_type,
    is_definite,
    is_number,
    is_number_type,
    is_set,
    mismatch,
)
from setalg.language.syntax import Node, nearest

_SYSTEMS = {"N": Op.NATURALS, "Z": Op.INTEGERS, "Q": Op.RATIONALS, "R": Op.REALS}
_WORDS = {"naturals": "N", "integers": "Z", "rationals": "Q", "reals": "R"}
_CONSTANTS: dict[str, Op] = {
    **_SYSTEMS,
    **{symbol: _SYSTEMS[letter] for letter, symbol in BLACKBOARD.items()},
    **{name: _SYSTEMS[letter] for word, letter in _WORDS.items() for name in (word, word.title())},
    **dict.fromkeys(("pi", "π"), Op.PI),
    "infinite": Op.INFINITY,
}
_NAMED_SETS = {f"{op}s": op for op in (Op.PRIME, Op.SQUARE, Op.EVEN, Op.ODD)}
_INFINITY = Apply(Op.INFINITY)
FAMILIES = {
    "Alg": Op.ALGEBRA,
    "clos": Op.CLOS,
    "sigma": Op.SIGMA,
    "dynkin": Op.DYNKIN,
    "monotone": Op.MONOTONE,
}
OF_CLASSES = {
    "union": Op.BIG_UNION,
    "intersection": Op.BIG_INTERSECTION,
    "limsup": Op.LIMSUP,
    "liminf": Op.LIMINF,
}
OF_TERMS = {
    **{op.value: op for op in (Op.ABS, Op.FLOOR, Op.CEIL, Op.SQRT, Op.SIGN, Op.FACTORIAL)},
    **{op.value: op for op in (Op.EXP, Op.LOG, Op.SIN, Op.COS, Op.TAN)},
}
FUNCTIONS = {
    *(*OF_TERMS, *OF_CLASSES, *OF_NUMBERS, *OF_SETS, *FAMILIES, *map(str, CLOSURE_PROPERTIES)),
    *(
        "binomial",
        "gcd",
        "lcm",
        "min",
        "max",
        "norm",
        "sum",
        "root",
        "cbrt",
        "complement",
        "powerset",
        "dom",
        "codomain",
    ),
    *("tree", "indicator", "uniform", "range", "interior", "countable", "uncountable"),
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
        "complement": "∁",
        "ceil": "ceiling",
        "log": "ln",
        "sign": "sgn",
        "limit": "lim",
        "sup": "supremum",
        "inf": "infimum",
        "VC": "VCdim vc",
        "uniform": "Uniform Unif",
    }.items()
    for alias in aliases.split()
}
_PIECE = re.compile(r"[^\W\d_](?:_?\d+)?")
_INDEXED = re.compile(r"(.+)_([^_]+)|(\D+)(\d+)")


def is_builtin(name: str) -> bool:
    return (
        name in _CONSTANTS
        or name in _NAMED_SETS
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
    if node.kind == "applied" and len(node.parts) == 2 and node.parts[0].kind == "power":
        base = node.parts[0].parts[0]
        is_product = base.kind == "name" and _is_factor(base, env)
        return [node.parts[0], node.derived("group", node.parts[1])] if is_product else [node]
    if node.kind not in ("name", "call") or (node.text not in env.bound and is_builtin(node.text)):
        return [node]
    if (
        node.kind == "call"
        and not env.knows(node.text)
        and (node.text in env.file.functions or env.file.text_of(node.text, env))
    ):
        return [node]
    pieces = (
        [node.text]
        if env.knows(node.text)
        else split_name(node.text, env.knows, lambda base: takes_index(base, env))
    )
    if node.kind == "name":
        return [node.derived("name", text=piece) for piece in pieces] if len(pieces) > 1 else [node]
    if len(node.parts) != 1 or not pieces or not _is_factor(node.derived("name", text=pieces[-1]), env):
        return [node]
    return [
        *(node.derived("name", text=piece) for piece in pieces),
        node.parts[0].derived("group", node.parts[0]),
    ]


def _is_factor(name: Node, env: Env) -> bool:
    """Whether a bracket after the name holds a factor, and not an argument."""
    text = None if name.text in env.bound else env.file.texts.get(name.text)
    return not (text and text.parameters) and is_number(env.read(name))


def read_name(node: Node, env: Env, want: Want) -> Expression:
    name = node.text
    if name in env.bound:
        return replace(env.bound[name], origin=node)
    if env.is_point_name(name) and (want is Want.POINT or not env.is_defined(name)):
        return Letter(name, origin=node)
    if env.file.lists_names and want is Want.POINT and _names_a_point(name, env):
        return Letter(name, origin=node)
    if env.is_defined(name):
        return env.file.named(node)
    if name in (*_SYSTEMS, "X") and name in (env.file.letters or ()):
        return Letter(name, origin=node)
    if name in _CONSTANTS:
        return Apply(_CONSTANTS[name], origin=node)
    if name in _NAMED_SETS:
        each = env.helper(INTEGER)
        over = Range((each,), Apply(Op.INTEGERS))
        return Bind(Binder.SET, (over,), built(_NAMED_SETS[name], node, each), each, origin=node)
    if name == "X":
        return env.universe(node)
    if len(name) == 1 and name in (words.alphabet(env) or ""):
        return Word(name, origin=node)
    if name in words.EMPTY_WORD and words.alphabet(env) and not env.knows(GREEK_WORDS.get(name) or "ε"):
        return Word("", origin=node)
    if env.knows(spelled := GREEK_WORDS.get(name) or GREEK.get(name, "")):
        return read_name(node.derived("name", text=spelled), env, want)
    if name.endswith("'") and (env.knows(stem := name.rstrip("'")) or stem in (*_CONSTANTS, *_NAMED_SETS)):
        base = node.derived("name", text=name[:-1])
        if is_set(env.read(base)):
            return env.read(node.derived("call", base, text="∁"))
    if name.endswith("'") and (parts := subscripted(name[:-1])) and takes_index(parts[0], env):
        return env.read(node.derived("call", node.derived("name", text=name[:-1]), text="∁"))
    if (parts := subscripted(name)) and (
        takes_index(parts[0], env) or (env.knows(parts[1]) and subscripts.listed_terms(parts[0], env))
    ):
        if subscripts.is_sequence(parts[0], env) and parts[1][:-1].isdigit() and parts[1][-1] in INDICES:
            raise node.ambiguous(f"{parts[0]}_{{{parts[1]}}}", f"{name[:-1]} * {name[-1]}")
        index = node.derived("number" if parts[1].isascii() and parts[1].isdigit() else "name", text=parts[1])
        if index.kind == "number" or env.knows(index.text) or len(factors_of(node, env)) < 2:
            return read_index(node.derived("index", node.derived("name", text=parts[0]), index), env, want)
    if len(factors := factors_of(node, env)) > 1:
        return env.read(node.derived("adjacent", *factors), want)
    if name == "φ" and not env.bound:
        return EMPTY
    if name in (env.file.letters or ()):
        return Letter(name, origin=node)
    raise unknown(node, env)


def _names_a_point(name: str, env: Env) -> bool:
    """In the domain's own list a name is a point, unless it is defined as a number."""
    definition = env.file.texts.get(name)
    if definition is None or name in ("X", "H", "c"):
        return name not in ("pi", "π", *env.file.declared) and not split_name(
            name, env.bound.__contains__, bool
        )
    return definition.node.kind in ("braces", "builder", "interval", "sets")


def takes_index(name: str, env: Env) -> bool:
    if name in env.bound:
        return isinstance(env.bound[name].type, (TupleType, FunctionType)) or env.bound[name].type == WORD
    if name in env.file.declared and not env.in_prelude:
        over = env.file.declared[name].over
        return over is not None and over.text != "℘"
    definition = env.file.texts.get(name)
    if definition:
        return bool(definition.parameters or definition.node.kind in ("tuple", "quoted"))
    return name in ("N", "Z", "ℕ", "ℤ")


def read_index(node: Node, env: Env, want: Want) -> Expression:
    """`x_i` is a coordinate, counted from 1, and `A_n` is `A(n)`. `N_0` is ℕ and `Z_5` is {0..4}."""
    base, index = node.parts
    if cases := subscripts.by_cases(node, env):
        return env.read(cases, want)
    definition = None if base.text in env.bound or base.kind != "name" else env.file.texts.get(base.text)
    if definition and definition.parameters:
        return env.read(node.derived("call", index, text=base.text), want)
    found = env.read(base, Want.SET if base.text in _CONSTANTS and not env.knows(base.text) else Want.POINT)
    if isinstance(found.type, FunctionType):
        at = env.read(index, Want.POINT)
        if not alike(at.type, found.type.argument):
            raise index.error(f"{index.written} is no index of {base.written}")
        return built(Op.VALUE, node, found, at)
    if found.type == WORD:
        return words.read_letter(node, found, env)
    if found == Apply(Op.NATURALS) and index.text in ("0", "1"):
        return found if index.text == "0" else built(Op.RANGE, node, Numeral(1), _INFINITY)
    if found == Apply(Op.INTEGERS):
        if index.kind == "number" and index.text == "0":
            raise node.ambiguous(f"{base.text} \\ {{0}}", f"{base.text}_{{>=0}}")
        count = env.number(index)
        last = (
            Numeral(count.value - 1)
            if isinstance(count, Numeral)
            else built(Op.ADD, node, count, Numeral(-1))
        )
        return built(Op.RANGE, node, Numeral(0), last)
    if not isinstance(found.type, TupleType):
        raise mismatch(base, found, "a tuple", "A subscript picks a coordinate, as in x_1.")
    at, size = env.number(index), len(found.type.parts)
    if isinstance(at, Numeral) and at.value not in range(1, size + 1):
        raise index.error(
            f"{base.written} has no coordinate {at.value}", f"They are numbered from 1 to {size}."
        )
    if not isinstance(at, Numeral) and not is_definite(join(found.type.parts)):
        at = Numeral(env.constant(index, 1))
    return built(Op.COORDINATE, node, found, at)


def read_part(node: Node, env: Env, want: Want) -> Expression:
    """`Z^+`, `Z^-`, `Z^*` and `Z_{>=1}`: the positive, negative, non-zero or bounded part of a set."""
    if found_words := words.read_words(node, env):
        return found_words
    residues.refuse_units(node, env)
    base, operator = node.parts[0], node.text
    if operator in ("+", "-") and re.fullmatch("[ZQRℤℚℝ]_0", base.text) and not env.knows(base.text):
        # The index of ℝ₀⁺ puts 0 back in.
        system, zero = base.derived("name", text=base.text[0]), base.derived("number", text="0")
        return env.read(node.derived("part", system, zero, text=">=" if operator == "+" else "<="), want)
    if operator[0] == "_" and base.text not in ("N", "ℕ"):
        relation = ">" if operator == "_+" else "<"
        raise node.ambiguous(f"{base.written}_{{{relation}0}}", f"{base.written}_{{{relation}=0}}")
    relation = {"+": ">", "_+": ">", "-": "<", "_-": "<", "*": "!="}.get(operator, operator)
    bound = env.number(node.parts[1]) if node.parts[1:] else Numeral(0)
    found = env.set(base)
    listed = env.unfolded(found)
    is_alphabet = (
        isinstance(listed, Apply)
        and listed.op is Op.LIST
        and (env.file.lists_names or listed.arguments == (Numeral(0), Numeral(1)))
    )
    if not is_number_type(element_type(found)) or (
        is_alphabet and relation in ("!=", ">", ">=", "<=", "<") and "_" not in node.written
    ):
        raise node.error(
            f"{node.written} would be a set of words, and these are read only as the domain",
            "For a part of a set of numbers, write a builder.",
        )
    if found == Apply(Op.NATURALS) and (relation, bound) in ((">", Numeral(0)), ("!=", Numeral(0))):
        return built(Op.RANGE, node, Numeral(1), _INFINITY)
    if relation == "!=":
        return built(Op.DIFFERENCE, node, found, built(Op.LIST, node, bound))
    if relation[0] == ">":
        half = built(Op.OPEN if relation == ">" else Op.RIGHT_OPEN, node, bound, _INFINITY)
    else:
        half = built(
            Op.OPEN if relation == "<" else Op.LEFT_OPEN, node, built(Op.NEGATE, node, _INFINITY), bound
        )
    return built(Op.INTERSECTION, node, found, half)


def unknown(node: Node, env: Env) -> InputError:
    name, texts = node.text, env.file.texts
    functions = [*FUNCTIONS, *env.file.functions]
    if node.kind == "call" and name == "answer":
        return node.error("this is a blank of a homework sheet", "Mark a sheet with `setalg mark`.")
    if node.kind == "call":
        return node.error(
            f"unknown function {name}", nearest(name, [*functions, *texts, *prelude.definitions()])
        )
    if name in functions:
        return node.error(f"{name} is a function", f"Give it an argument, as in {name}(...).")
    points = env.point_names[:1000]
    hint = nearest(
        name,
        [
            *env.bound,
            *texts,
            *env.file.declared,
            *points,
            *filter(str.isascii, _CONSTANTS),
            *_NAMED_SETS,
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
        hint = hint if name.upper() in texts else ""
    elif env.bound and (not hint or len(name) == 1) and not points:
        hint = f"Give it a range, as in `{name} in Z`. The variables here are {', '.join(env.bound)}."
    return node.error(
        f"unknown name {name}", hint or f"Define it, with `{name} = ...`, or give it a range in a builder."
    )
