"""The explorer's page in real browsers, on both of its engines."""

import socket
from urllib.parse import urlsplit

import pytest

from setalg.cli.main import execute
from setalg.teaching import examples
from tests.support.explorer import Student, browser_engine, exploring, hosting, natively, results
from tests.support.programs import HOSTILE, chromium, firefox, program

pytestmark = pytest.mark.xdist_group("explorer")

PREFIXES = "X = N\nH = { {1..n} : n >= 1 }\nc = {0}\n"
SHEET = "# Week 1\n\nX = N\nS = answer(set)\nclaim S == {x : x^2 < 10}\n"
SLOW = "exists x, y, z in Z : x^3 + y^3 + z^3 == 114"
"""An open problem."""
SUBJECTS = ("closure", "thue_morse", "disc_half_planes", "sauer", "laws_from_definitions")


@pytest.fixture(autouse=True)
def _no_test_hangs():
    """These tests outlast the usual limit on a whole test. Each of their waits has a limit of its own."""


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def server():
    with exploring() as address:
        yield address


@pytest.fixture(scope="module")
def site_folder(tmp_path_factory, pytestconfig):
    program("npm")
    folder = tmp_path_factory.mktemp("course")
    (folder / "first.setalg").write_text(f"# Our first problem\n\n{PREFIXES}", encoding="utf-8")
    (folder / "week1.txt").write_text(SHEET, encoding="utf-8")
    own = [str(folder / name) for name in ("first.setalg", "week1.txt")]
    runtime = pytestconfig.rootpath / "build" / "runtime"
    assert execute(["site", str(folder / "host" / "course"), *own, "--runtime", str(runtime)]) == 0
    return folder / "host"


@pytest.fixture(scope="module")
def site(site_folder):
    with hosting(site_folder) as (address, _):
        yield f"{address}course/"


