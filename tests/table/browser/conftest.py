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


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import expect, sync_playwright

    if not (path := shutil.which("chromium")):
        pytest.fail("These tests need 'chromium' on PATH. Run .ci/chromium to install it.")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def browse(chromium):
    """Opens a browser of its own. A script's error, or a request to elsewhere, fails the test."""
    contexts, errors, requests = [], [], []

    def open_page(url, **options):
        contexts.append(context := chromium.new_context(**options))
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
    assert all(url.startswith("http://127.0.0.1:") for url in requests)
