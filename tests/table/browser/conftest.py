import shutil
from contextlib import ExitStack

import pytest

from table.browser.visiting import PATIENCE, Server, Visitor


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Offers every shipped game, and deals each table from seed 1."""
    database = tmp_path_factory.mktemp("server") / "tables.sqlite"
    with Server(database, "--seed", 1, "--think", 0.01) as running:
        yield running


@pytest.fixture
def visit():
    """Opens a link with a plain WebSocket."""
    with ExitStack() as stack:

        def open_link(server, key, **options):
            visitor = Visitor(server, key, **options)
            stack.callback(visitor.close)
            return visitor

        yield open_link


@pytest.fixture(scope="module")
def chromium():
    """Not for the whole run: while Playwright is open, no other event loop can run."""
    from playwright.sync_api import expect, sync_playwright

    if not (path := shutil.which("chromium")):
        pytest.fail("These tests need 'chromium' on PATH. `make test` will install it.")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def usual_browser(chromium):
    context = chromium.new_context(viewport={"width": 960, "height": 600})
    context.new_page()  # keeps the window open, as each new one costs half a second
    return context


@pytest.fixture
def browse(chromium, usual_browser):
    """Opens a tab or, given options, another browser.

    A script's error, or a request to elsewhere, fails the test.
    """
    errors, requests = [], []
    with ExitStack() as stack:

        def open_page(url, **options):
            context = stack.enter_context(chromium.new_context(**options)) if options else None
            page = stack.enter_context((context or usual_browser).new_page())
            page.set_default_timeout(PATIENCE * 1000)
            page.on("pageerror", lambda error: errors.append(error.stack))
            page.on("request", lambda request: requests.append(request.url))
            page.goto(url)
            return page

        yield open_page
    assert not errors
    assert all(url.startswith("http://127.0.0.1:") for url in requests)