@pytest.fixture(scope="module", params=["server", "site"])
def address(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def visitor(browser, address):
    """Tests share a page, as Python takes seconds to start in it."""
    with Student(browser, address) as student:
        yield student


@pytest.fixture
def student(visitor):
    visitor.click("New")
    return visitor


def test_a_student_types_errs_mends_looks_and_downloads(student, tmp_path):
    page = student.page
    page.keyboard.type("X = \\RR \nH = {[a, b] : a, b \\in R}\nA = [0, 1] \\cup {2,, 3}\nclaim 2 in A\nVC(H)")
    assert student.results().items() >= {4: "waits for line 3", 5: "2"}.items()
    assert page.locator(".cm-lintRange-error").inner_text() == ","
    assert "labelling" in page.locator("#explanation").inner_text()
    student.wait_for_pictures()
    assert page.locator("#picture-names button").all_inner_texts() == ["A shattered set", "The sets"]

    student.write(student.text(tmp_path).replace(",,", ","))
    assert student.text(tmp_path).startswith("X = ℝ \nH = {[a, b] : a, b ∈ R}\nA = [0, 1] ∪ {2, 3}")
    assert student.results()[4] == "proved"
    files = {}
    for kind in ("certificate", "report", "proof", "lean"):
        student.click("Download")
        files[kind] = student.download(page.locator(f"[data-download={kind}]").click, tmp_path)
    assert execute(["check", str(files["certificate"])]) == 0
    assert "<svg" in files["report"].read_text(encoding="utf-8")
    assert "\\begin{document}" in files["proof"].read_text(encoding="utf-8")
    assert "\ntheorem " in files["lean"].read_text(encoding="utf-8")


def test_an_answer_that_cannot_be_written_for_lean_says_why(student):
    student.write("X = R\nmeasure([0, 2])")
    student.go_to_line(2)
    student.click("Download it for Lean")
    student.page.locator("#notices", has_text="There is no Lean proof of line 2, as the step").wait_for()


def test_a_proof_is_checked_as_it_is_typed(student, tmp_path):
    student.write("let X be a set\nlet A, B, C subset X\nclaim A ∩ (B ∪ C) ⊆ A ∪ (B ∩ C)\n")
    student.page.keyboard.type("proof\nlet x in A \\cap (B \\cup C)\nthen x in B")
    assert student.text(tmp_path).endswith("proof\n  let x in A ∩ (B ∪ C)\n  then x in B\nqed")
    found = student.results()
    assert (found[3], found[5]) == ("true, but the proof has a false step", "to show: x ∈ A ∪ (B ∩ C)")
    assert "Left to show" in student.page.locator("#explanation").inner_text()
    student.editor.press("Backspace")
    student.editor.press("A")
    assert student.results()[3] == "proved"
    student.click("The Venn diagram")


def test_a_running_question_can_be_stopped(student):
    student.write(f"{SLOW}\nsize({{1..4}})")
    student.page.locator("#status", has_text="Working on line 1").wait_for()
    student.click("Stop")
    assert student.results() == {1: "stopped", 2: "4"}


def test_a_slow_line_makes_way_for_the_others_and_for_a_new_text(browser, server):
    with Student(browser, server) as student:
        working = student.page.locator("#status", has_text="Working on line 1")
        student.page.clock.install()
        student.write(f"{SLOW}\nsize({{1..4}})\n")
        working.wait_for()
        student.page.clock.run_for(10_250)
        student.page.get_by_role("note", name="4").wait_for()
        working.wait_for()
        student.click("Stop")
        student.click("Run it again")
        working.wait_for()
        student.write("size({1..9})")
        assert student.results() == {1: "9"}


def test_names_and_comments_from_a_file_or_a_link_stay_text(browser, server, tmp_path):
    (file := tmp_path / "<i>mine.setalg").write_text(
        HOSTILE + "claim <img src=x onerror=alert(2)>", encoding="utf-8"
    )
    with Student(browser, server) as sender:
        sender.page.locator("#chooser").set_input_files(file)
        sender.page.get_by_text("Saved in this browser").wait_for()
        sender.click("Link")
        sender.page.locator("#link").wait_for()
        link = sender.page.locator("#link").input_value()
    with Student(browser, link) as student:
        student.page.get_by_text("Saved in this browser").wait_for()
        assert student.text(tmp_path).startswith(HOSTILE)
        assert "refuted" in student.results().values()
        for line in (8, 11):
            student.go_to_line(line)
            student.wait_for_pictures()
            assert student.page.locator("main :is(i, script, [onerror], img[src])").count() == 0
        student.click("Examples and files")
        assert student.page.locator("#shelves button").first.inner_text().startswith("<i>mine")


def test_work_survives_a_change_of_example_a_reload_and_a_stopped_server(browser, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with exploring(port=port) as address:
        student = Student(browser, address)
        student.write("size({1..7})")
        student.click("Examples and files")
        student.page.get_by_role("button", name="What can two tests tell apart?").click()
        assert "proved" in student.results().values()
        student.page.reload()
        assert student.text(tmp_path).startswith("# What can two tests")
        student.click("Examples and files")
        student.page.locator("#shelves button").first.click()
        assert student.results() == {1: "7"}
    with student:
        student.write("size({1..8})")
        student.page.locator("#notices", has_text="The server has stopped").wait_for()
        assert student.page.locator(".beside").count() == 0
        assert student.page.locator("#explanation").inner_text() == ""
        with exploring(port=port):
            student.page.get_by_role("note", name="8").wait_for()
            assert student.page.locator("#notices").inner_text() == ""
            student.page.reload()
            assert student.results() == {1: "8"}


def test_a_certificate_is_never_that_of_an_earlier_text(browser, server, tmp_path, capsys):
    with Student(browser, server) as student:
        student.write(PREFIXES)
        assert student.results()[3].startswith("case 3")
        student.write(PREFIXES.replace("{0}", "{77, 99}"))
        student.click("Download")
        whole = student.download(student.page.locator("[data-download=certificate]").click, tmp_path)
        assert execute(["check", str(whole)]) == 0
        student.write(PREFIXES.replace("{0}", "{55, 66}"))
        own = student.download(lambda: student.click("Download this certificate"), tmp_path)
        assert execute(["check", str(own)]) == 0
    assert "{77, 99}" in capsys.readouterr().out
    assert "55" in own.read_text(encoding="utf-8")


def test_a_first_visit_explains_itself_fits_any_screen_and_has_a_slider_that_follows(browser, server):
    with Student(browser, server) as student:
        page = student.page
        assert all(f"Case {case}." in page.locator("#welcome").inner_text() for case in "123")
        assert "case 3: uniformly interpretable" in student.results().values()
        student.click("Depth against ε")
        (slider := page.get_by_role("slider")).scroll_into_view_if_needed()
        slider.hover(position={"x": 5, "y": 5})
        page.mouse.down()
        slider.hover(position={"x": slider.bounding_box()["width"] - 3, "y": 5})
        assert page.locator("output").inner_text() == "ε = 1/100"
        assert "1/100" in page.locator(".frame:visible svg").text_content()
        page.mouse.up()

        for width in (700, 390):
            shown = page.locator(".picture").first.element_handle()
            page.set_viewport_size({"width": width, "height": 800})
            shown.wait_for_element_state("hidden")
            student.wait_for_pictures()
            editor, panel = (page.locator(part).bounding_box() for part in ("#editor", "aside"))
            assert panel["y"] >= editor["y"] + editor["height"]
            for button in page.locator("#picture-names button").all():
                button.click()
                assert page.evaluate("document.documentElement.scrollWidth") <= width
                assert (
                    page.locator(".picture").first.evaluate("one => one.scrollWidth - one.clientWidth") <= 1
                )


def test_the_keyboard_alone_opens_an_example_completes_a_word_and_leaves_the_editor(browser, server):
    with Student(browser, server) as student:
        page, keys = student.page, student.page.keyboard

        def tab_to(words):
            for _ in range(40):
                keys.press("Tab")
                if page.evaluate("document.activeElement.textContent").startswith(words):
                    return keys.press("Enter")
            pytest.fail(f"Tab does not reach {words}")

        student.editor.wait_for()
        tab_to("Examples and files")
        tab_to("Approximable, but")
        keys.press("Control+End")
        keys.type("shatt")
        page.get_by_role("option", name="shatters").wait_for()
        # The editor ignores a key that comes just as the list opens, so its clock is put forward.
        page.evaluate("() => { const now = Date.now; Date.now = () => now() + 1000; }")
        keys.press("Enter")
        keys.type("(H, {1, 2})")
        assert list(student.results().values())[-1] == "no"
        tab_to("Notation")
        assert page.locator("#notation").is_visible()


def test_a_sheet_from_a_file_can_be_answered_and_checked(browser, server):
    with Student(browser, server) as student:
        student.write(SHEET)
        student.click("Answer it")
        student.page.get_by_text("Self-check").wait_for()
        assert "claim" not in student.editor.inner_text()
        student.write("S = {1..3}")
        assert student.results() == {1: "wrong. Your set lacks 0."}
        student.page.reload()
        student.write("S = {0..3}")
        assert student.results() == {1: "correct"}


def test_a_damaged_link_and_a_lack_of_storage_are_explained(browser, server):
    with Student(browser, f"{server}#file=AAAA") as student:
        student.page.locator("#notices", has_text="This link is damaged").wait_for()
        student.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
        student.write("size({1..3})")
        assert student.results() == {1: "3"}
        assert "does not let the page keep your work" in student.page.locator("#notices").inner_text()


def test_a_site_shows_the_lecturers_files_and_can_be_edited_before_python_arrives(browser, site):
    with Student(browser, f"{site}#example=week1") as student:
        student.page.get_by_text("Self-check").wait_for()
        assert "claim" not in student.editor.inner_text()
    with browser.new_context() as context:
        context.route("**/*.wasm", lambda route: route.abort())
        page = context.new_page()
        page.goto(site)
        page.get_by_text("# Our first problem").click()
        page.keyboard.type("!")
        page.locator("#notices", has_text="setalg could not be loaded").wait_for()
        assert "!" in page.locator(".cm-content").inner_text()


def test_an_example_of_each_subject_has_the_same_results_in_the_browser_as_natively(browser, site):
    """`benchmarks/browser.py` compares all the worked examples, which takes minutes."""
    with browser_engine(browser, site) as in_browser:
        for name in SUBJECTS:
            there = results(in_browser, examples.text(name))
            assert there == results(natively, examples.text(name)), name
            assert "yes" in {status for status, _, _ in there} <= {"quiet", "value", "yes"}, name


def test_firefox_answers_and_draws(site):
    with firefox() as send:

        def found(selector):
            (key,) = send("element", using="css selector", value=selector).values()
            return key

        send("url", url=site)
        found("#picture svg text")
        assert send(f"element/{found('.beside.value')}/attribute/aria-label", "GET").startswith("case 3")
        send(f"element/{found('#new')}/click")
        send(f"element/{found('.cm-content')}/value", text="claim 3 \\in {1, 2}")
        assert (
            send(f"element/{found('body:not(.stale) .beside.no')}/attribute/aria-label", "GET") == "refuted"
        )
        loaded = send("execute/sync", script="return performance.getEntries().map(one => one.name)", args=[])
    assert {urlsplit(name).netloc for name in loaded} - {""} == {urlsplit(site).netloc}
