"""The English of proofs: each way to say a move, as a pattern. Capitals make no difference."""

from __future__ import annotations

import re

from setalg.errors import InputError
from setalg.language.parsing.spellings import PHRASES, PROPERTIES, SYMBOLS
from setalg.language.proofs.formulas import NAME


def _phrase(*forms: str) -> re.Pattern[str]:
    """Any of the forms, as whole words. A space stands for any run of spaces."""
    either = "|".join(forms).replace(" ?", r"\s*").replace(" ", r"\s+")
    return re.compile(rf"(?:{either})(?:(?<![^\W\d])|(?![\w']))", re.IGNORECASE)


_THAT = "(?: that)?"
_WE = (
    r"(?:we|I|one)(?:'ll| (?:will|shall|now|also|then|first|next|must|can|may|still|already|just|only|thus"
    r"|therefore))*"
)
_GET = (
    rf"{_WE} (?:have (?:shown|proved|proven|established)|have(?! to\b)|get|obtain|see|find|know|conclude|deduce|infer"
    rf"|showed|proved|assumed|supposed|are given|note|observe|write|compute|calculate|say){_THAT}"
)
_MEANS = (
    r"(?:(?:in turn|also|then) )?"
    rf"(?:means|gives(?: us)?|implies|shows|proves|yields|forces|says|tells us|is equivalent to|leads to){_THAT}"
)
_SO = (
    rf"so(?! that)|hence|thus|therefore|then|consequently|whence|∴|\\therefore|it follows{_THAT}|i\.e\.?"
    rf"|that is|{_GET}"
)
_CLAIM = (
    r"(?:(?:the|this|our) )?(?:claim|statement|result|formula|equality|equation|identity|inclusion|theorem|goal"
    r"|conclusion|it|this)"
)
_ABSURD = (
    r"(?:for|towards?|by way of|to (?:get|reach|obtain|derive)|aiming for|seeking|for the sake of"
    r"|by) (?:a )?contradiction|(?:to|on) the contrary"
)
_SUPPOSE = (
    rf"(?:{_WE} |let us |let's )?(?:assume|suppose|assuming|supposing)(?: (?:now|first|next|also|instead|further"
    rf"|then|conversely|inductively))?"
)
_PROVE = r"(?:show|prove|check|verify|establish)"
_PART = (
    r"(?:first|second|other|reverse|opposite|converse|forwards?|backwards?|left-to-right|right-to-left)"
    r" (?:inclusion|direction|containment|implication|way(?: a?round)?|part|half)"
)
_ARROW = (
    r"⊆|⊇|⊂|⊃|⇒|⇐|⟹|⟸|→|←|=>|<=|->|<-|\\su[bp]set(?:eq)?|\\(?:Rightarrow|Leftarrow|implies|impliedby|Long\w+)"
)

FILLER = _phrase(
    _SO,
    r"so that|and|but|now|next|first(?:ly)?|second(?:ly)?|also|finally|moreover|furthermore|further|however"
    r"|again|indeed",
    r"in particular|in other words|in fact|in addition|equivalently|altogether|overall|together|in conclusion"
    r"|in summary",
    r"clearly|obviously|trivially|certainly|of course|on the (?:one|other) hand|in (?:this|that) case|here"
    r"|while|whereas",
    rf"(?:note|notice|observe|recall){_THAT}|it is (?:clear|obvious|easy to see) that|it must be(?: the case)? that",
    rf"(?:(?:this|that|which|it) )?(?!implies(?! that)){_MEANS}|(?:this|that|which|it) implies|[-–—]+(?= )"
    rf"|meaning{_THAT}|giving|showing{_THAT}|proving{_THAT}|implying{_THAT}",
    r"(?:combining|putting) (?:these|this|both|them|the two)(?: \w+)?(?: together)?"
    r"|from (?:this|these|that|which|(?:the )?above)",
    rf"applying {NAME}(?: to (?:both sides|this))?|taking (?:complements|(?:pre|inverse )?images|unions"
    rf"|intersections)(?: of both sides)?",
    r"substituting|simplifying|rearranging|expanding|factori[sz]ing|factoring|:",
)
"""Words before a move that add nothing to it."""

SINCE = _phrase(r"since|because|as|given that|from|using(?: the fact)? that|by the fact that|seeing that")
LATER_SINCE = _phrase(
    r"(?<=[\s,])(?:since|because|as(?! (?:well|required|desired|claimed|needed|before|above)))"
)
BY = _phrase(r"by|using|applying|from|according to")
LATER_BY = _phrase(r"(?<=[\s,])(?<!divisible\s)(?:by|using|from)")
SIMILARLY = _phrase(
    r"similarly|likewise|in the same way|analogously|by symmetry|by (?:the same|a similar) (?:argument|reasoning)"
)

