"""Blanks that ask for a proof: what the sheet allows, the proofs in a student's file, and their review."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from setalg.api.evaluator import Evaluator
from setalg.errors import InputError
from setalg.language.documents import Claim, Definition, Document
from setalg.language.proofs.blocks import ProofText, cut_proofs
from setalg.language.source import Source
from setalg.language.syntax import Node, nearest
from setalg.subjects.proofs.justification import Allowed
from setalg.subjects.proofs.laws import law_called, law_names
from setalg.subjects.proofs.review import Review


@dataclass(frozen=True)
class ProofTask:
    """A claim to prove, with the sheet's lines before it and the reasons that may be given."""

    document: Document
    allowed: Allowed

    def review(self, proof: ProofText) -> Review:
        """Check a student's proof of the claim."""
        *before, claim = self.document.entries
        assert isinstance(claim, Claim)
        argued = replace(claim, proof=proof)
        return Evaluator(Document((*before, argued))).review(argued, self.allowed)


def claim_after(blank: Definition, document: Document) -> Claim:
    """The claim that a blank asks to prove."""
    for entry in document.entries[document.entries.index(blank) + 1 :]:
        if isinstance(entry, Claim):
            return entry
        if isinstance(entry, Definition) and entry.node.text == "answer":
            break
    raise InputError(
        f"no claim says what {blank.name} must prove", blank.place, "Put the claim on the next line."
    )


def task_of(claim: Claim, options: Sequence[Node], document: Document, given: Document) -> ProofTask:
    """The task for a claim. Earlier lemmas may be cited. A false claim is a slip in the sheet."""
    before = document.entries[: document.entries.index(claim)]
    kept = (
        one for one in before if not isinstance(one, Definition) and (not isinstance(one, Claim) or one.name)
    )
    own = Document((*given.entries, *kept, bare := replace(claim, proof=None)))
    evaluator = Evaluator(own)
    evaluator.scope.check()
    if evaluator.judge(bare).answer is False:
        raise InputError(
            "this claim is false, so it has no proof", claim.place, "`setalg prove` gives a counterexample."
        )
    words = [option.text if option.kind == "quoted" else option.written for option in options]
    laws = (
        _law(option, word)
        for option, word in zip(options, words, strict=True)
        if word not in ("laws", "setalg")
    )
    listed = frozenset(laws)
    return ProofTask(own, Allowed(None if "laws" in words else listed, "setalg" in words))


def _law(option: Node, words: str) -> str:
    if name := law_called(words):
        return name
    usage = (
        "Write it as in answer(proof), answer(proof, De Morgan, difference) or answer(proof, laws, setalg)."
    )
    raise option.error(f"{words} is no law", nearest(words, law_names()) or usage)


def cut_answers(source: Source, blanks: Collection[str]) -> tuple[str, dict[str, ProofText | InputError]]:
    """The text without its proofs, and the proof for each blank: the first after a line that starts with its name."""
    if not blanks:
        return source.text, {}
    names = "|".join(map(re.escape, blanks))
    head = re.compile(
        rf"^\W*?(?:\w{{1,2}}[.)] )?\W*?(?P<name>{names})\b[ \t*]*(?:(?::?=|[:.)])[ \t*]*(?:answer\(.*\))?|$)",
        re.MULTILINE,
    )
    heads = list(head.finditer(source.text))
    text = head.sub(lambda found: re.sub(r".", " ", found[0]), source.text)
    starts = [(found["name"], found.start()) for found in heads] or [
        (name, 0) for name in blanks if len(blanks) == 1
    ]
    found: dict[str, ProofText | InputError] = {}
    for (name, start), end in zip(starts, [*(start for _, start in starts[1:]), len(text)], strict=False):
        own = Source(source.name, re.sub(r".", " ", text[:start]) + text[start:end])
        try:
            rest, proofs = cut_proofs(own)
        except InputError as error:
            found[name] = error
            continue
        found.update((name, proof) for proof in proofs[:1])
        text = text[:start] + rest.text[start:] + text[end:]
    return text, found
