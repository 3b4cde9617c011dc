"""The three pages in Chromium, against the real server."""

from pathlib import Path

import numpy as np
import pytest

import solver

POINTS = "(4, 11), (8, 4), (13, 5), (7, 14)"
CSV = {
    "name": "athletes.csv",
    "mimeType": "text/csv",
    "buffer": b"tall,heavy\n4,11\n8,4\n13,5\n7,14",
}
SCREENS = [{"width": 1280}, {"width": 390, "color_scheme": "dark"}]


@pytest.fixture
def visit(open_page, address):
    """Whatever a test does, the page must log no error and ask nothing of any other address."""
    visits = []

    def start(path, **options):
        visits.append(open_page(address + path, **options))
        return visits[-1]

    yield start
    for seen in visits:
        assert seen.errors == []
        assert [url for url in seen.requests if not url.startswith(address + "/")] == []


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).first.click()


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name, exact=True).click()
    return Path(download.value.path()).read_text(encoding="utf-8")


def assert_usable(seen):
    assert seen.violations() == []
    assert not seen.scrolls_sideways()


@pytest.mark.parametrize("screen", SCREENS, ids=["desk", "phone"])
def test_one_click_gives_a_solution(visit, open_page, screen):
    seen = visit("/", **screen)
    page = seen.page
    assert_usable(seen)
    with page.expect_navigation():
        page.get_by_role("link", name="A table, standardized").click()
    assert "5 observations of 3 variables" in page.inner_text("#understood")
    assert page.locator("#solution figure svg").count() >= 1
    page.click("text=More options")
    assert_usable(seen)
    page.get_by_role("button", name="Show one step at a time").click()
    assert page.locator("#solution .step:visible").count() == 1
    assert open_page(saved(page, "HTML"), **screen).violations() == []


def test_one_paste_gives_a_solution_that_can_be_bookmarked(visit):
    page = visit("/").page
    page.fill("#problem", POINTS)
    page.press("#problem", "Control+a")
    page.press("#problem", "Control+x")
    with page.expect_navigation():
        page.press("#problem", "Control+v")
    assert "30.3849" in page.inner_text(".answer")
    assert "30.3849" in visit("/?" + page.url.partition("?")[2]).page.inner_text(".answer")


def test_the_table_is_shown_as_it_is_typed(visit):
    page = visit("/").page
    page.fill("#problem", "name;tall;heavy\nAna;1,5;60\nBen;1,75;70\nCai;1,8;72")
    page.wait_for_selector("#understood table")
    assert "1.75" in page.inner_text("#understood table")


def test_an_ambiguous_square_is_settled_by_keyboard(visit):
    seen = visit("/")
    page = seen.page
    page.fill("#problem", "[4 2; 2 4]")
    with page.expect_navigation():
        page.press("#problem", "Control+Enter")
    page.wait_for_selector("#problem:focus")
    assert_usable(seen)
    for key in ("Tab", "ArrowDown", "Tab"):
        page.keyboard.press(key)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert page.get_by_role("radio", name="A covariance matrix").is_checked()
    assert "75" in page.inner_text(".answer")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_file_lasts_until_it_is_removed(visit, scripts):
    page = visit("/", java_script_enabled=scripts).page
    page.fill("#problem", "a draft")
    with page.expect_navigation():
        page.set_input_files("#file", CSV)
        if not scripts:
            page.get_by_role("button", name="Solve").click()
    page.select_option("#divisor", "n")
    press(page, "Solve")
    assert "22.7886" in page.inner_text(".answer")
    assert all(words in saved(page, "Markdown") for words in ("22.7886", "heavy"))
    press(page, "Check my own work")
    page.get_by_label("means, heavy").fill("8.5")
    press(page, "Check my answers")
    assert "Correct" in page.inner_text("#means-verdict")
    press(page, "Remove")
    assert page.input_value("#problem") == "a draft"


def test_a_large_file_is_refused_before_it_is_sent(visit):
    page = visit("/").page
    page.set_input_files("#file", {**CSV, "buffer": b"1,2\n" * 300_000})
    assert "1 MB" in page.inner_text("#file-error")


@pytest.mark.parametrize("screen", [*SCREENS, {"java_script_enabled": False}], ids=str)
def test_check_gives_a_hint_and_then_the_line(visit, screen):
    seen = visit("/check", **screen)
    page = seen.page
    page.fill("#problem", POINTS)
    press(page, "Make the answer sheet")
    # Divided by 4 where 3 is right; the right covariance matrix is [14 −11; −11 23].
    for place, text in {"1.1": "10.5", "1.2": "-8.25", "2.1": "-8.25", "2.2": "17.25"}.items():
        page.fill(f'[name="my.covariance.{place}"]', text)
    with page.expect_navigation():
        page.get_by_label("eigenvalues, PC1").fill("22.79")
        page.keyboard.press("Enter")
    assert "first error is in the covariance matrix" in page.inner_text("#verdicts")
    assert "Not right" in page.inner_text("#covariance-verdict")
    assert "Follows" in page.inner_text("#eigenvalues-verdict")
    assert ">23<" not in page.content()
    press(page, "Show the right line")
    assert "23" in page.inner_text("#part-covariance .told") and "30.38" not in page.content()
    if "width" in screen:
        assert_usable(seen)
    press(page, "See the full solution")
    assert "30.3849" in page.inner_text(".answer")


@pytest.mark.parametrize("screen", SCREENS, ids=["desk", "phone"])
def test_a_practice_problem_is_worked_by_keyboard(visit, screen):
    rows = np.array(solver.generate(variables=2, level="easy", seed=4)[0]["data"])
    centered, covariance = rows - rows.mean(axis=0), np.cov(rows.T)
    values, vectors = (x[..., ::-1] for x in np.linalg.eigh(covariance))
    polynomial = ", ".join(f"{x:.0f}" for x in np.poly(covariance))
    later = [values, vectors.T, centered @ vectors, values / values.sum()]
    seen = visit("/practice?variables=2&level=easy&seed=4", **screen)
    page = seen.page
    for step in [rows.mean(axis=0), centered, covariance, polynomial, *later]:
        assert page.locator("#solution").count() == 0
        page.wait_for_selector("[data-focus]:focus")
        texts = [step] if step is polynomial else [f"{x:.4f}" for x in step.flat]
        for text in texts:
            page.keyboard.insert_text(text)
            page.keyboard.press("Tab")
        with page.expect_navigation():
            page.keyboard.press("Enter")
    assert "You worked 8 of the 8 steps" in page.inner_text(".summary")
    assert_usable(seen)
    press(page, "New problem")
    assert "seed=" in page.url and page.locator(".part").count() == 1
    press(page, "Show this step")
    assert page.locator(".part").count() == 2
    assert_usable(seen)
