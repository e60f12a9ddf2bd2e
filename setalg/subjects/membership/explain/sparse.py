"""Words for the hard distributions of a sparse concept."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.logic.formulas import FALSE, TRUE, substitute
from setalg.kernel.rules.membership.sparse import SparseExceptions, section
from setalg.kernel.rules.membership.trichotomy import Hard
from setalg.kernel.values.domain import Subset
from setalg.render.text import At, Spelled, Text, say
from setalg.subjects.sets.explain.progressions import progression_words
from setalg.subjects.wording import explains


@explains(SparseExceptions)
def _sparse_exceptions(rule: SparseExceptions, claim: Hard, premises: tuple[Fact, ...]) -> Iterator[Text]:
    concept, domain = claim.concept, claim.concept.domain
    coordinates, point = section(rule.fixed)
    free = [x.term for x, value in zip(domain.variables, rule.fixed, strict=True) if value is None]
    usual = Subset(domain, substitute(rule.usual, dict(zip(coordinates, free, strict=True))))
    along = dict(zip(coordinates, rule.exceptions.values, strict=False))
    exceptions = progression_words(rule.exceptions, tuple(value.substitute(along) for value in point), domain)
    where = (
        "Along one line, " if len(coordinates) < len(point) else "Far out, " if rule.region != TRUE else ""
    )
    subject = {FALSE: "{c}", TRUE: "what lies outside {c}"}.get(
        rule.usual, "the difference between {c} and {usual}"
    )
    sentence = f"{where}{subject} thins out, but never ends: it holds {{exceptions}}."
    yield say(sentence[0].upper() + sentence[1:], c=concept, usual=Spelled(usual), exceptions=exceptions)
    yield say("Pair each with a point a little further on that has the same remainders and the other label.")
    if rule.pairs:
        pairs = [
            say("${x}$ with ${y}$", x=At(inside, domain), y=At(outside, domain))
            for inside, outside in rule.pairs
        ]
        yield say("    {pairs}, …", pairs=pairs)
    yield say(
        "If the pairs are taken far enough apart, no hypothesis splits more than a fixed number $K$ of them."
    )
    yield say("With equal mass on $n$ pairs, every tree of depth $d$ errs at least $½(1 − K(2^d − 1)/n)$.")
