"""What a release wrote or read, every later release must still read. Never change a fixture to mend a test."""

import json

import jsonschema
import pytest

import setalg
from setalg.api.saving import to_json
from setalg.kernel.certificate import check_json
from tests.support import index, schema
from tests.support.fixtures import FIXTURES, certificates, lacking, pinned, spelled

every_certificate = pytest.mark.parametrize("path", certificates(), ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def validator():
    published = json.loads(schema.PATH.read_text(encoding="utf-8"))
    jsonschema.Draft202012Validator.check_schema(published)
    return jsonschema.Draft202012Validator(published)


def test_every_rule_has_a_fixture():
    assert not lacking(), "run: python -m tests.support.fixtures TESTS-THAT-USE-THE-RULE"


def test_the_index_names_every_statement_and_rule():
    assert index.PATH.read_text(encoding="utf-8") == index.text(), "run: python -m tests.support.schema"


def test_the_schema_is_current():
    assert schema.PATH.read_text(encoding="utf-8") == schema.text(), "run: python -m tests.support.schema"


@every_certificate
def test_a_fixture_proves_what_it_did_and_survives_being_written_again(path):
    facts = check_json(path.read_bytes())
    assert [spelled(fact.statement) for fact in facts] == pinned(path)
    assert [(f.statement, f.rule) for f in check_json(to_json(facts))] == [
        (f.statement, f.rule) for f in facts
    ]


@every_certificate
def test_cvc5_passes_a_fixture_without_any_help_from_z3(path, monkeypatch):
    pytest.importorskip("cvc5")
    monkeypatch.setattr("setalg.kernel.logic.solver.Solver.__init__", lambda *_: pytest.fail("z3 was asked"))
    assert len(setalg.check(path, solver="cvc5")) == len(pinned(path))


@every_certificate
def test_a_fixture_fits_the_schema(path, validator):
    assert validator.is_valid(json.loads(path.read_bytes()))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"kind":"tree"', '"kind":"oak"'),
        ('"holds":true', '"holds":1'),
        ('"holds":true', '"holds":true,"trusted":true'),
        (',"premises":[]', ""),
        ('"@1:Z"', '"@1:C"'),
        ('["<=",', '[">=",'),
        ("[[-1,", "[[-0.5,"),
        ('"version":1', '"version":0'),
    ],
)
def test_the_schema_and_the_kernel_refuse_the_same_malformations(old, new, validator):
    text = (FIXTURES / "v1/certificates/tree.json").read_text(encoding="utf-8").replace(old, new)
    assert not validator.is_valid(json.loads(text))
    with pytest.raises((setalg.Rejected, setalg.InputError)):
        check_json(text)


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("v*/problems/*.setalg")), ids=lambda path: path.stem)
def test_every_claim_of_a_problem_file_is_still_proved(path):
    claims = path.read_text(encoding="utf-8").count("\nclaim ")
    assert [verdict.answer for verdict in setalg.prove(path).values()] == [True] * claims
