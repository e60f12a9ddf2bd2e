"""The reader of certificates: versions, malformed files, limits, and corrupted or generated input."""

import json
import random
from collections import Counter

import pytest

import setalg
from setalg import InputError, Rejected, SetalgError, Undecided, limits
from setalg.api.saving import Encoder
from setalg.kernel.certificate import NESTING, VERSION, check_json
from setalg.kernel.codec import FACTORS, LONGEST, SHARED, Decoder
from setalg.kernel.logic.terms import Rational
from setalg.kernel.rules.families.counting import FamilySize
from tests.support.fixtures import FIXTURES, certificates

TREE = (FIXTURES / "v1/certificates/tree.json").read_text(encoding="utf-8")
X = [[1, "x:Z"]]


def changed(**fields):
    return json.dumps(json.loads(TREE) | fields)


def stating(condition):
    """A certificate that a sentence is valid."""
    step = {"statement": {"kind": "holds", "sentence": condition}, "rule": {"kind": "valid"}, "premises": []}
    return changed(proves=[0], values=[], steps=[step])


def using(term):
    """A certificate that is sound whatever the term is, so that only reading it can fail."""
    return stating(["or", ["<=", term], ["and"]])


def nested(wrap, times, core):
    for at in range(times):
        core = wrap(core, at)
    return core


