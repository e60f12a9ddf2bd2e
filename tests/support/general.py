"""Short ways to state and decide general statements."""

from setalg.api.evaluator import Evaluator
from setalg.language.documents import read_document

SETS = "let X be a set\nlet A, B, C subset X\n"
FAMILIES = "let X be a set\nlet A, B subset X\nlet F, G subset P(X)\n"
FUNCTIONS = "let X, Y be sets\nlet A, B subset X\nlet S, T subset Y\nlet f : X -> Y\n"
SEQUENCES = "let X be a set\nlet A_n, B_n subset X for n in N\n"


def read(claim, context=""):
    document = read_document(f"{context}\nclaim {claim}")
    return Evaluator(document).scope.reading(document.claims[-1].node)


def judged(text):
    document = read_document(text)
    return Evaluator(document).judge(document.claims[-1])
