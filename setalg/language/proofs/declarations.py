"""The words that give names their ranges: "x be an element of A with P", and the "with k ∈ ℤ" after a statement."""

from __future__ import annotations

import re

from setalg.language.proofs.clauses import GROUP, NAMES, QUANTIFIER, statements
from setalg.language.proofs.formulas import canonical
from setalg.language.proofs.layout import Span
from setalg.language.proofs.moves import Formula
from setalg.language.proofs.patterns import NAME

_FURTHER_NAMES = re.compile(rf"(?:,|\band\b)\s*({NAMES.pattern})\s*(?:∈|\\in\b|in\b|⊆|\\subseteq|be\b)")
_DESCRIPTIONS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\s+", " "),
        (r", and (?=\w\b)", ", "),
        (r"\bdenote\b|\b(?:is|are)(?= such that)", "be"),
        (r"\b(?:but fixed|ordered) | (?:that|which) (?=belongs|lies|is in)(?:belongs to|lies|is)",
         lambda found: "" if found[0][0] != " " else " in" * ("to" in found[0])),
        (rf"^({NAME})( ?(?:[≥>]|>=|\\geq?) ?\d+) be (.+)", r"\1 be \3, \1\2"),
        (r"\b(be|is) (?:an? |any |some |two )?(?:arbitrary |fixed |given )*(?:(?:element|member|point"
         r"|pair)s? (?:of|in)|sets? in)\b", "in"),
        (r"\bbe (?:an? |any )?(?:arbitrary )?subsets? of\b", "⊆"),
        (r",? ?\(?\b(?:be (?:an? |any )?)?(?:arbitrar(?:y|ily)|given|fixed)(?: (?:element|set|point)s?)?\)?(?=$|,"
         r"| and| with| such)", ""),
        (r" be (?:an? |any )?(?:element|set|point)s?(?=$| with| such)", ""),
        (r"\bbe (?:any|an arbitrary)\b", "is a"),
        (r" be (?=in\b|such that)", " "),
        (r"\bbe\b", "is"),
        (rf"^({NAMES.pattern}) (?:of|from|belonging to) ", r"\1 in "),
    )
]  # fmt: skip
SUCH_THAT = re.compile(
    r",?\s*(?:\b(?:such that|so that|with|where|satisf(?:y|ies|ying)|for which)\b|s\.t\.|:)\s*"
)
WHERE = re.compile(r",?\s+(?:where|with)\s+")
_RANGING = re.compile(
    rf"(?:some\s+(?:integers?\s+)?)?({NAME})(?:\s*(?:,|and)\s*{NAME})*\s*(?:(?<=\s\w)$|∈|\\in\b|(?:is |are )?"
    rf"(?:in|an?|some|integers?)\b)"
)


def declaration(span: Span, kind: str | None) -> tuple[tuple[tuple[str, ...], ...], str]:
    """The names after a "let", and the condition on them. `kind` is a word such as "integer" that stood before them.

    The names in one group are the coordinates of a tuple.
    """
    text = span.text
    for pattern, replacement in _DESCRIPTIONS:
        text = pattern.sub(replacement, text)
    such_that = SUCH_THAT.search(Span(span.source, 0, text).outer)
    ranges = Span(span.source, 0, text[: such_that.start()] if such_that else text)
    leading = NAMES.match(text)
    assert leading is not None
    listed = [leading[0], *_FURTHER_NAMES.findall(ranges.outer, leading.end())]
    written = (group for part in listed for group in re.findall(rf"(?<!\w){GROUP}", part))
    groups = tuple(dict.fromkeys(tuple(map(canonical, re.findall(NAME, group))) for group in written))
    said = [part.text for part in statements(ranges) if not NAMES.fullmatch(part.text)]
    said += [f"{name} is {kind}" for group in groups for name in group if kind]
    if such_that:
        said.append(f"({text[such_that.end() :]})" if said else text[such_that.end() :])
    return groups, " and ".join(said)


def for_some(statement: Span, ranging: Span) -> str:
    """The statement, for some values in the range that the words give."""
    kinded = re.fullmatch(
        r"(.+?) (?:is |are )?(?:an? |some )?((?:integer|natural number|real number)s?)", ranging.text
    )
    names = f"{kinded[2]} {kinded[1]}" if kinded else ranging.text.removeprefix("some ")
    return f"{statement.text} for some {names}"


def ranges_over(ranging: Span, statement: Span | Formula) -> bool:
    """Whether words such as "k ∈ ℤ" give the range of a name in the statement."""
    found = _RANGING.match(ranging.text)
    return bool(found and re.search(rf"(?<![^\W\d_]){re.escape(found[1])}\b", statement.text))


def existential(span: Span) -> str | None:
    """ "x = 2k with k ∈ ℤ" as "x = 2k for some k ∈ ℤ"."""
    where = None if QUANTIFIER.search(span.outer) else WHERE.search(span.outer)
    if where and ranges_over(ranging := span.cut(where.end()), statement := span.cut(0, where.start())):
        return for_some(statement, ranging)
    return None
