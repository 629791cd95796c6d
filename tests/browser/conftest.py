import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.app import LAPTOP, QUIET, Viewer, find_chromium, need, serve

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    chromium = need(
        find_chromium(), "The browser tests need Chromium or Chrome, on PATH or named by CHROMIUM."
    )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="session")
def server(browser):
    with serve() as process:
        yield process.url


@pytest.fixture
def new_viewer(browser, server):
    """Opens tabs that share nothing. Any script error, traceback or request to another host fails the test."""
    viewers = []

    def make(url=server, **options):
        viewers.append(Viewer(browser.new_context(**{"viewport": LAPTOP} | options).new_page(), url))
        return viewers[-1]

    yield make
    faults = []
    for viewer in viewers:
        if not viewer.page.is_closed():
            faults += viewer.page.locator(".stException").all_inner_texts()
        faults += viewer.errors + viewer.outside
        viewer.page.context.close()
    assert not faults, "\n".join(faults)


@pytest.fixture
def viewer(new_viewer):
    return new_viewer()
