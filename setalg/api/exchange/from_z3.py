"""A z3py formula as the text of a set. The user's own z3 objects are only walked, and never put to a solver."""

from __future__ import annotations

from typing import Any

from setalg.errors import InputError

_RANGES = {"Int": "ℤ", "Real": "ℝ"}
_INFIX = {
    "and": "and",
    "or": "or",
    "xor": "xor",
    "=>": "implies",
    **{sign: sign for sign in ("+", "-", "*", "/", "^", "<", "<=", ">", ">=")},
}
# z3's remainder is never negative, and its quotient goes with that.
_FORMS = {
    "true": "(0 = 0)",
    "false": "(0 = 1)",
    "not": "(not {0})",
    "if": "(if {0} then {1} else {2})",
    "abs": "abs({0})",
    "to_real": "{0}",
    "to_int": "floor({0})",
    "is_int": "({0} = floor({0}))",
    "mod": "({0} % abs({1}))",
    "div": "(({0} - ({0} % abs({1}))) / {1})",
}


def text_of(formula: Any, dimension: int | None) -> str:
    """The set of the formula's solutions. Its variables are the coordinates, in the order of their names."""
    if not hasattr(formula, "sort") or formula.sort().name() != "Bool":
        raise InputError("this z3 object is no condition", None, "Give a formula, such as x + 1 > y.")
    variables: dict[str, Any] = {}
    _text(formula, variables, [])
    names = sorted(variables)
    if not names or dimension not in (None, len(names)):
        wanted = "at least one is needed" if dimension is None else f"the domain has {dimension} coordinates"
        raise InputError(
            f"the z3 formula has {len(names)} variables, and {wanted}", None, "Mention each, as in y == y."
        )
    own = {name: f"v{at}" for at, name in enumerate(names)}
    ranges = [f"{own[name]} in {_range(variables[name])}" for name in names]
    head = ", ".join(own.values())
    return f"{{{f'({head})' if len(own) > 1 else head} : {', '.join(ranges)}, {_text(formula, own, [])}}}"


def _range(sort: Any) -> str:
    if sort.name() not in _RANGES:
        raise InputError(f"a z3 variable of the sort {sort} cannot be read", None, "Use Int or Real.")
    return _RANGES[sort.name()]


def _text(node: Any, names: dict[str, Any], bound: list[str]) -> str:
    """A node as text. A variable that `names` lacks is entered there with its sort."""
    if type(node).__name__ == "QuantifierRef" and not node.is_lambda():
        own = [f"u{len(bound) + at}" for at in range(node.num_vars())]
        ranges = ", ".join(f"{name} in {_range(node.var_sort(at))}" for at, name in enumerate(own))
        word = "forall" if node.is_forall() else "exists"
        return f"({word} {ranges} : {_text(node.body(), names, [*bound, *own])})"
    if type(node).__name__ in ("IntNumRef", "RatNumRef"):
        return f"({node.as_string()})"
    if not node.children() and node.sexpr().startswith("(:var "):
        return bound[-1 - int(node.sexpr().removeprefix("(:var ").rstrip(")"))]
    operator, parts = node.decl().name(), [_text(child, names, bound) for child in node.children()]
    if not parts and node.sort().name() != "Bool" and type(node).__name__ != "AlgebraicNumRef":
        return str(names.setdefault(operator, node.sort()))
    if operator in ("=", "distinct"):
        truths = node.children()[0].sort().name() == "Bool"
        sign = [["=", "iff"], ["!=", "xor"]][operator == "distinct"][truths]
        return f"({' and '.join(f'({a} {sign} {b})' for at, a in enumerate(parts) for b in parts[at + 1 :])})"
    if operator == "-" and len(parts) == 1:
        return f"(-{parts[0]})"
    if operator in _INFIX and parts:
        return f"({f' {_INFIX[operator]} '.join(parts)})"
    if operator in _FORMS:
        return _FORMS[operator].format(*parts)
    raise InputError(f"z3's {operator} cannot be read in a condition")
