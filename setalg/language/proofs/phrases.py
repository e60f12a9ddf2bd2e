"""The English of proofs: each way to say a move, as a pattern."""

from __future__ import annotations

import re

from setalg.errors import InputError
from setalg.language.parsing.spellings import PHRASES, PROPERTIES, SYMBOLS
from setalg.language.proofs.patterns import NAME, RELATION, phrase

_NUMBER = r"(?:\(?\d+[a-z]?\)?|\((?:[*∗†]+|[ivx]+|[a-d])\))"
_ROLES = r"(?:the roles of )?\w and \w"
_THAT = "(?: that)?"
WE = (
    r"(?:we|I|one)(?:['’](?:ll|ve|re|m)| (?:will|shall|now|also|then|first|next|must|can|may|still|already|just"
    r"|only|thus"
    r"|therefore|would|always|immediately|clearly|finally|actually))*"
)
_GET = (
    rf"it holds that|{WE} (?:have (?:shown|proved|proven|established|found)|have(?! to\b)|get|obtain|see|find"
    rf"|know|conclude|deduce|infer"
    rf"|showed|proved|assumed|supposed|are (?:also )?(?:given|told)|note|observe|compute|calculate|say){_THAT}"
)
_MEANS = (
    r"(?:(?:in turn|also|then|just|simply|exactly|precisely|would) )?"
    rf"(?:means|gives(?: us)?|implies|shows|proves|yields|forces|says|reads|states|becomes|is the same as"
    rf"(?: saying)?|tells us|is equivalent to|leads to){_THAT}"
)
_SO = (
    rf"so(?! that)|hence|thus|therefore|then|consequently|whence|∴|\\therefore|it follows{_THAT}|i\.e\.?"
    rf"|that is(?! (?:not |also )?(?:in|an?|even|odd)\b)|{_GET}"
)
CLAIM = (
    r"(?:(?:the|this|our) )?(?:claim|statement|result|formula|inequality|property|assertion|equality|equation"
    r"|identity|inclusion|theorem|goal"
    r"|conclusion|it|this)"
)
_ABSURD = (
    r"(?:for|towards?|by way of|(?:in order )?to (?:get|reach|obtain|derive)|in search of|with a view to"
    r"|hoping for|aiming for|seeking|for the sake of"
    r"|by) (?:a )?contradiction|(?:to|on) the contrary|bwoc|ftsoc|fsoc"
)
_SUPPOSE = (
    rf"(?:{WE} |let us |let's )?(?:assume|suppose|assuming|supposing|imagine|afsoc|^say|^given(?= ?:))"
    rf"(?:,? (?:now|first|next|also|instead|further"
    rf"|then|conversely|inductively|finally|on the other hand|in addition),?)?"
)
PROVE = r"(?:show|prove|check|verify|establish|demonstrate)"
_PART = (
    r"(?:first|second|other|reverse|opposite|converse|forwards?|backwards?|left-to-right|right-to-left)"
    r" (?:inclusion|direction|containment|implication|way(?: a?round)?|part|half)"
)
_ARROW = (
    r"⊆|⊇|⊂|⊃|⇒|⇐|⟹|⟸|→|←|=>|<=|->|<-|\\su[bp]set(?:eq)?|\\(?:Rightarrow|Leftarrow|implies|impliedby|Long\w+)"
)

FILLER = phrase(
    _SO,
    r"so that|and|but|now|next|first(?:ly)?|second(?:ly)?|also|finally|moreover|furthermore|further|however"
    r"|again|indeed",
    r"in particular|in other words|in fact|in addition|equivalently|altogether|overall|together(?! with)"
    r"|in conclusion"
    r"|in summary",
    r"clearly|obviously|trivially|certainly|of course|on the (?:one|other) hand|in (?:this|that) case|here"
    r"|while|whereas",
    rf"(?:note|notice|observe|recall){_THAT}|it is (?:clear|obvious|easy to see) that|it must be"
    rf"(?: the case)? that",
    rf"(?:(?:this|that|which|it) )?(?!implies(?! that)){_MEANS}|(?:this|that|which|it) implies|[-–—]+(?= )"
    rf"|(?:meaning|giving|showing|proving|implying|establishing|yielding|forcing|making){_THAT}",
    r"from (?:this|these|that|which|here|(?:the )?above)",
    rf"(?:this|which|that) is (?:just|exactly|simply|precisely)(?= [^,]*(?:{RELATION}))",
    r"(?:which|this)(?=,? by\b)|that(?= [^\W\d]\b| \()|to (?:conclude|deduce)(?: that)?",
    rf"for (?:this|that|the same|such an?|our) {NAME}|(?:this|that|such an?) {NAME} (?:works|does the job|will do)",
    r"lastly|although|though|yet|still|anyway|well|plus|:|(?:->|→|\\to\b|\\rightarrow)(?= )",
)
"""Words before a move that add nothing to it."""

