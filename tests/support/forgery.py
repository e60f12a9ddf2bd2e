"""Forge certificates by mutating real ones, and have the oracle judge each forgery that the kernel accepts.

    python -m tests.support.forgery [COUNT [FIRST]]

Mutant number n depends on n and the fixtures alone. `forge(n)` gives it again.
"""

import copy
import json
import random
import sys
import time
import traceback
from collections import Counter
from functools import cache

from setalg.api.checking import statements
from setalg.api.saving import to_json
from setalg.errors import InputError, Rejected, Undecided
from setalg.kernel.certificate import check_json
from setalg.kernel.logic.budget import time_limit
from tests.support.fixtures import certificates, spelled
from tests.support.oracle import judge
from tests.support.oracle.consequences import follows

SECONDS = 3
FAULTS = ("crashed", "overran", "accepted, false")

_JUNK = [
    None,
    True,
    0,
    -1,
    0.5,
    "",
    "x:Z",
    "1/0",
    [],
    [[]],
    ["and"],
    ["or"],
    {},
    {"value": 0},
    {"kind": "Ray"},
]
_ALIKE = [["<=", "<", "=", "!="], ["<=", ">=", "="], ["and", "or"], ["exists", "often"], ["Z", "Q", "R"]]
_ALIKE += [["floor", "sqrt", "inverse", "sin"], ["multiple", "divisor", "digit"], ["Closure", "Sigma"]]
_CONDITIONS = ("and", "or", "not", "<=", "<", "=", "!=", "divides", "among", "exists", "often")
_FAMILIES = ("family", "base", "small", "large", "left", "right")


@cache
def originals():
    """Each fact of the fixtures, with a certificate of its own."""
    facts = [fact for path in certificates() for fact in check_json(path.read_bytes())]
    return [(fact, json.loads(to_json([fact]))) for fact in facts]


def places(holder):
    """Every pair of a list or an object and one of its keys, at any depth."""
    for key in range(len(holder)) if isinstance(holder, list) else holder:
        yield holder, key
        if isinstance(holder[key], (list, dict)):
            yield from places(holder[key])


@cache
def _fields_by_name():
    found = {}
    for _, document in originals():
        for holder, key in places(document):
            if isinstance(key, str):
                found.setdefault(key, []).append(holder[key])
    return found


