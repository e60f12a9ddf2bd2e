"""A report in a real browser, without a network."""

import pytest

from setalg.cli.main import execute
from setalg.teaching import examples
from tests.support.programs import HOSTILE, NAMES, PROSE, TITLE, chromium, watch


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


def opened(browser, folder, text):
    (folder / "problem.setalg").write_text(text, encoding="utf-8")
    assert execute(["report", str(folder / "problem.setalg"), "-o", str(folder / "page.html")]) in (0, 1)
    page, address = browser.new_page(offline=True), (folder / "page.html").as_uri()
    trouble = watch(page, address)
    page.on("console", lambda message: trouble.append(message.text))
    page.goto(address)
    return page, trouble


@pytest.fixture(scope="module")
def prefixes(browser, tmp_path_factory):
    page, trouble = opened(browser, tmp_path_factory.mktemp("prefixes"), examples.text("prefixes"))
    yield page
    assert trouble == []


def test_the_page_has_the_prose_the_typeset_problem_the_verdict_and_every_picture(prefixes):
    assert prefixes.title() == examples.text("prefixes").split("\n")[0].removeprefix("# ")
    assert prefixes.locator(".given math").first.bounding_box()["width"] > 20
    assert "Case 3" in prefixes.locator(".verdict").inner_text()
    assert prefixes.locator("figure svg:visible").count() == 6
    assert all(prefixes.locator("svg").evaluate_all("all => all.map(one => one.ariaLabel)"))
    assert prefixes.locator("#families svg:visible text", has_text="Alg(clos(H))").count() == 1
    assert len(prefixes.content()) < 400_000


@pytest.mark.parametrize(("section", "third"), [("#limit", "n = 3"), ("#depth", "ε = 3/10")])
def test_a_slider_shows_one_frame_at_a_time(prefixes, section, third):
    part = prefixes.locator(section)
    before = part.locator(".frame:visible svg:visible").inner_html()
    for _ in range(2):
        part.get_by_role("slider").press("ArrowRight")
    assert part.locator("output").inner_text() == third
    assert part.locator(".frame:visible svg:visible").inner_html() != before


def test_every_downloaded_certificate_passes_the_check(prefixes, tmp_path):
    for summary in prefixes.locator("summary").all():
        summary.click()
    for link in prefixes.get_by_text("Download the certificate").all():
        with prefixes.expect_download() as download:
            link.click()
        download.value.save_as(tmp_path / download.value.suggested_filename)
    files = sorted(tmp_path.iterdir())
    assert {"claim-1", "claim-2", "classification", "depth"} <= {file.stem for file in files}
    assert execute(["check", *map(str, files)]) == 0


def test_the_page_fits_a_telephone(prefixes):
    prefixes.set_viewport_size({"width": 360, "height": 700})
    assert prefixes.evaluate("document.documentElement.scrollWidth") <= 360
    sizes = "all => all.map(one => one.getAttribute('font-size') * one.ownerSVGElement.getScreenCTM().a)"
    assert min(prefixes.locator("svg:visible text").evaluate_all(sizes)) >= 10
    hidden = "all => all.filter(one => one.scrollWidth > one.clientWidth + 1).map(one => one.textContent)"
    assert prefixes.locator(".paragraph, .given, .picture, .tree").evaluate_all(hidden) == []


def test_a_report_on_vc_dimension_shows_a_shattered_set_in_place_of_the_atoms(browser, tmp_path):
    page, trouble = opened(browser, tmp_path, "X = R; H = { [a, b] : a, b in R }; claim VC(H) == 2")
    assert page.locator("h2").all_inner_texts() == ["The sets", "A shattered set"]
    assert trouble == []


def test_hostile_names_and_comments_stay_text(browser, tmp_path):
    page, trouble = opened(browser, tmp_path, HOSTILE)
    assert page.locator("h1").inner_text() == page.title() == TITLE
    assert page.locator("main > p").first.inner_text() == PROSE
    assert "</div><i>beside</i>" in page.locator("main").inner_text()
    domain = page.locator(".given span").first.text_content().replace("\N{NO-BREAK SPACE}", " ")
    assert all(name.replace("\\", "\\\\") in domain for name in NAMES)
    assert page.locator("script").count() == 1
    assert page.locator("i, [onerror], img").count() == 0
    assert page.locator(".refuted[open]").count() == 1
    assert trouble == []
