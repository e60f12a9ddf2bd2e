"""The ways to write each symbol: in ASCII, in Unicode, in LaTeX and in words."""

from __future__ import annotations


def _table(rows: dict[str, str], separator: str | None = None) -> dict[str, list[str]]:
    """From each spelling to the tokens that it stands for."""
    return {form: meaning.split() for meaning, forms in rows.items() for form in forms.split(separator)}


SYMBOLS = _table(
    {
        "+": "+ ＋",
        "-": "- − – — ‐ ‑ ‒ ﹣ －",
        "±": r"± +/- \pm",
        "*": r"* · ⋅ ∙ ∗ \cdot \ast",
        "×": r"× ⨯ ✕ \times times cross",
        "/": r"/ ÷ ∕ ⁄ \div",
        "∘": r"∘ \circ",
        "//": "// div",
        "%": r"% \%",
        "mod": r"mod modulo \mod \bmod",
        "pmod": r"\pmod",
        "^": "^ ** ˆ",
        "_": "_",
        "!": "!",
        "'": r"' ′ ’ \prime" " \u0305 \u0304",
        "√": r"√ \sqrt \surd",
        "∛": "∛",
        "frac": r"\frac \dfrac \tfrac \cfrac \nicefrac",
        "binom": r"\binom \dbinom \tbinom",
        "==": "= == ＝",
        ":=": r":= ≔ ≜ \coloneqq \triangleq",
        "!=": r"!= /= =/= <> ≠ \ne \neq",
        "<": r"< \lt",
        "<=": r"<= =< ≤ ⩽ ≦ \le \leq \leqslant \leqq",
        ">": r"> \gt",
        ">=": r">= ≥ ⩾ ≧ \ge \geq \geqslant \geqq",
        "≡": r"≡ === \equiv \cong",
        "not ≡": r"≢ \nequiv \ncong",
        "in": r"in ∈ ∊ \in \isin",
        "not in": r"notin ∉ \notin",
        "∋": r"∋ \ni contains",
        "not ∋": "∌",
        "⊆": r"⊆ ⫅ \subseteq \subseteqq subset subseteq",
        "⊊": r"⊊ ⫋ \subsetneq \subsetneqq \varsubsetneq subsetneq",
        "⊂": r"⊂ \subset",
        "⊇": r"⊇ \supseteq superset supset supseteq",
        "⊋": r"⊋ \supsetneq supsetneq",
        "⊃": r"⊃ \supset",
        "not ⊆": r"⊈ \nsubseteq",
        "not ⊂": "⊄",
        "not ⊇": r"⊉ \nsupseteq",
        "not <": r"≮ \nless",
        "not >": r"≯ \ngtr",
        "not <=": r"≰ \nleq",
        "not >=": r"≱ \ngeq",
        "|": r"| \vert \lvert \rvert │ ｜",
        "∣": r"∣ \mid",
        "divides": "divides",
        "not divides": r"∤ \nmid",
        "‖": r"‖ \| \Vert \lVert \rVert",
        "and": r"and AND ∧ && \land \wedge but",
        "&": r"& \&",
        "or": r"or OR ∨ \lor \vee",
        "not": r"not NOT ¬ \neg \lnot \not",
        "implies": r"implies => ==> ⇒ ⟹ \implies \Rightarrow \Longrightarrow",
        "⇐": r"⇐ ⟸ <== \impliedby \Leftarrow \Longleftarrow",
        "iff": r"iff <=> <-> <==> ⇔ ⟺ ↔ \iff \Leftrightarrow \leftrightarrow \Longleftrightarrow",
        "->": r"-> |-> → ⟶ ↦ \to \mapsto \rightarrow \longrightarrow \longmapsto",
        "true": r"true True ⊤ \top",
        "false": r"false False ⊥ \bot",
        "exists": r"exists exist ∃ \exists",
        "not exists": r"∄ \nexists",
        "forall": r"forall ∀ \forall",
        "∪": r"∪ ⊔ ⊎ union cup \cup \sqcup \uplus",
        "∩": r"∩ intersect inter intersection cap \cap",
        "\\": r"\ ∖ ⧵ minus setminus without \setminus \smallsetminus \backslash",
        "△": r"△ ∆ Δ ⊕ ⊖ ▵ xor \triangle \bigtriangleup \vartriangle \Delta \oplus \ominus \veebar",
        "⋃": r"⋃ \bigcup",
        "⋂": r"⋂ \bigcap",
        "∁": r"∁ \complement",
        "bar": r"\overline \bar",
        "#": r"\#",
        "∅": r"∅ Ø ⌀ \emptyset \varnothing \empty emptyset",
        "∞": r"∞ \infty oo inf infty infinity Infinity",
        "𝟙": r"𝟙 𝟏 𝕀",
        "..": r".. ... .... … ⋯ \ldots \dots \cdots \dotsc \dotsb \dotso",
        ".": ".",
        ",": ", ，",
        ";": ";",
        ":": r": ∶ ： \colon",
        "(": "( （",
        ")": ") ）",
        "[": r"[ \lbrack",
        "]": r"] \rbrack",
        "{": r"{ \{ \lbrace ｛",
        "}": r"} \} \rbrace ｝",
        "⟨": r"⟨ 〈 \langle",
        "⟩": r"⟩ 〉 \rangle",
        "⟦": r"⟦ \llbracket",
        "⟧": r"⟧ \rrbracket",
        "⌊": r"⌊ \lfloor",
        "⌋": r"⌋ \rfloor",
        "⌈": r"⌈ \lceil",
        "⌉": r"⌉ \rceil",
        "is": "is are",
        "where": "where with",
        "cases": r"\begin{cases}",
        "end-cases": r"\end{cases}",
        **{word: word for word in ("for", "if", "then", "else", "claim")},
    }
)