DOING = phrase(
    r"(?:(?:by|after|on|upon) )?(?!(?:no|any|every|some)thing|assuming|supposing|using|according"
    r"|contradicting)[a-z]{2,}ing(?![(_])",
    rf"(?:{WE} )?(?:use|apply|replace|substitute|plug|multiply|divide|add|subtract|combine|factor|square)"
    rf"(?= .*\bto (?:get|obtain|conclude|deduce|see|find))",
    r"(?:(?:this|which|that),? )?(?:together|combined|along) with",
)
"""How a phrase such as "adding 1 to both sides" begins."""
RESULT = phrase(
    rf",|:|(?<=\s)(?:(?:this|that) )?(?:{_MEANS}|{_GET}|give|to (?:get|obtain|conclude|deduce|see|find){_THAT})"
)
"""How it ends."""
LAW = phrase(
    r"de ?morgan(?:'s)?|(?:distribut|commutat|associat)iv\w+|absorption|idempoten\w+|double complement"
    r"|(?:complement|identity|domination|difference) laws?"
)

SINCE = phrase(
    r"since|because|b/c|bc|∵|as|given that|from|using(?: the fact)? that|by the fact that|seeing that|due to"
)
LATER_SINCE = phrase(
    r"(?<=[\s,])(?:since|because|b/c|bc|∵|due to|for(?= otherwise)|(?<!written\s)(?<!expressed\s)(?<!same\s)"
    r"(?<!set\s)(?<!well\s)as(?! well))"
)
BY = phrase(r"by|using|applying|from|according to|where we (?:have )?used?")
LATER_BY = phrase(
    r"(?<=[\s,])(?<!divisible\s)(?<!different\s)(?<!distinct\s)(?<!missing\s)(?<!absent\s)(?<!comes\s)(?:by"
    r"|using|from|where we (?:have )?used?)"
)
UNLESS = phrase(r"(?:(?:since|because|as|for) )?(?:otherwise|if not|or else|else),?")
REFERENCES = phrase(
    rf"(?:(?:lines?|steps?|parts?|cases?|equations?|statements?) )?{_NUMBER}(?: ?(?:,|,? and|[-–&+]"
    rf"|to) ?{_NUMBER})*"
)
SIMILARLY = phrase(
    r"similarly|likewise|in the same way|analogously|symmetrically|by symmetry",
    rf"(?:by |using )?(?:exactly )?(?:the same|a similar|an identical|a symmetric|an analogous) (?:argument"
    rf"|reasoning|proof|logic)"
    rf"(?:,? with {_ROLES} (?:swapped|reversed|interchanged|exchanged|switched))?",
    rf"(?:by )?(?:swapp|revers|interchang|exchang|switch)ing {_ROLES}",
)

CONNECTOR = phrase(
    rf"(?<=[\s,])(?<!what\s)(?<!where\s)(?<!otherwise\s)(?<!\bis\s)(?<!must\s)(?:(?:and|but) )?(?:{_SO}"
    rf"|(?:which|this) {_MEANS}|which(?=, by)|meaning|giving|showing|proving|implying|establishing|completing"
    rf"|yielding|forcing"
    rf"|in particular"
    r"|(?:which|this|(?<!such\s)(?<=[,d]\s)that) (?:is|was|it|lies|belongs|equals|contradicts|completes"
    r"|finishes|holds|together|combined|cannot|can't)|contradicting|contrary to"
    r"|(?:just )?(?:means|gives(?: us)?|tells us|yields|forces|says|reads|states|becomes)(?: that)?|implies that"
    r"|as (?:required|desired|claimed|needed|wanted|expected|we wanted|was to)|(?:we are|we['’]re|I['’]m) done"
    r"|there is nothing|similarly|likewise"
    r"|in (?:either|both|each|any) cases?(?!$)|in the (?:second|latter|other|third)"
    r"|(?<!because\s)(?<!since\s)(?<!as\s)(?<!for\s)otherwise)",
    r"(?<=\s)and (?:the|this|that|our) (?:first|second|former|latter|proof|claim|result|statement|induction"
    r"|base|inclusion|two|sets|completes|proves)",
    rf"(?:(?<=,)\s*|(?<=\s)(?:and|but|while|whereas) )(?:if(?! and only)|let|suppose|assume|take|pick|choose"
    rf"|fix|set|put|write|consider|use|induct|proceed"
    rf"|{WE}|note)",
    r"(?<=[\s,])(?:although|though|whereas|yet|and(?=,))",
    r"(?<=[\s,])(?:and|but) (?:since|because|as|by|from|clearly)|(?<=,)\s*so that",
    r"(?<=,)\s*say(?= [^,]*=)|(?<=[\s,])or(?=,? (?:in other words|equivalently))",
    r"(?:(?<=,)| [-–—]+)\s*(?:a |in )?contradiction",
)
"""Where one clause of a sentence ends and the next begins."""

