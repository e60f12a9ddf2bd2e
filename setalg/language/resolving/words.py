"""Words and digits: alphabets, quoted words, regular expressions, and what is said of words."""

from __future__ import annotations

from collections.abc import Mapping

from setalg.errors import InputError
from setalg.kernel.logic import regex
from setalg.kernel.reading.nodes import Apply, Bind, Binder, Expression, Letter, Numeral, Range, Word
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import WORD, SetType
from setalg.kernel.values.domain import WordAxis
from setalg.language import documents
from setalg.language.resolving.context import Env, Want, built, is_number, joined_by, mismatch
from setalg.language.syntax import Node, ungrouped, walk

_VERBS = {"starts": (Op.PREFIX, "{}.*"), "ends": (Op.SUFFIX, ".*{}"), "in": (Op.SUBWORD, ".*{}.*")}
"""For each verb, the relation to a word, and the expression that the whole word then matches."""
_PARTS = {"prefix": Op.PREFIX, "suffix": Op.SUFFIX, "substring": Op.SUBWORD}
PROPERTIES = (*_PARTS, *(f"proper_{name}" for name in _PARTS))
EMPTY_WORD = ("ε", "epsilon")
FUNCTIONS = ("popcount", "digitsum", "length", "occurrences")
"""These are no reserved names: a user's own meaning comes first."""


def is_power_of_alphabet(node: Node) -> bool:
    """Whether it has the form of `S^*`, `S^+`, `S^{<=3}` or `S^{>3}`."""
    below = "_" in node.source.text[node.parts[0].end : node.end][:2] if node.kind == "part" else True
    return not below and node.text in ("*", "+", "<=", "<", ">=", ">")


def defines_words(node: Node, texts: Mapping[str, documents.Definition], depth: int = 4) -> bool:
    """Whether the text of a domain, or of a definition that it names, takes the words over a listed alphabet."""
    for inner in filter(is_power_of_alphabet, walk(node)):
        base = ungrouped(inner.parts[0])
        base = ungrouped(texts[base.text].node) if base.kind == "name" and base.text in texts else base
        if base.kind == "braces" and not any(part.kind in ("dots", "range") for part in base.parts):
            return True
    named = (texts[name].node for name in node.free if name in texts and depth)
    return any(defines_words(other, texts, depth - 1) for other in named)


def alphabet(env: Env) -> str | None:
    """The letters of X's words: none while X is being read, and None if it has no words."""
    space = env.file.space
    axes = [axis for axis in space.axes if isinstance(axis, WordAxis)] if space else []
    if axes:
        return "".join(sorted({letter for axis in axes for letter in axis.letters}))
    return "" if env.file.lists_words else None


def _as_letter(found: Expression) -> Word | None:
    """A digit, a name or a word of one character, as a word."""
    match found:
        case Numeral(int(digit)) if 0 <= digit <= 9:
            return Word(str(digit), origin=found.origin)
        case Letter(text) | Word(text) if len(text) == 1 and text.isprintable():
            return Word(text, origin=found.origin)
    return None


def read_words(node: Node, env: Env) -> Expression | None:
    """`{0,1}^*` and the like, in the definition of the domain or on a domain of words. Otherwise None."""
    base = ungrouped(node.parts[0])
    if alphabet(env) is None or not is_power_of_alphabet(node):
        return None
    if base.kind == "braces" and all(part.kind == "name" and len(part.text) == 1 for part in base.parts):
        known = [(part.text in (alphabet(env) or "") and part.text not in env.bound) for part in base.parts]
        items = [Word(part.text, origin=part) for part in base.parts] if all(known) else None
        listed = Apply(Op.LIST, tuple(items)) if items else env.unfolded(env.set(base))
    else:
        listed = env.unfolded(env.set(base))
    if not (isinstance(listed, Apply) and listed.op is Op.LIST):
        return None
    letters = []
    for item in listed.arguments:
        place = item.origin if isinstance(item.origin, Node) else base
        if (letter := _as_letter(env.unfolded(item))) is None:
            hint = 'Use digits, or single characters such as a or "+".'
            raise place.error(
                f"{place.written} is not one character, so it is no letter of an alphabet", hint
            )
        _check_letters([(0, letter.text)], place, env)
        letters.append(letter)
    if not letters:
        raise base.error("an alphabet needs a letter")
    every = built(Op.WORDS, node, built(Op.LIST, base, *letters))
    if node.text == "*":
        return every
    word = env.helper(WORD)
    length = built(Op.LENGTH, node, word)
    if node.text == "+":
        bound = built(Op.AT_MOST, node, Numeral(1), length)
    else:
        limit = env.number(node.parts[1])
        sides = (length, limit) if node.text[0] == "<" else (limit, length)
        bound = built(Op.AT_MOST if "=" in node.text else Op.LESS, node, *sides)
    return Bind(Binder.SET, (Range((word,), every),), bound, word, origin=node)


