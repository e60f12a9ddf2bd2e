"""Laws of reading, over generated questions: what must not change an answer, or must not change a reading."""

import os
import random
import re
from dataclasses import dataclass, field

import pytest

from setalg.api.evaluator import Evaluator
from setalg.errors import InputError
from setalg.kernel.reading.traversal import check_types
from setalg.language.documents import read_document
from setalg.language.printing.readings import show_reading
from setalg.language.scope import Scope

ROUNDS = int(os.environ.get("SETALG_LAW_ROUNDS", "40"))
DOMAINS = ["N", "Z", "{0..4}", "N+", "{-2, 0, 3}"]
SIGNS = {
    # ASCII, Unicode, LaTeX
    "{": ("{", "{", r"\{"),
    "}": ("}", "}", r"\}"),
    "<=": ("<=", "≤", r"\leq"),
    ">=": (">=", "≥", r"\geq"),
    "!=": ("!=", "≠", r"\neq"),
    "==": ("==", "=", "="),
    "*": ("*", "·", r"\cdot"),
    "-": ("-", "−", "-"),
    "in": ("in", "∈", r"\in"),
    "notin": ("not in", "∉", r"\notin"),
    "subset": ("subset", "⊆", r"\subseteq"),
    "union": ("union", "∪", r"\cup"),
    "intersect": ("intersect", "∩", r"\cap"),
    "minus": ("minus", "∖", r"\setminus"),
    "xor": ("xor", "△", r"\triangle"),
    "and": ("and", "∧", r"\land"),
    "or": ("or", "∨", r"\lor"),
    "not": ("not", "¬", r"\neg"),
    "implies": ("implies", "⇒", r"\implies"),
    "iff": ("iff", "⇔", r"\iff"),
    "forall": ("forall", "∀", r"\forall"),
    "exists": ("exists", "∃", r"\exists"),
    "divides": ("divides", "∣", r"\text{ divides }"),
    "...": ("...", "…", r"\ldots"),
    "Z": ("Z", "ℤ", r"\mathbb{Z}"),
    "N": ("N", "ℕ", r"\mathbb{N}"),
}


@dataclass
class Questions:
    """Makes questions as words with spaces between. `«` and `»` mark where brackets may be added."""

    rng: random.Random
    variables: list[str] = field(default_factory=list)
    count: int = 0

    def fresh(self):
        self.count += 1
        return f"v{self.count}"

    def under(self, name, make):
        self.variables.append(name)
        made = make()
        self.variables.pop()
        return made

    def pick(self, depth, leaves, forms):
        return f"« {self.rng.choice(forms if depth else leaves)(depth - 1)} »"

    def leaf(self, _=None):
        return self.rng.choice([*self.variables, *self.variables, "0", "1", "2", "3", "( - 2 )"])

    def term(self, depth):
        forms = [
            self.leaf,
            lambda d: f"( {self.term(d)} {self.rng.choice('+-')} {self.term(d)} )",
            lambda d: f"( {self.rng.randint(2, 3)} * {self.term(d)} )",
            lambda d: f"abs( {self.term(d)} )",
            lambda d: f"max( {self.term(d)} , {self.term(d)} )",
            lambda d: f"( if {self.condition(0)} then {self.term(d)} else {self.term(d)} )",
        ]
        return self.pick(depth, [self.leaf], forms)

    def set(self, depth):
        leaves = [
            lambda d: f"{{ {self.term(0)} , {self.term(1)} }}",
            lambda d: f"{{ {self.term(0)} .. {self.term(1)} }}",
            lambda d: f"{{ 1 , ... , 2 * {self.leaf()} + 6 }}",
            lambda d: f"[ {self.term(0)} , {self.term(0)} )",
            lambda d: self.rng.choice(["X", "N", "Z", "{ }"]),
        ]

        def builder(d):
            name = self.fresh()
            return f"{{ {name} in {self.small()} : {self.under(name, lambda: self.condition(d))} }}"

        def image(d):
            name = self.fresh()
            return f"{{ {self.under(name, lambda: self.term(1))} + 2 * {name} : {name} in {self.small()} }}"

        operators = ["union", "intersect", "minus", "xor"]
        forms = [
            *leaves,
            builder,
            image,
            lambda d: f"( {self.set(d)} {self.rng.choice(operators)} {self.set(d)} )",
            lambda d: f"complement( {self.set(d)} )",
        ]
        return self.pick(depth, leaves, forms)

    def small(self):
        return self.rng.choice(["{ 0 .. 3 }", "{ - 2 .. 1 }", "{ 1 , 4 }", "{ - 1 , 2 }"])

    def quantified(self, depth):
        name = self.fresh()
        over = self.rng.choice([self.small(), self.small(), "N", "X"])
        body = self.under(name, lambda: self.condition(depth))
        return f"( {self.rng.choice(['forall', 'exists'])} {name} in {over} : {body} )"

    def condition(self, depth):
        leaves = [
            lambda d: f"( {self.term(1)} {self.rng.choice(['<', '<=', '>=', '==', '!='])} {self.term(1)} )",
            lambda d: f"( {self.rng.randint(2, 3)} divides {self.term(1)} )",
        ]
        connectives = ["and", "or", "implies", "iff"]
        forms = [
            self.quantified,
            lambda d: f"( {self.term(1)} + 0 {self.rng.choice(['in', 'notin'])} {self.set(d)} )",
            lambda d: f"( {self.set(d)} {self.rng.choice(['==', 'subset', '!='])} {self.set(d)} )",
            lambda d: f"( {self.condition(d)} {self.rng.choice(connectives)} {self.condition(d)} )",
            lambda d: f"( not {self.condition(d)} )",
        ]
        return self.pick(depth, leaves, forms)