CONNECTOR = _phrase(
    rf"(?<=[\s,])(?:(?:and|but) )?(?:{_SO}|(?:which|this) {_MEANS}|meaning|giving|showing|proving|implying"
    rf"|in particular"
    r"|(?:which|this|that) (?:is|contradicts|completes|cannot|can't)|contradicting|contrary to"
    r"|(?:means|gives(?: us)?|tells us|yields|forces)(?: that)?|implies that"
    r"|as (?:required|desired|claimed|needed|wanted)|(?:we are|we're) done|there is nothing|similarly|likewise"
    r"|in (?:either|both|each|any) cases?|in the (?:second|latter|other|third)|otherwise)",
    rf"(?:(?<=,)\s*|(?<=\s)(?:and|but|while|whereas) )(?:if(?! and only)|let|suppose|assume|take|pick|choose|fix"
    rf"|{_WE}|note)",
    r"(?<=[\s,])(?:and|but) (?:since|because|as|by|from|clearly)|(?<=,)\s*so that",
    r"(?:(?<=,)| [-–—]+)\s*(?:a |in )?contradiction",
)
"""Where one clause of a sentence ends and the next begins."""

_REMARK = _phrase(
    r"as (?:required|desired|claimed|needed|wanted|was to be shown)|done|(?:we are|we're) (?:done|finished)",
    r"✓|\\checkmark|which is (?:clearly |obviously |trivially )?(?:true|clear|trivial|obvious)",
    r"(?:which|this|that) is (?:exactly |just )?(?:what (?:we|was) [a-z ]+)",
    r"there is nothing (?:more )?to (?:prove|show|do)|no such \w+ exists",
    rf"{NAME}(?:(?:,| and) {NAME})* (?:was|is|were|are) (?:chosen )?(?:an )?arbitrar(?:y"
    rf"|ily)(?: element(?: of [^,]+)?)?",
    rf"{_CLAIM} (?:also )?(?:holds|is true|works|follows) (?:for|when) [^,]+",
    rf"{_CLAIM} (?:holds|follows|is (?:proved|proven))",
    rf"(?:{_WE} )?(?:(?:need|have|want) to )?{_PROVE} (?:that )?(?:{_CLAIM}(?: holds| is true)? )?for [^,]+",
    rf"{NAME} (?:is|lies|must be) (?:not )?in (?:both|neither|either|(?:at least |exactly )?one"
    rf"|the \w+)(?: of)?(?: them| (?:the |these )?(?:two )?sets)?",
)
_TOPICS = frozenset(
    [
        "inclusion",
        "containment",
        "direction",
        "implication",
        "subset",
        "side",
        "equal",
        "equality",
        "case",
        "possibilitie",
        "contradiction",
        "contrapositive",
        "contraposition",
        "induction",
        "proof",
        "claim",
        "statement",
        "result",
        "assumption",
        "supposition",
        "chasing",
        "step",
        "argument",
        "directly",
    ]
)
_TALK = _TOPICS | frozenset(
    [
        "a",
        "an",
        "the",
        "this",
        "that",
        "these",
        "those",
        "which",
        "it",
        "its",
        "our",
        "we",
        "i",
        "us",
        "let",
        "is",
        "are",
        "was",
        "were",
        "be",
        "been",
        "has",
        "have",
        "will",
        "shall",
        "must",
        "can",
        "may",
        "need",
        "want",
        "to",
        "of",
        "in",
        "by",
        "for",
        "from",
        "with",
        "and",
        "or",
        "as",
        "both",
        "each",
        "every",
        "all",
        "two",
        "three",
        "four",
        "either",
        "other",
        "another",
        "one",
        "first",
        "second",
        "next",
        "now",
        "then",
        "so",
        "hence",
        "thus",
        "therefore",
        "also",
        "again",
        "there",
        "set",
        "element",
        "double",
        "mutual",
        "show",
        "showing",
        "shown",
        "prove",
        "proving",
        "proved",
        "proven",
        "establish",
        "established",
        "verify",
        "check",
        "use",
        "using",
        "argue",
        "proceed",
        "consider",
        "distinguish",
        "split",
        "into",
        "separately",
        "turn",
        "suffice",
        "enough",
        "contained",
        "contain",
        "hold",
        "follow",
        "complete",
        "completing",
        "conclude",
        "finish",
        "end",
        "done",
        "true",
        "false",
        "wrong",
        "base",
        "inductive",
        "mathematical",
        "principle",
        "order",
        "same",
        "way",
        "vice",
        "versa",
        "together",
        "combining",
        "give",
        "gives",
        "get",
        "desired",
        "required",
        "reversible",
        "equivalence",
        "equivalent",
        "impossible",
        "cannot",
        "happen",
        "occur",
        "doe",
        "not",
        "instead",
        "namely",
    ]
)


