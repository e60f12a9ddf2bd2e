"""Closed first-order sentences."""

from __future__ import annotations

from setalg.errors import Rejected, Undecided
from setalg.kernel.facts import prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import FALSE, TRUE, Exists, Formula, all_of, atoms, negate
from setalg.kernel.logic.smtlib import script
from setalg.kernel.logic.solver import needs_automata, satisfiable
from setalg.kernel.rules.sets.rewriting import Holds, Rewrite, Valid, counterexamples, plain
from setalg.solve.elimination import Eliminator
from setalg.solve.verdict import Verdict, reason_for
from setalg.subjects.sets import work

_MANY_VARIABLES = 8
"""With so many, the solver is first asked for a counterexample, as that needs none of them eliminated."""


def sentence(claim: Holds) -> Verdict[bool]:
    """Whether a sentence is true. The fact is that it holds, or that its negation does."""
    options = ((True, claim), (False, Holds(negate(claim.sentence))))
    try:
        for answer, option in options if _depth(claim.sentence) >= _MANY_VARIABLES else ():
            if _valid(option.sentence):
                return Verdict(answer, (prove(option, Valid()),))
        eliminator = Eliminator()
        for answer, option in options:
            simple = plain(option, eliminator)
            if _valid(simple.sentence):
                fact = prove(simple, Valid())
                rewrite = Rewrite(tuple(eliminator.eliminations))
                return Verdict(answer, (fact if simple == option else prove(option, rewrite, fact),))
        if needs_automata(simple.sentence):
            satisfiable(simple.sentence)  # This raises the reason.
        # Writing the sentence down for the solver raises the reason, if it is an unsupported part.
        script(all_of([simple.sentence, negate(simple.sentence)]))
        return Verdict(None, reason="the solver could neither prove nor refute the sentence")
    except (Undecided, Rejected) as error:
        return Verdict(None, reason=reason_for(error))


def _depth(formula: Formula) -> int:
    """The most quantifiers that stand one within the other."""
    return max((1 + _depth(atom.body) for atom in atoms(formula) if isinstance(atom, Exists)), default=0)


def _valid(formula: Formula) -> bool:
    if formula in (TRUE, FALSE):
        return formula == TRUE
    return budget.attempt(lambda: satisfiable(counterexamples(formula)), work.SENTENCE) is False
