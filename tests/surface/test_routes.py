"""The browser table's public addresses, which people keep. Every release must answer to them."""

import re

import pytest

from helpers import ROOT
from table.browser.visiting import Server

PUBLIC = {"/": "Lay the table", "/table#KEY": 'id="log"'}


def test_the_manual_lists_exactly_these():
    section = (ROOT / "docs/browser.md").read_text(encoding="utf-8").partition("## Addresses")[2]
    assert re.findall(r"^\| `(/\S*)` \|", section, re.MULTILINE) == list(PUBLIC)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("routes") / "tables.sqlite") as running:
        yield running


def test_each_gives_its_page_and_all_that_the_page_names(server):
    for address, content in PUBLIC.items():
        status, page = server.request("GET", address.partition("#")[0])
        assert (status, content in page) == (200, True)
        files = re.findall(r'(?:href|src)="(static/[^"]+)"', page)
        assert files
        assert {server.request("GET", f"/{file}")[0] for file in files} == {200}
