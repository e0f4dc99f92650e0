"""Runs every example in the manual, a page at a time in an empty folder."""

import re
import shlex

import pytest

from helpers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def run_console(block, cli):
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, *shown = example.splitlines()
        program, *arguments = shlex.split(command)
        assert program == "playspec"
        exits = [int(line[6:-1]) for line in shown if re.fullmatch(r"\[exit \d+]", line)]
        code, printed = cli(*arguments)
        assert code == (exits or [0])[0], f"{command}\n{printed}"
        rest = " ".join(printed.split())
        for part in (
            p for line in shown if not line.startswith("[exit") for p in line.split("...")
        ):
            words = " ".join(part.split())
            assert words in rest, f"{command}\n{printed}"
            rest = rest[rest.index(words) + len(words) :]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_examples_work(page, write, cli, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("PLAYSPEC_DATA", str(tmp_path / "data"))
    names = {"__name__": "__main__"}
    for language, title, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            write(title, text)
        elif language == "python":
            exec(compile(text, str(page), "exec"), names)
            capsys.readouterr()
        elif language == "console":
            run_console(text, cli)
        else:
            assert language in ("text", "sh"), f"A {language} block needs a title, to be run."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    for path, anchor in re.findall(r"]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
