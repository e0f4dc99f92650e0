"""Prints what the lab finds."""

from __future__ import annotations

import sys
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from playspec.cli.options import GameOptions, PlayOptions, SeriesOptions, how_to_repeat
from playspec.cli.output import complain, line_width, say, say_table, say_wrapped
from playspec.engine.naming import counted, seat_name, title_of
from playspec.extras import how_to_install
from playspec.lab.reporting.sentences import heading, summaries, verdicts, warnings
from playspec.lab.reporting.tables import sections
from playspec.lab.statistics import formatting

_FAULTS_SHOWN = 5
_LINES_SHOWN = 15
_ROOMY_COLUMNS = 100


def complain_about(results: dict[str, Any], sides: list[GameOptions], play: PlayOptions) -> None:
    """`sides` has the options behind each summary, or one set for all of them."""
    if results["findings"] is None:
        complain(f"Intervals and findings need the extra 'lab'. {how_to_install('lab')}")
    for warning in warnings(results):
        complain(f"\n{warning}")
    faults = []
    for number, summary in enumerate(summaries(results)):
        settings = [f"{name}={code}" for name, code in summary["parameters"].items()]
        game = replace(sides[number % len(sides)], players=summary["players"], settings=settings)
        if summary.get("topic") == "deck":
            decks = [f"{seat_name(n)}={deck}" for n, deck in enumerate(summary["entrants"])]
            game = replace(game, decks=decks)
        faults += [(game, fault) for fault in summary["faults"]]
    for game, fault in faults[:_FAULTS_SHOWN]:
        first = fault["examples"][0]
        bots = None if set(first["lineup"]) == {"random"} else first["lineup"]
        complain(f"\n{fault['message']}")
        complain(f"In {counted(fault['count'], 'game')}. {formatting.seeds(fault)}")
        series = SeriesOptions(s["length"], s["until"]) if (s := results.get("series")) else None
        complain(how_to_repeat(game, replace(play, seed=first["seed"], bots=bots), series))
    if len(faults) > _FAULTS_SHOWN:
        complain(f"\n--json lists the other faults: {len(faults) - _FAULTS_SHOWN} more.")


def _fitted(row: list[str]) -> list[str]:
    """In a narrow terminal, figures are written tighter so that each stays on one line."""
    if not sys.stdout.isatty() or line_width() >= _ROOMY_COLUMNS:
        return row
    figures = (cell.replace(" ± ", "±") for cell in row[1:])
    return [row[0], *(cell.replace(" to ", "-") if "% (" in cell else cell for cell in figures)]


def say_results(results: dict[str, Any]) -> None:
    say(", ".join(heading(results)))
    if results["findings"] is not None:
        say("Brackets and ± are 95% confidence intervals.")
    for line in filter(None, [results.get("method"), *results.get("summary", ())]):
        say_wrapped(line, 0)
    for section in (each for each in sections(results) if not each.is_detail):
        say()
        is_numeric = section.header[-1] != "Why"
        say_table(section.header, [*map(_fitted, section.rows)], numeric=is_numeric)
        if section.note:
            say_wrapped(section.note, 0)
    if results["findings"] is not None and results["games"]:
        lines, note = verdicts(results)
        say("\nFindings")
        for line in lines:
            say_wrapped(f"- {line}", 0)
        say_wrapped(note, 0)
    if "mod" in results:
        say(f"\nAs a mod:\n\n{results['mod'].rstrip()}")


def say_profile(profile: dict[str, Any]) -> None:
    title = title_of(profile["game"], profile["mods"])
    say(f"{title}, {profile['games']:,} random games, {profile['samples']:,} samples\n")
    rows = [
        [
            f"{each['share']:6.1%}",
            _short_place(each),
            each["rule"],
            each["source"],
        ]
        for each in profile["timings"][:_LINES_SHOWN]
    ]
    say_table(["  Time", "Line", "Rule", "Source"], rows)
    for each in profile["advice"]:
        say("")
        say_wrapped(f"{_short_place(each)} takes {each['share']:.0%}. {each['text']}", 0)


def _short_place(entry: dict[str, Any]) -> str:
    return f"{'/'.join(PurePath(entry['file']).parts[-2:])}:{entry['line']}"