OBVIOUS = phrase(
    rf"{CLAIM} (?:is|holds|follows) (?:clearly |obviously |trivially )?(?:true|clear|trivial|obvious|immediate)"
    rf"(?:ly)?"
)
THE_REST_IS_SIMILAR = phrase(
    rf"the \w+ \w+ (?:follows|is obtained|is proved) by (?:swapp|interchang|exchang|switch)ing {_ROLES}",
    r"the (?:proof (?:of|for) the )?(?:(?:other|second|remaining|reverse|converse)(?: \w+)?|case (?:where "
    r"|when )?.+) (?:is|are|follows?|works?)"
    r"(?: proved| shown| handled| done| completely| exactly)* (?:similar(?:ly)?|analogous(?:ly)?|symmetric(?:al)?"
    r"|identical|the same|by symmetry|in the same way)",
    r"(?:similarly|likewise|the same (?:argument )?(?:holds|works|applies)) (?:for|in) the (?:other|second"
    r"|remaining|reverse) \w+",
)
REVERSIBLE = phrase(
    r"[a-z ]*\b(?:steps?|implications?|argument) (?:[a-z]+ )*(?:reversible|reversed|reverses?|backwards)",
    r"(?:the \w+ \w+ follows by )?reversing (?:the|these|all the|each) (?:steps?|argument|implications)",
)
TRIVIAL_CASE = phrase(r"the case (?:where |when )?(?P<condition>.+) is (?:trivial|clear|obvious|immediate)")
EQUIVALENT_FOR_ALL = phrase(
    rf"for (?:any|all|every|each|an arbitrary) (?:element |(?:ordered )?pair )?(?=(?:{NAME}|\([\w, ]+\))[^,:]*?"
    rf"(?:[,:]|\bwe\b).*(?:[⇔⟺]|iff|<=>|if and only if))"
)
CONTRAPOSITIVE = phrase(
    r"[a-z ']*\bcontraposit\w+(?: statement)?,? ?(?:[:,]|is:?|says|i\.e\.?|that is|which is|namely)[\s,]*"
    r"(?:we (?:show|prove) )?(?:that )?"
    r"(?=if |(?!assume|suppose).*(?:implies|[⇒⟹]|=>))"
)
WITHOUT_LOSS = phrase(r"without loss of generality|w\.?l\.?o\.?g\.?")
CASES_FOLLOW = re.compile(r"\b(?:two|three|four|\d|following|into|by) (?:cases|possibilities)\b")

CONTRADICTION = phrase(
    rf"(?:(?:(?:this|which|that|it)(?: case)?(?: is|'s| would be| {_MEANS})|{_GET}|(?:{WE} )?(?:reach|arrive at"
    rf"|(?:have )?reached"
    r"|(?:have )?arrived at)|giving|yielding) )?(?:(?:clearly|obviously|again|also) )?(?:a |in |the desired |our )?"
    r"(?:contradiction|impossible|absurd|nonsense|false|not (?:possible|true|the case|allowed))(?! that)",
    r"(?:these|those|both|the (?:last )?two)[a-z ]* (?:contradict each other|are contradictory|are incompatible"
    r"|(?:cannot|can['’]t) both (?:hold|be true))",
    r"which it (?:is not|isn['’]t|does not|doesn['’]t)",
    r"(?:this|which|that)(?: case)? (?:cannot|can['’]t|does not) (?:be(?: true| the case)?|happen|occur|hold)"
    r"|=><=|⇒⇐|⊥|↯|⚡|\\bot|\\lightning",
)
CONTRADICTS = phrase(
    r"(?:(?:this|which|that) )?(?:would )?(?:contradict(?:s|ing)?|violat(?:es|ing))|contrary to"
    r"|(?:(?:this|which) is )?(?:a "
    r"|in )?contradiction (?:with|to)"
)
THE_FACT = phrase(
    r"(?:the|our|my) (?:(?:initial|original|earlier|first|second|given|inductive|induction) )?(?:fact"
    r"|assumption|hypothesis|supposition|choice|premise|condition)(?: that| of \w+)?"
)