def is_remark(text: str) -> bool:
    """Whether a clause only comments on the argument. The goal is checked at the end in any case.

    >>> is_remark("We show that each side is a subset of the other"), is_remark("The rest is easy")
    (True, False)
    """
    stems = {
        word if word in _TALK else word.removesuffix("s")
        for word in re.split(r"[\s,:-]+", text.lower().strip(": "))
    }
    is_talk = (
        stems <= _TALK
        and not stems.isdisjoint(_TOPICS)
        and not re.search(r"(?<=.)\b[AI]\b|^A (?:is|in|and)\b", text)
    )
    return is_talk or _REMARK.fullmatch(text) is not None


OBVIOUS = _phrase(
    rf"{_CLAIM} (?:is|holds|follows) (?:clearly |obviously |trivially )?(?:true|clear|trivial|obvious|immediate)(?:ly)?"
)
THE_REST_IS_SIMILAR = _phrase(
    r"the (?:proof (?:of|for) the )?(?:(?:other|second|remaining|reverse|converse)(?: \w+)?|case (?:where "
    r"|when )?.+) (?:is|are|follows?|works?)"
    r"(?: proved| shown| handled| done| completely| exactly)* (?:similar(?:ly)?|analogous(?:ly)?|symmetric(?:al)?"
    r"|identical|the same|by symmetry|in the same way)",
    r"(?:similarly|likewise|the same (?:argument )?(?:holds|works|applies)) (?:for|in) the (?:other|second"
    r"|remaining|reverse) \w+",
)
WITHOUT_LOSS = _phrase(r"without loss of generality|w\.?l\.?o\.?g\.?")
CASES_FOLLOW = re.compile(r"\b(?:two|three|four|\d|following|into|by) (?:cases|possibilities)\b")

CONTRADICTION = _phrase(
    r"(?:(?:this|which|that|it) is |(?:we )?(?:reach|arrive at|have reached) )?(?:a |in )?(?:contradiction"
    r"|impossible|absurd|false|not possible)",
    r"(?:this|which|that) (?:cannot|can't) (?:be|happen)|⊥|↯|⚡|\\bot|\\lightning",
)
CONTRADICTS = _phrase(
    r"(?:(?:this|which|that) )?contradict(?:s|ing)|contrary to|(?:(?:this|which) is )?(?:a "
    r"|in )?contradiction (?:with|to)"
)
THE_FACT = _phrase(r"(?:the|our) (?:fact|assumption|hypothesis|supposition|choice)(?: that| of \w+)?")

ASSUME = _phrase(rf"(?:(?:{_ABSURD}),? )?{_SUPPOSE}(?:,? (?:{_ABSURD}),?)?(?: we have)?{_THAT}")
ASSUMED_WHY = re.compile(
    rf"[\s,(]+(?:{_ABSURD}|(?:the |this is the )?induct\w+ hypothesis|IH)\)?$".replace(" ", r"\s+"),
    re.IGNORECASE,
)
THE_OPPOSITE = _phrase(
    rf"not|otherwise|the (?:contrary|opposite)|{_CLAIM} (?:is false|is not true|fails|does not hold)"
)
HOLDS_FOR = _phrase(
    rf"(?:{_CLAIM} )?(?:holds |is true |true )?for (?:some )?(?:integer "
    rf"|natural number )?(?:\w ?= ?)?(?P<name>{NAME}).*"
)
LET = _phrase(rf"(?:{_WE} )?(?:let|fix|consider|given|define|set|put|write)")
TAKE = _phrase(rf"(?:{_WE} )?(?:take|pick|choose|select|obtain)", rf"{_WE} find(?= (?:an?|some) )")
SHOW = _phrase(
    rf"(?:{_WE} |let us |let's )?(?:(?:(?:need|want|have|wish|aim|are going|would like) )?to "
    rf"|must )?{_PROVE}(?: (?:first|next|now))?{_THAT}",
    rf"it (?:suffices|is enough|is sufficient|remains) to {_PROVE}{_THAT}"
    rf"|(?:our|the) (?:goal|aim) is(?: to {_PROVE})?{_THAT}",
    rf"{_WE} claim{_THAT}|(?:claim|goal|wts|rtp)(?: \d+)?|{_WE} (?:need|want){_THAT}|(?:part|step) \d+ ?:",
)
IF = _phrase(r"if|when|whenever|in (?:the )?case(?: that| where| when)?")
CASE = _phrase(
    r"(?P<sub>sub-?)?case(?!\([^()]*,)(?: \(?(?P<label>\d+(?:\.\d+|[a-z])?|[ivx]+|[a-d]|one|two"
    r"|three)\)?(?= ?(?:[:,.–—(]|-\s"
    r"|$)))? ?[:,.–—-]?"
)
NUMBERED_CASE = _phrase(
    r"in the (?:(first|former)|(second|latter|other)|(third))(?: case)?(?= ?[,:]| (?!inclusion|direction|way|part))"
)
OTHERWISE = _phrase(r"(?:case )?(?:otherwise|else|if not(?= ?(?:,|:|$|then)))")
FOR_VALUE = _phrase(rf"for(?= {NAME} ?=)")

