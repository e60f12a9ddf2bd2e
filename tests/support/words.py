"""Short words, random regular expressions, and two classes on words."""

import itertools

from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.words import matches, over, passes, words_over


def short_words(letters, longest):
    return ["".join(word) for size in range(longest + 1) for word in itertools.product(letters, repeat=size)]


def random_pattern(chance, letters, depth):
    """An expression that Python's `re` reads in the same way."""
    if depth == 0 or chance.random() < 0.15:
        return chance.choice([*letters, *letters, ".", f"[{letters}]", f"[^{letters[0]}]", "()"])
    left, right = (random_pattern(chance, letters, depth - 1) for _ in range(2))
    repeat = chance.choice(["*", "*", "+", "?", "{2}", "{1,2}", "{2,}"])
    return chance.choice([left + right, left + right, f"({left}|{right})", f"({left}){repeat}"])


WORDS = words_over("01")
X, W = WORDS.variables[0].term, Var("w", Sort.Z)


def by_word(body):
    """The class with one member for each word w."""
    return Hypotheses(WORDS, (Piece((W,), over(W.term, "01"), body),))


def language(pattern):
    return Subset(WORDS, matches(X, pattern))


CYLINDERS, BRANCHES = by_word(passes("prefix", W.term, X)), by_word(passes("prefix", X, W.term))
