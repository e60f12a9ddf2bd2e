"""What a clause takes from the earlier ones: its "it", its quantifier, and statements with names such as P(n)."""

from __future__ import annotations

import re

from setalg.language.proofs.clauses import QUANTIFIER
from setalg.language.proofs.paraphrase import in_the_language
from setalg.language.proofs.patterns import NAME, RELATION

_FOR_ALL = re.compile(
    rf"[Ff]or (?:all|every|each|any) (?P<name>{NAME})(?: ?(?:∈|\\?in) ?[^\s,:]+)?(?=\s*[,:]|\s+(?:we|it)\b)"
)
_VERB = re.compile(
    rf"\s*(?:{RELATION}|\b(?:is|must|has|lies|belongs|cannot|can['’]t|does|not in|subset)\b)|\s+in\b"
)
_PRONOUN = re.compile(
    r"(?<!call )\b[Ii]t(['’]s)?\b(?! (?:is|cannot be|can't be|holds|follows)(?: \w+){0,3} that\b)"
)
_WITHOUT_SUBJECT = re.compile(
    r"(?:(?:also|not) )?in\b|an? (?:element|member|subset|multiple) of\b|divisible by"
    r"|(?:even|odd)$"
)


class Memory:
    """Completes the formulas of a proof, which it must be given in order."""

    def __init__(self) -> None:
        self.subject = ""
        """What "it" stands for."""
        self.predicates: dict[str, tuple[str, str]] = {}
        """The variable and the text of each statement with a name."""
        self._for_all: re.Match[str] | None = None

    def begin_sentence(self) -> None:
        """End the reach of a quantifier with which the last sentence began."""
        self._for_all = None

    def completed(self, text: str) -> str:
        """A formula with all that it leaves to the earlier ones.

        >>> memory = Memory()
        >>> [memory.completed(text) for text in ("x is in A", "it is in B", "in C")]
        ['x is in A', 'x is in B', 'x is in C']
        """
        return self._quantified(self._with_subject(self.spelled_out(text)))

    def spelled_out(self, text: str) -> str:
        """The text with the statement in place of each P(k + 1)."""

        def statement(found: re.Match[str]) -> str:
            if found[1] not in self.predicates:
                return found[0]
            variable, body = self.predicates[found[1]]
            body = re.sub(rf"_{variable}\b", f"_{{{variable}}}", body)
            value = found[2] if found[2].isalpha() else f"({found[2]})"
            return "(" + in_the_language(re.sub(rf"(?<![^\W\d]){variable}\b", value, body)) + ")"

        return re.sub(r"\b([A-Z])\(([a-z\d +-]+)\)", statement, text)

    def _with_subject(self, text: str) -> str:
        if _WITHOUT_SUBJECT.match(text):
            text = f"it is {text}"
        text = re.sub(r"\b(in|of) it$", r"\1 LHS", text)
        verb = _VERB.search(text)
        own = re.sub(r"^[Ee]ither |^there is (?:an? |some )?", "", text[: verb.start()]) if verb else ""
        if own and not _PRONOUN.search(own) and not own.startswith("there"):
            self.subject = own
        return _PRONOUN.sub(lambda found: (self.subject or "it") + (" is" if found[1] else ""), text)

    def _quantified(self, text: str) -> str:
        if found := _FOR_ALL.match(" ".join(text.split())):
            self._for_all = found
        elif (
            self._for_all
            and not QUANTIFIER.search(text)
            and re.search(rf"(?<![^\W_]){self._for_all['name']}\b", text)
        ):
            return f"{self._for_all[0]} : {text}"
        return text
