"""The public names, signatures and attributes. What `surface.txt` lists must work in every later release."""

import dataclasses
import inspect
import pickle
import re
from pathlib import Path

import setalg
from setalg.api.function import Function
from setalg.api.functions import TOPICS

NAMES = sorted([*setalg.__all__, "OptimalTreeClassifier", "inf", "max", "min"])
ONLY_RETURNED = {"Certificate", "Classification", "Family", "TableFit", "Verdict"}
DOCS = Path(__file__).parents[2] / "docs"


def _call(function):
    signature = inspect.signature(function)
    plain = [one.replace(annotation=one.empty) for one in signature.parameters.values() if one.name != "self"]
    return str(inspect.Signature(plain))


def _members(kind):
    """Each public attribute that setalg defines, with what its annotation is read from."""
    own = [base for base in kind.__mro__ if base.__module__.startswith("setalg.")]
    found = {name: inspect.getattr_static(kind, name) for base in own for name in vars(base)}
    if dataclasses.is_dataclass(kind):
        found |= dict.fromkeys(field.name for field in dataclasses.fields(kind))
    # scikit-learn adds the set_*_request methods.
    return {name: found[name] for name in sorted(found) if not re.fullmatch(r"_.*|set_\w+_request", name)}


def _returned(item):
    """The classes of setalg that a function gives, or that an attribute or a method of a class does."""
    if inspect.isclass(item):
        notes = (
            [field.type for field in dataclasses.fields(item) if field.name[0] != "_"]
            if dataclasses.is_dataclass(item)
            else []
        )
        methods = (getattr(member, "fget", member) for member in _members(item).values())
        notes += [getattr(method, "__annotations__", {}).get("return", "") for method in methods]
    else:
        notes = [item.__annotations__.get("return", "")] if inspect.isfunction(item) else []
    module = vars(inspect.getmodule(item))
    kinds = (module.get(word) for note in notes for word in re.findall(r"\w+", str(note)))
    classes = (kind for kind in kinds if inspect.isclass(kind) and not issubclass(kind, str))
    return [kind for kind in classes if kind.__module__.startswith("setalg.")]


def _surface():
    items = [getattr(setalg, name) for name in NAMES]
    lines = [
        name + (_call(item) if callable(item) and name not in ONLY_RETURNED and not _is_error(item) else "")
        for name, item in zip(NAMES, items, strict=True)
    ]
    pending, classes = [Function, *filter(callable, items)], set()
    while pending:
        if inspect.isclass(item := pending.pop()):
            classes.add(item)
        pending += [kind for kind in _returned(item) if kind not in classes]
    for kind in sorted(classes, key=lambda kind: kind.__name__):
        for name, member in _members(kind).items():
            is_method = inspect.isfunction(member) or isinstance(member, classmethod)
            lines.append(f"{kind.__name__}.{name}{_call(getattr(kind, name)) if is_method else ''}")
    return lines


def _is_error(item):
    return inspect.isclass(item) and issubclass(item, Exception)


def test_the_surface_is_the_recorded_one():
    assert _surface() == Path(__file__).with_name("surface.txt").read_text(encoding="utf-8").splitlines()


def test_the_reference_names_everything_public():
    quoted = " ".join(re.findall(r"`([^`\n]+)`", (DOCS / "python.md").read_text(encoding="utf-8")))
    wanted = {word for line in _surface() for word in line.partition("(")[0].split(".")}
    assert wanted - set(re.findall(r"\w+", quoted)) == set()


def test_the_language_and_python_share_their_functions():
    shared = {name for name in NAMES if isinstance(getattr(setalg, name), Function)}
    assert shared == set(TOPICS)
    assert pickle.loads(pickle.dumps(setalg.VC)) is setalg.VC
