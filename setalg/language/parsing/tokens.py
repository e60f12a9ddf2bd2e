"""Text to tokens. Every spelling of a symbol becomes the same token, so the parser sees one language."""

from __future__ import annotations

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from setalg import limits
from setalg.errors import InputError
from setalg.kernel.logic.budget import spend
from setalg.language.parsing.spellings import BLACKBOARD, FONTS, GREEK, LAYOUT, NAMED, PHRASES, SYMBOLS
from setalg.language.source import Source
from setalg.language.syntax import nearest


class Token(NamedTuple):
    """`kind` is "number", "name", "quoted", "end" or the symbol itself. `gap` is "", " " or a line feed."""

    kind: str
    text: str
    start: int
    end: int
    gap: str


OPERAND_ENDS = {"number", "name", "quoted", ")", "]", "[", "}", "⟩", "⟧", "⌋", "⌉", "∅", "∞", "'"}
_SET_ENDS = {*OPERAND_ENDS, "+", "*"}

_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏᵈᵐˣᶜ", "₀₁₂₃₄₅₆₇₈₉₊₋₌ₙᵢⱼₖₘ"
_FRACTIONS = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_LETTER = rf"[^\W\d_{_RAISED}{_LOWERED}{_FRACTIONS}ℕℤℚℝ𝕀Δˆ]"
_LONG = sorted((form for form in SYMBOLS if len(form) > 1 and not form[-1].isalpha()), key=len, reverse=True)
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+(?:_[0-9]{3})*(?:\.[0-9]+)?|(?<![\w.)])\.[0-9]+)(?:[eE][+-]?[0-9]+)?)"
    r"|(?P<space>(?:[\s$\u200b-\u200f\u2060-\u2063\ufeff\xad\ufe0f]|\\[,;:!>\\])+)"
    rf"|(?P<word>{_LETTER}(?:{_LETTER}|[0-9]|_(?=[a-zA-Z0-9]))*)"
    r"|(?P<comment>#.*)|(?P<command>\\(?:begin|end)\{cases\}|\\[a-zA-Z]+)"
    rf"|(?P<script>ᶜ(?=ᶜ)|[{_RAISED}]+|[{_LOWERED}]+)"
    rf"|(?P<symbol>\. \. \.|\\[()\[\]]|{'|'.join(map(re.escape, _LONG))}|.)"
)
_PHRASE_STARTS = {re.split("[ .]", form)[0] for form in PHRASES}
_ARGUMENT = re.compile(r"\s*(?:\{\s*(\w)\s*\}|(\w))")
_BRACE = re.compile(r"\*?\s*\{")
_COUNTED = re.compile(r"#(?:[{(]|\\\{|[A-Zc](?![a-zA-Z]))")
_LATEX = re.compile(r"\\(?:[a-z]{2}|\})")
# What holds no comma of the list around it: a quotation, a comment or a short item. Else a single bracket.
_BRACKET = re.compile(r'"[^"\n]*"|#.*|[({][\w ,.-]{0,9}[)}]|(?P<opens>[({\[⟨])|(?P<closes>[)}\]⟩])')
_ESCAPED = {"textbackslash": "\\", "textasciitilde": "~", "textasciicircum": "^"}
_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’"}


@cache
def _phrases_from(word: str) -> re.Pattern[str]:
    """The pattern of the phrases that begin with a word, the longest first."""
    forms = sorted((form for form in PHRASES if form.startswith(word)), key=len, reverse=True)
    spaced = (r"[^\S\n]+".join(map(re.escape, form.split())) for form in forms)
    return re.compile(f"(?:{'|'.join(spaced)})(?![a-zA-Z])")


def tokenize(source: Source) -> tuple[list[Token], list[Token]]:
    """The tokens, which close with an "end", and the comments that have a line to themselves.

    >>> [token.kind for token in tokenize(Source("text", r"x \\notin ℕ"))[0]]
    ['name', 'not', 'in', 'name', 'end']
    """
    if source.text.count(",") >= limits.LISTED:
        _refuse_long_list(source)
    return _Scanner(source).run()


def _refuse_long_list(source: Source) -> None:
    """Count the items in each pair of brackets before any is read."""
    text, end = source.text, 0
    starts, commas = [0], [0]
    for found in _BRACKET.finditer(text):
        commas[-1] += text.count(",", end, found.start())
        end = found.end()
        if commas[-1] >= limits.LISTED and commas[-1] - _ends_in_comma(text, found.start()) >= limits.LISTED:
            message = f"this list is longer than the limit of {limits.LISTED:,} items"
            raise InputError(message, source.place(starts[-1], end), "Use a range or a condition.")
        if found.lastgroup == "opens":
            starts.append(found.start())
            commas.append(0)
        elif found.lastgroup == "closes" and len(starts) > 1:
            del starts[-1], commas[-1]


