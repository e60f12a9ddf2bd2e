"""What the engine answers for a text in the editor."""

import json
import re
import subprocess
import sys
import tomllib

import pytest

from setalg import Undecided, check
from setalg.api.checking import lean_text
from setalg.api.saving import to_json
from setalg.language.parsing.tokens import tokenize
from setalg.language.source import Source
from setalg.teaching import examples
from setalg.teaching.explorer import downloads, notation
from setalg.teaching.explorer.engine import handle
from setalg.teaching.explorer.on_demand import ARCHIVES
from setalg.teaching.explorer.runtime import WHEELS
from setalg.teaching.explorer.self_check import answer_form

ARBITRARY = "let X be a set\nlet A, B subset X\n"
PREFIXES = "X = N\nH = { {1..n} : n >= 1 }\nc = {0}\n"


def asked(task, text, **more):
    reply = json.loads(handle(json.dumps({"task": task, "text": text, **more})))
    return reply.get("value", reply.get("failure"))


def answers(text, **more):
    """Each answer, by the line beside which it stands."""
    rows = enumerate(asked("outline", text, **more)["rows"])
    return {row["beside"]: row["answer"] or asked("answer", text, row=at, **more) for at, row in rows}


def briefs(text, **more):
    return {line: answer["brief"] for line, answer in answers(text, **more).items() if answer["brief"]}


def statuses(text):
    return [answer["status"] for answer in answers(text).values()]


def pictures(text, row):
    names = [name for name, _ in asked("pictures", text, row=row)]
    return {name: html for name in names if (html := asked("picture", text, row=row, name=name, room=5))}


def test_each_kind_of_line_has_its_result():
    text = (
        PREFIXES
        + "claim c in Alg(H)\nclaim c in sigma(H)\nVC(H)\n3 in c\nk = VC(H) + 1\nA = {1..5} minus {1, 5}"
    )
    assert briefs(text) == {
        3: "case 3: uniformly interpretable",
        4: "refuted",
        5: "proved",
        6: "1",
        7: "no",
        8: "2",
        9: "= {2..4}",
    }


def test_a_question_has_its_reason_its_reading_and_a_certificate():
    text = "X = R\nH = { [a, b] : a, b in R }\nVC(H)"
    assert all(words in answers(text)[3]["html"] for words in ("labelling", "Read as", "Certificate checked"))
    assert check(asked("certificate", text, row=2)["content"])


def test_an_equation_about_a_name_that_has_a_meaning_is_a_question():
    assert (
        briefs(PREFIXES + "c == {0, 1}\nVC(H) == 1\nB == {4}\nclaim 4 in B").items()
        >= {4: "no", 5: "yes", 7: "proved"}.items()
    )
    assert briefs("X = R\nA = [0, 1)\nclosure(A) == A\nboundary(A) == {0, 1}") == {3: "no", 4: "yes"}


def test_a_line_that_may_ask_or_define_does_neither():
    text = "X = N\nA = {1, 2}\nsize(A) = 3\nclaim size({5}) == 3"
    assert briefs(text) == {3: "write == to ask this", 4: "waits for line 3"}
    assert briefs(text.replace(") = 3", ") := 3")) == {3: "defines size anew", 4: "proved"}


@pytest.mark.parametrize("start", ["asume", "Assume", "Suppose", "suppose"])
def test_no_claim_is_refuted_for_want_of_a_misspelt_assumption(start):
    found = answers(f"{ARBITRARY}{start} A ⊆ B\nclaim A ∩ B == A")
    assert ("Did you mean assume?" in found[3]["html"], found[4]["brief"]) == (True, "waits for line 3")


@pytest.mark.parametrize("unfinished", ["claim A ∩ B ==", "A ⊆", "D = A ∪"])
def test_an_unfinished_line_does_not_swallow_the_assumption_below_it(unfinished):
    text = f"{ARBITRARY}{unfinished}\nassume A ⊆ B\nclaim A ∩ B == A"
    assert statuses(text)[2:] == ["mistake", "quiet", "yes"]


