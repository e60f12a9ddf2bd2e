"""From a sentence to its tokens: words, pieces of mathematics, relation signs and punctuation."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from setalg.language.parsing.spellings import GREEK_WORDS, RELATIONS, SYMBOLS
from setalg.language.proofs.lexicon import roles_of

_PIECE = re.compile(
    r"(?:[A-Za-z]\.)+[A-Za-z]\b\.?|b/c|and/or|w/(?= )|(?:[A-Za-z]{2,}|I(?=['’][a-z]))(?:['’][a-z]+)?(?![\w^])"
    r"|(?:\\(?:sigma|pi|lambda)|[σπλ]) *- *(?=[a-z]{4})"
    r"|\\[A-Za-z]+|\\[{}]|=><=|⇒⇐|<==?>|<->|==?>|=/=|[<>=!/:]=|[<-]-|->|&&|\.\.+|``|''|\d+\.\d+|\w+|\S"
)
_LOGIC = {"and", "or", "not", "implies", "iff", "->", "forall", "exists", "not exists", ":="}
_OPERATORS = {*"+-*/^_×∘∪∩\\△⋃⋂∁&%", "mod", ".."}
_OPENING, _CLOSING = ("(", "[", "{", "\\{"), (")", "]", "}", "\\}")
_QUOTES = {'"': '"', "“": "”", "``": "''", "`": "`"}
_CONTRACTED = {"ll": "will", "ve": "have", "re": "are", "m": "am", "d": "would"}
_IRREGULAR = {
    "cannot": "can not",
    "can't": "can not",
    "won't": "will not",
    "let's": "let us",
    "cant": "can not",
    "thats": "that is",
    "theres": "there is",
    **{f"{verb}nt": f"{verb} not" for verb in ("is", "are", "was", "do", "does")},
}


class Token(NamedTuple):
    """`word` is its form in the lexicon. A sign of logic, such as ∧, is the word for it.

    A "group" is mathematics in one pair of brackets or quotation marks, which may turn out to hold prose.
    """

    kind: Literal["word", "math", "group", "sign", "mark", "end"]
    word: str
    start: int
    end: int
    opens: bool = False
    """Whether it begins with an operator, so that it goes on from the piece before."""
    dangles: bool = False
    """Whether it ends with an operator, so that another piece must follow."""


@lru_cache(maxsize=64)
def tokens_of(text: str, start: int, end: int) -> tuple[Token, ...]:
    """The tokens of a stretch of text, which close with an "end".

    >>> [token.word for token in tokens_of("So f(x) isn't in A∪B", 0, 20)]
    ['so', 'f(x)', 'is', 'not', 'in', 'A∪B', '']
    """
    tokens: list[Token] = []
    for token in _pieces(text, start, end):
        if tokens and _is_glued(tokens[-1], token):
            first = tokens.pop()
            token = Token(
                "math", text[first.start : token.end], first.start, token.end, first.opens, token.dangles
            )
        tokens.append(token)
    tokens.append(Token("end", "", end, end))
    return (*_in_context(tokens), tokens[-1])


def _pieces(text: str, start: int, end: int) -> Iterator[Token]:
    while found := _PIECE.search(text, start, end):
        piece, (first, start) = found[0], found.span()
        symbol = " ".join(SYMBOLS.get(piece, ()))
        if piece in _OPENING or piece in _QUOTES:
            start = _end_of_group(text, found, end)
            yield Token("math" if "{" in piece else "group", text[first:start], first, start)
        elif piece[1:] and piece.rstrip().endswith("-") and piece[0] in "\\σπλ":
            letter = piece.strip("\\- ")
            yield Token("word", GREEK_WORDS.get(letter, letter), first, start)
        elif _is_word(piece):
            yield from (Token("word", word, first, start) for word in _words(piece))
        elif piece in ("=><=", "⇒⇐"):
            yield Token("word", "contradiction", first, start)
        elif symbol in _LOGIC or piece in ("∴", "∵", "\\therefore", "\\because"):
            yield from (Token("word", word, first, start) for word in (symbol or piece).split())
        elif symbol.removeprefix("not ") in RELATIONS and piece != "|":
            yield Token("sign", symbol, first, start)
        elif piece in (",", ":", ".", "—"):
            yield Token("mark", piece.replace("—", ","), first, start)
        else:
            yield Token("math", piece, first, start, symbol in _OPERATORS, symbol in _OPERATORS)


def _is_word(piece: str) -> bool:
    return (
        len(piece) > 1
        and piece[0].isalpha()
        and all((c.isascii() and c.isalpha()) or c in "./'’" for c in piece)
    )


def _words(piece: str) -> list[str]:
    """A word in small letters, or the two words of a contraction."""
    word = piece.lower().replace("’", "'").replace(".", "")
    stem, _, ending = word.partition("'")
    stem = "I" if stem == "i" else stem
    if word in _IRREGULAR:
        return _IRREGULAR[word].split()
    if ending == "t":
        return [stem[:-1], "not"]
    if ending == "s" and stem in ("it", "that", "there", "what", "here", "which"):
        return [stem, "is"]
    return [stem, _CONTRACTED[ending]] if ending in _CONTRACTED else [stem]


def _end_of_group(text: str, opening: re.Match[str], end: int) -> int:
    if closing := _QUOTES.get(opening[0]):
        at = text.find(closing, opening.end(), end)
        return opening.end() if at < 0 else at + len(closing)
    depth = 0
    for piece in _PIECE.finditer(text, opening.start(), end):
        depth += (piece[0] in _OPENING) - (piece[0] in _CLOSING)
        if not depth:
            return piece.end()
    return end


def _is_glued(first: Token, second: Token) -> bool:
    """Whether two pieces with no space between them are one piece of mathematics, as in f(x) or 2km."""
    if first.end != second.start or not {first.kind, second.kind} <= {"math", "group", "word"}:
        return False
    if first.kind == "word":
        is_call = second.word[0] in "([" and first.word.isalpha() and first.word not in (*_LOGIC, "in")
        return is_call or (second.opens and second.word != "-" and not roles_of(first.word))
    return (
        second.kind != "word"
        or not roles_of(second.word)
        or (first.dangles and len(second.word) == 2 and first.word != "-")
    )


def _in_context(tokens: list[Token]) -> Iterator[Token]:
    """Tell hyphens, dashes and "divides" from the operators that look the same, and "A" from a name."""
    before = tokens[-1]
    for token, after in pairwise(tokens):
        spaced = before.end < token.start and token.end < after.start
        if token.word == "-" and before.kind == after.kind == "word" and not spaced:
            continue
        is_suffix = before.kind == "word" and before.end == token.start and token.word[0] == "-"
        if is_suffix and token.word[1:].isalpha():
            token = Token("word", token.word[1:], token.start + 1, token.end)
        elif token.word in ("-", "–", "--") and _is_dash(before, after, tokens):
            token = Token("mark", ",", token.start, token.end)
        elif token.word == "|" and spaced and before.kind in ("math", "group") and not before.dangles:
            is_column = after.kind == "word" and roles_of(after.word)
            token = token._replace(kind="mark", word=",") if is_column else token._replace(kind="sign")
        elif token.word == "&" and _joins_statements(tokens, tokens.index(token)):
            token = Token("word", "and", token.start, token.end)
        elif token.kind == "word" and _is_product(before, token, after):
            token = token._replace(kind="math")
        elif token.word == "A" and before.kind == "end" and _may_follow_article(after):
            token = token._replace(word="a")
        yield token
        before = token


def _joins_statements(tokens: list[Token], at: int) -> bool:
    """Whether a & is the "and" of "x ∈ A & x ∈ B" or "A ⊆ B & B ⊆ C", and no intersection."""
    before, (after, verb, *_) = tokens[at - 1], (*tokens[at + 1 :], tokens[-1])
    is_subject = verb.kind == "sign" or verb.word in ("in", "not", "is", "subset")
    return is_subject and (after.word.lstrip("(").islower() or after.word == before.word)


def _is_product(before: Token, token: Token, after: Token) -> bool:
    """Whether a word such as "be" or "an" is two factors, as in "c = be" or "an + b"."""
    is_reason = token.word == "by" and after.kind == "word" and after.word not in ("and", "for", "so")
    is_operand = (before.word in ("==", "+", "|") and not is_reason) or after.word in ("+", "==")
    if token.word == "st":
        return is_operand or after.kind == "sign" or after.word in ("in", "is")
    is_operand |= after.kind == "sign" and after.word == "in"
    return is_operand and token.word in ("am", "an", "as", "at", "be", "by", "my", "do", "us")


def _is_dash(before: Token, after: Token, tokens: list[Token]) -> bool:
    following = tokens[tokens.index(after) + 1] if after.word == "a" else after
    is_prose = following.kind == "word" and bool(roles_of(following.word) or following.word == "de")
    return (before.kind in ("end", "mark") and after.start > before.end + 2) or (
        is_prose and (following is after or "contradiction" in roles_of(following.word))
    )


def _may_follow_article(token: Token) -> bool:
    roles = roles_of(token.word)
    after_a_name = {"auxiliary", "relation", "operator", "and", "or", "has", "property", "adverb", "not"}
    return bool(roles & {"talk", "topic", "similar"}) and not roles & after_a_name
