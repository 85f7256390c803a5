import shutil

import pytest
from playwright.sync_api import sync_playwright

from visitor import Visitor, write_records, write_site

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-component-update", "--disable-sync"]


# Playwright keeps an event loop running, which must not outlast these modules.
@pytest.fixture(scope="module")
def page():
    names = "chromium", "google-chrome", "chromium-browser"
    program = next(filter(None, map(shutil.which, names)), None) or pytest.skip("no chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield browser.new_page(viewport={"width": 1280, "height": 800})
        browser.close()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    return write_site(write_records(folder / "records"), folder / "a report")


@pytest.fixture(scope="module")
def visitor(page, site):
    return Visitor(page, site.as_uri())


@pytest.fixture
def user(visitor):
    """All share one page, since the libraries take a second to load."""
    visitor.faults.clear()
    visitor.open("studies")
    yield visitor
    assert visitor.faults == []
