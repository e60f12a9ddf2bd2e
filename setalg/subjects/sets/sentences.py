"""Closed first-order sentences."""

from __future__ import annotations

from setalg.errors import Rejected, Undecided
from setalg.kernel.facts import prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE, Formula, all_of, negate
from setalg.kernel.logic.smtlib import script
from setalg.kernel.logic.solver import needs_automata, satisfiable
from setalg.kernel.rules.sets.rewriting import Holds, Rewrite, Valid, counterexamples, plain
from setalg.solve.elimination import Eliminator
from setalg.solve.verdict import Verdict, reason_for
from setalg.subjects.sets import work


def sentence(claim: Holds) -> Verdict[bool]:
    """Whether a sentence is true. The fact is that it holds, or that its negation does."""
    options = ((True, claim), (False, Holds(negate(claim.sentence))))
    try:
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


def _valid(formula: Formula) -> bool:
    return (
        formula == TRUE
        or budget.attempt(lambda: satisfiable(counterexamples(formula)), work.SENTENCE) is False
    )