def refuse_repeated_letter(power: Node, env: Env) -> None:
    """Where 0 and 1 are letters, `0^n` and `1^n` are meant as words, and not as powers of numbers."""
    base, exponent = ungrouped(power.parts[0]), power.parts[1]
    if base.kind == "number" and base.text in ("0", "1") and base.text in (alphabet(env) or ""):
        hint = f'For the word write `x matches "{base.text}*" and |x| = {exponent.written}`.'
        raise power.error(f"{power.written} may be a number or a repeated letter", hint)


def _error_at(node: Node, position: int, message: str, hint: str = "") -> InputError:
    """An error at one character of a quoted text. If it has escapes, at the whole."""
    if node.source.text[node.start + 1 : node.end - 1] != node.text:
        return node.error(message, hint)
    start = node.start + 1 + position
    return InputError(message, node.source.place(start, start + 1), hint)


def _check_letters(named: list[tuple[int, str]], node: Node, env: Env, hint: str = "") -> None:
    letters = alphabet(env)
    for position, letter in named:
        if not letter.isprintable() or (letters and letter not in letters):
            listed = f"The letters are {', '.join(letters or '')}." if letters else ""
            message = f"{letter!r} is not a letter of the alphabet"
            raise _error_at(node, position, message, f"{listed} {hint}".strip())


def read_word(node: Node, env: Env) -> Word:
    """A quoted word, all of whose letters are in the alphabet."""
    is_pattern = not regex.SIGNS.isdisjoint(node.text)
    hint = "A regular expression stands after matches, starts with, ends with or contains." * is_pattern
    _check_letters(list(enumerate(node.text)), node, env, hint)
    return Word(node.text, origin=node)


def _word(node: Node, env: Env) -> Expression:
    if alphabet(env) is None:
        raise node.error(f"{node.written} is no word, as X has none", "Give a domain such as {0,1}^*.")
    is_unquoted = node.kind == "name" and len(node.text) > 1 and set(node.text) <= set(alphabet(env) or "")
    if is_unquoted and not env.knows(node.text):
        raise node.error(f"unknown name {node.text}", f'Quote a word, as in "{node.text}".')
    found = env.read(node, Want.POINT)
    if found.type != WORD:
        hint = f'Quote a word, as in "{node.text}".' if node.kind == "number" else ""
        hint = hint or f"Give it a range, as in `{node.text} in X`." * (node.text in env.bound)
        raise mismatch(node, found, "a word", hint)
    return found


def _by_expression(verb: str, word: Expression, quoted: Node, env: Env, node: Node) -> Expression:
    """That the word matches a quoted expression, or starts with, ends with or contains a match."""
    parser = regex.Parser(quoted.text)
    try:
        parser.expression()
    except regex.Malformed as fault:
        raise _error_at(quoted, fault.position, f"in this regular expression, {fault}") from None
    anchored = any(letter in "^$" for _, letter in parser.named)
    _check_letters(parser.named, quoted, env, "matches covers the whole word without ^ and $." * anchored)
    if verb == "matches":
        return built(Op.MATCHES, node, word, Word(quoted.text, origin=quoted))
    op, whole = _VERBS[verb]
    if regex.escaped(plain := "".join(letter for _, letter in parser.named)) == quoted.text:
        return built(op, node, Word(plain, origin=quoted), word)
    return built(Op.MATCHES, node, word, Word(whole.format(f"({quoted.text})"), origin=quoted))


def link(operator: str, left: Node, right: Node, env: Env, node: Node) -> Expression | None:
    """A verb such as `starts with`; or `in`, where it speaks of a word's parts or of its letters. Else None."""
    if operator == "in":
        may_be_word = [ungrouped(side).kind in ("name", "quoted", "index") for side in (left, right)]
        if alphabet(env) is None or not (may_be_word[1] and env.read(right).type == WORD):
            return _among_letters(left, right, env, node) if may_be_word[0] and alphabet(env) else None
        left, right = right, left
    elif operator not in ("starts", "ends", "matches"):
        return None
    word = _word(left, env)
    if right.kind == "quoted":
        return _by_expression(operator, word, right, env, node)
    if operator == "matches":
        raise right.error("only one quoted regular expression can follow matches", 'Join two as in "0*|1*".')
    return built(_VERBS[operator][0], node, _word(right, env), word)


