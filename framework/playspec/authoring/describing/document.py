"""A plain document, and its forms: terminal text, Markdown and a printable page."""

from __future__ import annotations

import html
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib import resources

from rich.cells import cell_len, set_cell_size

_WIDEST_CELL = 40  # in the terminal, past which a table's last column goes on a line of its own


@dataclass
class Entry:
    """`code` is shown as written. The first of `rows` is the heading of a table."""

    title: str
    text: str = ""
    code: str = ""
    rows: list[list[str]] = field(default_factory=list)
    inner: list[Entry] = field(default_factory=list)


def as_text(document: Entry, width: int) -> str:
    lines = [document.title, *textwrap.wrap(document.text, width)]
    for section in document.inner:
        lines += ["", section.title, "-" * len(section.title), *textwrap.wrap(section.text, width)]
        lines += (line for entry in section.inner for line in _text(entry, "  ", width))
    return "\n".join(line.rstrip() for line in lines) + "\n"


def _text(entry: Entry, margin: str, width: int) -> Iterator[str]:
    inside = margin + "    "
    line = f"{entry.title}: {entry.text}" if entry.text else entry.title
    yield textwrap.fill(line, width, initial_indent=margin, subsequent_indent=inside)
    yield from (inside + line for line in entry.code.splitlines())
    widths = [max(map(cell_len, column)) for column in zip(*entry.rows, strict=True)]
    for row in entry.rows:
        cells = [set_cell_size(cell, size) for cell, size in zip(row, widths, strict=True)]
        below = cells.pop() if len(cells) > 1 and widths[-1] > _WIDEST_CELL else ""
        yield inside + "  ".join(cells)
        if row is not entry.rows[0]:
            yield from (f"{inside}    {each}" for each in textwrap.wrap(below, width - 16))
    for each in entry.inner:
        yield from _text(each, margin + "  ", width)


def as_markdown(document: Entry) -> str:
    lines = [f"# {_marked(document.title)}", "", _marked(document.text)]
    for section in document.inner:
        lines += ["", f"## {_marked(section.title)}", ""]
        lines += [_marked(section.text), ""] if section.text else []
        lines += (line for entry in section.inner for line in _markdown(entry, ""))
    return "\n".join(line.rstrip() for line in lines) + "\n"


def _marked(text: str) -> str:
    """Escaped, so that none of it is taken for markup."""
    text = re.sub(r"[\\`*\[\]<>|&~#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", " ".join(text.split()))


def _markdown(entry: Entry, margin: str) -> Iterator[str]:
    inside = margin + "  "
    yield f"{margin}- **{_marked(entry.title)}**{': ' * bool(entry.text)}{_marked(entry.text)}"
    if entry.code:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", entry.code))])
        yield from (inside + line for line in (fence, *entry.code.splitlines(), fence))
    if entry.rows:
        head, *rows = ([*map(_marked, row)] for row in entry.rows)
        table = (f"{inside}| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))
        yield from ("", *table, "")
    for each in entry.inner:
        yield from _markdown(each, inside)


def as_html(document: Entry) -> str:
    """One file, with no script and nothing to fetch."""
    style = resources.files(__package__).joinpath("document.css").read_text("utf-8")
    lines = ["<!doctype html>", "<html>", '<meta charset="utf-8">', _tag("title", document.title)]
    lines += ['<meta name="viewport" content="width=device-width, initial-scale=1">']
    lines += [f"<style>\n{style}</style>", _tag("h1", document.title), _tag("p", document.text)]
    for section in document.inner:
        lines += [_tag("h2", section.title), _tag("p", section.text), *_html(section.inner)]
    return "\n".join([*filter(None, lines), "</html>\n"])


def _tag(name: str, text: str) -> str:
    return f"<{name}>{html.escape(text)}</{name}>" if text or name in ("td", "th") else ""


def _html(entries: list[Entry]) -> Iterator[str]:
    yield "<ul>" * bool(entries)
    for entry in entries:
        yield f"<li><p>{_tag('b', entry.title)} {html.escape(entry.text)}</p>"
        yield _tag("pre", entry.code)
        if entry.rows:
            head, *rows = entry.rows
            yield f"<table><thead><tr>{''.join(_tag('th', cell) for cell in head)}</tr></thead>"
            yield from (f"<tr>{''.join(_tag('td', cell) for cell in row)}</tr>" for row in rows)
            yield "</table>"
        yield from (*_html(entry.inner), "</li>")
    yield "</ul>" * bool(entries)