def test_a_newer_version_is_refused_as_such_whatever_else_it_holds():
    with pytest.raises(InputError, match=f"version {VERSION + 1}, from a newer setalg") as refusal:
        check_json(changed(version=VERSION + 1, steps={"new": "layout"}, signature=""))
    assert "Upgrade" in refusal.value.hint


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "cannot be read as JSON"),
        (b"\xff\xfe\xfd", "cannot be read as JSON"),
        (TREE[:-20], "cannot be read as JSON"),
        (TREE.replace('"holds":true', '"holds":false,"holds":true'), "a key twice"),
        ("[]", '"format"'),
        (changed(format="other"), '"format"'),
        *((changed(version=version), "no valid format version") for version in (0, "1", 1.0, True, None)),
    ],
    ids=range(11),
)
def test_what_is_no_certificate_is_bad_input(text, cause):
    with pytest.raises(InputError, match=cause):
        check_json(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_certificate_survives_an_editor(encoding):
    text = json.dumps(json.loads(TREE), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert setalg.check(text.encode(encoding)) == setalg.check("\ufeff" + text) == setalg.check(TREE)


MALFORMED = {
    "an unknown field": changed(trusted=True),
    "values in an object": stating(["and"]).replace('"values": []', '"values": {}'),
    "nothing proved": changed(proves=[]),
    "a step counted from the end": changed(proves=[-1]),
    "a step that is its own premise": stating(["and"]).replace('"premises": []', '"premises": [0]'),
    "a step with an unknown field": TREE.replace('"premises"', '"skip":true,"premises"'),
    "a false step that nothing uses": changed(
        proves=[0], steps=[json.loads(stating([word]))["steps"][0] for word in ("and", "or")]
    ),
    "an unknown rule": TREE.replace('"kind":"tree"', '"kind":"oak"'),
    "a statement with an unknown field": TREE.replace('"holds":true', '"holds":true,"unless":1'),
    "a fraction for a depth": TREE.replace('"depth":2', '"depth":"5/2"'),
    "a value counted from the end": TREE.replace('"domain":{"value":0}', '"domain":{"value":-1}', 1),
    "a truth value for a place": TREE.replace('"domain":{"value":0}', '"domain":{"value":false}', 1),
    "a domain for a set": TREE.replace('"concept":{"value":1}', '"concept":{"value":0}'),
    "a node with three children": TREE.replace("true,false]", "true,false,false]"),
    "an unknown sort": TREE.replace('"sort":"Z"', '"sort":"C"'),
    "a number for a truth value": TREE.replace('"holds":true', '"holds":1'),
    "an object for a list": TREE.replace('"moves":[]', '"moves":{}'),
    "a float": using([[0.5]]),
    "a decimal point": using([["0.5"]]),
    "a denominator of 0": using([["1/0"]]),
    "a variable without a name": using([[1, ":Z"]]),
    "a variable named like a function": using([[1, "floor():Z"]]),
    "an empty summand": using([[]]),
    "a function named by a sentence": using([[1, ["0} ∪ {1"]]]),
    "a floor of two terms": using([[1, ["floor", X, X]]]),
    "an unknown relation": stating(["or", [">=", X], ["and"]]),
    "a modulus of 0": stating(["or", ["divides", 0, X], ["and"]]),
    "points of two lengths": stating(["or", ["among", [X], [[1], [1, 2]]], ["and"]]),
    "arbitrarily large reals": stating(["or", ["often", "x:R", ["and"]], ["and"]]),
    "a product of 60 sums": using([[1, *(["floor", [[1, f"a{k}:Z"], [1, f"b{k}:Z"]]] for k in range(60))]]),
    "40 squarings": using(nested(lambda inner, _: [[1, ["power", inner, [[2]]]]], 40, X)),
    "a tower of powers": using(nested(lambda inner, _: [[1, ["power", [[9]], inner]]], 4, [[9]])),
}


def test_the_frame_of_the_malformed_terms_is_sound():
    assert check_json(using([["1/2", "x:Z", ["floor", [["1/2", "x:Z"]]]]]))


@pytest.mark.parametrize("fault", MALFORMED)
def test_a_malformed_certificate_is_rejected(fault):
    with pytest.raises(Rejected):
        check_json(MALFORMED[fault])


PAST_A_LIMIT = {
    "brackets": ("[" * 50_000, f"limit of {NESTING} levels"),
    "negations": (stating(nested(lambda inner, _: ["not", inner], NESTING, ["and"])), f"{NESTING} levels"),
    "digits": (using([["9" * (LONGEST + 1)]]), f"limit of {LONGEST:,} characters"),
    "digits under a root": (using([[1, ["sqrt", [["0x" + "f" * LONGEST]]]]]), f"{LONGEST:,} characters"),
    "factors": (using([[1, *["x:Z"] * (FACTORS + 1)]]), f"limit of {FACTORS} factors"),
}


@pytest.mark.parametrize("what", PAST_A_LIMIT)
def test_past_a_limit_the_refusal_names_it(what):
    text, limit = PAST_A_LIMIT[what]
    with pytest.raises(InputError, match=limit):
        check_json(text)


def test_a_file_past_the_limit_on_size_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "CERTIFICATE_BYTES", 1000)
    for source in (TREE, FIXTURES / "v1/certificates/tree.json"):
        with pytest.raises(InputError, match="limit of 1,000 bytes"):
            setalg.check(source)


def test_the_deepest_term_of_the_language_is_within_the_limit():
    floors = nested(lambda inner, _: [["1/2", ["floor", inner]]], limits.NESTING, [["1/2", "x:Z"]])
    assert check_json(using(floors))


@pytest.mark.parametrize("number", [0, -(2**53), 2**53 + 1, 10**5000, -(10**5000)], ids=range(5))
def test_numbers_of_any_size_come_back_exactly(number):
    written = json.loads(json.dumps(Encoder().encode(number)))
    assert Decoder().decode(written, Rational) == number
    assert isinstance(written, str) or float(written) == written


def test_a_count_may_be_longer_than_other_numbers():
    family = check_json(TREE)[0].statement.family
    encoder, decoder, size = Encoder(), Decoder(), FamilySize(family, 2**3_000_000)
    written = encoder.record(size, size.name)
    for value in json.loads(json.dumps(encoder.values)):
        decoder.values.append(decoder.record(value, SHARED))
    assert decoder.record(written, {size.name: FamilySize}) == size


@pytest.mark.parametrize("error", [MemoryError, RecursionError])
def test_running_out_of_room_is_undecided(error, monkeypatch):
    def exhausted(*_):
        raise error

    monkeypatch.setattr("setalg.kernel.certificate.prove", exhausted)
    with pytest.raises(Undecided):
        check_json(TREE)


def outcome(text):
    """Any exception but setalg's own passes through."""
    try:
        with setalg.time_limit(2):
            return "checked" if "".join(setalg.check(text)).encode() else "silent"
    except SetalgError as error:
        return type(error).__name__ if str(error) else "silent"


def corrupted(rng, data):
    start = rng.randrange(len(data))
    end, other = start + rng.choice([0, 1, 1, 2, 9]), rng.randrange(len(data))
    symbols = [bytes([rng.choice(b'0123456789-[]{},:"ZQRe.')]), b"\\ud800", b"\\u0000", b"null", b"NaN"]
    insert = rng.choice([b"", rng.randbytes(1), data[other : other + rng.randint(1, 30)], *symbols])
    return data[:start] + insert + data[end:]


def test_corrupted_bytes_give_an_answer_or_a_clear_error():
    rng, files = random.Random(0), [path.read_bytes() for path in certificates()]
    seen = Counter(outcome(corrupted(rng, rng.choice(files))) for _ in range(2000))
    assert {"checked", "InputError", "Rejected"} <= seen.keys()
    assert "silent" not in seen


HEADS = [
    "and",
    "or",
    "not",
    "<=",
    "=",
    "among",
    "divides",
    "exists",
    "often",
    "floor",
    "sqrt",
    "power",
    "max",
]
LEAVES = [None, True, 0, 1, -3, 10**30, 0.5, "1/2", "0x10", "", "x:Z", "y:R", "\ud800:Q", X, X, ["and"]]


def generated(rng, depth):
    if depth == 0 or rng.random() < 0.25:
        return rng.choice(LEAVES)
    parts = [generated(rng, depth - 1) for _ in range(rng.randint(0, 2))]
    keys = rng.sample(["kind", "value", "statement", "rule", "premises"], len(parts))
    return rng.choice(
        [parts, [rng.choice(HEADS), *parts], [[1, *parts]], dict(zip(keys, parts, strict=True))]
    )


def test_generated_json_gives_an_answer_or_a_clear_error():
    rng, seen = random.Random(0), set()
    for value in (generated(rng, 3) for _ in range(400)):
        fields = (changed(**{key: value}) for key in ("proves", "values", "steps"))
        seen.update(map(outcome, [stating(value), stating(["<=", value]), using([[1, value]]), *fields]))
    assert {"checked", "Rejected"} <= seen
    assert "silent" not in seen
