"""Seeded random questions on small domains, and the run that puts them to setalg and to the interpreter.

python -m tests.support.questions COUNT [FIRST_SEED]
"""

import random
import re
import sys
from collections import Counter

from setalg import InputError, Undecided, time_limit
from setalg.api.evaluator import Evaluator
from setalg.language.documents import read_document
from tests.support.interpreter import OutOfReach, Undefined, interpret

DOMAINS = ["{0..4}", "{-2..2}", "{1, 2, 4, 7}", "{-1, 0, 1/2, 3/2, 2}", "{0..3}", "{}"]

# <t> is a term, <k> a small integer term, <s> a set, <h> a class, <p> a set of pairs and <q> a question.
# <v> and <V> are a fresh number and set, which the rest of the form may use; <.> repeats the last of them.
# <n> and <N> are numbers and sets in scope. The forms before each "|" end the recursion.
GRAMMAR = {
    "k": "0 ; 1 ; 2 ; 3 ; (-1) ; 4 | (<k> + <k>) ; (<k> - 1) ; size(<s>)",
    "t": """<k> ; <n> ; <n> ; <n> ; (1/2) ; 1.5 ; (-2) | (<t> + <t>) ; (<t> - <t>) ; (<t> * <t>) ; (-<t>) ;
        (<t> / <k>) ;
        (<t> // <k>) ; (<t> % <k>) ; (<t> mod 3) ; (<t>^2) ; (2^<k>) ; ((-1)^<k>) ; abs(<t>) ; floor(<t>) ; ceil(<t>) ;
        min(<t>, <t>) ; max(<t>, <t>) ; sign(<t>) ; gcd(<k>, 6) ; lcm(<k>, 4) ; sqrt(<t>^2) ; f(<t>) ; |<s>| ;
        min(<s>) ; max(<s>) ; sum(<v> + <t> : <.> in {1..3}) ; (if <q> then <t> else <t>) ; VC(<h>) ; size(<h>) ;
        size(<p>) ; (1 / <t>)""",
    "s": """{} ; X ; A ; <N> ; <N> ; {<n>} ; {1, 2} ; {0..2} ; {-1, 5} | {<t>, <t>} ; {<k>..<k>} ; {<n>..<t>} ;
        (X ∩ [<t>, <t>]) ; (X ∩ (<t>, <t>]) ; (X ∩ [<t>, oo)) ; (X ∩ N) ; (X \\ Z) ; (<s> ∩ evens) ; (<s> ∩ (2Z + 1)) ;
        (<s> ∪ <s>) ; (<s> ∩ <s>) ; (<s> \\ <s>) ; (<s> △ <s>) ; (<s> | <s>) ; (<s> & <s>) ; complement(<s>) ; (~<s>) ;
        (<s>)^c ; (<s> + 1) ; {<v> : <.> in X and <q>} ; {<v> in X : <q>} ; {<v> in {-1..3} : <q>} ;
        {2 * <v> - <t> : <.> in {0..2}} ; {<v> + <t> : <.> in A, <q>} ; {<v> * <.> : <.> in Z, -2 <= <.> <= 2} ;
        B_{<k>} ; B_0 ; union(<h>) ; intersection(<h>) ; (⋃_{<v> in {1..2}} <s>) ; (⋂_{<v> in A} <s>) ;
        (if <q> then <s> else <s>) ; {0, 2, ..., 6}""",
    "h": """H ; {X} ; {{1}, {1, 2}} | {<s>, <s>} ; { {<v>} : <.> in X } ; { <s> ∪ {<v>} : <.> in {0..2} } ;
        { {<v>..<.> + 1} : <.> in {-1..3}, <q> } ; (<h> ∪ <h>) ; (<h> ∩ <h>) ; (<h> \\ <h>) ; { <V> in H : <q> } ;
        { complement(<V>) : <.> in H } ; P(A) ; Alg(<h>) ; Alg(<h>, 1) ; sigma(<h>) ; clos(<h>)""",
    "p": "(A × A) ; {(0, 1), (1, 1)} | (<s> × <s>) ; {(<v>, <t>) : <.> in A} ; (<p> ∩ <p>) ; (<p> ∪ <p>)",
    "q": """<t> < <t> ; <t> = <t> ; <t> in <s> | <t> <= <t> ; <t> != <t> ; <t> > <t> ; <t> <= <t> < <t> ;
        <t> not in <s> ;
        <t> in <s> ; <t> in [<t>, <t>) ; <t> in N ; <t> in Z ; <s> == <s> ; <s> != <s> ; <s> ⊆ <s> ; <s> ⊊ <s> ;
        <s> ⊇ <s> ; <s> is empty ; <s> is finite ; <t> is even ; <t> is odd ; <k> is prime ; <k> is square ;
        <k> divides <t> ; <t> ≡ <t> (mod 3) ; (not <q>) ; (<q> and <q>) ; (<q> or <q>) ; (<q> implies <q>) ;
        (<q> iff <q>) ; (forall <v> in X : <q>) ; (exists <v> in X : <q>) ; (forall <v> in A : <q>) ;
        (exists <v> in {-1..2} : <q>) ; (forall <v> in Z, 0 <= <.> <= 2 : <q>) ; (forall <V> in H : <q>) ;
        (exists <V> subset A : <q>) ; <s> in <h> ; <s> not in <h> ; <h> ⊆ <h> ; <h> == <h> ; depth(<s>, <h>) <= <k> ;
        (<t>, <t>) in <p> ; <p> ⊆ <p>""",
}
FORMS = {
    kind: [[form.strip() for form in half.split(" ; ")] for half in " ".join(forms.split()).split(" | ", 1)]
    for kind, forms in GRAMMAR.items()
}