@pytest.mark.parametrize("unfinished", ["claim 1 in", "{1} ∪", "D = {1} ∪"])
def test_an_unfinished_line_does_not_swallow_the_definition_below_it(unfinished):
    assert statuses(f"X = N\n{unfinished}\nodds = {{5}}\nclaim 3 in odds")[1:] == ["mistake", "quiet", "no"]


@pytest.mark.parametrize("rest", ["∪ {3,, 4}", "union {3, 4", "\\cup {3} ∪"])
def test_no_definition_is_used_without_its_faulty_last_line(rest):
    assert statuses(f"X = N\nA = {{1, 2}}\n{rest}\nclaim 3 in A") == ["quiet", "mistake", "waiting"]


def test_an_answer_that_rests_on_contradictory_assumptions_says_so_beside_its_line():
    assert "contradict" in briefs(f"{ARBITRARY}assume A ⊆ B, B ⊆ A^c, A != ∅\nclaim A == B")[4]


def test_a_certificate_holds_the_answers_that_are_shown_whatever_else_is_wrong():
    text = "X = N\nA = {41, 43}\nclaim 7 in {7, 8}\nsize(D)\nB = {,}"
    content = asked("certificate", text)["content"]
    assert any("7" in line for line in check(content)) and "41" not in content


@pytest.mark.parametrize("text", ["", "\n\n", "# only prose"])
def test_a_text_without_statements_has_no_rows(text):
    assert asked("outline", text)["rows"] == []


@pytest.mark.parametrize(
    "faulty", ["A = {1,, 2}", "A = {1, 2", "A = {1} union", "A =", "A = clso({1})", "A = {1} § 2", 'A = {"a']
)
def test_a_mistake_costs_only_the_lines_that_depend_on_it(faulty):
    text = f"X = N\nclaim 1 in B\n{faulty}\nclaim 2 in X\nB = A union {{3}}\nsize(B)\nsize({{1, 2}})"
    assert statuses(text) == ["quiet", "waiting", "mistake", "yes", "waiting", "waiting", "value"]
    assert briefs(text)[2] == "waits for line 3"


def test_a_mistake_that_shows_only_in_computing_costs_no_more():
    text = PREFIXES + "L = limit({ {n % 2} : n in N })\nclaim 1 in L\nc ∪ {1}"
    assert statuses(text)[2:] == ["value", "mistake", "waiting", "value"]
    assert list(pictures(text, 5)) == ["sets"]


def test_without_its_domain_no_line_is_answered_on_a_guessed_one():
    assert statuses("X = {0..5\nclaim {1..9} == {1..5}\nsize({1..9})") == ["mistake", "waiting", "waiting"]


def test_a_faulty_definition_does_not_uncover_the_usual_meaning_of_its_name():
    assert statuses("X = Z\nevens = {2,, 4}\nclaim 6 in evens") == ["quiet", "mistake", "waiting"]


def test_of_two_definitions_of_a_name_neither_is_chosen():
    assert statuses("X = N\nA = {1}\nA = {2}\nclaim 1 in A") == ["quiet", "waiting", "mistake", "waiting"]


@pytest.mark.parametrize("other", ["", "size({1})", "B = {,}"])
def test_a_statement_over_several_lines_is_read_alike_whatever_else_the_file_holds(other):
    text = (
        f"X = N\nA = {{\n1,\n# a remark\n2\n}}\nD = {{1}} union\n{{5}}\nclaim size(A union D) == 3\n{other}"
    )
    assert briefs(text)[9] == "proved"


def test_an_indented_line_stands_alone_unless_it_goes_on_with_the_one_above():
    text = "  X = N\n  A = {,}\n  claim 1 in X\n  size({1})\nB = {\n  1,,\n  2\n}\nclam 1 in X"
    assert statuses(text) == ["quiet", "mistake", "yes", "value", "mistake", "mistake"]
    assert "Did you mean claim?" in answers(text)[9]["html"]


