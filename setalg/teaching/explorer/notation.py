"""The notation that the page keeps at hand, and what its editor completes."""

from __future__ import annotations

import re

from setalg.api.functions import TOPICS
from setalg.language.parsing.spellings import BLACKBOARD, GREEK, PROPERTIES, SYMBOLS
from setalg.language.resolving import names, prelude

NOTATION = {
    "Lines": {
        "X = N": "the domain: N, Z, Q, R, R^2, {0,1}^3 or {red, green}",
        "H = { {1..n} : n >= 1 }": "the hypothesis class",
        "c = {0}": "the concept. With H, it is classified.",
        "A = {2k : k in N}": "any other definition",
        "B_n = {0..n}": "a sequence, used as B_3",
        "claim 4 in A": "a statement to prove or refute",
        "size(A)": "a question on a line of its own",
        "# A remark": "prose",
    },
    "Sets": {
        "{1, 5, 9}": "a list",
        "{3..7}": "the integers from 3 to 7",
        "[0, 2)": "an interval",
        "{x : x % 3 == 1 and x > 5}": "the points with a property",
        "A ∪ c": "union, typed as union or \\cup",
        "A ∩ c": "intersection, typed as intersect or \\cap",
        "A ∖ c": "difference, typed as minus or \\setminus",
        "A^c": "the complement in X",
        "limit(H)": "the limit of a sequence; also limsup and liminf",
    },
    "Classes": {
        "{ {a..b} : a, b in N, a <= b }": "a class with parameters",
        "c in Alg(H)": "Alg(H): all that a finite tree over H can say",
        "c in Alg(H, 2)": "trees of depth at most 2",
        "c in sigma(H)": "the σ-algebra of H",
        "clos(H)": "H with its pointwise limits",
        "atoms(H)": "the sets of points that H cannot tell apart",
    },
    "Questions": {
        "A == {0, 2, 4, ...}": "equal sets",
        "c ⊆ A": "inclusion, typed as subset or \\subseteq",
        "A is infinite": "also finite, cofinite and empty",
        "forall n in N : 2n in A": "quantifiers; also exists",
        "case(c, H)": "1, 2 or 3",
        "depth(c, clos(H))": "the least depth of a tree",
        "VC(H)": "the VC dimension",
        "shatters(H, {2})": "whether every labelling occurs",
        "growth(H, 3)": "the most labellings of three points",
    },
    "The line and the plane": {
        "X = R": "the real line; R^2 is the plane",
        "A = [0, 1) ∪ {2}": "intervals and points",
        "closure(A)": "also interior and boundary",
        "A is open": "also closed, bounded, dense and countable",
        "sup(A)": "also inf",
        "measure(A)": "length or area",
    },
    "Systems of sets": {
        "X = {1, 2, 3}": "a finite domain",
        "F = { {}, {1}, X }": "a family, listed",
        "F is a sigma-algebra": "also an algebra, a pi-system, a lambda-system or a partition",
        "sigma(F)": "the σ-algebra that F generates; also dynkin(F)",
        "P({1, 2})": "the power set",
    },
    "Arbitrary sets": {
        "let X be a set": "in place of X = …; also a finite set",
        "let A, B subset X": "what follows is about all such sets",
        "let f : X -> X": "any function",
        "f(A ∩ B) ⊆ f(A) ∩ f(B)": "images; f^-1(B) is a preimage",
        "assume A ⊆ B": "a hypothesis for the lines below",
        "claim A ⊆ A ∩ B\nproof\n  let x in A\n  then x in B\nqed": "your own proof, checked step by step",
    },
    "Words": {
        "X = {0,1}^*": "all binary words",
        "H = { {x : u is a prefix of x} : u in X }": "a class with a word as its parameter",
        'c = {x : x ends with "1"}': "also starts with, contains and matches",
    },
}
"""Lines under their headings, each with its meaning. From each line that gives X on, they make a sound file."""

_KEPT = {"sqrt", "not", "ast", "cong", "ncong", "sqcup", "uplus", "oplus", "ominus", "veebar", "triangleq"}
"""Commands that stay as they are: they take braces, or their symbol is not the one that they mean here."""

KEYWORDS = sorted(
    {"claim", "lemma", "let", "be", "assume", "proof", "qed", "then", "so", "hence", "thus", "by", "take"}
    | {"case", "show", "contradiction", "induction"}
    | {word for word in SYMBOLS if word.isascii() and word.isalpha() and word.islower()}
)


_CALLED = re.findall(r"([A-Za-z]{2,})\(", " ".join(line for lines in NOTATION.values() for line in lines))
FUNCTIONS = frozenset({*TOPICS, *_CALLED, *names.FUNCTIONS, *prelude.definitions()}) | {
    alias for alias in names.ALIASES if len(alias) > 1
}
"""The names of the language's own functions. P is also the usual name of a distribution."""


def completions() -> list[str]:
    """The words of the language that are worth completing."""
    return sorted({*KEYWORDS, *FUNCTIONS.difference(names.ALIASES), *_CALLED, *PROPERTIES})


def symbols() -> dict[str, str]:
    """Each LaTeX command with a character that means the same.

    >>> symbols()["\\\\cup"], symbols()["\\\\sigma"]
    ('∪', 'σ')
    """
    characters: dict[tuple[str, ...], str] = {}
    for form, tokens in SYMBOLS.items():
        if len(form) == 1 and "\x80" <= form < "\uff00":
            characters.setdefault(tuple(tokens), form)
    commands = (form for form in SYMBOLS if re.fullmatch(r"\\[a-zA-Z]{2,}", form) and form[1:] not in _KEPT)
    found = {form: characters[key] for form in commands if (key := tuple(SYMBOLS[form])) in characters}
    found = {form: sign for form, sign in found.items() if sign.isprintable() and sign not in "│∶ˆ′"}
    letters = {f"\\{name}": letter for name, letter in GREEK.items() if not letter.isascii()}
    found |= dict.fromkeys(["\\mapsto", "\\longmapsto"], "↦")
    return found | letters | {f"\\{name * 2}": letter for name, letter in BLACKBOARD.items()}
