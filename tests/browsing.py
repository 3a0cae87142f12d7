"""Fixtures for headless Chromium, at a desktop's width and a phone's."""

import os
import re
import shutil
from pathlib import Path

import pytest

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
BROWSER = next(filter(None, map(shutil.which, BROWSERS)), None)
# A whole browser spends a third of its time on its own toolbar and on spare processes. This list
# replaces Playwright's, so it repeats those of its entries that concern the network or painting.
UNWANTED_FEATURES = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI", "WebUIReloadButton"),
    *("PreloadTopChromeWebUI", "SpareRendererForSitePerProcess", "RenderDocument"),
    *("AimEnabled", "HttpsUpgrades", "LensOverlay", "MediaRouter", "OptimizationHints"),
    *("NetworkTimeServiceQuerying", "PaintHolding"),
)
SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 360, "height": 700}, "has_touch": True, "color_scheme": "dark"},
}
REFUSED = re.compile("status of 403|ERR_CONNECTION_REFUSED")  # which some tests bring about
HOSTILE = "<img src=x onerror=alert(1)>[bold]"


@pytest.fixture(scope="session")
def browser():
    if not (BROWSER or os.environ.get("CI")):
        pytest.skip("no Chromium on PATH, so the page was not opened")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = [f"--disable-features={','.join(UNWANTED_FEATURES)}"]
        yield playwright.chromium.launch(executable_path=BROWSER, args=flags)


@pytest.fixture(params=SCREENS)
def tab(request, browser):
    """It fails the test on a script error, an alert, or a request to any other machine."""
    context, problems = browser.new_context(**SCREENS[request.param]), []
    page = context.new_page()
    page.is_phone = request.param == "phone"
    page.set_default_timeout(15_000)

    def on_dialog(dialog):
        problems.extend([dialog.message] * (dialog.type != "confirm"))
        dialog.accept()

    def on_request(sent):
        problems.extend([sent.url] * (not sent.url.startswith(("file:", "http://127.0.0.1:"))))

    page.on("dialog", on_dialog)
    page.on("request", on_request)
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("console", lambda line: problems.extend([line.text] * (not REFUSED.search(line.text))))
    yield page
    context.close()
    assert problems == []


def open_file(tab, path="reports/index.html"):
    tab.goto(Path(path).resolve().as_uri())


def fits_the_window(tab):
    return tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
