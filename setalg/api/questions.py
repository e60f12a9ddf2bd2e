"""Three jobs of the command line, for Python: classify, ask and prove."""

from __future__ import annotations

import os
import re
from typing import Any

from setalg.api.coercion import as_class, as_domain, coerce
from setalg.api.evaluator import Evaluator
from setalg.api.functions import function_named
from setalg.api.kinds import domain_in, fitted
from setalg.api.verdicts import Classification, Verdict
from setalg.api.wrapping import limited
from setalg.errors import InputError, Undecided
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.language.documents import Document, load_document, read_document
from setalg.language.parsing.parser import parse
from setalg.solve import verdict


def classify(concept: Any, hypotheses: Any, *, domain: Any = None) -> Classification:
    """Decide the trichotomy: `.case`, `.member`, `.tree`, `.explain()` and `.certificate`.

    >>> from setalg import N, HypothesisClass
    >>> result = classify({0}, HypothesisClass("{ {1..n} : n >= 1 }", domain=N))
    >>> result.case, result.depth, result.least
    (3, 1, True)
    """
    with limited():
        first, second = coerce([(concept, Subset), (hypotheses, Hypotheses)], domain)
        second = as_class(second)
        first = fitted(first, (Subset,), "the first argument of classify", second.domain)
        return Classification(first, second, function_named("case").applied([first, second]))


def classify_document(evaluator: Evaluator) -> Classification:
    """The trichotomy for a document's c and H."""
    scope = evaluator.scope
    for name in "Hc":
        if name not in scope.document.definitions:
            raise InputError(
                f"{name} is not given", None, f"Define it, with `{name} = ...` in a file or with -{name}."
            )
    scope.check()
    hypotheses, concept = scope.hypotheses("H"), scope.subset("c")
    return Classification(concept, hypotheses, evaluator.decide(parse("case(c, H)", "classify")))


def ask(question: str, /, **definitions: Any) -> Verdict:
    """The value of a question or an expression of the language. `X` among the definitions is the domain.

    >>> ask("depth(c, clos(H))", X="N", H="{ {1..n} : n >= 1 }", c={0}).answer
    1
    """
    if not isinstance(question, str):
        raise InputError(f"a question is a text, and not {type(question).__name__}")
    with limited():
        try:
            return Verdict(evaluator_for(None, definitions).ask(question, checking=True))
        except Undecided as error:
            return Verdict(verdict.Verdict(None, reason=str(error)))


def prove(source: str | os.PathLike[str], /, **definitions: Any) -> dict[str, Verdict]:
    """The verdict on each claim of a file, by its text. `source` is a path, or the text of a file.

    >>> prove("X = N; claim 0 in X; claim 0 in N+")
    {'0 in X': <Verdict: yes>, '0 in N+': <Verdict: no>}
    """
    with limited():
        evaluator = evaluator_for(source, definitions)
        evaluator.scope.check()
    verdicts = {}
    for claim in evaluator.scope.document.claims:
        with limited():
            verdicts[claim.text] = Verdict(evaluator.judge(claim))
    if not verdicts:
        raise InputError("there is no claim to prove", None, "Add a line such as `claim c in Alg(H)`.")
    return verdicts


def evaluator_for(source: str | os.PathLike[str] | None, definitions: dict[str, Any]) -> Evaluator:
    """An evaluator for a path or the text of a file, with further definitions that override its own.

    Those that are texts may mention each other. Other values are made inert on one domain.
    """
    if source is None:
        document = Document()
    elif isinstance(source, str) and not os.path.isfile(source) and re.search(r"claim |[\n=]", source):
        document = read_document(source)
    else:
        document = load_document(source)
    texts = {name: item for name, item in definitions.items() if isinstance(item, str)}
    others = {name: item for name, item in definitions.items() if name not in texts and name != "X"}
    document = document.overridden(texts)
    domain = as_domain(definitions["X"]) if "X" in definitions and "X" not in texts else None
    if domain is None and others and "X" in document.definitions:
        domain = Evaluator(document).scope.domain
    kinds = {"c": (Subset,), "H": (Hypotheses,)}
    values = coerce([(item, kinds.get(name, (Subset, Hypotheses))) for name, item in others.items()], domain)
    domain = domain or next(filter(None, map(domain_in, values)), None)
    return Evaluator(document, domain=domain, values=dict(zip(others, values, strict=True)))
