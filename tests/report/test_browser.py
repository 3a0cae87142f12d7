"""The page in headless Chromium."""

import os
import shutil
from pathlib import Path

import pytest
from helpers import configure, put, put_simulated
from playwright.sync_api import sync_playwright

BROWSER = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
pytestmark = pytest.mark.skipif(
    not BROWSER and not os.environ.get("CI"),
    reason="no Chromium on PATH, so the page was not opened",
)

# For each row or column of tick labels: do any two touch, or does one leave the window?
CROWDED_LABELS = """() => [...document.querySelectorAll('.axes')].flatMap(axes => {
  const labels = [...axes.querySelectorAll('text')]
    .map(t => [t.textContent, t.getBoundingClientRect()]);
  return labels.filter(([, a], i) => a.left < 0 || a.right > innerWidth || labels.slice(0, i).some(
    ([, b]) => a.left < b.right && b.left < a.right && a.top < b.bottom - 3 && b.top < a.bottom - 3
  )).map(([text]) => text);
})"""


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_the_page_works(track, width, scheme):
    put_simulated()
    put(f"raw/<img src=x onerror=alert(1)>[bold]{'x' * 90}.csv", "unknown,table\n")
    configure('display_unit = "st"\ngoal_weight = "12 st"')
    track("run")
    address, problems, requests = Path("reports/index.html").resolve().as_uri(), [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER)
        page = browser.new_page(viewport={"width": width, "height": 800}, color_scheme=scheme)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda problem: problems.append(str(problem)))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        page.click("#workings summary")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(CROWDED_LABELS) == []
        assert page.is_visible("#old-data")
        assert "<img src=x onerror=alert(1)>[bold]" in page.inner_text("main")

        plot = page.locator("#boundary .plot")
        plot.scroll_into_view_if_needed()
        across, down, text = plot.evaluate("plot => JSON.parse(plot.dataset.tips)[0]")
        frame = plot.bounding_box()
        assert page.is_hidden("#tooltip")
        plot.hover(position={"x": across * frame["width"], "y": down * frame["height"]})
        assert page.inner_text("#tooltip") == text
        assert "January 2025" in text
        assert page.is_visible("#tooltip")
        browser.close()
    assert problems == []
    assert requests == [address]