def _among_letters(left: Node, right: Node, env: Env, node: Node) -> Expression | None:
    """`x_i in {0, 1}`, with the digits or names as letters."""
    if ungrouped(left).kind == "quoted" or not _is_letter(letter := env.read(left, Want.POINT)):
        return None
    listed = env.unfolded(env.read(right))
    if not (isinstance(listed, Apply) and listed.op is Op.LIST) or listed.type == SetType(WORD):
        return None
    return joined_by(Op.OR, node, [compared("==", letter, item, env, node) for item in listed.arguments])


def _is_letter(found: Expression) -> bool:
    return isinstance(found, Apply) and found.op is Op.LETTER_AT


def compared(operator: str, first: Expression, second: Expression, env: Env, node: Node) -> Expression:
    """Two words are equal, or in dictionary order. Beside a letter such as `x_i`, a digit is that letter."""
    word, other = (first, second) if first.type == WORD else (second, first)
    if other.type != WORD:
        place = other.origin if isinstance(other.origin, Node) else node
        if _is_letter(word) and (letter := _as_letter(env.unfolded(other))):
            _check_letters([(0, letter.text)], place, env)
            first, second = (word, letter) if word is first else (letter, word)
        elif _is_letter(word) and is_number(other) and operator == "==" and not isinstance(other, Numeral):
            digits = [digit for digit in alphabet(env) or "" if digit in "0123456789"]
            cases = (
                built(
                    Op.AND,
                    node,
                    built(Op.EQUAL, node, word, Word(digit)),
                    built(Op.EQUAL, node, other, Numeral(int(digit))),
                )
                for digit in digits
            )
            return joined_by(Op.OR, node, list(cases))
        else:
            hint = f'Quote a word, as in "{place.written}". Its length is written |x|.' * (
                place.kind == "number"
            )
            raise mismatch(place, other, "a word", hint)
    if operator == "==":
        return built(Op.EQUAL, node, first, second)
    if operator == "<=":
        return built(Op.PRECEDES, node, first, second)
    return built(Op.NOT, node, built(Op.PRECEDES, node, second, first))


def read_part_of(name: str, part: Node, whole: Node, env: Env, node: Node) -> Expression:
    """`u is a prefix of x`, a suffix or a substring; each may be called proper."""
    inner, outer = _word(part, env), _word(whole, env)
    holds = built(_PARTS[name.removeprefix("proper_")], node, inner, outer)
    if not name.startswith("proper_"):
        return holds
    return built(Op.AND, node, holds, built(Op.NOT, node, built(Op.EQUAL, node, inner, outer)))


def read_letter(node: Node, word: Expression, env: Env) -> Expression:
    """`x_i`, counted from 1. Where the word has no such letter, it is the empty word."""
    index = node.parts[1]
    at = env.number(index)
    if isinstance(at, Numeral) and (at.value < 1 or at.value.denominator != 1):
        raise index.error(f"a word has no letter number {at.value}", "Letters are numbered from 1.")
    return built(Op.LETTER_AT, node, word, at)


def read_function(name: str, node: Node, env: Env) -> Expression:
    """`popcount(x)`, `digitsum(x, base)`, `length(x)` or `occurrences(x, letter)`."""
    usage = {"digitsum": "(x) or digitsum(x, 3)", "occurrences": '(x, "1")'}.get(name, "(x)")
    if len(node.parts) not in {"digitsum": (1, 2), "occurrences": (2,)}.get(name, (1,)):
        raise node.error(f"{name} cannot take {len(node.parts)} arguments", f"Write it as in {name}{usage}.")
    subject, *others = node.parts
    if name == "length":
        return built(Op.LENGTH, node, _word(subject, env))
    if name == "occurrences" or (name == "popcount" and env.read(subject, Want.POINT).type == WORD):
        letter = _as_letter(env.unfolded(env.read(others[0], Want.POINT))) if others else Word("1")
        if letter is None:
            raise others[0].error(f"{others[0].written} is not one letter", f"Write it as in {name}{usage}.")
        _check_letters([(0, letter.text)], others[0] if others else node, env)
        return built(Op.OCCURRENCES, node, _word(subject, env), letter)
    if name == "popcount":
        return built(Op.POPCOUNT, node, env.number(subject))
    return built(Op.DIGITSUM, node, env.number(subject), env.number(others[0]) if others else Numeral(10))