ASSUME = phrase(
    rf"(?:(?:{_ABSURD}),? )?{_SUPPOSE}(?:,? (?:{_ABSURD}),?)?(?: (?:that )?we (?:have|are given|had))?{_THAT}"
    rf"(?: ?:)?"
)
ASSUMED_WHY = re.compile(
    rf"[\s,(]+(?:{_ABSURD}|(?:the |this is the )?induct\w+ hypothesis|IH)\)?$".replace(" ", r"\s+"),
    re.IGNORECASE,
)
THE_OPPOSITE = phrase(
    rf"not|otherwise|the (?:contrary|opposite)|{CLAIM} (?:(?:is|were|was) (?:false|not(?: true| the case| so)?)"
    rf"|fails|does not hold)"
)
HOLDS_FOR = phrase(
    rf"(?:{CLAIM} )?(?:holds |is true |true )?for (?:some )?(?:integer "
    rf"|natural number )?(?:\w ?= ?)?(?P<name>{NAME}).*"
)
_US = rf"(?:{WE} |let us |let's )?"
LET = phrase(
    rf"{_US}(?:let|fix|consider|given|define|set|put|write|denote|(?:start|begin) (?:with|by (?:letting|taking"
    rf"|fixing)))",
    rf"(?:setting|letting|putting|taking|choosing|writing|with)(?= {NAME} ?:?=)",
)
TAKE = phrase(
    rf"{_US}(?:take|pick|choose|select|obtain|grab)",
    rf"{WE} find(?= (?:an?|some|integers|elements) | {NAME} ?(?:∈|\\?in))",
)
FIND = phrase(
    rf"(?:{WE} )?(?:(?:need|want|have|wish) to|must|(?:our|the) (?:goal|aim|task) is to|it (?:suffices|remains"
    rf"|is enough) to) (?:find|produce|exhibit)|{WE} (?:need|want|seek|look for)(?= (?:an?|some) )"
)
PREDICATE = phrase(
    r"(?:(?:for [^,]+, )?(?:let|define|write) )?(?P<name>[A-Z])\((?P<variable>[a-z])\) ?(?::(?!=)|(?:be|denote"
    r"|for|as|to be|stand for)"
    r"(?: the (?:statement|claim|proposition|assertion|property|predicate|inequality|equation|formula))?"
    r"(?: that)? ?:?)"
)
SHOW = phrase(
    rf"(?:{WE} |let us |let's )?(?:(?:(?:need|want|have|wish|aim|are going|are|would like|try|proceed|intend"
    rf"|ought) )?to "
    rf"|must )?{PROVE}(?: (?:first|next|now))?{_THAT}",
    rf"(?:in order )?to (?:see|get){_THAT}|{WE} (?:start|begin) by (?:showing|proving){_THAT}",
    rf"it(?: suffices|(?: is|'s) (?:enough|sufficient|left)|(?: only)? remains) to {PROVE}{_THAT}"
    rf"|(?:our|the) (?:goal|aim) is(?: to {PROVE})?{_THAT}",
    rf"{WE} claim{_THAT}|(?:claim|goal|aim|wts|nts|rtp|want|need)(?: \d+)?|{WE} (?:need|want){_THAT}"
    rf"|(?:part|step|direction|inclusion) (?:\d+|\(?[ivx]+\)?|one|two) ?(?:[:,(]|$)(?<!\()",
)
IF = phrase(
    r"(?:if|when|whenever)(?:,? (?:instead|however|on the other hand),?)?(?: we ha(?:ve|d))?",
    rf"(?:in|for|{_US}(?:consider|take)(?: first| now| next)?) (?:the )?case(?: that| where| when| in which)?"
    rf"(?! ?\d)",
)
CASE = phrase(
    r"(?:(?:first|second|third|last|other) (?=case ?[:.]?$|case ?:))?(?P<sub>sub-?)?case(?!\([^()]*,)"
    r"(?: \(?(?P<label>\d+(?:\.\d+|[a-z])?|[ivx]+|[a-d]|one|two"
    r"|three)\)?(?= ?(?:[:,.–—(]|-\s|(?<=\))\s"
    r"|$)))? ?[:,.–—-]?"
)
NUMBERED_CASE = phrase(
    r"in the (?:(first|former)|(second|latter|other)|(third))(?: case)?(?= ?[,:]| (?!inclusion|direction|way|part))"
    r"|if (?:it is|it does|so)(?= ?,)"
)
OTHERWISE = phrase(r"(?:case )?(?:otherwise|else|if (?:it is |it's )?not(?= ?(?:,|:|$|then)))")
FOR_VALUE = phrase(rf"for(?= {NAME} ?(?:=|∈|\\?in\b))")

