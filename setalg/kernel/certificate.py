"""Certificates: facts with all that they rest on, in the format of `docs/internals/certificate-format.md`."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

from setalg import limits
from setalg.errors import InputError, Rejected, Undecided
from setalg.kernel.codec import SHARED, Decoder
from setalg.kernel.facts import Fact, prove, require
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE
from setalg.kernel.registry import rule_named, statement_named

FORMAT = "setalg-certificate"
VERSION = 2

NESTING = 3 * limits.NESTING + 20
"""The most levels of lists and objects. One level of the language takes up to three."""


def check_json(text: str | bytes) -> list[Fact]:
    """Check every step of a certificate, and give the facts that it proves.

    Raises `InputError` for what is no certificate of a known version or is past a limit, `Rejected` for one
    that fails, and `Undecided` if the check cannot be finished.
    """
    try:
        return _check(_read(text))
    except RecursionError:
        raise Undecided("the certificate is nested too deeply for Python's stack") from None
    except MemoryError:
        raise Undecided("the memory ran out") from None


def _read(text: str | bytes) -> dict[str, Any]:
    """The JSON object of a certificate whose version is known, and which is within the limits."""
    if len(text) > limits.CERTIFICATE_BYTES:
        raise InputError(f"the certificate is larger than the limit of {limits.CERTIFICATE_BYTES:,} bytes")
    too_deep = InputError(f"the certificate is nested deeper than the limit of {NESTING} levels")
    try:
        document = json.loads(
            text.removeprefix("\ufeff") if isinstance(text, str) else text, object_pairs_hook=_object
        )
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise InputError(f"this is not a certificate: it cannot be read as JSON ({error})") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f'this is not a certificate: its "format" is not "{FORMAT}"')
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise InputError("this certificate has no valid format version")
    if version > VERSION:
        newer = f"this certificate has format version {version}, from a newer setalg; this one reads up to {VERSION}"
        raise InputError(newer, hint="Upgrade setalg to check it.")
    level: list[Any] = [document]
    for _ in range(NESTING):
        budget.spend()
        parts = (part for item in level for part in (item.values() if isinstance(item, dict) else item))
        if not (level := [part for part in parts if isinstance(part, (list, dict))]):
            return document
    raise too_deep


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Readers of JSON differ on a repeated key, so that such a file could mean two things."""
    budget.spend()
    if len(result := dict(pairs)) < len(pairs):
        raise ValueError("an object has a key twice")
    return result


def _check(document: dict[str, Any]) -> list[Fact]:
    require(
        document.keys() == {"format", "version", "proves", "values", "steps"}, "a field is unknown or missing"
    )
    require(
        isinstance(document["values"], list) and isinstance(document["steps"], list), "a list was expected"
    )
    decoder, facts = Decoder(), list[Fact]()

    def earlier(data: Any) -> list[Fact]:
        places = decoder.decode(data, tuple[int, ...])
        require(all(0 <= place < len(facts) for place in places), "a reference names no earlier step")
        return [facts[place] for place in places]

    def read(data: Any, named: Callable[[object], type]) -> Any:
        kind = named(name := data.get("kind") if isinstance(data, dict) else None)
        return decoder.record(data, {str(name): kind})

    for value in document["values"]:
        decoder.values.append(decoder.record(value, SHARED))
    for at, step in enumerate(document["steps"]):
        try:
            require(
                isinstance(step, dict) and step.keys() == {"statement", "rule", "premises"}, "it is malformed"
            )
            statement, rule = read(step["statement"], statement_named), read(step["rule"], rule_named)
            facts.append(prove(statement, rule, *earlier(step["premises"])))
        except Rejected as failure:
            raise Rejected(f"step {at}: {failure}") from None
    proved = earlier(document["proves"])
    # Version 1 wrote the statement "true" for arithmetic on constants.
    said = [
        fact
        for fact in proved
        if document["version"] == 1 or getattr(fact.statement, "sentence", None) != TRUE
    ]
    require(bool(said), "the certificate proves nothing")
    for fact in proved:
        if fact.statement.name == "answer":
            from setalg.kernel.rules.questions.provisional import is_provisional

            require(not is_provisional(fact), "no step shows that each term of the question has a value")
    return proved