def test_a_mistake_is_underlined_where_it_is():
    underline = answers("X = N\n\nclaim 1 in clso({1})")[3]["underline"]
    assert (underline["line"], underline["column"]) == (3, 12)
    assert "Did you mean clos?" in underline["message"]


def test_a_changed_definition_changes_the_answers_that_rest_on_it():
    for concept, case, claim in (("{0}", "case 3", "proved"), ("{2k : k in N}", "case 2", "refuted")):
        found = briefs(PREFIXES.replace("{0}", concept) + "claim c is finite")
        assert (found[3][:6], found[4]) == (case, claim)


def test_the_pictures_are_those_that_apply_to_the_selected_line():
    text = "X = R\nA = [0, 1]\nB = (5, 6)\nG = { [a, oo) : a in R }\nA minus {1}\nVC(G)\nclaim 1 < 2"
    assert list(difference := pictures(text, 4)) == ["sets"]
    assert ("the answer = [0, 1)" in difference["sets"], "B =" in difference["sets"]) == (True, False)
    assert list(pictures(text, 5)) == ["shattered", "sets"]
    assert pictures(text, 6) == {}


def test_a_report_holds_the_questions_and_is_refused_while_a_line_has_a_mistake():
    assert (
        "<code>size({3..7})</code>: 5"
        in asked("report", "X = N\nsize({3..7})\nclaim 1 < 2", name="a")["content"]
    )
    assert "line 2 has a mistake" in asked("report", "X = N\nA = {,}", name="a")["html"]


def test_a_lean_file_names_each_line_that_it_cannot_prove(monkeypatch):
    def export(facts):
        if "77" in to_json(facts):
            raise Undecided("the step `x` cannot be exported to Lean")
        return lean_text(facts)

    monkeypatch.setattr(downloads, "lean_text", export)
    text = "X = N\nclaim 1 in {1, 2}\nclaim 77 in {77}"
    whole, first = asked("lean", text), asked("lean", text, row=1)
    assert "no proof of line 3, as the step `x`" in whole["remark"]
    assert whole["content"] == f"-- {whole['remark']}\n{first['content']}"
    assert ("theorem" in first["content"], first["remark"]) == (True, "")
    assert "no Lean proof of line 3" in asked("lean", text, row=2)["html"]


def test_each_step_of_a_proof_has_its_outcome_and_what_is_left_to_show():
    def steps(*lines):
        found = answers("\n".join([f"{ARBITRARY}claim A ∩ B ⊆ A ∪ B", "proof", *lines, "qed", "D = {,}"]))[3]
        return found["brief"], [(step["line"], step["brief"]) for step in found["steps"]]

    assert steps() == ("true, but the proof is unfinished", [(5, "left to show: A ∩ B ⊆ A ∪ B")])
    assert steps("let x in A ∩ B")[1][0] == (5, "to show: x ∈ A ∪ B")
    assert steps("  let x in A ∩ B", "  then x in A")[0] == "proved"
    verdict, (_, (line, brief), *_) = steps("  let x in A ∩ B", "  then x not in A")
    assert (verdict, line, brief[:10]) == ("true, but the proof has a false step", 6, "false step")


@pytest.mark.parametrize("faulty", ["then x in", "then x in D", "then x in D\n  then x in"])
def test_the_steps_above_a_mistake_in_a_proof_are_still_checked(faulty):
    found = answers(f"{ARBITRARY}claim A ∩ B ⊆ A\nproof\n  let x in A ∩ B\n  {faulty}\nqed")[3]
    assert (found["status"], found["underline"]["line"]) == ("mistake", 6)
    assert [(step["line"], step["brief"]) for step in found["steps"]] == [(5, "to show: x ∈ A")]


@pytest.mark.parametrize("lemma", ["A ∩ B ⊆\n\n\n", "A ∩ B ⊆ A\nproof\n  let x in\nqed"])
def test_a_proof_waits_for_a_faulty_lemma_that_it_cites(lemma):
    text = f"{ARBITRARY}lemma first: {lemma}\nclaim A ∩ B ⊆ A\nproof\n  then A ∩ B ⊆ A by first\nqed"
    assert statuses(text)[2:] == ["mistake", "waiting"]