INDUCTION = phrase(
    rf"(?:{WE} )?(?:(?:{PROVE}|use|argue|proceed|do|apply)(?: {CLAIM})? |(?:the )?proof (?:is |goes "
    rf"|proceeds )?|this is |let's use )?(?:by "
    rf"|using )?(?:the principle of )?"
    rf"(?P<strong>strong |complete )?(?:mathematical )?induct(?:ion)?(?: (?:on|over) (?P<name>{NAME}))?"
    rf"(?:,? starting (?:at|from) [^,]+| ?(?:≥|>=) ?\d+| ?(?:∈|in) ?[Nℕ])?"
)
TURNS = {
    "direction": phrase(
        rf"conversely|(?:(?:for|in|going|as for|on to|to {PROVE}|(?:{WE} )?{PROVE}) )?(?:the )?(?:{_PART}"
        rf"|converse)",
        rf"(?:for )?(?:\( ?[\"“]?(?:{_ARROW})[\"”]? ?\)|\[ ?(?:{_ARROW}) ?\]|[\"“'`]+ ?(?:{_ARROW}) ?[\"”']+)"
        rf"(?: (?:direction|part|inclusion))?",
        rf"(?:(?:for|proof of) (?:the inclusion )?|direction )?(?:{_ARROW})(?: (?:direction|part|inclusion))?"
        rf"(?= ?(?:[:,]|$)| (?-i:Assume|Suppose|Let|Take|Now|If|Pick|Fix)\b)",
        r"(?:<=|⇐|⟸|⊇|⊆)(?= (?:assume|suppose|let|take|now|if|pick|fix)\b)",
        rf"\((?:{_ARROW}|{_PART}|if|only if)(?: (?:direction|part|inclusion))?\)|(?:for )?(?:the )?[\"“]?(?:if"
        rf"|only if)[\"”]?(?: direction| part|(?= ?:))",
        r"(?:from )?(?:left to right|right to left)|(?:forwards?|backwards?|reverse|sufficiency|necessity)"
        r"(?= ?(?::|$))",
    ),
    "after cases": phrase(
        r"in (?:either|both|each|all|any|every)(?: (?:two|three|four|of the(?:se)?))? (?:cases?|event)|either way",
        r"whichever (?:case|one|it is|holds)(?: holds| occurs)?|(?:both|all|the two) cases (?:give|lead to"
        r"|yield|show(?: that)?)",
    ),
    "base": phrase(
        r"(?:(?:for|in) )?(?:the )?(?:base (?:case|step)|induct\w+ (?:start|bas[ei]s?|anchor|beginning)"
        r"|initial (?:case|step)|basis(?: step| case)?|base(?= ?:))(?! holds| is (?!\w ?=))"
    ),
    "step": phrase(
        r"(?:(?:for|in) )?(?:the )?(?:induct(?:ive|ion) (?:step|case|(?:hypothesis|assumption)"
        r"(?= ?(?::|$|\(I)))(?: \(IH\))?|IH(?= ?:)"
        r"|step(?= ?:))(?! holds| is)"
    ),
}

DEFINITION = phrase(
    r"(?:the )?(?:very )?(?:definitions?|defn?\.?|meaning|construction)(?: of .+)?|(?:set-?builder )?notation"
    r"|[\w∪∩⊆\\]+ def(?:inition|n)?\.?|def(?:inition|n)?\.? ?(?:[∪∩⊆△×\\⋃⋂]|\w+)"
)
PLAIN_REASON = phrase(
    r"(?:(?:the|our|this|that) )?(?:(?:first|second|case|given|inductive|induction|same) )?(?:assumptions?"
    r"|hypothes[ie]s|premises?|supposition|given)",
    r"I\.?H\.?|(?:the )?(?:above|previous (?:line|step)s?|last line)|before|this|these|that"
    r"",
    REFERENCES.pattern,
    rf"what {WE} (?:have )?(?:showed|shown|proved|know|found|said|assumed)(?: above| before| earlier)?",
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
