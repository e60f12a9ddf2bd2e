"""Real inputs with slips in them. Reading one may fail only with an error of setalg's own."""

import json
import random
import re
from pathlib import Path

from setalg import time_limit
from setalg.api.evaluator import Evaluator
from setalg.errors import InputError, Undecided
from setalg.language.documents import read_document
from setalg.language.printing.readings import show_reading
from setalg.language.proofs.grammar import read_moves

_TOKEN = re.compile(r"\\[a-zA-Z]+|\w+|\.\.\.?|[<>=!-]+|\n|\S")


def inputs():
    """The rows of the case files, each as the text of a file. There is one list for each case file."""
    groups = []
    for path in sorted((Path(__file__).parents[1] / "cases").glob("*.json")):
        texts = [_as_file(row) for row in json.loads(path.read_text(encoding="utf-8"))]
        groups.append([text for text in texts if 0 < len(text) < 1500])
    return [group for group in groups if group]


def _as_file(row):
    lines = [f"{name} = {row[name]}" for name in "XHc" if name in row]
    lines += [row[key] for key in ("definitions", "text") if key in row]
    return "\n".join(lines + [f"claim {row[key]}" for key in ("question",) if key in row])


def mistyped(groups, count, seed):
    """Texts in which up to three tokens are dropped, doubled, replaced or added."""
    chance = random.Random(seed)
    for _ in range(count):
        text = chance.choice(chance.choice(groups))
        for _ in range(chance.choice((1, 1, 1, 2, 3))):
            tokens = list(_TOKEN.finditer(text))
            token = chance.choice(tokens[chance.choice((0, len(tokens) // 2)) :])
            other = chance.choice(_TOKEN.findall(chance.choice((text, chance.choice(chance.choice(groups))))))
            own = token.group()
            slip = chance.choice(("", own * 2, other, other, f"{own} {other} ", other + own))
            text = text[: token.start()] + slip + text[token.end() :]
        yield text


def is_read(text):
    """Read and print all of a file, and tell whether it is accepted. Nothing is decided."""
    try:
        with time_limit(2):
            document = read_document(text)
            scope = Evaluator(document).scope
            for claim in document.claims:
                reading = scope.reading(claim.node)
                show_reading(reading), show_reading(reading, latex=True)
                if claim.proof:
                    read_moves(claim.proof)
            scope.check()
    except (InputError, Undecided):
        return False
    return True