def _ends_in_comma(text: str, end: int) -> bool:
    """Whether the last comma before this place has no item after it yet."""
    return not text[text.rfind(",", 0, end) + 1 : end].strip()


class _Scanner:
    def __init__(self, source: Source) -> None:
        self.source, self.text = source, source.text
        self.tokens: list[Token] = []
        self.comments: list[Token] = []
        self.start, self.at, self.gap = 0, 0, "\n"
        self.latex = bool(_LATEX.search(self.text))
        # For each open brace the index of its token, or None if it only encloses a font's argument.
        self.braces: list[int | None] = []
        self.differences: set[int] = set()
        self.cases = 0

    def run(self) -> tuple[list[Token], list[Token]]:
        while found := _TOKEN.match(self.text, self.at):
            self.start, self.at = found.span()
            kind, text = found.lastgroup, found.group()
            if kind == "number":
                self.emit("number", text)
            elif kind == "space" and self.cases and "\\\\" in text:
                self.emit(";", text)
            elif kind == "space":
                self.gap = "\n" if "\n" in text else self.gap or " "
            elif kind == "word":
                self.word(text)
            elif kind == "command":
                self.command(text)
            elif kind == "script":
                self.script(text)
            elif kind == "symbol":
                self.symbol(text)
            elif self.counts(text):
                self.at = self.start + 1
                self.emit("#", "#")
            elif self.gap == "\n":
                self.comments.append(Token("comment", text, self.start, self.at, self.gap))
        end = self.tokens[-1].end if self.tokens else 0
        self.tokens.append(Token("end", "", end, end, "\n"))
        return self.with_differences(), self.comments

    def counts(self, text: str) -> bool:
        """Whether this is the sign of `#A`. At the start of a file's line, or after an operand, it is a comment."""
        opens_line = self.gap == "\n" and (bool(self.tokens) or self.source.name != "question")
        return bool(_COUNTED.match(text)) and not opens_line and not self.after_operand()

    def emit(self, kind: str, text: str = "") -> None:
        self.tokens.append(Token(kind, text, self.start, self.at, self.gap))
        self.gap = ""
        if not len(self.tokens) % 4096:
            spend()

    def emit_all(self, kinds: list[str]) -> None:
        for kind in kinds:
            self.cases += (kind == "cases") - (kind == "end-cases")
            if kind == "{":
                self.braces.append(len(self.tokens))
            elif kind == "}" and self.braces:
                opener = self.braces.pop()
                if opener is None:
                    self.gap = self.gap or " "
                    continue
                if self.tokens[opener].text == "\\{" and self.text[self.start] == "}":
                    self.differences.add(opener)
            self.emit(kind, self.text[self.start : self.at])

    def fail(self, message: str, hint: str = "") -> InputError:
        return InputError(message, self.source.place(self.start, self.at), hint)

    def after_operand(self) -> bool:
        signed = (
            len(self.tokens) > 1 and self.tokens[-2].text in ("^", *"NZQRℕℤℚℝ") and not self.tokens[-1].gap
        )
        return bool(self.tokens) and self.tokens[-1].kind in (_SET_ENDS if signed else OPERAND_ENDS)

    def word(self, text: str) -> None:
        if text in _PHRASE_STARTS and (phrase := _phrases_from(text).match(self.text, self.start)):
            self.at = phrase.end()
            self.emit_all(PHRASES[" ".join(phrase.group().split())])
        elif (
            text == "non"
            and self.text.startswith("-", self.at)
            and (rest := _TOKEN.match(self.text, self.at + 1))
        ):
            self.at = rest.end()
            self.emit("name", "non" + rest.group())
        elif text in SYMBOLS:
            self.emit_all(SYMBOLS[text])
        else:
            self.emit("name", text if text.isascii() else unicodedata.normalize("NFKC", text))

    def command(self, text: str) -> None:
        name = text[1:]
        follows_set = self.after_operand() and self.tokens[-1].kind not in ("number", "[")
        if text in SYMBOLS:
            self.emit_all(SYMBOLS[text])
        elif name in LAYOUT:
            self.gap = self.gap or (" " if "quad" in name else "")
            if name in ("left", "right") and self.text.startswith(".", self.at):
                self.at += 1
        elif name in FONTS:
            self.font(name)
        elif name in GREEK or name in NAMED:
            self.emit("name", GREEK.get(name, name))
        elif name[0] in BLACKBOARD and name in (name[0], name[0] * 2) and not follows_set:
            self.emit("name", BLACKBOARD[name[0]])
        elif follows_set and (name[0].isupper() or len(name) == 1 or not self.gap):
            self.at = self.start + 1
            self.emit("\\", "\\")
        else:
            known = [form for form in SYMBOLS if form[0] == "\\"] + [f"\\{word}" for word in (*GREEK, *FONTS)]
            raise self.fail(f"the LaTeX command {text} is not part of the language", nearest(text, known))

    def font(self, name: str) -> None:
        argument = _ARGUMENT.match(self.text, self.at)
        letter = (argument[1] or argument[2]) if argument else ""
        if argument and name in ("mathbb", "Bbb", "mathbbm", "mathds", "mathbf") and letter in "NZQR1I":
            self.at = argument.end()
            self.emit(*(("name", BLACKBOARD[letter]) if letter in BLACKBOARD else ("𝟙", "𝟙")))
        elif brace := _BRACE.match(self.text, self.at):
            self.at = brace.end()
            self.braces.append(None)
            self.gap = self.gap or (" " if name.startswith(("text", "mbox")) else "")

    def script(self, text: str) -> None:
        if self.text[self.start - 1 : self.at + 1] in ("⋃₀ ", "⋂₀ "):  # as Lean writes them for a family
            return
        self.emit("^" if text[0] in _RAISED else "_")
        self.emit("{")
        for piece in re.findall(r"\d+|.", unicodedata.normalize("NFKC", text)):
            kind = "number" if piece.isdigit() else "name" if piece.isalpha() else SYMBOLS[piece][0]
            self.emit(kind, piece)
        self.emit("}")

    def symbol(self, text: str) -> None:
        before, after = self.text[self.start - 1 : self.start], self.text[self.at : self.at + 2]
        if text in _QUOTES and not (text == "'" and not self.gap and self.after_operand()):
            self.quoted(_QUOTES[text])
        elif text == "|" and before == " " and after == "| " and self.after_operand():
            self.at += 1
            self.emit("or", "||")
        elif before == " " and text + after in ("/\\ ", "\\/ "):
            self.at += 1
            self.emit("and" if text == "/" else "or", text + after[0])
        elif text == "\\" and after[:1].isspace() and self.latex and not self.after_operand():
            self.gap = self.gap or " "
        elif text == "&" and self.cases:
            self.emit("column", text)
        elif text == "∑":
            self.emit("name", "sum")
        elif text in SYMBOLS:
            self.emit_all(SYMBOLS[text])
        elif text == ". . .":
            self.emit("..", text)
        elif text in "ℕℤℚℝ℘":
            self.emit("name", text)
        elif text in _FRACTIONS:
            self.emit("frac", text)
            for digits in unicodedata.normalize("NFKC", text).split("⁄"):
                self.emit("number", digits)
        elif text == "~":
            self.tilde(before.strip() != "", after[:1].strip() != "")
        elif text in ("\\(", "\\[") and self.after_operand() and self.gap != "\n":
            self.at = self.start + 1
            self.emit("\\", "\\")
        elif text[0] != "\\":
            name = unicodedata.name(text, "").lower() or f"U+{ord(text):04X}"
            shown = f"{text} ({name})" if text.isprintable() else name
            raise self.fail(
                f"the character {shown} is not part of the language", "Remove it, or quote the name."
            )

    def tilde(self, touches_left: bool, touches_right: bool) -> None:
        """A tilde negates in Python, and is a space in LaTeX."""
        if not self.latex:
            self.emit("not", "~")
        elif touches_right and not touches_left and not self.after_operand():
            raise self.fail(
                "~ could be a negation or a LaTeX space", "Write `not` for the one, or remove it."
            )
        else:
            self.gap = self.gap or " "

    def quoted(self, closer: str) -> None:
        in_latex = bool(self.braces) and self.braces[-1] is None
        escape = r"\\textbackslash\{\}(?:\\textbackslash\{\}|.)|" if in_latex else ""
        found = re.compile(rf"((?:{escape}[^\\\n{closer}]|\\.)*+){closer}").match(self.text, self.at)
        if not found:
            raise self.fail("this quotation mark is never closed", f"End the name with {closer}.")
        self.at, name = found.end(), found[1]
        if in_latex:
            name = re.sub(r"\\(\w+)\{\}|\\(.)", lambda mark: mark[2] or _ESCAPED.get(mark[1], mark[0]), name)
        self.emit("quoted", re.sub(r"\\(.)", lambda mark: mark[1].replace("n", "\n"), name))

    def with_differences(self) -> list[Token]:
        r"""Settle each backslash: `N\{0}` is a difference, and `\ ` before a connective is a LaTeX space."""
        settled: list[Token] = []
        for index, token in enumerate(self.tokens):
            if index in self.differences and settled and settled[-1].kind in _SET_ENDS:
                settled.append(token._replace(kind="\\"))
            elif token.kind == "\\" and token.text == "\\" and self.latex:
                following = [later.kind for later in self.tokens[index + 1 : index + 3]]
                starts_set = following[0] in ("name", "{", "(", "[", "]", "∅", "number", "bar", "⋃", "⋂", "∁")
                if not starts_set or following == ["(", "mod"]:
                    continue
            settled.append(token)
        return settled
