import pytest
from browser.lab import chromium, find_browser, jupyterlab
from playwright.sync_api import expect

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    if not find_browser():
        pytest.skip("Chromium is not on PATH; install it, or set TEACHLIB_BROWSER to its path")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    yield page
    page.close()
