"""Mathematical symbols in LaTeX and in ASCII, and the removal of characters that steer a terminal."""

from __future__ import annotations

import re
import unicodedata

from setalg.language.printing import escape

# Each entry is a symbol, its LaTeX and its ASCII. The ASCII of a symbol of the language reads back.
_TABLE = r"""
∈ \in in ; ∉ \notin not_in ; ⊆ \subseteq <= ; ⊂ \subset < ; ⊊ \subsetneq < ; ⊄ \not\subset not_<
⊈ \not\subseteq not_<= ; ≤ \le <= ; ≥ \ge >= ; ≠ \ne != ; ≡ \equiv == ; ≢ \not\equiv != ; ≈ \approx ~
∪ \cup union ; ∩ \cap intersect ; △ \triangle xor ; ∖ \setminus \ ; ⋃ \bigcup union ; ⋂ \bigcap intersection
∅ \emptyset {} ; ∞ \infty oo ; → \to -> ; ↦ \mapsto -> ; ↓ \downarrow falls_to ; ↑ \uparrow rises_to
⇒ \Rightarrow => ; ⇔ \Leftrightarrow <=> ; ∃ \exists exists_ ; ∀ \forall forall_ ; ∧ \land and ; ∨ \lor or
¬ \lnot not_ ; × \times x ; · \cdot * ; − - - ; ± \pm +- ; … \dots ... ; ½ \tfrac12 1/2 ; ¼ \tfrac14 1/4
√ \surd sqrt ; ∑ \sum sum ; ∏ \prod product ; ⌊ \lfloor floor( ; ⌋ \rfloor ) ; ⌈ \lceil ceil( ; ⌉ \rceil )
ℕ \mathbb{N} N ; ℤ \mathbb{Z} Z ; ℚ \mathbb{Q} Q ; ℝ \mathbb{R} R ; ′ ' ' ; ∣ \mid | ; ‖ \| || ; ℓ \ell l
α \alpha alpha ; β \beta beta ; γ \gamma gamma ; δ \delta delta ; ε \varepsilon eps ; η \eta eta
κ \kappa kappa ; λ \lambda lambda ; μ \mu mu ; π \pi pi ; ρ \rho rho ; σ \sigma sigma ; τ \tau tau
Γ \Gamma Gamma ; Δ \Delta Delta ; Π \Pi Pi ; Σ \Sigma sum ; Φ \Phi Phi ; Ω \Omega Omega ; Θ \Theta Theta
⊇ \supseteq >= ; θ \theta theta ; φ \varphi phi
"""
_ROWS = [entry.split() for entry in re.split(r" ; |\n", _TABLE.strip())]
_LATEX = {symbol: f"{latex} " for symbol, latex, _ in _ROWS}
_ASCII = {symbol: plain.replace("_", " ") for symbol, _, plain in _ROWS} | dict(
    zip("├└│─“”‘’–—⁺█", "|`|-\"\"''--+#", strict=True)
)

_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵈᵏᵐⁱᶜ", "₀₁₂₃₄₅₆₇₈₉₊₋ₙₖₘᵢⱼₜ"
_SYMBOL = f"[{''.join(_LATEX)}]"
_MATH = (
    rf"(?P<mark>[\^_])(?:\((?P<group>[^()]*)\)|(?P<script>[A-Za-z0-9\0]+))|(?P<raised>[{_RAISED}]+)"
    rf"|(?P<lowered>[{_LOWERED}]+)|(?P<word> ?[A-Za-z]{{2,}} ?)|[{{}}%#&\\]|{_SYMBOL}"
)
_STEERING = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """The text with each character that could steer a terminal replaced. Line feeds and tabs stay.

    >>> harmless("a\\x1b[2Jb")
    'a?[2Jb'
    """
    return _STEERING.sub("?", text)


def math_to_latex(math: str) -> str:
    """Mathematics that setalg itself wrote in Unicode, as LaTeX."""

    def written(found: re.Match[str]) -> str:
        if found["mark"]:
            return f"{found['mark']}{{{math_to_latex(found['script'] or found['group'])}}}"
        if found["raised"] or found["lowered"]:
            level = math_to_latex(unicodedata.normalize("NFKC", found[0]))
            return f"{'^' if found['raised'] else '_'}{{{level}}}"
        if found["word"]:
            return rf"\text{{{found[0]}}}"
        return _LATEX.get(found[0], r"\setminus " if found[0] == "\\" else "\\" + found[0])

    return re.sub(_MATH, written, math)


def prose_to_latex(words: str) -> str:
    """Any text as LaTeX text, with its mathematical symbols set as mathematics."""
    parts = re.split(f"((?:{_SYMBOL}|[{_RAISED}{_LOWERED}])+)", words)
    return "".join(rf"\({math_to_latex(part)}\)" if at % 2 else escape(part) for at, part in enumerate(parts))


def to_ascii(symbols: str) -> str:
    """A stand-in for characters that a terminal cannot show.

    >>> to_ascii("∈ ℤ²")
    'in Z^2'
    """
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda found: "^" + found[0], symbols)
    text = unicodedata.normalize("NFKC", "".join(_ASCII.get(symbol, symbol) for symbol in text))
    return text.encode("ascii", "backslashreplace").decode()