INDUCTION = _phrase(
    rf"(?:{_WE} )?(?:(?:{_PROVE}|use|argue|proceed|do|apply)(?: {_CLAIM})? |proof )?(?:by "
    rf"|using )?(?:the principle of )?"
    rf"(?P<strong>strong |complete )?(?:mathematical )?induct(?:ion)?(?: (?:on|over) (?P<name>{NAME}))?"
)
TURNS = {
    "direction": _phrase(
        rf"conversely|(?:(?:for|in|to {_PROVE}|(?:{_WE} )?{_PROVE}) )?(?:the )?(?:{_PART}|converse)",
        rf"(?:for )?(?:\( ?[\"“]?(?:{_ARROW})[\"”]? ?\)|\[ ?(?:{_ARROW}) ?\]|[\"“'`]+ ?(?:{_ARROW}) ?[\"”']+)",
        rf"(?:for (?:the inclusion )?)?(?:{_ARROW})(?= ?(?:[:,]|$))",
    ),
    "after cases": _phrase(
        r"in (?:either|both|each|all|any|every)(?: (?:two|three|four|of the(?:se)?))? (?:cases?|event)|either way"
    ),
    "base": _phrase(
        r"(?:(?:for|in) )?(?:the )?(?:base (?:case|step)|basis(?: step)?|base(?= ?:))(?! holds| is true)"
    ),
    "step": _phrase(
        r"(?:(?:for|in) )?(?:the )?(?:induct(?:ive|ion) (?:step|case|hypothesis(?= ?(?::|$)))"
        r"|step(?= ?:))(?! holds| is)"
    ),
}

DEFINITION = _phrase(
    r"(?:the )?(?:very )?(?:definitions?|defn?\.?|meaning|construction)(?: of .+)?|(?:set-?builder )?notation"
)
PLAIN_REASON = _phrase(
    r"(?:(?:the|our|this|that) )?(?:(?:first|second|case|given|inductive|induction|same) )?(?:assumptions?"
    r"|hypothes[ie]s|premises?|supposition|given)",
    r"I\.?H\.?|(?:the )?(?:above|previous (?:line|step)s?|last line)|before|this|these|that"
    r"|(?:lines?|steps?|parts?|cases?) \(?\d+\)?|\(?\d+\)?|\([*∗†ivx]+\)",
    r"otherwise .+",
    r"algebra|arithmetic|logic|substitution|calculation|simplif\w+|expan\w+|factor\w+|rearrang\w+"
    r"|modus (?:ponens|tollens)|cases",
    r"(?:the )?(?:transitivity|extensionality|injectivity|surjectivity|bijectivity|choice|reflexivity"
    r"|antisymmetry)(?: of .+)?",
    r"(?:double|mutual) (?:inclusion|containment)|(?:both|the two) (?:inclusions|directions)"
    r"|contra(?:diction|position|positive)",
    r"(?:the principle of )?(?:mathematical |strong )?induction|(?:the law of )?(?:the )?excluded middle"
    r"|closure under .+",
)
"""Reasons that point back at the proof itself. A step with one must still be small."""

FORMS = (
    "A line of a proof is one of: `let x in A`, `assume P`, `then P`, `then P by REASON`, `take a in A with P`, "
    "`case P:`, `show P:`, `contradiction`, `induction on n`, or a link of a chain such as `= T by LAW`. "
    "A comment starts with #."
)

_WORDS = re.compile(r"\b[^\W\d_]{2,}(?:\s+[^\W\d_]{2,})+\b|^[^\W\d_]{2,}$")


def with_forms(error: InputError, text: str) -> InputError:
    """An error in a formula. If that looks like a sentence, the error lists the forms that a line can have."""
    known = {*SYMBOLS, *PROPERTIES, *(word for phrase in PHRASES for word in phrase.split())}
    if all(word in known for run in _WORDS.findall(text) for word in run.split()):
        return error
    return InputError(f"this cannot be read: {error.message}", error.place, FORMS)