def spelled(words, notation=0, brackets=None):
    """The text in one notation. With a generator `brackets`, some of the optional brackets are written."""
    written, added = [], []
    for word in words.split():
        if word == "«":
            added.append(brackets is not None and brackets.random() < 0.4)
        if word in "«»":
            written += ["(" if word == "«" else ")"] * (added[-1] if word == "«" else added.pop())
        else:
            written.append(SIGNS[word][notation] if word in SIGNS else word)
    return " ".join(written)


def generated(seed, free=(), depth=2):
    """Pairs of a file and a question, whose free variables are among `free`."""
    rng = random.Random(seed)
    for _ in range(ROUNDS):
        yield f"X = {rng.choice(DOMAINS)}", Questions(rng, list(free)).condition(rng.randint(1, depth)), rng


def unless_in_doubt(read, text):
    """What `read` makes of a text, or None if that is refused because it may reach outside X."""
    try:
        return read(text)
    except InputError as error:
        if "outside X" not in error.message and "may range over" not in error.message:
            raise
        return None


def answer(file, words):
    found = unless_in_doubt(Evaluator(read_document(file)).ask, spelled(words))
    assert found is None or found.answer is not None, (file, spelled(words), found.reason)
    return None if found is None else found.answer


def at(words, value):
    return " ".join(f"( {value} )" if word == "t" else word for word in words.split())


def test_a_value_by_hand_through_a_definition_or_under_a_quantifier_gives_one_answer():
    seen = set()
    for file, words, rng in generated(1, ["t"]):
        value = rng.randint(-2, 3)
        answers = {
            answer(file, at(words, value)),
            answer(f"{file}; t = {value}", words),
            answer(f"{file}; p(t) = {spelled(words)}", f"p( {value} )"),
            answer(file, f"exists t in {{ {value} }} : {words}"),
        } - {None}
        assert len(answers) <= 1, (file, spelled(words), value)
        seen |= answers
    assert seen == {True, False}


def test_a_set_by_hand_or_by_its_name_gives_one_answer():
    rng = random.Random(2)
    for _ in range(ROUNDS):
        file, maker = f"X = {rng.choice(DOMAINS)}", Questions(rng)
        one, other, relation = maker.set(1), maker.set(1), rng.choice(["==", "subset"])
        named = answer(f"{file}; A = {spelled(one)}; B = {spelled(other)}", f"A {relation} B")
        assert named == answer(file, f"{one} {relation} {other}"), (file, spelled(one), spelled(other))


@pytest.mark.parametrize("over", ["", "in { - 2 .. 2 }"])
def test_not_forall_is_exists_not(over):
    for file, words, _ in generated(3, ["t"], depth=1):
        denied, dual = f"not ( forall t {over} : {words} )", f"exists t {over} : not {words}"
        assert answer(file, denied) == answer(file, dual), (file, spelled(words))


def test_sets_that_state_their_points_are_compared_as_written_or_refused():
    rng, seen = random.Random(9), set()
    for _ in range(ROUNDS):
        maker, file = Questions(rng), f"X = {rng.choice(DOMAINS)}"
        words = f"{maker.set(1)} {rng.choice(['==', 'subset'])} {maker.set(1)}"
        if not re.search(r"X|complement|\[", words):
            seen.add(found := answer(file, words))
            assert found in (None, answer("X = Z", words)), (file, spelled(words))
    assert seen == {None, True, False}


def test_renaming_the_bound_variables_changes_no_answer():
    for file, words, rng in generated(4):
        # These names mean something elsewhere in the language.
        names = iter(rng.sample([*"abcdeijkmnpqwxyz", "lo", "hi", "α"], 19))
        renaming = {old: next(names) for old in sorted(set(re.findall(r"v\d+", words)))}
        renamed = " ".join(renaming.get(word, word) for word in words.split())
        assert answer(file, words) == answer(f"{file}; c = X", renamed), (file, spelled(renamed))


def test_brackets_and_notation_do_not_change_the_reading():
    for file, words, rng in generated(5, depth=3):
        scope = Scope(read_document(file))
        plain = unless_in_doubt(scope.reading, spelled(words))
        for notation in range(3):
            text = spelled(words, notation, rng)
            assert unless_in_doubt(scope.reading, text) == plain, (file, text)


@pytest.mark.parametrize("latex", [False, True])
def test_what_prints_reads_back_as_the_same_tree(latex):
    for seed in range(6, 9):
        for file, words, _ in generated(seed, depth=3):
            scope = Scope(read_document(file))
            if (reading := unless_in_doubt(scope.reading, spelled(words))) is None:
                continue
            check_types(reading)
            assert scope.reading(show_reading(reading, latex)) == reading, (
                file,
                show_reading(reading, latex),
            )
