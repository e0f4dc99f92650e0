"""Results as one page that needs nothing else: no script, no font, no network."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable, Iterator
from html import escape
from importlib import resources
from string import Template

from playspec.engine.naming import counted
from playspec.lab.reporting import charts
from playspec.lab.reporting.sections import Section
from playspec.lab.reporting.sentences import heading, summaries, verdicts, warnings
from playspec.lab.reporting.tables import sections
from playspec.lab.statistics import formatting
from playspec.lab.statistics.summary import Figures

_LONGEST_OPEN_TABLE = 8  # rows; a longer one is folded away under its chart


def report_page(results: Figures) -> str:
    title, facts = heading(results)
    game = summaries(results)[0]["game"]
    title = title.replace(game, game.replace("-", " ").replace("_", " ").title())
    lines, note = verdicts(results)
    body = [
        *(f'<p class="warning">{escape(each)}</p>' for each in warnings(results)),
        _each("p", filter(None, [results["text"], *results["changes"], results.get("method")])),
        f'<section class="findings"><h2>Summary</h2>{_each("p", results.get("summary", ()))}',
        f'<ul>{_each("li", lines)}</ul><p class="note">{escape(note)}</p></section>',
        *map(_section, sections(results)),
        *_faults(results),
    ]
    page = resources.files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    return Template(page).substitute(title=escape(title), facts=escape(facts), body="\n".join(body))


def _each(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)


def _section(section: Section) -> str:
    rows = "\n".join(f"<tr>{_each('td', row)}</tr>" for row in section.rows)
    content = (
        f'<div class="table"><table><thead><tr>{_each("th", section.header)}</tr></thead>\n'
        f"<tbody>{rows}</tbody></table></div>"
    )
    svg = section.chart and charts.draw(section.chart, section.data)
    if section.is_detail or (svg and len(section.rows) > _LONGEST_OPEN_TABLE):
        content = f"<details><summary>All the figures</summary>{content}</details>"
    if svg:
        source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
        content = f'<img alt="Chart: {escape(section.title)}" src="{source}">\n{content}'
    note = f'<p class="note">{escape(section.note)}</p>' if section.note else ""
    return f"<section><h2>{escape(section.title)}</h2>\n{content}{note}</section>"


def _faults(results: Figures) -> Iterator[str]:
    for summary in summaries(results):
        for fault in summary["faults"]:
            games = counted(fault["count"], "game")
            title = f"{games} of {formatting.title(summary)} faulted"
            yield (
                f"<section><h2>{escape(title)}</h2><pre>{escape(fault['message'])}</pre>"
                f"<p>{escape(formatting.seeds(fault))}</p></section>"
            )
