"""Any results as titled tables."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.lab.reporting.change_tables import of_comparison, of_sweep, of_tuning
from playspec.lab.reporting.run_tables import of_run
from playspec.lab.reporting.sections import Section, cross_table
from playspec.lab.statistics import formatting
from playspec.lab.statistics.formatting import in_words
from playspec.lab.statistics.summary import Figures

_MOST_PRINTED = 3  # of an item's figures


def sections(results: Figures) -> list[Section]:
    if "aims" in results or "kind" in results:
        found = of_tuning(results) if "aims" in results else _of_balance(results)
    elif results["games"]:
        makers = {"base": of_comparison, "points": of_sweep, "seatings": _of_tournament}
        makers |= {"series": _of_series}
        found = next((make for key, make in makers.items() if key in results), of_run)(results)
    else:
        return []
    return [each for each in found if each.rows]


def _of_balance(results: Figures) -> Iterator[Section]:
    items, kind, cost = results["items"], results["kind"], results["cost_field"]
    printed = sorted(items[0]["printed"] if items else (), key=lambda name: name != cost)
    printed, has_points = printed[:_MOST_PRINTED], bool(items and items[0]["points"])
    rows = [
        [
            in_words(each["name"]),
            *(str(each["printed"][name]) for name in printed),
            *([formatting.mean(each["points"], sign="+", places=1)] if has_points else []),
            formatting.mean(each["wins"], 0.01, "+", 1),
            f"{each['trials']:,}",
        ]
        for each in items
    ]
    worths = [*["Worth in points"] * has_points, "Wins in 100"]
    header = [kind, *(f"Printed {in_words(name).lower()}" for name in printed), *worths, "Trials"]
    note = "Wins in 100 is how many more of a hundred games its holder wins."
    yield Section(f"What each {kind} is worth", header, rows, note, "worths", items)
    rows = [[in_words(each["name"]), each["reason"]] for each in results["unpriced"]]
    yield Section("Not priced", ["Not priced", "Why"], rows)


def _of_series(results: Figures) -> Iterator[Section]:
    rows = [
        [
            each["name"],
            each["bot"],
            formatting.rate(each["win_rate"]),
            formatting.mean(each["total"]),
        ]
        for each in results["entrants"]
    ]
    yield Section("Series won", ["Player", "Bot", "Series won", "Total"], rows)


def _of_tournament(results: Figures) -> Iterator[Section]:
    entrants, who = results["entrants"], results["topic"].capitalize()
    if results["matchups"]:
        rows = [[each["name"], formatting.mean(each["rating"], places=0)] for each in entrants]
        note = "On the Elo scale, where the average is 1,500 and 191 more wins three games in four."
        yield Section("Ratings", [who, "Rating"], rows, note, "ratings", entrants)
        yield cross_table("Match-ups", [each["name"] for each in entrants], results["matchups"])
    else:
        rows = [
            [each["name"], formatting.mean(each["score"]), formatting.rate(each["win_rate"])]
            for each in entrants
            if each["score"]
        ]
        yield Section("Scores", [who, "Mean score", "Wins"], rows, "", "ratings", entrants)
