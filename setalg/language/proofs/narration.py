"""Words about the argument, which assert no formula: remarks, and the words that lead in to a step."""

from __future__ import annotations

import re

from setalg.language.proofs.patterns import NAME, WORD, phrase, vocabulary
from setalg.language.proofs.phrases import CLAIM, PROVE, WE

_TOPICS = vocabulary(
    """inclusion containment direction implication subset side equal equality case possibility possibilitie
    contradiction contrapositive contraposition induction proof claim statement result assumption supposition
    chase chasing step argument directly definition lhs rhs goal converse same coincide
    agree thing theorem conclusion base closed hypothesis hypothese premise"""
)
_TALK = _TOPICS | vocabulary(
    """a an the this that these those which what it its our my we i us they them let is are was were be been being
    has have had having will shall must can may need needed want wanted to of in on at by for from with and or as
    both each every all two three four either other another one first second last next now then so hence thus
    therefore also again there set element member double mutual mutually show showing shown showed prove proving
    proved proven establish established establishing verify verified check checked checking use using used argue
    proceed consider distinguish split into separately turn suffice enough contained contain containing hold held
    follow following complete completed completing conclude concluding concluded finish finished finishing end
    close closing done do doing go going true false wrong inductive mathematical principle order way vice versa
    together combining combined give giving given get got desired required reversible reversed equivalence
    equivalent impossible cannot happen occur doe not instead namely start starting begin work working left right
    hand forward backward reverse opposite part half simplify transform rewrite expand compute apply algebra
    exactly precisely just only remain remaining cover covered exhaust possible up out about usual standard
    method technique strategy direct chain series arbitrary original initial incorrect fail valid correct fine
    ok okay satisfied trivially vacuously obviously clearly immediately indeed actually really simply
    similar similarly finally here above below look until reach arrive handle treat deal try like would make
    sure step-by-step element-wise elementwise pointwise law identity exercise membership natural number integer
    under ring field σ sigma union intersection complement difference countable finite function both why how
    assume assumed suppose supposed derive deriving lead leading yield imply implie mean say see know recall note
    observe notice satisfy satisfie match matche identical desired promised expected exhaustive
    converse conversely respectively accordingly consequently already always still yet even but because
    time once twice new old earlier previous further rule basic elementary formal formally task aim plan idea
    settle take care addition multiplication subtraction sum product question problem answer
    solution scratch chosen choice find found obtain unfold unpack unwind"""
)
_REFERENCES = _TALK | vocabulary(
    """fact hypothesis hypothese premise condition previous earlier before line equation observation remark
    property propertie relation choice chosen arbitrariness construction closure closed under axiom said know
    known found noted saw assumed union intersection difference symmetric complement complementation image
    preimage inverse power powerset product cartesian composition function map family familie empty nonempty
    emptiness disjoint disjointness injective surjective bijective injectivity surjectivity bijectivity onto
    transitive transitivity divisibility parity even odd ordered pair basic elementary countable finite
    sigma third addition multiplication multiplying dividing adding subtracting substituting taking applying
    common denominator inequality monotonicity increasing decreasing nested conjunction disjunction
    simplification specialization generalization universal existential instantiation elimination introduction
    disjunctive syllogism logic logical"""
)

_REMARK = phrase(
    r"as (?:required|desired|claimed|needed|wanted|expected|promised|stated|(?:we|I) (?:wanted|needed|claimed))"
    rf"(?: to {PROVE})?|(?:as|which) was to be (?:shown|proved|proven)",
    rf"(?:{WE} (?:are |am )?)?(?:done|finished)(?: already| immediately| here)?|(?:that's|that is) (?:it|all)",
    r"✓|\\checkmark|ok(?:ay)?|fine|good|great|true|trivial(?:ly)?|obvious|clear",
    r"(?:which|this|that|it) (?:is|holds)(?: \w+ly)?(?: (?:true|clear|trivial|obvious|fine))?",
    r"(?:which|this|that)(?: is|'s) (?:exactly |just |precisely )?(?:what (?:we|I|was) [a-z ]+)",
    r"(?:there(?: is|'s) )?nothing (?:more |left )?to (?:prove|show|do|check)",
    r"no such \w+ (?:exists|can exist)|there (?:is|are|can be) no such \w+|such an? \w+ (?:cannot|does not) exist",
    rf"(?:the element )?(?:{NAME}|\([\w, ]+\))(?:(?:,| and) {NAME})*(?: ?(?:∈|\\?in) [^,]+?)? (?:(?:was|is|were"
    rf"|are) )?"
    r"(?:chosen )?(?:an )?(?:arbitrar(?:y|ily)(?: chosen)?|any)(?: (?:elements?|members?|sets?|pair|subset)"
    r"(?: (?:of|in) [^,]+)?)?",
    rf"{CLAIM} (?:also )?(?:holds|is true|works|follows|is (?:proved|proven|established)) (?:for|when|at) [^,]+",
    r"(?:(?:this|which|that) is |proving )?(?:exactly |just |precisely )?the (?:claim|statement|formula|result"
    r"|inequality|case) (?:for|with|at) [^,]+",
    rf"{CLAIM} (?:holds|follows|is (?:proved|proven))|(?:the|this|our) (?:identity|law|formula|inequality)",
    rf"{NAME} ?(?:∈|in) ?∅ is (?:always )?(?:false|impossible)|{NAME} ?(?:∈|in) ?∅ (?:never holds|is never true)",
    r"(?:(?:which|this|that) is |it is )?(?:possible|allowed)|(?:we|I) (?:can|may) do (?:this|so)"
    r"|(?:such an? \w+|which|it|one) exists|(?:proved|proven|shown)",
    rf"{NAME} is a (?:well-defined )?(?:function|map)|as was to be demonstrated",
    r"(?:(?:this|which|that|it)(?: is|'s) )?(?:exactly |just |precisely )?what it means (?:for|to) [^,]+",
    r"there are \d (?:cases|possibilities)",
    r"(?:every|any|each|a) set is a subset of itself|the empty set is (?:a subset of|contained in) (?:every"
    r"|any) set",
    rf"(?:{WE} )?(?:(?:need|have|want) to |must )?{PROVE} (?:that )?(?:{CLAIM}(?: holds| is true)? )?for "
    rf"(?:\w ?= ?)?\w ?\+ ?1",
    rf"(?:{NAME}|it) (?:is|lies|must be) (?:not )?in (?:both|neither|either|(?:at least |exactly )?one"
    rf"|(?:the|their) (?!(?:left|right|first|second|lhs|rhs)\b)\w+)(?: of)?(?: them| (?:the |these )?(?:two )?"
    rf"(?:sets?|intervals?))?",
    r"[a-z ,]*\b(?:cases|possibilities),? (?:depending|according|based|on whether)\b.*",
    r"(?:the |that )?(?:first|second|former|latter)(?: \w+)? (?:is (?:impossible|ruled out|excluded|false"
    r"|not possible)|(?:cannot|can't) (?:happen|hold|occur))",
)
_ABOUT_A_THING = re.compile(
    r"(?<=.)\b(?!I\b|[LR]HS|Case|Part|Step|Claim|Induct)[A-Z]|^A (?:is|in|and)\b|\bI$|\ba (?:is|in|and)\b"
    r"|^(?!It\b|This|That|Each|Both|The|Induct|Equality)[A-Z]\w+ is (?:closed|an? |the )"
    r"|\b(?:is|are) even|\b(?:in|element of) the (?:left|right)"
)
"""A word of the vocabulary is a name here, or the words assert something that can be checked."""


