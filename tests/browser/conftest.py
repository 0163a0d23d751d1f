import pytest
from browser.lab import chromium, find_browser, jupyterlab
from playwright.sync_api import expect

from teachlib.cli import main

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


@pytest.fixture
def offline(page):
    """A page with the network blocked, which must not even ask for it."""
    asked = []
    page.route(
        lambda url: url.startswith("http"), lambda route: (asked.append(route), route.abort())
    )
    page.on("pageerror", lambda error: asked.append(error))
    yield page
    assert asked == []


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    assert main(["export", "--out", str(out := tmp_path_factory.mktemp("site"))]) == 0
    return out


@pytest.fixture
def phone(browser):
    """An imitation: Chromium with a phone's size and its touch events."""
    page = browser.new_page(viewport={"width": 390, "height": 720}, has_touch=True, is_mobile=True)
    yield page
    page.close()
