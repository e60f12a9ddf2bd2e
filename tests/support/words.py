"""Short words and random regular expressions."""

import itertools


def short_words(letters, longest):
    return ["".join(word) for size in range(longest + 1) for word in itertools.product(letters, repeat=size)]


def random_pattern(chance, letters, depth):
    """An expression that Python's `re` reads in the same way."""
    if depth == 0 or chance.random() < 0.15:
        return chance.choice([*letters, *letters, ".", f"[{letters}]", f"[^{letters[0]}]", "()"])
    left, right = (random_pattern(chance, letters, depth - 1) for _ in range(2))
    repeat = chance.choice(["*", "*", "+", "?", "{2}", "{1,2}", "{2,}"])
    return chance.choice([left + right, left + right, f"({left}|{right})", f"({left}){repeat}"])
