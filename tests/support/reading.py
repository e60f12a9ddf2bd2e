"""Short ways to write the values that tests need."""

import json
from pathlib import Path

from setalg.kernel.rules.membership.trichotomy import Member
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.language.reading import read_class, read_domain, read_set


def pair(X, H, c, **_):
    """The concept and the class."""
    domain = read_domain(X)
    return read_set(c, domain), read_class(H, domain)


def rows(name):
    return json.loads((Path(__file__).parents[1] / "cases" / f"{name}.json").read_text(encoding="utf-8"))


def memberships(verdict, hypotheses):
    """What a classification proved, under the keys of the case files."""
    known = {s.family: s.holds for fact in verdict.facts if isinstance(s := fact.statement, Member)}
    families = {
        "sigma(H)": Sigma(hypotheses),
        "Alg(clos(H))": Algebra(Closure(hypotheses)),
        "Alg(H)": Algebra(hypotheses),
    }
    return {name: known.get(family) for name, family in families.items()}
