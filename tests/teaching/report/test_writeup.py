"""From a file to its title, prose, definitions and verdicts; and from those to a written proof."""

import pytest

from setalg import InputError
from setalg.api.questions import evaluator_for
from setalg.render.text import Style
from setalg.teaching import examples
from setalg.teaching.problem import Problem
from setalg.teaching.report.article import article
from setalg.teaching.report.markup import entries
from setalg.teaching.report.writeup import Given, Paragraph, write_up
from tests.support.programs import HOSTILE, compiled


def written(text):
    return write_up(Problem(evaluator_for(text, {})), "untitled")


def test_comments_become_a_title_paragraphs_and_remarks_in_the_order_of_the_file():
    found = written(
        "# A title\n#\n# One\n# two.\n#\n#   kept  so\nX = N  # from 0\n# Then.\nclaim 1 in X # sure"
    )
    first, second, given, third, claim = found.items
    assert found.title == "A title"
    assert (first, second, third) == (
        Paragraph("One two."),
        Paragraph("  kept  so", True),
        Paragraph("Then."),
    )
    assert (given.typed, given.remark, claim.outcome, claim.remark) == ("X = N", "from 0", "proved", "sure")


def test_the_items_of_a_list_are_not_run_together(tmp_path):
    found = written("# Show:\n# - one\n#   and more\n# (b) [two]\n# -1 is no item\n#\n#   - kept\nX = N")
    assert found.items[:4] == (
        Paragraph("Show:"),
        Paragraph("one and more", bullet="•"),
        Paragraph("[two] -1 is no item", bullet="(b)"),
        Paragraph("  - kept", verbatim=True),
    )
    assert entries(found.items).count('<p class="item">') == 2
    assert "Overfull" not in compiled(article(found), tmp_path)


def test_an_opening_paragraph_of_two_lines_is_no_title():
    found = written("# One\n# two.\nX = N")
    assert (found.title, found.items[0]) == ("untitled", Paragraph("One two."))


def test_definitions_are_shown_as_they_were_read():
    items = written("A = {1, 2}; H = { {1}, {2} }; d = VC(H); F(n) = {1..n}").items
    read = [item.read and Style().render(item.read) for item in items if isinstance(item, Given)]
    assert read == ["X = ℕ, where ℕ starts at 0", "A = {1, 2}", "H = { {1}, {2} }", "d = 1", None]


def test_a_concept_is_read_as_classify_reads_it():
    with pytest.raises(InputError, match="-1"):
        written("X = N; H = { {n} : n in N }; c = {-1, 2}")
    with pytest.raises(InputError, match="a set"):
        written("X = N; H = { {n} : n in N }; c = 3")


def test_a_file_of_claims_may_use_c_and_h_for_numbers():
    found = written("c = 3; H = 5; claim c < H")
    assert (found.classified, found.claims[0].outcome) == (None, "proved")


def test_a_proof_says_which_claims_hold_and_proves_no_undecided_one():
    latex = article(
        written("X = N; claim 1 in X; claim 0 in N+; claim exists x in R : sin(x) * exp(x) == cos(x^2)")
    )
    proved, refuted, undecided = latex.split(r"\begin{claim}")[1:]
    assert proved.startswith("[proved]")
    assert r"\begin{proof}[Refutation]" in refuted
    assert "No answer" in undecided
    assert r"\begin{proof}" not in undecided


@pytest.mark.parametrize("name", ["prefixes", "singletons", "vc_on_the_line"])
def test_the_proof_of_a_worked_example_compiles_within_the_margins(name, tmp_path):
    assert "Overfull" not in compiled(article(written(examples.text(name))), tmp_path)


def test_hostile_names_and_comments_are_text_in_a_proof(tmp_path):
    latex = article(written(HOSTILE))
    assert latex.isascii()
    assert latex.count(r"\end{document}") == 1
    assert r"\input" not in latex
    assert r"\textbackslash{}input\{absent\}" in latex
    assert "Missing character" not in compiled(latex, tmp_path)


def test_a_definition_longer_than_a_line_of_tex_compiles(tmp_path):
    latex = article(written("X = N; A = {" + ", ".join(str(k**3) for k in range(3000)) + "}; claim 8 in A"))
    assert max(map(len, latex.split("\n"))) < 200
    compiled(latex, tmp_path)


def test_a_claim_is_typeset_as_it_was_read():
    found = written("X = N\nclaim forall k in N : {k} subset X")
    assert r"\forall k \in \mathbb{N}" in " ".join(article(found).split())
    assert "subset X" not in article(found)
    assert "<math" in entries(found.claims).partition("</summary>")[0]
