"""The certificates of tests/fixtures, and the script that adds one for each rule that has none.

    python -m tests.support.fixtures [TESTS...]

runs the tests, watches what the kernel proves, and saves a few small uses of each such rule as one certificate.
It never replaces a file: a released fixture stays as it is, since later releases must still read it.
To remake one that is not released yet, delete its file first.
"""

import json
import sys
from collections import defaultdict
from dataclasses import fields, is_dataclass, replace
from fractions import Fraction
from pathlib import Path

import pytest

from setalg.api.saving import to_json
from setalg.errors import SetalgError
from setalg.kernel.certificate import VERSION, check_json
from setalg.kernel.facts import RULES, Fact
from setalg.kernel.logic.budget import allowance, time_limit
from setalg.kernel.logic.formulas import Among, And, Compare, Divides, Exists, Or
from setalg.kernel.logic.terms import Term, Var
from setalg.kernel.reading.nodes import Numeral
from setalg.kernel.rules.questions.answer import Answer, holds
from setalg.kernel.rules.questions.function_value import FunctionValue
from setalg.kernel.values.domain import Axis, Domain
from setalg.kernel.wellformed import domain_of, values_in
from tests.support.index import load_rules

FIXTURES = Path(__file__).parents[1] / "fixtures"
_WATCHED, _KEPT, _SHORT, _WORK = 200, 3, 2500, 300_000


def certificates():
    """The path of each certificate, of every version of the format."""
    return sorted(FIXTURES.glob("v*/certificates/*.json"))


def pinned(path):
    """The statements that a fixture proved when it was made."""
    lines = (path.parents[1] / "statements.txt").read_text(encoding="utf-8").splitlines()
    return [line.partition(": ")[2] for line in lines if line.startswith(f"{path.stem}: ")]


def spelled(statement):
    """A statement in a plain form of its own, which stays the same when the product's wording changes."""
    domains = [f" on {_spelled(domain_of(value))}" for value in values_in(statement)]
    return _spelled(statement) + "".join(domains[:1])


def _spelled(item):
    match item:
        case And(parts) | Or(parts):
            word, empty = (" and ", "true") if isinstance(item, And) else (" or ", "false")
            return f"({word.join(map(_spelled, parts))})" if parts else empty
        case Compare(value, relation):
            return f"{_spelled(value)} {relation} 0"
        case Divides() | Among() | Exists() if not item.holds:
            return f"not {_spelled(type(item)(**{**_fields(item), 'holds': True}))}"
        case Term():
            return repr(item)
        case Var(name, sort):
            return f"{name}:{sort}"
        case Axis(sort, names):
            return f"{sort}{list(names) or ''}"
        case tuple() | frozenset():
            return f"[{', '.join(map(_spelled, item if isinstance(item, tuple) else sorted(item)))}]"
    if not is_dataclass(item):
        return str(item)
    parts = (_spelled(part) for part in _fields(item).values() if not isinstance(part, Domain))
    return f"{getattr(item, 'name', type(item).__name__)}({', '.join(parts)})"


def _fields(item):
    return {field.name: getattr(item, field.name) for field in fields(item) if field.compare}


def opposite(claim):
    """A statement that contradicts the given one, if a single field can say so."""
    if hasattr(claim, "holds"):
        return replace(claim, holds=not claim.holds)
    if isinstance(claim, Answer):
        if isinstance(claim.value, Numeral):
            return replace(claim, value=Numeral(claim.value.value + 1))
        return None if claim.truth is None else holds(claim.reading, not claim.truth)
    if isinstance(claim, FunctionValue) and not isinstance(claim.value, (Fraction, Term, int)):
        return None
    if isinstance(getattr(claim, "value", None), bool):
        return replace(claim, value=not claim.value)
    if hasattr(claim, "relation") and claim.value is not None:
        relation, step = ("<=", -1) if claim.relation == ">=" else (">=", 1)
        return replace(claim, relation=relation, value=claim.value + step)
    exact = [name for name in ("count", "depth", "value", "edge", "loss") if hasattr(claim, name)]
    return replace(claim, **{exact[0]: (getattr(claim, exact[0]) or 0) + 1}) if exact else None


def _variety(fact):
    """What sets one use of a rule apart from another: its switches, and the kinds of what it is about."""
    values = [*_fields(fact.statement).values(), *_fields(fact.rule).values()]
    kinds = tuple(value if isinstance(value, (bool, str)) else type(value).__name__ for value in values)
    sorts = {axis.sort for value in values_in(fact.statement) for axis in domain_of(value).axes}
    return fact.statement.name, kinds, frozenset(sorts)


def _proved_by(tests):
    """The facts that the tests prove, by rule."""
    seen, build = defaultdict(dict), Fact.__init__

    def watch(fact, statement, rule, premises):
        build(fact, statement, rule, premises)
        if rule is not None and len(seen[rule.name]) < _WATCHED:
            seen[rule.name].setdefault(statement, fact)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Fact, "__init__", watch)
        pytest.main(["-q", "--tb=no", "-p", "no:cacheprovider", *tests])
    return seen


def _is_quick(fact):
    """Whether the fact's certificate passes, with little work. Tests also make facts from assumed premises."""
    try:
        with time_limit(5), allowance(_WORK):
            return bool(check_json(to_json([fact])))
    except (SetalgError, AttributeError):
        return False


def _chosen(facts):
    """The first short use of each of a few varieties; failing that, the shortest use."""
    lengths = {fact: len(to_json([fact])) for fact in facts if _is_quick(fact)}
    varieties = {}
    for fact in [fact for fact in lengths if lengths[fact] <= _SHORT] or sorted(lengths, key=lengths.get)[:1]:
        varieties.setdefault(_variety(fact), fact)
    return list(varieties.values())[:_KEPT]


def lacking():
    """The rules that end no proof in a fixture."""
    load_rules()
    documents = (json.loads(path.read_bytes()) for path in certificates())
    return RULES.keys() - {each["steps"][at]["rule"]["kind"] for each in documents for at in each["proves"]}


def _forget_deleted(folder):
    path = folder / "statements.txt"
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True) if path.exists() else []
    kept = (line for line in lines if (folder / "certificates" / f"{line.partition(':')[0]}.json").exists())
    path.write_text("".join(kept), encoding="utf-8")


def main(tests):
    folder, wanted = FIXTURES / f"v{VERSION}", lacking()
    (folder / "certificates").mkdir(parents=True, exist_ok=True)
    _forget_deleted(folder)
    for rule, facts in sorted(_proved_by(tests).items()):
        if rule in wanted and (chosen := _chosen(facts.values())):
            with open(folder / "certificates" / f"{rule}.json", "x", encoding="utf-8") as file:
                file.write(to_json(chosen))
            with open(folder / "statements.txt", "a", encoding="utf-8") as file:
                file.writelines(f"{rule}: {spelled(fact.statement)}\n" for fact in chosen)
    print(f"Rules without a fixture: {', '.join(sorted(lacking())) or 'none'}")


if __name__ == "__main__":
    main(sys.argv[1:] or ["tests/kernel"])