def _other_number(rng, value):
    nearby = [value + 1, value - 1] * 3
    return rng.choice([*nearby, -value, 0, 2 * value, value // 2, f"{2 * value + 1}/2", 10**20, None])


def _other_word(rng, word, document):
    if groups := [group for group in _ALIKE if word in group]:
        return rng.choice(rng.choice(groups))
    if ":" in word:
        known = [holder[key] for holder, key in places(document) if isinstance(holder[key], str)]
        return rng.choice([f"{word[:-1]}{rng.choice('ZQR')}", rng.choice([w for w in known if ":" in w])])
    top, _, bottom = word.partition("/")
    if top.lstrip("-").isdigit() and len(word) < 100:
        return f"{int(top) + rng.randint(-1, 1)}/{max(1, int(bottom or 1) + rng.randint(-1, 1))}"
    return rng.choice(_fields_by_name()["kind"])


def _other_list(rng, items):
    if items and items[0] in _CONDITIONS and rng.random() < 0.7:
        return rng.choice([["not", items], ["not", items], ["and"], ["or"]])
    if not items:
        return [rng.choice([0, 1, [0], [1], {"kind": "Move", "far": True, "direction": [1]}])]
    at = rng.randrange(len(items))
    return rng.choice([items[:at] + items[at + 1 :], [*items, items[at]], rng.sample(items, len(items)), []])


def _other_family(rng, family):
    depth = rng.choice([None, None, 0, 1, 2])
    wrappers = [{"kind": "Closure"}, {"kind": "Sigma"}, {"kind": "Algebra", "depth": depth}]
    inner = rng.choice([family, family.get("base", family)])
    return inner if inner is not family and rng.random() < 0.4 else rng.choice(wrappers) | {"base": inner}


def _other(rng, key, value, document):
    """Mostly a plausible value for the place; now and then junk, or the same field of another certificate."""
    if rng.random() < 0.05:
        return rng.choice(_JUNK)
    if isinstance(value, dict) and key in _FAMILIES:
        return _other_family(rng, value)
    if key in _fields_by_name() and (rng.random() < 0.15 or isinstance(value, dict)):
        return rng.choice(_fields_by_name()[key])
    match value:
        case bool():
            return not value
        case int():
            return _other_number(rng, value)
        case str():
            return _other_word(rng, value, document)
        case list():
            return _other_list(rng, value)
        case dict():
            return {name: part for name, part in value.items() if rng.random() < 0.8}
    return rng.choice([0, 1, 2, [0]])


def _change_sort(rng, document):
    """Give one variable another sort everywhere, and its axis too if it is a coordinate."""
    old, new = rng.sample("ZQR", 2)
    everywhere = [(holder, key) for holder, key in places(document) if isinstance(holder[key], str)]
    marks = rng.choice([("@",), tuple("abcdefghijklmnopqrstuvwxyz"), ("",)])
    for holder, key in everywhere:
        if holder[key].endswith(f":{old}") and holder[key].startswith(marks):
            holder[key] = holder[key][:-1] + new
        elif key == "sort" and holder[key] == old and "@".startswith(marks):
            holder[key] = new


def mutate(rng, document):
    """Change one field, in place. Half the time its copies change with it, so that premises still match."""
    if rng.random() < 0.06:
        _change_sort(rng, document)
        return
    last = document["steps"][-1]
    region = rng.choice([document["values"], document["steps"], last, last["statement"], last["rule"]])
    choices = [
        pair for pair in places(region) if pair[1] not in ("kind", "value", "domain") or rng.random() < 0.1
    ]
    holder, key = rng.choice(choices or [(last, "rule")])
    old, new = json.dumps(holder[key]), _other(rng, key, holder[key], document)
    copies = [(h, k) for h, k in places(document) if (k == key or len(old) > 4) and json.dumps(h[k]) == old]
    for container, place in copies if rng.random() < 0.5 else [(holder, key)]:
        container[place] = copy.deepcopy(new)


def forge(number):
    """A real fact, and the text of a certificate that differs from the fact's own in one or two fields."""
    rng = random.Random(number)
    fact, original = originals()[number % len(originals())]
    while True:
        document = copy.deepcopy(original)
        mutate(rng, document)
        if rng.random() < 0.25 and _has_steps(document):
            mutate(rng, document)
        if (text := json.dumps(document)) != json.dumps(original):
            return fact, text


def _has_steps(document):
    last = document["steps"][-1]
    return isinstance(last, dict) and all(isinstance(last.get(key), dict) for key in ("statement", "rule"))


def trial(number, patience=30):
    """What becomes of a mutant, and the details. The oracle has `patience` seconds."""
    fact, text = forge(number)
    started = time.process_time()
    try:
        with time_limit(SECONDS):
            (proved,) = check_json(text)
            statements([proved])
    except (Rejected, InputError):
        outcome = "refused"
    except Undecided:
        outcome = "undecided"
    except Exception:
        return "crashed", traceback.format_exc(-2)
    else:
        outcome = "accepted, unchanged" if proved.statement == fact.statement else None
    if time.process_time() - started > SECONDS + 1:
        return "overran", ""
    if outcome:
        return outcome, ""
    with time_limit(patience):
        if follows(proved.statement, fact.statement):
            return "accepted, follows from the original", ""
    verdict = {True: "true", False: "false", None: "not judged"}[judge(proved.statement, patience)]
    return f"accepted, {verdict}", spelled(proved.statement)


def main(count=20_000, first=0):
    tally, unjudged = Counter(), Counter()
    for number in range(first, first + count):
        outcome, details = trial(number)
        tally[outcome] += 1
        rule = originals()[number % len(originals())][0].rule.name
        unjudged[rule] += outcome == "accepted, not judged"
        if outcome in FAULTS:
            print(f"mutant {number}, of the rule {rule}, {outcome}: {details}", flush=True)
    for outcome in sorted({*tally, *FAULTS}):
        print(f"{tally[outcome]:8} {outcome}")
    print("Not judged:", ", ".join(f"{rule} {count}" for rule, count in (+unjudged).most_common()))
    return int(any(tally[fault] for fault in FAULTS))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