def text(kind, depth, chance, numbers=(), sets=()):
    """A random text of a kind, which may use the given variables."""
    own = {"v": list(numbers), "V": list(sets)}
    fresh = []

    def filled(hole):
        match hole[1]:
            case "v" | "V" as sort:
                fresh.append(
                    ("tuvw" if sort == "v" else "STWY")[len(own[sort]) % 4] * (1 + len(own[sort]) // 4)
                )
                own[sort].append(fresh[-1])
                return fresh[-1]
            case ".":
                return fresh[-1]
            case "n":
                return chance.choice(own["v"] or ["0", "1", "2"])
            case "N":
                return chance.choice(own["V"] or ["A", "{2}"])
            case inner:
                return text(inner, depth - chance.choice([1, 1, 2]), chance, own["v"], own["V"])

    simple, compound = FORMS[kind]
    return re.sub(r"<([a-zNV.])>", filled, chance.choice(compound if depth > 0 else simple))


def question(seed):
    """The definitions, and a question that may use them."""
    chance = random.Random(seed)
    definitions = {
        "X": chance.choices(DOMAINS, [9, 9, 9, 9, 9, 1])[0],
        "A": chance.choice(["{1, 2}", "{0, 2, 4}", "{-1, 1}", "{}", "{1..3}"]),
        "H": chance.choice(
            ["{ {0..n} : n in {0..3} }", "{ {1}, {2, 4}, {} }", "{ {x : x > a} : a in {0, 1} }"]
        ),
        "f(r)": chance.choice(["2 * r + 1", "r^2 - r", "abs(r - 1)"]),
        "B_n": chance.choice(["{0..n}", "{n, n + 2}", "{x : x >= n}"]),
    }
    return definitions, text("q", chance.choice([2, 3, 3, 4]), chance)


def compare(seed):
    """The outcome for one question. It starts with WRONG or CRASH if setalg is at fault."""
    definitions, asked = question(seed)
    source = "\n".join(f"{name} = {body}" for name, body in definitions.items())
    try:
        with time_limit(5):
            expected = interpret(Evaluator(read_document(source)).scope.reading(asked))
    except (InputError, Undecided):
        return "refused by the reader"
    except OutOfReach:
        return "out of the interpreter's reach"
    except Undefined:
        return "undefined"
    try:
        with time_limit(5):
            answer = Evaluator(read_document(source)).ask(asked, checking=True).answer
    except InputError:
        return "refused"
    except Exception as error:
        return f"CRASH {error!r}: {asked} where {definitions}"
    if answer is None:
        return "undecided"
    return "agreed" if answer is expected else f"WRONG, {expected} is right: {asked} where {definitions}"


def main(count, first=0):
    tally = Counter()
    for done, seed in enumerate(range(first, first + count), 1):
        outcome = compare(seed)
        if (kind := outcome[:5]) in ("WRONG", "CRASH"):
            print(seed, outcome, flush=True)
        tally[kind if kind.isupper() else outcome] += 1
        if done % 5000 == 0 or done == count:
            print(dict(tally), flush=True)
    return int(tally["WRONG"] + tally["CRASH"] > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
