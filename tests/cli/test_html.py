"""The page, in headless Chromium with no network."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.reports import entry, hostile_entry

pytestmark = pytest.mark.needs("chromium")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def opened(browser, kernelfit):
    """Runs a command and opens its page, which may neither complain nor ask for anything."""
    context = browser.new_context(offline=True)
    page, noise = context.new_page(), []
    page.on("request", lambda request: "page.html" in request.url or noise.append(request.url))
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda happening: noise.append(happening))
    expect.set_options(timeout=60_000)

    def open_page(*command, anchor=""):
        kernelfit(*command, "-o", "page.html")
        page.goto(Path("page.html").resolve().as_uri() + anchor)
        page.wait_for_selector("body[data-ready]")
        return page

    yield open_page
    context.close()
    assert noise == []


def names(page):
    return page.locator(".rows .name").all_text_contents()


def test_ten_thousand_rows_sort_filter_and_scroll_with_few_nodes(opened, saved):
    reports = [
        entry(f"k{n}", vgprs=n + 1, scratch=8 * (n == 77), target=("gfx900", "gfx942")[n % 2]) for n in range(10_000)
    ]
    page = opened("show", saved("r", *reports))
    assert names(page)[0] == "k77"
    page.get_by_role("button", name="VGPR").click()
    assert names(page)[:2] == ["k9999", "k9998"]
    page.evaluate("document.querySelector('.grid').scrollTop = 1e9")
    expect(page.locator(".rows .name").last).to_have_text("k0")
    assert len(names(page)) < 100
    page.get_by_label("Filter").fill("K123")
    page.get_by_label("Target").select_option("gfx942")
    assert names(page) == ["k1239", "k1237", "k1235", "k1233", "k1231", "k123"]
    page.locator(".rows .row").first.click()
    page.keyboard.press("ArrowDown")
    expect(page.locator("aside h1")).to_have_text("k1237 on gfx942")
    page.keyboard.press("Escape")
    page.get_by_label("Filter").fill("")
    page.locator(".tile", has_text="scratch").click()
    assert names(page) == ["k77"]


@pytest.mark.usefixtures("examples")
def test_a_kernel_opens_with_its_charts_source_arrays_and_banks(opened):
    page = opened("analyze", "examples/kernels/demo.ll")
    panel = page.locator("aside")
    page.locator(".rows .row", has_text="transpose").click()
    expect(panel.locator(".charts .here")).to_have_count(4)
    expect(panel.locator(".listing")).to_contain_text("= tile[x][y + row];")
    # A column of a 32 x 32 tile lies in one bank.
    expect(panel.locator(".banks").first.locator(".clash")).to_have_count(32)
    page.locator(".rows .name", has_text="vote").click()
    expect(panel.locator("tr", has_text="scratch").last).to_contain_text("counts")
    page.locator(".rows .name", has_text="matmul").click()
    expect(panel).to_contain_text("Spill frontier")


def test_a_diff_shows_both_sides_and_a_link_opens_an_entry(opened, saved):
    advice = {"before": {"waves_per_simd": 4}, "after": {"waves_per_simd": 6}}
    saved("old", entry(), entry("same"))
    saved("new", entry(waves=4, assumed=True, advice=advice), entry("same"))
    page = opened("diff", "old", "new", anchor=f"#{entry().id}")
    expect(page.locator(".rows .row")).to_contain_text("8 → 4*")
    expect(page.locator("footer")).to_contain_text("launch is assumed")
    assert page.locator("aside tr", has_text="waves/SIMD").all_text_contents() == ["waves/SIMD84", "waves/SIMD46"]


@pytest.mark.parametrize(
    "command", ["show new", "show new --where scratch>0", "diff old new", "check new --baseline old"]
)
def test_names_stay_text(opened, saved, command):
    saved("old", hostile_entry(), entry())
    saved("new", hostile_entry(scratch=64), entry())
    page = opened(*command.split(), anchor=f"#{hostile_entry().id}")
    expect(page.locator("h1").last).to_contain_text("</script><img src=x onerror=alert(1)>")
    assert page.locator("img, a").count() == 0