def _stems(text: str, known: frozenset[str]) -> set[str]:
    words = re.split(r"[\s,:-]+", re.sub(r"['’](?:ll|ve|re|s|m)\b", "", text.lower()).strip(": "))
    return {word if word in known else re.sub(r"(?<=sh)es$|s$", "", word) for word in words}


def is_remark(text: str) -> bool:
    """Whether a clause only comments on the argument. The goal is checked at the end in any case.

    >>> is_remark("We show that each side is a subset of the other"), is_remark("The rest is easy")
    (True, False)
    """
    stems = _stems(text, _TALK)
    is_talk = stems <= _TALK and not stems.isdisjoint(_TOPICS) and not _ABOUT_A_THING.search(text)
    return is_talk or _REMARK.fullmatch(text) is not None


def points_back(reason: str) -> bool:
    """Whether a reason only points to a definition or to what the proof has said.

    >>> points_back("the injectivity of g ∘ f"), points_back("magic")
    (True, False)
    """
    return _stems(" ".join(re.findall(WORD, reason)) or "magic", _REFERENCES) <= _REFERENCES


_TOKEN = re.compile(rf"\s*(?:{WORD}|{NAME}|\(?\d+\)?(?=[\s,:])|[,:])")
_NO_LEAD = vocabulary(
    """not no never cannot can't don't doesn't isn't false wrong impossible absurd deny doubt if unless whether when
    suppose assume let take pick choose fix want need hope wish claim prove there every each any all some for
    forall exists either neither nor or such since because by"""
)
"""Words that could change the sense of what follows, or that begin a move or a formula."""
_HANDS_OVER = phrase(
    r"that|gets?|got|have|gives?|yields?|becomes?|see|find|obtain|us|me|says?|leaves?|left with|means?"
    r"|impl(?:y|ies)"
    r"|shows?|shown|showed|proved|established|told|know|conclude|deduce|arrive at|reach|(?:reduces|simplifies"
    r"|leads?) to"
    r"|(?:re)?(?:write|written|express|expressed)(?: this| it| that)? as|forces?|guarantees?|ensures?|provides?"
    r"|(?:is|'s) (?:exactly |just |precisely )?the definition of|follows|puts|places|calculate|compute|holds?"
    r"|used?|remember|recall|then"
)
_LINKING = re.compile(
    r"(?i)(?:(?:or(?= (?:in other|equiv|rather))|once|again|in other words|in turn|of course|at least"
    r"(?= \S+ ?[∈⊆=])|all in all"
    r"|in short|in total|to sum up|as a (?:result|consequence)|for this reason|as (?:before|above)|in any event"
    r"|even so"
    r"|at this point|this time|that way|so far|this way|(?!only|exactly|precisely)[a-z]{3,}ly)\b[\s,]*)+"
)


def lead_in(text: str) -> int:
    """The length of the words that only lead in to a statement, or 0.

    >>> text = "Unwinding the definitions, we arrive at x ∈ A"
    >>> text[lead_in(text) :], lead_in("It is wrong that x ∈ A")
    (' x ∈ A', 0)
    """
    words, at, end = list[str](), 0, 0
    while re.match(WORD, text) and (token := _TOKEN.match(text, at)):
        word, start, at = token[0].strip().lower(), token.end() - len(token[0].lstrip()), token.end()
        if word in _NO_LEAD or (word == "show" and words[-1:] == ["to"]):
            break
        if word in ",:":
            is_phrase = len(words) > 1 or words[0].endswith(("ly", "less")) or words[0] in _TALK
            if not is_phrase or (word == "," and not {"is", "are", "in"}.isdisjoint(words[1:])):
                break
            end = at
        elif found := _HANDS_OVER.match(text, start):
            end = at = found.end()
        words.append(word)
    if not end and (linking := _LINKING.match(text)):
        end = linking.end()
    return end if text[end:].strip() else 0
