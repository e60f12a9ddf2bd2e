"""A bound variable of a certificate may have almost any name, but never that of a variable which logic/ makes up."""

import pytest

from setalg.api.saving import to_json
from setalg.errors import Rejected
from setalg.kernel.certificate import check_json
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic.formulas import FALSE, TRUE, Exists, all_of, le, lt, negate
from setalg.kernel.logic.smtlib import Writer
from setalg.kernel.logic.terms import Sort, Var, apply, floor
from setalg.kernel.rules.sets.rewriting import Elimination, Holds, Rewrite, Valid

X, Y, Z = Var("x", Sort.R), Var("y", Sort.Z), Var("z", Sort.Z)


def made_up(formula):
    """The variables that the solver is given beyond those of the formula."""
    writer = Writer()
    writer.assertion(formula)
    return sorted(set(writer.symbols) - {X, Y, Z})


def refused(sentence, *eliminations):
    """Require that no certificate rewrites the false sentence to a true one."""
    forged = Fact(Holds(sentence), Rewrite(eliminations), (prove(Holds(TRUE), Valid()),))
    with pytest.raises(Rejected):
        check_json(to_json([forged]))


def test_a_bound_variable_cannot_be_the_witness_of_a_quantifier():
    (w,) = made_up(Exists(Z, lt(Z.term, Y.term)))
    between = Exists(Z, all_of([lt(w.term, Z.term), lt(Z.term, Y.term)]))
    refused(negate(Exists(w, Exists(Y, between))), Elimination(Y, between, (), FALSE))


def test_a_bound_variable_cannot_be_a_half_of_a_real():
    (whole,) = (half for half in made_up(le(floor(X.term), Y.term)) if half.sort is Sort.Z)
    below = lt(floor(X.term), whole.term)
    refused(negate(Exists(whole, Exists(X, below))), Elimination(X, below, (), FALSE))


@pytest.mark.parametrize("name", ["#start0", "(start)0"])
def test_a_bound_variable_cannot_be_the_start_of_a_power(name):
    scale = Var(name, Sort.R)
    positive = Exists(Y, lt(0, scale.term * apply("power", 2, Y.term)), often=True)
    refused(negate(Exists(scale, negate(positive))))
