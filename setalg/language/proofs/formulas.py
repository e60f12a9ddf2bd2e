"""The mathematics inside a sentence. Prose such as "x lies in both A and B" is put into the language."""

from __future__ import annotations

import re
from dataclasses import dataclass

from setalg.errors import Place
from setalg.language.parsing.parser import Parser
from setalg.language.proofs.layout import Span
from setalg.language.proofs.moves import Formula
from setalg.language.source import Source

NAME = r"(?:[^\W\d_](?:_?\d+|_\{\d+\}|[₀-₉]+)?'*|\\(?:var)?(?:epsilon|delta|omega|alpha|beta))(?![\w(])"

_IN = r"(?:∈|\\in\b|\bin\b)"
_SUBJECT = r"(?<![\w)])(?P<x>[^\W\d_]\w?'*(?:\([^()]*\))?|\([^()]*\))"
_SET = r"(?:(?!\b(?:and|or|nor|but|is|in|not|for|implies|iff)\b|\\(?:not)?in\b|\\su[bp]set|\\neq?\b)[^∈∉=⊆⊂≠<>≤≥,:|])+"
_END = r"(?=$|,| (?:and|or|but)\b)"

_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\s+", " "),
        (r" (?:also|still|indeed|actually|certainly|clearly|necessarily|then(?= (?:in|an?) ))\b", ""),
        (r" (?:holds|is true|as well|too|again)$", ""),
        (r"\b(?:isn't|cannot be|can't be|can not be|must not be)\b", "is not"),
        (r"\b(?:must|has to|would|will) be\b", "is"),
        (r"\b(?:does not|doesn't|do not|cannot|can't) (?:belong to|lie in)\b", "not in"),
        (r"\b(?:must )?(?:belongs? to|lies? in)\b", "in"),
        (r"\b(?:is|are) (not )?(?:in|(?:an? )?(?:element|member)s? of)\b", r"\1in"),
        (r"\bdoes not equal\b", "!="),
        (r"\bequals\b", "="),
        (r"\bone-to-one\b|\ban injection\b", "injective"),
        (r"\bonto\b|\ba surjection\b", "surjective"),
        (r"\bthe empty set\b", "∅"),
        (r"\b(?:[Tt]he )?(?:left[- ]hand side|left side|LHS)\b", "LHS"),
        (r"\b(?:[Tt]he )?(?:right[- ]hand side|right side|RHS)\b", "RHS"),
        (r"\bthe complement of (\w+)", r"complement(\1)"),
        (r" (?:has|contains) no elements?\b", " = ∅"),
        (r"\b[Ff]or any\b", "for all"),
        (r"\b(?:For|There)\b", lambda found: found[0].lower()),
        (r"\b(there (?:is|are|exists?)(?: no)?|for (?:some|all|every|each)) (?:(?:some|an?|at least one) )?"
         r"(?:(?:element|point|set|index)s? )?(?=[^\W\d](?:\b|_|\d))(?!in\b)", r"\1 "),
        (r"\b(there (?:is|exists)) (?:some|an?) (?=integer|natural|real)", r"\1 "),
        (r"\b(?:for which|satisfying)\b", "such that"),
        (r"^(?:[Ee]very|[Ee]ach|[Aa]ny|[Aa]ll) (?:element|member)s? of (.+?) in (.+)$", r"\1 ⊆ \2"),
        (rf"{_SUBJECT} (?:not in|∉) (?:either (?P<a>{_SET}) or|(?P<c>{_SET}) nor(?: in)?) (?P<b>{_SET}){_END}",
         r"(\g<x> ∉ \g<a>\g<c> and \g<x> ∉ \g<b>)"),
        (rf"{_SUBJECT} (?:in neither|is neither in) (?P<a>{_SET}) nor (?:in )?(?P<b>{_SET}){_END}",
         r"(\g<x> ∉ \g<a> and \g<x> ∉ \g<b>)"),
        (rf"{_SUBJECT} not in both (?P<a>{_SET}) and (?P<b>{_SET}){_END}", r"not (\g<x> ∈ \g<a> and \g<x> ∈ \g<b>)"),
        (r"\b[Nn]either (.+) nor (.+)", r"not (\1) and not (\2)"),
        (r"\b(?:[Ee]ither|[Bb]oth) | \(or both\)|,? or both\b", ""),
        (r", (and|or|but) ", r" \1 "),
        (rf"{_SUBJECT}(?P<first> ?(?:not in|∉|\\notin|{_IN}) ?{_SET} (?:and|or|but)) (?:it )?(?P<second>(?:not )?in )",
         r"\g<x>\g<first> \g<x> \g<second>"),
        (rf"{_SUBJECT}(?P<first> ?{_IN} ?{_SET} (?:and|or)) (?P<b>[A-Z]){_END}(?! and \w are)",
         r"\g<x>\g<first> \g<x> ∈ \g<b>"),
        (r"^((?:there (?:is|exists?)|exists|∃|\\exists)(?: no)? ?(?:(?! such that| with | and | where "
         r"|s\.t\.)[^:,.(]|\((?![^()]*[∈=])|(?<=\w),(?= ?\w ?(?:[,∈]|in)))+)$", r"\1 : true"),
        (r"^[Ii]t is (?:not the case|not true|false) that (.+)", r"not (\1)"),
        (r"^(.+) is false$", r"not (\1)"),
        (r"\b[Ii]f (?!and only)(.+?),? then (.+)", r"((\1) implies (\2))"),
    )
]  # fmt: skip
_SHARED = re.compile(rf"(?:^|(?<= and ))(?P<all>(?:[^\W\d]\w?'*(?:\(\w+\))?(?:, ?| and ))+[^\W\d]\w?'*(?:\(\w+\))?)"
                     rf"(?P<said> ?(?:{_IN}|∉|\\notin\b|⊆|\\subseteq\b){_SET}){_END}")  # fmt: skip


@dataclass(frozen=True, eq=False)
class _Excerpt(Source):
    """A formula's own text. Its errors point into the line from which it was taken."""

    span: Span

    def place(self, start: int, end: int) -> Place:
        at = self.span.text.find(self.text)
        if at < 0:
            return self.span.place
        return self.span.source.place(self.span.start + at + start, self.span.start + at + end)


def formula(span: Span, text: str | None = None, *, prose: bool = True) -> Formula:
    """The formula that a span holds, or that `text` says in its place.

    >>> formula(Span(Source("proof", ""), 0, "x lies in A but not in B")).text
    'x in A but x not in B'
    """
    said = span.text if text is None else text
    said = in_the_language(said) if prose else said
    return Formula(said, Parser(_Excerpt(span.source.name, said, span)).whole_text(), span.place)


def reworded(original: Formula, text: str) -> Formula:
    """Another formula, whose errors point where those of `original` do."""
    source = original.node.source
    assert isinstance(source, _Excerpt)
    return Formula(text, Parser(_Excerpt(source.name, text, source.span)).whole_text(), original.place)


def in_the_language(text: str) -> str:
    """The text with its turns of prose replaced."""
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return _SHARED.sub(_each, text).strip()


def _each(found: re.Match[str]) -> str:
    """`x, y ∈ A` says the same of each."""
    before = found.string[: found.start()]
    if re.search(r"\b(?:for|exists?|there|forall)\b|[∀∃{]", before):
        return found[0]
    return " and ".join(subject + found["said"] for subject in re.split(r", ?| and ", found["all"]))