PHRASES = _table(
    {
        ":": "such that|so that|s.t.",
        "for-all": "for all|for every|for each",
        "for-some": "for some",
        "not for-some": "for no",
        "exists": "there exists|there exist|there is|there are",
        "not exists": "there is no|there exists no|there are no",
        "iff": "if and only if",
        "implies": "only if",
        "multiple-of": "divisible by|a multiple of|multiple of|multiples of",
        "power-of": "a power of|power of|powers of",
        "divides": "a divisor of|a factor of",
        "not divides": "does not divide",
        "≡": "congruent to",
        "in": "an element of|a member of|belongs to",
        "⊆": "a subset of|subset of|subsets of|contained in",
        "⊊": "a proper subset of|proper subset of|proper subset",
        "==": "equal to",
        "<": "less than|smaller than",
        ">": "greater than|larger than|more than",
        "<=": "at most|less than or equal to",
        ">=": "at least|greater than or equal to",
    },
    "|",
)

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta kappa lambda mu nu xi pi rho sigma "
    "tau phi varphi chi psi omega Gamma Theta Lambda Pi Sigma Phi Psi Omega ell wp"
)
GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεεζηθθκλμνξπρστφφχψωΓΘΛΠΣΦΨΩl℘", strict=True))
GREEK_WORDS = {letter: word for word, letter in reversed(GREEK.items()) if not letter.isascii()}
"""The first name of each Greek letter."""
RELATIONS = {
    *("==", "!=", "<", "<=", ">", ">=", "≡", "in", "∋", "⊆", "⊊", "⊂", "⊇", "⊋", "⊃"),
    *("|", "∣", "divides", "multiple-of", "power-of"),
}
"""The kinds of token that compare two things."""
BLACKBOARD = {"N": "ℕ", "Z": "ℤ", "Q": "ℚ", "R": "ℝ"}

# LaTeX commands that are a function's name, that only set a font, and that only make space or size.
NAMED = {
    "sum",
    "min",
    "max",
    "sin",
    "cos",
    "tan",
    "exp",
    "log",
    "ln",
    "gcd",
    "lim",
    "limsup",
    "liminf",
    "sup",
    "inf",
}
FONTS = {
    *("text", "textrm", "textit", "textbf", "texttt", "textsf", "textnormal", "mbox", "operatorname"),
    *("mathrm", "mathit", "mathsf", "mathtt", "mathcal", "mathscr", "mathfrak", "boldsymbol", "bm", "cal"),
    *("mathbb", "Bbb", "mathbbm", "mathds", "mathbf", "mathbin", "mathrel", "mathop", "rm", "bf"),
}
LAYOUT = {
    *(size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")),
    *("left", "right", "middle", "quad", "qquad", "displaystyle", "textstyle", "limits", "nolimits"),
    *("enspace", "thinspace", "mathopen", "mathclose", "set", "Set"),
}

# What `x is ...` may say. A word for a number system means membership in it.
SYSTEMS = {"natural": "ℕ", "integer": "ℤ", "rational": "ℚ", "real": "ℝ"}
OF_NUMBERS = {
    *("even", "odd", "prime", "composite", "square", "irrational"),
    *("positive", "negative", "nonnegative", "nonpositive", "nonzero"),
}
OF_SETS = {"finite", "infinite", "cofinite", "empty", "nonempty"}
PROPERTIES = {*SYSTEMS, *OF_NUMBERS, *OF_SETS}
NAMED_PROPERTIES = {
    *("open", "closed", "dense", "bounded", "unbounded", "compact"),
    *("countable", "uncountable", "injective", "surjective"),
}
"""Further words that may follow the `and` of `A is closed and bounded`."""