def test_a_proof_that_is_not_closed_costs_only_its_own_claim():
    assert statuses(f"{ARBITRARY}claim A ⊆ A\nProof. Let x in A.\nThen x in A.\nclaim B ⊆ B")[2:] == [
        "mistake",
        "yes",
    ]


def test_a_question_has_only_the_assumptions_above_it_and_none_is_answered_without_a_faulty_one():
    text = f"{ARBITRARY}A ⊆ B\nassume A ∪ B == B\nA ⊆ B\nassume A ⊆\nclaim A ⊆ B"
    assert statuses(text)[2:] == ["no", "quiet", "yes", "mistake", "waiting"]


def test_the_venn_diagram_is_that_of_the_selected_law():
    text = f"{ARBITRARY}claim A ⊆ A ∩ B\nA ∪ B == B ∪ A"
    assert [">B ∪ A<" in pictures(text, row)["venn"] for row in (2, 3)] == [False, True]


def test_the_form_of_a_sheet_keeps_a_claim_to_prove_and_hides_its_proof():
    task = f"{ARBITRARY}P = answer(proof)\nclaim A ∩ B ⊆ A\n"
    sheet = f"{task}proof\n  let x in A ∩ B\n  then x in A\nqed\n"
    assert answer_form(sheet) == task
    assert briefs(sheet, sheet=sheet) == {5: "correct"}
    attempt = answers(sheet.replace("then x in A", "then x notin A"), sheet=sheet)[5]
    assert [(step["line"], step["status"]) for step in attempt["steps"]][:2] == [(6, "yes"), (7, "no")]


def test_a_sheet_is_recognised_and_its_form_holds_no_claim():
    sheet = examples.text("sheet")
    assert asked("outline", sheet)["isSheet"]
    assert "claim" not in answer_form(sheet)
    assert answer_form("X = N; S = answer(set); claim S ==\n {1}; n = answer(number)") == (
        "X = N; S = answer(set); n = answer(number)"
    )


def test_answers_to_a_sheet_are_marked_beside_their_lines():
    sheet = "X = N\nS = answer(set)\nclaim S == {x : x^2 < 10}\nn = answer(number)\nclaim n == size({3..7})"
    form = answer_form(sheet)
    assert briefs(form.replace("answer(set)", "{1..3}"), sheet=sheet) == {
        2: "wrong. Your set lacks 0.",
        3: "n is not answered yet",
    }
    assert briefs("n = 5\nS = {0..3}", sheet=sheet) == {1: "correct", 2: "correct"}


def test_every_line_of_the_notation_is_understood():
    lines = "\n".join(line for lines in notation.NOTATION.values() for line in lines)
    for text in re.split(r"\n(?=X =|let X)", lines):
        assert set(statuses(text)) <= {"quiet", "value", "yes", "no"}, briefs(text)


def test_a_symbol_means_what_its_command_means():
    for command, sign in notation.symbols().items():
        first, second = (
            [
                token.text if token.kind == "name" else token.kind
                for token in tokenize(Source("", f"({one} x)"))[0]
            ]
            for one in (command, sign)
        )
        assert first == second, command


def test_the_browser_has_each_dependency_but_those_of_the_command_line_and_of_tables(pytestconfig):
    project = tomllib.loads((pytestconfig.rootpath / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needed = {re.match(r"[\w-]+", one)[0].replace("-", "_") for one in project["dependencies"]}
    assert needed - set(WHEELS) == {"click", "python_dateutil"}


def test_a_first_answer_loads_no_large_package():
    request = json.dumps({"task": "answer", "text": PREFIXES, "row": 2})
    script = (
        f"import sys; from setalg.teaching.explorer.engine import handle; assert 'case 3' in handle({request!r});"
        f"assert not {{'click', *{list(ARCHIVES)}}} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
