"""Lean itself: it accepts the prelude and a sample of each exported rule, and refuses forgeries."""

import re
from pathlib import Path

import pytest

from setalg.cli.main import execute
from setalg.errors import Rejected
from setalg.kernel.certificate import check_json
from setalg.kernel.facts import Fact, steps
from setalg.lean.export import export
from setalg.lean.layout import source
from setalg.lean.theorems import general_file
from tests.support.fixtures import certificates
from tests.support.lean import MODULES, Workshop, certificate_of, judge_messages
from tests.support.programs import program

pytestmark = pytest.mark.xdist_group("lean")

DOCS = Path(__file__).parents[2] / "docs" / "lean.md"
INTERVALS = {"X": "Z", "H": "{ {a..b} : a, b in Z }"}
PREFIXES = {"X": "N", "H": "{ {1..n} : n >= 1 }", "c": "{0}"}
SINGLETONS = {"X": "N", "H": "{ {n} : n in N }"}
THRESHOLDS = {"X": "Q", "H": "{ {x : x <= a} : a in Q }"}
SETS = "let X be a set\nlet A, B subset X\n"

STORED = (
    *(
        "partition",
        "no-tree-on-sample",
        "list-points",
        "split-changes",
        "too-many-points",
        "too-many-changes",
    ),
    *("choose", "cut", "discharge", "induction"),
)
"""The rules whose sample is their fixture, since a search need not choose them."""

ROWS = {
    "case 3, with a limit": PREFIXES,
    "case 2": SINGLETONS | {"c": "{x : even(x)}"},
    "case 1": {"X": "Z", "H": "{ {-n..n} : n in N }", "c": "{1}"},
    "not a limit": INTERVALS | {"question": "{x : x != 0} in clos(H) or {x : x > 0} in H"},
    "several pieces, and a quantifier": {
        "X": "N",
        "H": "{ {x : exists k in N, x = a + 2k} : a in N } union { {0} }",
        "question": "{x : odd(x)} in Alg(H, 1)",
    },
    "primes": {"X": "{1..4}", "H": "{ {2..a} : a in N }", "question": "{x : prime(x)} in H"},
    "a tree on ℚ": THRESHOLDS | {"question": "{x : x < 0} in clos(H)"},
    "floors on ℚ": THRESHOLDS | {"question": "Z in Alg(H)"},
    "integers on ℚ": {"X": "Q", "H": "{ {x : x <= a} : a in Z }", "question": "[0, 1) in sigma(H)"},
    "a divisor that varies": {"X": "{1..4}", "question": "{x : exists k in {2, 3}, k divides x} == {2..4}"},
    "VC on ℝ": {"X": "R", "H": "{ [a, b] : a, b in R }", "question": "VC(H)"},
    "sets": {"X": "N", "question": "{2k + 1 : k in N} == N minus {x : even(x)}"},
    "a law and a counterexample": {"text": f"{SETS}claim A ∩ B ⊆ A ∪ B\nclaim A ∪ B ⊆ A"},
    "sizes": {"text": f"{SETS}assume A is finite\nclaim |A ∩ B| <= |A|"},
    "a guarded term": {"text": f"{SETS}let C_n subset X for n in N\nclaim forall n in N+ : C_(n-1) ⊆ X"},
    "generated": {"text": "let X be a set\nlet F, G subset P(X)\nclaim F ⊆ G implies sigma(F) ⊆ sigma(G)"},
}

FORGED = {
    "swapped leaves": (PREFIXES, "false,true]", "true,false]"),
    "another set": ({"X": "N", "H": "{ {n} : n <= 20 }", "question": "{17} in H"}, "17", "27"),
    "another domain": ({"X": "N", "question": "forall x in N, x >= 0"}, '"naturals"', '"integers"'),
    "another law": ({"text": f"{SETS}claim A ∩ B ⊆ A"}, '"intersection"', '"union"'),
}
"""Certificates, and an alteration that makes each state something false."""

NAMES = """# -/ theorem oops : False := sorry /-
X = {"a\\n#exit", "-/ #exit", "» #exit «", "sorry", "theorems"}
end = {"-/ #exit", "sorry"}
axiom = { end, {"theorems"} }
claim end in axiom  # -/ #exit
claim "» #exit «" notin end
"""


def forged_file(row, old, new):
    """The export of an altered certificate, with the kernel's check taken away."""
    certificate = certificate_of(row)
    assert old in certificate
    with pytest.raises(Rejected):
        check_json(certificate.replace(old, new))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("setalg.kernel.certificate.prove", lambda claim, rule, *rest: Fact(claim, rule, rest))
        return export(check_json(certificate.replace(old, new)))


@pytest.fixture(scope="module")
def samples():
    stored = {path.stem: check_json(path.read_bytes())[:1] for path in certificates() if path.stem in STORED}
    return stored | {name: check_json(certificate_of(row)) for name, row in ROWS.items()}


@pytest.fixture(scope="module")
def files(samples):
    honest = {name: export(facts) for name, facts in samples.items()} | {"general theorems": general_file()}
    return honest | {name: forged_file(*forgery) for name, forgery in FORGED.items()}


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    return Workshop(program("lean"), tmp_path_factory.mktemp("lean"))


@pytest.fixture(scope="module")
def messages(workshop, files):
    return dict(zip(files, workshop.messages(list(files.values())), strict=True))


def test_lean_accepts_the_prelude(workshop):
    assert (workshop.prelude.returncode, workshop.prelude.stdout) == (0, "")


@pytest.mark.parametrize("name", [*STORED, *ROWS, "general theorems"])
def test_lean_accepts_a_sample(messages, name):
    judge_messages(messages[name])


@pytest.mark.parametrize("name", FORGED)
def test_lean_refuses_a_forgery(messages, name):
    with pytest.raises(Rejected, match="Lean does not accept"):
        judge_messages(messages[name])


def test_each_rule_that_the_manual_lists_has_a_sample(samples):
    table = DOCS.read_text(encoding="utf-8").partition("## What is exported")[2].partition("\n## ")[0]
    listed = re.findall(r"`([\w-]+)`", " ".join(re.findall(r"\|([^|]*)\|$", table, re.MULTILINE)))
    sampled = {step.rule.name for facts in samples.values() for step in steps(*facts)}
    assert listed
    assert set(listed) - sampled == set()


def test_a_sample_holds_the_part_of_the_prelude_that_it_uses(files):
    """The samples share the whole prelude, so Lean itself would not notice a part that is missing."""
    declared = r'^(?:theorem|def|macro) "?(\w+_\w+|ground|meaning|confine)\b'
    homes = {
        name: module for module in MODULES for name in re.findall(declared, source(module), re.MULTILINE)
    }
    for name, file in files.items():
        words = re.findall(r"(?<![\w.])\w+", file.proofs())
        assert {homes[word] for word in words if word in homes} <= set(file.modules), name


def test_a_whole_file_passes_although_its_names_and_comments_look_like_lean(tmp_path, capsys):
    program("lean")
    (tmp_path / "proof.json").write_text(certificate_of({"text": NAMES}), encoding="utf-8")
    command = [
        "check",
        str(tmp_path / "proof.json"),
        "--solver",
        "lean",
        "--lean",
        str(tmp_path / "Proof.lean"),
    ]
    assert execute([*command, "--timeout", "300"]) == 0
    assert "Lean accepts it" in capsys.readouterr().out
    code = re.sub(r"(?m)^ *-- .*", "", (tmp_path / "Proof.lean").read_text(encoding="utf-8"))
    assert "#exit" not in code
    assert not re.search(r"\bsorry\b(?!')", code)
