"""Prose such as "x lies in both A and B", put into the language by one rewriting after another."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache

from setalg.language.parsing.spellings import PROPERTIES
from setalg.language.proofs.patterns import NAME, RELATION

_Replacement = str | Callable[[re.Match[str]], str]
_Rewrite = tuple[str, _Replacement]

_IN = r"(?:∈|\\in\b|\bin\b)"
_OUT = r"(?:∉|\\notin\b|\bnot in\b)"
_WITHIN = r"(?:⊆|\\subseteq\b|\bsubset\b(?! of))"
_TERM = r"[^\W\d_]\w?'*(?:\((?:[^()]|\([^()]*\))*\))?|\([^()]*\)"
_SUBJECT = rf"(?<![\w)])(?P<x>{_TERM})"
_SET = (
    r"(?:\{[^{}]*\}|(?!\b(?:and|or|nor|but|is|are|in|not|for|implies|iff|with|such|divides)\b|"
    + RELATION
    + r")[^,:{])+"
)
_END = r"(?=$|,| (?:and|or|but)\b)"
_START = r"(?:^|(?<= and )|(?<= but )|(?<= or ))"
_THING = r"(?:element|member|point|set|number)s?"
_PROPERTY = "|".join(sorted({*PROPERTIES, "injective", "surjective", "bijective", "disjoint", "arbitrary"}))
_KINDS = {
    "every": "forall",
    "each": "forall",
    "any": "forall",
    "all": "forall",
    "no": "not exists",
    "none": "not exists",
}


def _fresh(text: str, letters: str = "zwvutsr") -> str:
    return next(letter for letter in letters if not re.search(rf"\b{letter}\b", text))


def _applied(function: str) -> str:
    return function if function.isalpha() else f"({function})"


def _with_verb(found: re.Match[str]) -> str:
    """ "f injective" is short for "f is injective"."""
    has_verb = found[1] in ("is", "an", "or", "of") or found.string[: found.start()].endswith(("is ", "not "))
    return found[0] if has_verb else f"{found[1]} is {found[2]}"


def _about_elements(found: re.Match[str]) -> str:
    """ "Every element of A is ..." and its like."""
    name = found["name"] or found["bare"] or _fresh(found.string)
    among = f"P({found['set']})" if found["subset"] else found["set"]
    return f"{_KINDS.get(found['how'].lower(), 'exists')} {name} ∈ {among} : {name} {found['said']}"


def _about_members(found: re.Match[str]) -> str:
    """ "x is in every member of F", "x is in none of the A_i" and their like."""
    binder = _KINDS.get(found["how"], "exists")
    if found["not"]:
        binder = "not exists" if found["how"] == "any" or binder == "exists" else f"not {binder}"
    name = found["name"] or _fresh(found.string, "TUVWSED")
    ranging = found["index"] or f"{name} ∈ {found['family']}"
    return f"({binder} {ranging} : {found['x']} {found['relation']} {found['term'] or name})"


_SMALL_WORDS: list[_Rewrite] = [
    (r"\s+", " "),
    (r"\b(?:For|There|The|Both|Either|Neither|It|If|We)\b", lambda found: found[0].lower()),
    (r" (?:also|still|indeed|actually|certainly|clearly|necessarily|already|always|obviously|trivially|vacuously"
     r"|automatically|once again|again|even so|similarly|likewise|surely|really|in turn|naturally|evidently"
     r"|plainly|hence|consequently|definitely|simply|just|now|therefore|thus|itself|in fact|in particular|of course"
     r"|(?<=is )then|then(?= (?:in|an?) ))\b", ""),
    (r"^(?:instead|rather|the (?:inclusion|containment|equality|equation|identity|inequality|statement|hypothesis"
     r"|assumption|condition|fact)(?: that)?) (?=\S)(?!is\b|of\b)", ""),
    (r"(?:,? (?:holds(?: true)?|must hold|respectively|no matter what|regardless|for sure|above|from above"
     r"|in general|overall"
     r"|is satisfied|is (?:proved|proven|shown|established)|has been (?:shown|proved|proven)|is (?:true|clear"
     r"|obvious|trivial|immediate|given|known|assumed)|follows|as well|too|again|instead|anyway|here"
     r"|directly|immediately|at once|after all|at the same time|simultaneously|to begin with|in (?:this|that"
     r"|either|both|each|any) cases?|either way))+$", ""),
    (r"(?<=.) (?:holds|is true)(?= for )", ""),
    (r"\b(?:an? |any |some )?(?:arbitrary |any |fixed )(?:but fixed )?(element|member) (?:of|in)\b"
     r"|\ban (element) in\b", "an element of"),
    (r" for (?:this|that|the same|such an?|our) \w$", ""),
    (r"^((?:for (?:all|every|each|any|some)|[∀∃]|\\forall) ?[^:]+?),? (?:we (?:have|get|know|see)|it (?:holds"
     r"|follows))(?: that)? ", r"\1 : "),
    (rf"^(for (?:all|every|each|any|some) {NAME}), (?![^,:]*[,:])", r"\1 : "),
    (r"\bthere['’]s\b", "there is"),
    (r"^(?:we|I|one) (?:can|may|could) (?:always |then )?find\b", "there is"),
    (r"(?<= )w/(?= )", "with"),
    (r"\b(?:st|s\.t|such than)(?= )", "such that"),
    (r"\b(inj|surj|bij)\b\.?", r"\1ective"),
    (r"\belt\b", "element"),
    (r",? as well as ", " and "),
    (r"\bnon-(?=empty|negative|zero)", "non"),
    (r"\b(?:isn['’]t|aren['’]t|cannot be|can['’]t be|can not be|(?:must|would|will) not be)\b(?! that)", "is not"),
    (r"\b(?:(?:must|ha(?:s|ve) to|would(?: have to)?|will|needs to) be|were|was|being)\b", "is"),
    (r"\b(?:must|would|has to) (?=(?:lie|belong|equal|contain|have|exist)\b)", ""),
    (r"\b(?:does not|doesn['’]t|do not|cannot|can['’]t) (?:belong to|lie in)\b|\b(?:is|lies) outside(?: of)?\b"
     r"(?! both)|\bis (?:missing|absent) from\b|\bfails to (?:be in|lie in|belong to)\b", "is not in"),
    (r"\b(?:is|lies) outside(?: of)? both (.+) and ", r"is in neither \1 nor "),
    (r"\bbut not (?:of|to)\b", "but not in"),
    (rf"^({_SET}) and ({_SET}) (?:are|is) (?:equal|the same(?: set| element)?)$", r"\1 = \2"),
    (rf"^({_SET}) and ({_SET}) (?:are|is) (?:different|distinct|not equal)$", r"\1 != \2"),
    (r"^(?:both )?(\w+) and (\w+) (?:both )?divide (.+)", r"\1 divides \3 and \2 divides \3"),
    (r"^(.+ is (?:a multiple of|divisible by)) (?:both )?(\w+) and (?:by |of )?(\w+)$", r"\1 \2 and \1 \3"),
    (r"\bcomes from (?:some|an?) (?:element )?(\w) in ", r"= f(\1) for some \1 in "),
    (r"\bis (?:a value of|hit by|attained by) (\w)$", r"is in the image of \1"),
    (r"\b(?:happens|turns out|is (?:forced|guaranteed|known|assumed)) to be\b", "is"),
    (r"\bis twice (?:an|some) integer\b", "is even"),
    (r"^at least one of (.+?)(?:,| and| or) (.+[=∈∉⊆].+)", r"\1 or \2"),
    (r"\bis (?=\w\(\w\)(?: for some|$))", "= "),
    (r"\b(?:belongs? to|lies? in|is inside)\b", "is in"),
    (r"\b(?:does not|doesn['’]t|cannot) equal\b|\bis (?:different|distinct) from\b", "!="),
    (r"\bequals\b|(?<!is )(?<!not )(?<!are )(?<!or )\bequal\b(?! to|$)|\b(?:has|is of) the form\b|\bis the same"
     r"(?: set)? as\b"
     r"|\bcan be (?:written|expressed)(?: as| in the form)\b|(?<!there )\bis (?:an? |the )(?:ordered )?pair"
     r"(?= ?\()", "="),
    (r"\bone-to-one\b|\bone to one\b|(?<=is )1-1\b|\ban injection\b", "injective"),
    (r"(?<=and \w )is(?= (?:not )?disjoint$)", "are"),
    (r"(?<=\b[a-z]) o (?=[a-z]\b)", " ∘ "),
    (r"\b(?:exactly|precisely) (?:when|if)\b", "iff"),
    (r"\bonto\b|\ba surjection\b", "surjective"),
    (r"\ba bijection\b", "bijective"),
    (rf"(?<![\w])((?:{_TERM})(?: o \w)?) ((?:not )?(?:{_PROPERTY})|an? (?:integer|natural number|algebra)){_END}",
     _with_verb),
    (r",? namely [^,]+$", ""),
    (r"\bfor (?=(?:integers?|natural numbers?) \w\b)", "for some "),
    (rf"\bfor some ({NAME}) ?{_OUT} ?({_SET})$", r"for some \1 ∈ complement(\2)"),
    (rf"^neither ({_SET}) nor ({_SET}) is (.+)", r"\1 is not \3 and \2 is not \3"),
    (rf"({_TERM}) is (?:both |either )?({_PROPERTY}) (and|or|but) ((?:not )?(?:{_PROPERTY}))\b(?! \w\b)",
     r"\1 is \2 \3 \1 is \4"),
    (r"^([^=∈,]+) and ([^=∈,]+) are (?:both )?(integer|natural number|real number)s$",
     r"\1 is a \3 and \2 is a \3"),
    (r"\b(?:is|are) (?:both |all )?(integer|natural number|real number)s\b", r"is a \1"),
    (rf"^(.+) is an? {_THING} (?:in|of) ({_SET}) (?:containing|(?:that|which) contains) (.+)",
     r"\1 in \2 and \3 in \1"),
    (rf"\b({NAME})( ?{_IN}{_SET}) (?:containing|(?:that|which) contains) ", r"\1\2 such that \1 contains "),
    (r"\bfor any\b", "for all"),
    (r"\bfor at least one\b", "for some"),
    (r"\b(?:for which|satisfying|satisfy|that satisfies|with the property that)\b", "such that"),
]  # fmt: skip

_NAMES_OF_SETS: list[_Rewrite] = [
    (r"\bthe empty set\b", "∅"),
    (r"\b(?:the )?(?:left[- ]hand (?:side|set)|left (?:side|set)|set on the left|first set|LHS)\b", "LHS"),
    (r"\b(?:the )?(?:right[- ]hand (?:side|set)|right (?:side|set)|set on the right|second set|RHS)\b", "RHS"),
    (r"^(?:the|this|that|their) (?:set|intersection|difference)(?= (?:is|has|contains) )|(?<=in )both sets$",
     "LHS"),
    (r"^(?:both )?sides (?:are|=)(?: equal to)? (.+)", r"LHS = \1 and RHS = \1"),
    (rf"\bthe (union|intersection) of (\w+) (?:and|with) ({_SET})", r"((\2) \1 (\3))"),
    (rf"\bthe (union|intersection|complement) of ({_SET}){_END}", r"\1(\2)"),
    (rf"\bthe power ?set of ({_SET}){_END}", r"P(\1)"),
    (rf"\bthe image of ({_SET}) under (\w)\b", r"\2(\1)"),
    (rf"\bthe (?:pre|inverse )image of ({_SET}) under (\w)\b", r"\2^-1(\1)"),
    (r"\bin the (?:image|range) of ([fgh](?: ?∘ ?[fgh])?)$",
     lambda found: f"= {_applied(found[1])}({_fresh(found.string)}) for some {_fresh(found.string)}"),
    (rf"\bthe (?:pre|inverse )image of ({_SET}){_END}", r"f^-1(\1)"),
    (rf"\bthe image of (?!some|an? \w\w)({_SET}){_END}", r"f(\1)"),
    (rf"({_TERM}) has an? (?:pre|inverse )image under (\w(?: ?∘ ?\w)?)",
     lambda found: f"there is {_fresh(found.string)} with {_applied(found[2])}"
     f"({_fresh(found.string)}) = {found[1]}"),
    (r"\b(?:the|[Ii]ts|[Tt]heir) (?:set|union|intersection|complement|(?:pre)?image|pair|element|point|function"
     r"|map|family|number|integer) "
     r"(?=[^\W\d]\b|[({\\⋃⋂]|\d)", ""),
    (r"(⋃|⋂|\\bigc[ua]p) ?(?=(?:\([^()]*?)?[A-Z]_\{?([a-z])\b)", r"\1_\2 "),
]  # fmt: skip

_QUANTIFIERS: list[_Rewrite] = [
    (r"\b([Ee]very|[Aa]ny|[Nn]o|[Ss]ome)thing (?=in )", r"\1 element "),
    (rf"^(?:[Nn]o {_THING}|[Nn]othing|[Nn]o {NAME}) (?:is|can be) in (?:both )?({_SET}) and(?: in)? ({_SET})$",
     r"(\1) ∩ (\2) = ∅"),
    (rf"^[Nn]o(?: {_THING}|thing) (?:is|can be) in (.+)", r"\1 = ∅"),
    (rf"^({_SET}) and ({_SET}) (?:have|share) no(?: common {_THING}| {_THING}(?: in common)?|thing in common)$",
     r"(\1) ∩ (\2) = ∅"),
    (rf" (?:has|have|contains) no {_THING}\b", " = ∅"),
    (rf"^(.+) (?:has|have|contains?) (?:an?|some|at least one) (?:{_THING}|(?:ordered )?pair)"
     rf"(?:,? (?:say|call it))? ({NAME}|\([\w, ]+\))", r"there is \2 in \1"),
    (rf" (?:has|have|contains?) (?:an|some|at least one) {_THING}$", " ≠ ∅"),
    (rf"^there (?:is|exists) (?:an?|some|at least one) {_THING} (?:in|of) (.+?),? (?:say|call it) ({NAME})$",
     r"there is \2 in \1"),
    (rf"^there (?:is|exists) (?:an?|some|at least one) {_THING} (?:in|of) ({_SET})$", r"\1 ≠ ∅"),
    (rf"^there (?:is|exists) (?:an?|some) {_THING} (?:in|of) ({_SET}) (?:that|which) (?=is )",
     r"some element of \1 "),
    (rf"^(?P<how>(?i:every|each|any|all|some|no)) (?:(?:{_THING}|(?P<subset>subset))(?: (?P<name>{NAME}))? "
     rf"(?:of|{_IN})"
     rf"|(?P<bare>{NAME}) ?{_IN}) ?(?P<set>{_SET}) (?P<said>(?:is|are|contains) .+)", _about_elements),
    (rf"^(?:[Ss]ome (?:{_THING} )?|there is (?:an? |some )?(?:{_THING} )?)({NAME}) (?:is )?in both ({_SET}) and ",
     r"there is \1 in \2 such that \1 in "),
    (rf"^[Ss]ome (?:{_THING} )?({NAME}) ?(?:is in|{_IN})", r"there is \1 in"),
    (rf"(there (?:is|exists?) (?:\w+ )*?({NAME}) ?{_IN}.*?),? (?:that|which) (?=is )", r"\1 such that \2 "),
    (r"\b(there (?:is|are|exists?)(?: no)?|for (?:some|all|every|each)) (?:(?:some|an?|at least one) )?"
     r"(?:(?:particular|specific|fixed|unique) (?<!unique ))?(?:(?:element|point|set|index|member"
     r"|(?:ordered )?pair|value)s? |indices )?(?=[^\W\d](?:\b|_|[\d₀-₉])|\()(?!in\b|with\b|such\b)", r"\1 "),
    (rf"\b((?:there (?:is|are|exists?)|for (?:some|all|every|each)) {NAME}(?:(?:,| and) {NAME})*) (?:of|from"
     rf"|belonging to) ", r"\1 in "),
    (r"\b(there (?:is|exists)) (?:some|an?) (?=integer|natural|real)", r"\1 "),
    (rf"((?:there (?:is|are|exists?)|for (?:some|all))(?: integers| natural numbers)? {NAME}) and "
     rf"(?={NAME} ?(?:{_IN}|$|such that|with|where))", r"\1, "),
    (rf"^(there (?:is|are|exists?) {NAME} ?{_IN}{_SET}) and (?:an? |some )?(?={NAME} ?{_IN}{_SET}(?: with "
     rf"| such that | s\.t\.))", r"\1, "),
    (r"^(there (?:is|are|exists?) (?:(?! such that ).)+?),? (?:with|where) ", r"\1 such that "),
    (r"\bthere (?:is|exists) (?=\()", "exists "),
    (r"^(?i:each|every|all(?: the)?) (?:set )?([A-Z](?:_\{?|\()([a-z])\b.*)", r"forall \2 : \1"),
]  # fmt: skip

_MEMBERSHIP: list[_Rewrite] = [
    (r"\bis a common (?:element|member) of\b", "in"),
    (rf"(?<![\w)])({_TERM})( is .+ (?:and|or|but)) (?=(?:not )?an? (?:subset|element|member|multiple) of"
     rf"|divisible by|contained in)", r"\1\2 \1 is "),
    (rf"^{_SUBJECT} ?(?P<relation>{_IN}|{_OUT}) ?(?P<a>[A-Z]), ?(?P<b>[A-Z])$",
     r"\g<x> \g<relation> \g<a> and \g<x> \g<relation> \g<b>"),
    (r"^(?!there|exists|for|not)(\S+)( (?:is an? (?:element|member) of|is in) .+?),? (?:that|which) (?=is )",
     r"\1\2 and \1 "),
    (r"\bis one of the sets (?:in|of)\b", "in"),
    (r"\b(?:is|are) (not )?(?:both )?(?:in|(?:an? )?(?:element|member)s? of)\b", r"\1in"),
    (r"\b(?:is|are) (?:both )?(?:(?:a )?subsets? of|contained in|included in)\b", "⊆"),
    (rf"(\w) (?:maps|sends) ({_TERM}) (?:to (.+)|into (.+))",
     lambda found: f"{found[1]}({found[2]}) " + (f"= {found[3]}" if found[3] else f"in {found[4]}")),
    (rf"{_SUBJECT} (?P<not>not )?(?P<relation>in|⊆) (?P<how>every|each|all|any|some|none|no|(?:at least )?one)"
     rf"(?: one)?(?: of(?= the| [A-Z][_(]))?(?: the)?"
     rf"(?:(?! of )(?: {_THING})?(?: (?P<name>{NAME}))? ?(?:of|{_IN}) ?(?P<family>{_SET})|(?: sets?)? "
     rf"(?P<term>[A-Z](?:_\{{?|\()(?P<index>[a-z])\b[^ ,]*)){_END}",
     _about_members),
    (rf"{_SUBJECT} in exactly one of (?P<a>{_SET})(?:,| and| or) (?P<b>{_SET}){_END}",
     r"((\g<x> ∈ \g<a> and \g<x> ∉ \g<b>) or (\g<x> ∈ \g<b> and \g<x> ∉ \g<a>))"),
    (rf"{_SUBJECT} not in at least one of (?P<a>{_SET})(?:,| and| or) ", r"\g<x> not in \g<a> or \g<x> not in "),
    (rf"\bin (?:at least )?one of ({_SET})(?:,| and| or) ", r"in \1 or "),
    (rf"{_SUBJECT} (?:not in|∉) (?:either (?:of )?(?P<a>{_SET}) or|(?P<c>{_SET}) (?:nor(?: in)?"
     rf"|or(?= [A-Z]$))) (?P<b>{_SET}){_END}",
     r"(\g<x> ∉ \g<a>\g<c> and \g<x> ∉ \g<b>)"),
    (rf"{_SUBJECT} (?:in neither|is neither in) (?P<a>{_SET}) nor (?:in )?(?P<b>{_SET}){_END}",
     r"(\g<x> ∉ \g<a> and \g<x> ∉ \g<b>)"),
    (rf"{_SUBJECT} not in both (?P<a>{_SET}) and (?P<b>{_SET}){_END}", r"not (\g<x> ∈ \g<a> and \g<x> ∈ \g<b>)"),
    (r"\bneither (.+) nor (.+)", r"not (\1) and not (\2)"),
    (r"\bis (?:either|both) (?=in )", ""),
    (r"(?<!not )\b(?:either|both) | \(or (?:possibly )?both\)|,? or (?:possibly |in )?both\b", ""),
    (r", (and|or|but) ", r" \1 "),
    *[(rf"{_SUBJECT}(?P<first> ?(?:{_OUT}|{_IN}) ?{_SET} (?:and|or|but)) (?P<second>(?:not )?in )",
       r"\g<x>\g<first> \g<x> \g<second>")] * 2,
    (rf"{_SUBJECT}(?P<first> ?{_IN} ?{_SET}) (?:and|but) not (?P<b>[A-Z]){_END}",
     r"\g<x>\g<first> and \g<x> ∉ \g<b>"),
    (rf"{_SUBJECT}(?P<first> ?(?P<relation>{_IN}|{_WITHIN}) ?{_SET} (?:and|or)) (?:of )?"
     rf"(?P<b>(?:[A-Z(]|\w(?:\(|\^|⁻)){_SET}|[A-Z])"
     rf"{_END}(?! and \w (?:are|{_IN}))(?!, ?\w)", r"\g<x>\g<first> \g<x> \g<relation> \g<b>"),
]  # fmt: skip

_CONNECTIVES: list[_Rewrite] = [
    (r"^(.+) or (?:\S+ (?:is|does) not|not)$", r"(\1) or not (\1)"),
    (r"^(.+) or (.+) but not (?:in )?both$", r"((\1) or (\2)) and not ((\1) and (\2))"),
    (r"^((?:there (?:is|exists?)|exists|∃|\\exists)(?: no)? ?(?:(?! such that| with | and | where "
     r"|s\.t\.)[^:,.(]|\([\w, ]+\)|\((?![^()]*[∈=])|(?<=\w),(?= ?\w ?(?:[,∈]|in)))+)$", r"\1 : true"),
    (r"^(?:\S+ (?:is (?:not (?:the case|true|possible)|false|impossible)|(?:cannot|can['’]t) be(?: the case)?) that"
     r"|(?:we|I) (?:cannot|can['’]t|do not) have) (.+)", r"not (\1)"),
    (r"^(.+) (?:is (?:false|impossible|not possible|not true)|fails|does not hold|cannot (?:hold|happen))$",
     r"not (\1)"),
    (r"\bif (?!and only)(.+?),? then (.+)", r"((\1) implies (\2))"),
    (r"(?<!there )(?<!exists )\bis (?=(?:[A-Z∅(\d{]|\\emptyset))(?!.*\b[a-z]{2})(?!.*[=∈])", "= "),
    (r"\b(?:the|this|our) (?=[^\W\d]\b|[({])|\b(?:[Ss]ets?|elements?) (?=[A-Za-z]\b)(?<!of )", ""),
    (r"^(.+) whenever (.+)", r"(\2) implies (\1)"),
    (rf"^forall ({NAME}) ∈ ({_SET}) : \1 in ({_SET})$", r"\2 ⊆ \3"),
]  # fmt: skip

_REWRITES = (*_SMALL_WORDS, *_NAMES_OF_SETS, *_QUANTIFIERS, *_MEMBERSHIP, *_CONNECTIVES)
_ONE = r"[^\W\d]\w?'*(?:\(\w+\)|\^c|ᶜ|\^\{c\})?"
_SHARED = (
    rf"(?:^|(?<= and ))(?P<all>(?:{_ONE}(?:, ?| and ))+{_ONE})"
    rf"(?P<said> ?(?:{_IN}|{_OUT}|{_WITHIN}){_SET}| (?:is|are) (?:an? [a-z ]+?|(?:not )?(?!disjoint)"
    rf"(?:{_PROPERTY}))){_END}"
)


def in_the_language(text: str) -> str:
    """The text with its turns of prose replaced.

    >>> in_the_language("x lies in A but not in B"), in_the_language("Each element of A belongs to B")
    ('x in A but x not in B', 'A ⊆ B')
    """
    if re.search(r"[A-Za-z]{2}|,|[⋃⋂]", text):
        for pattern, replacement in _compiled():
            text = pattern.sub(replacement, text)
    return " ".join(text.split())


@cache
def _compiled() -> list[tuple[re.Pattern[str], _Replacement]]:
    """A proof without prose does not wait for this."""
    return [(re.compile(pattern), replacement) for pattern, replacement in (*_REWRITES, (_SHARED, _each))]


def _each(found: re.Match[str]) -> str:
    """`x, y ∈ A` says the same of each."""
    before = found.string[: found.start()]
    if re.search(r"\b(?:for|exists?|there|forall)\b|[∀∃{]", before):
        return found[0]
    return " and ".join(
        subject + re.sub(r"^ are ", " is ", found["said"]) for subject in re.split(r", ?| and ", found["all"])
    )
