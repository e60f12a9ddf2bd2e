"""The JSON Schema of certificates, derived from the kernel's dataclasses.

    python -m tests.support.schema

rewrites the schema in docs/, and the kernel's index of rules. The branches of `_type` follow those of `Decoder.decode`.
"""

import json
from dataclasses import is_dataclass
from enum import Enum
from fractions import Fraction
from pathlib import Path
from types import NoneType
from typing import Literal, get_args, get_origin

from setalg.kernel.certificate import FORMAT, VERSION
from setalg.kernel.codec import FACTORS, NUMBER, SHARED, field_types, options
from setalg.kernel.facts import RULES, STATEMENTS
from setalg.kernel.logic.formulas import Compare
from setalg.kernel.logic.terms import Term, Var
from setalg.kernel.values.tree import Leaf, Node
from tests.support import index

PATH = Path(__file__).parents[2] / "docs" / "certificate.schema.json"


def _ref(name):
    return {"$ref": f"#/$defs/{name}"}


def _array(*first, rest=False, **more):
    start = {"prefixItems": list(first), "minItems": len(first)} if first else {}
    return {"type": "array", **start, "items": rest, **more}


def _object(**properties):
    return {
        "type": "object",
        "properties": properties,
        "required": [*properties],
        "additionalProperties": False,
    }


def _any(*choices):
    return choices[0] if len(choices) == 1 else {"anyOf": list(choices)}


def _word(*words):
    return {"enum": list(words)}


_PLACE = {"type": "integer", "minimum": 0}
_POINTS = _array(rest=_array(rest=_ref("rational")))
_FORMS = {
    ("and", "or"): ([], _ref("condition")),
    ("not",): ([_ref("condition")], False),
    ("<=", "<", "=", "!="): ([_ref("term")], False),
    ("divides",): ([_ref("integer"), _ref("term")], False),
    ("among",): ([_array(rest=_ref("term"), minItems=1), _POINTS], False),
    ("exists", "often"): ([_ref("variable"), _ref("condition")], False),
}
"""For each first word of a condition, the parts that follow it, and what any further ones are."""
_BASICS = {
    "integer": _any({"type": "integer"}, {"type": "string", "pattern": "^(-?[0-9]+|0x[0-9a-f]+)$"}),
    "rational": _any({"type": "integer"}, {"type": "string", "pattern": f"^({NUMBER.pattern})$"}),
    "variable": {"type": "string", "pattern": "^[^(]+:[ZQR]$"},
    "factor": _any(_ref("variable"), _array({"type": "string"}, rest=_ref("term"))),
    "term": _array(rest=_array(_ref("rational"), rest=_ref("factor"), maxItems=1 + FACTORS)),
    "condition": {
        **_array(_word(*(word for words in _FORMS for word in words)), rest=True),
        "allOf": [
            {"if": {"prefixItems": [_word(*words)]}, "then": _array(True, *parts, rest=rest)}
            for words, (parts, rest) in _FORMS.items()
        ],
    },
    "reference": _object(value=_PLACE),
}


def _record(title, name, kind, known):
    if title not in known:
        known[title] = {}
        fields = {field: _type(hint, known) for field, hint in field_types(kind).items()}
        known[title] = _object(kind={"const": name}, **fields)
    return _ref(title)


def _one_of(prefix, kinds, known):
    """A choice by the field `kind`, so that a validator follows one branch only."""
    cases = [
        {"if": {"properties": {"kind": {"const": name}}}, "then": _record(prefix + name, name, kind, known)}
        for name, kind in sorted(kinds.items())
    ]
    return {
        "type": "object",
        "properties": {"kind": _word(*sorted(kinds))},
        "required": ["kind"],
        "allOf": cases,
    }


_UNIONS = {"Numeral": "expression", "NumberType": "type"}
"""The recursive unions of a reading, by their first member."""


def _type(hint, known):
    members, origin, arguments = options(hint), get_origin(hint), get_args(hint)
    choices = [{"type": "null"}] * (NoneType in members) + [_ref("term")] * (Term in members)
    choices += [{"type": "boolean"}] * (bool in members)
    choices += [_ref("rational" if Fraction in members else "integer")] * (
        int in members or Fraction in members
    )
    others = [member for member in members if member not in (NoneType, Term, bool, int, Fraction)]
    if Compare in others:
        choices.append(_ref("condition"))
    elif Leaf in others:
        (test,) = (get_args(member)[0] for member in others if get_origin(member) is Node)
        name = f"tree.{test.__name__}"
        known[name] = _any({"type": "boolean"}, _array(_type(test, known), _ref(name), _ref(name)))
        choices.append(_ref(name))
    elif all(map(is_dataclass, others)):
        choices += [_ref("reference")] * any(kind in SHARED.values() for kind in others)
        kinds = {kind.__name__: kind for kind in others if kind not in SHARED.values()}
        if name := _UNIONS.get(next(iter(kinds), None)) if len(kinds) > 1 else None:
            if name not in known:
                known[name] = {}
                known[name] = _one_of("", kinds, known)
            choices.append(_ref(name))
        else:
            choices += [_record(name, name, kind, known) for name, kind in kinds.items()]
    elif NoneType in members:
        choices.append(_type(*others, known))
    elif origin is tuple and ... not in arguments:
        return _array(*(_type(part, known) for part in arguments))
    elif origin in (tuple, frozenset):
        return _array(rest=_type(arguments[0], known))
    elif hint is Var:
        return _ref("variable")
    elif origin is Literal or issubclass(hint, Enum):
        return _word(*(arguments or [member.value for member in hint]))
    else:
        return {"type": {str: "string"}[hint]}
    return _any(*choices)


def schema():
    index.load_rules()
    known = dict(_BASICS)
    known["value"] = _one_of("", SHARED, known)
    known["statement"], known["rule"] = (
        _one_of("statement.", STATEMENTS, known),
        _one_of("rule.", RULES, known),
    )
    known["step"] = _object(statement=_ref("statement"), rule=_ref("rule"), premises=_array(rest=_PLACE))
    document = _object(
        format={"const": FORMAT},
        version={"type": "integer", "minimum": 1, "maximum": VERSION},
        proves=_array(rest=_PLACE, minItems=1),
        values=_array(rest=_ref("value")),
        steps=_array(rest=_ref("step")),
    )
    heading = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A setalg certificate"}
    return {**heading, **document, "$defs": dict(sorted(known.items()))}


def _laid_out(value, indent, levels):
    """JSON with the entries of the first `levels` levels on lines of their own."""
    if not levels or not isinstance(value, (dict, list)):
        return json.dumps(value, ensure_ascii=False)
    inner = indent + "  "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _laid_out(part, inner, 0) for part in value) + f"\n{indent}]"
    entries = (
        f'{inner}"{key}": {_laid_out(part, inner, _LEVELS.get(key, levels - 1))}'
        for key, part in value.items()
    )
    return "{\n" + ",\n".join(entries) + f"\n{indent}}}"


_LEVELS = {"$defs": 1, "statement": 4, "rule": 4}


def text():
    """The schema with each definition, statement and rule on a line of its own."""
    return _laid_out(schema(), "", 1) + "\n"


if __name__ == "__main__":
    index.PATH.write_text(index.text(), encoding="utf-8")
    PATH.write_text(text(), encoding="utf-8")
