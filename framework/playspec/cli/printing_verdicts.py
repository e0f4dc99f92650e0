"""Prints what `test` finds, as it finds it."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from playspec.authoring.testing.coverage import Coverage
from playspec.authoring.testing.verdict import Verdict
from playspec.cli.output import say, say_wrapped


def say_verdicts(pending: Iterable[Verdict], coverage: Coverage | None) -> list[Verdict]:
    """A check has one line for all the numbers of players at which it went the same way."""
    verdicts: list[Verdict] = []
    for _, alike in groupby(pending, lambda v: (v.name, bool(v.failure), v.players is None)):
        *others, last = group = list(alike)
        verdicts += group
        where = ", ".join([*(str(each.players or each.where) for each in others), last.where])
        say(f"{'FAIL' if last.failure else 'ok  '}  {last.name}  ({where})")
    if coverage:
        _say_coverage(coverage.report())
    failures = [(each, each.failure) for each in verdicts if each.failure]
    # Last, so that they stay on the screen; and once, if several numbers of players met one.
    for _, same in groupby(failures, lambda pair: (pair[0].name, pair[1].partition("\n")[0])):
        verdict, failure = next(same)
        say(f"\nFAIL  {verdict.name}  ({verdict.where})\n{textwrap.indent(failure, '      ')}")
    say(f"\n{len(verdicts) - len(failures)} passed, {len(failures)} failed")
    return verdicts


def _say_coverage(report: dict[str, Any]) -> None:
    for part in _heading(report, "rules"):
        say(f"    {part['topic']} {part['name']}  ({part['file']}:{part['line']})")
    if report["uncounted"]:
        say_wrapped(f"Values that cannot be counted: {', '.join(report['uncounted'])}", 2)
    for part in _heading(report, "branches"):
        what = f"{part['topic']} in {part['name']}: {textwrap.shorten(part['source'], 60)}"
        say(f"    {what}  ({part['file']}:{part['line']})")
    items = (part["name"].split(".", 1) for part in _heading(report, "items"))
    for kind, pairs in groupby(items, lambda pair: pair[0]):
        say_wrapped(f"{kind}: {', '.join(name for _, name in pairs)}", 4)


def _heading(report: dict[str, Any], group: str) -> list[dict[str, Any]]:
    """Says how much of the group was reached, and gives what was not."""
    total, missed = report[group]["total"], list(report[group]["missed"])
    say(f"\n{group.capitalize()}: {total - len(missed)} of {total} reached.")
    if missed:
        say("  Never reached:")
    return missed
